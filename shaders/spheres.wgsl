// Solid spheres, met by marching the rays again.
//
// The coarse nodes' rays are marched first, and note how they miss. Only the cells that may see a sphere between
// those are then marched in full.
// import shared/passage
// import shared/ray
// import shared/surfaces
// import shared/thin_disk
// import shared/traced
// import shared/work_list

override THIN_DISK: bool = false;
override IS_PASSAGE: bool = OPTICS >= FILM_WORMHOLE;

// Each matrix has a column for each sphere.
struct Spheres {
    // The unit direction from the centre, and the distance along it.
    places: mat4x4f,
    // The radius, the girth of a wormhole at that distance, the `Surface`, and which of the scene's spheres it is.
    shapes: mat4x4f,
    // The gain that makes a blackbody of the last component's temperature into the sphere's light.
    lights: mat4x4f,
    sun: vec3f,
    count: u32,
    // The cosine and sine of the camera's azimuth.
    camera_turn: vec2f,
    // No sphere reaches beyond this distance from the centre.
    reach: f32,
    // Scales footprints: many samples to a pixel need less blur.
    blur: f32,
}

@group(0) @binding(auto) var<uniform> spheres: Spheres;

// From a sphere's middle to a point. Around a wormhole it is true to second order on both sides and in the throat.
fn offset_from(sphere: u32, position: vec4f) -> vec3f {
    let place = spheres.places[sphere];
    if IS_WORMHOLE {
        let girth = length(position.xyz);
        let bearing = position.xyz / girth;
        return sqrt(girth * spheres.shapes[sphere].y) * (bearing - place.xyz) + (position.w - place.w) * normalize(bearing + place.xyz + 1e-9);
    }
    return position.xyz - place.w * place.xyz;
}

// A ray of either kind.
struct Walker {
    passage: Passage,
    ray: Ray,
    position: vec4f,
    mino_time: f32,
    crossings: u32,
    has_ended: bool,
}

fn walker_along(direction: vec3f) -> Walker {
    var walker: Walker;
    if IS_PASSAGE {
        walker.passage = enter(direction, lens.camera_radius - spheres.reach);
        walker.position = position_of(walker.passage);
    } else {
        let launched = launch(direction);
        walker.passage.photon = launched.photon;
        walker.passage.angle = lens.step;
        walker.ray = ray_at_camera(launched.photon, launched.state);
        walker.position = vec4f(launched.state.place.xyz / lens.camera_u, 0.0);
    }
    return walker;
}

// One step, of about `longest` at most.
fn walk(walker: Walker, longest: f32) -> Walker {
    var next = walker;
    if IS_PASSAGE {
        next.passage = pass_on(walker.passage, longest);
        next.position = position_of(next.passage);
        let state = next.passage.state;
        let outwards = select(dot(next.position.xyz, state.velocity.xyz), state.place.x * state.velocity.x, IS_WORMHOLE);
        let away = select(length(next.position.xyz), abs(state.place.x), IS_WORMHOLE);
        next.has_ended = is_lost(next.passage) || (away > spheres.reach && outwards > 0.0 && (IS_WORMHOLE || has_left(next.passage)));
        return next;
    }
    let state = walker.ray.state;
    let photon = photon_at(walker.passage.photon, state);
    let u = state.place.w;
    let within_reach = longest * u * u / (speed_of(state) * (1.0 + longest * u));
    let to_reach = select(0.0, (1.0 / spheres.reach - u) / state.velocity.w, state.velocity.w > 0.3);
    let stride = attempt_stride(photon, state, walker.passage.angle, max(within_reach, to_reach));
    next.passage.angle = next_angle(walker.passage.angle, stride.excess);
    next.passage.steps += 1u;
    if stride.excess <= 1.0 {
        next.ray = advance(photon, walker.ray, stride.state, stride.h);
        next.position = vec4f(world_direction(next.ray) / max(stride.state.place.w, 1e-9), 0.0);
        next.mino_time += stride.h;
        next.crossings += u32(select(state.place.z, lens.cos_inclination + 1e-30, walker.mino_time == 0.0) * stride.state.place.z < 0.0);
    }
    let is_leaving = next.ray.state.place.w * spheres.reach < 1.0 && next.ray.state.velocity.w < 0.0;
    next.has_ended = next.ray.captured || is_leaving || next.passage.steps > MOST_STEPS / 4u;
    return next;
}

// How a ray passes the spheres.
struct Encounter {
    walker: Walker,
    // Of the sphere that it comes closest to: its number, the offset there, and the gap to its surface.
    sphere: u32,
    offset: vec3f,
    gap: f32,
    // For a hit, the ray's direction and how far it has come.
    heading: vec3f,
    travelled: f32,
}

// Steps shrink towards a surface, until a straight chord is as good as the ray.
fn march(direction: vec3f) -> Encounter {
    var met: Encounter;
    met.walker = walker_along(direction);
    met.gap = 1e30;
    var previous = met.walker.position;
    loop {
        var longest = 1e30;
        var first_hit = 2.0;
        for (var sphere = 0u; sphere < spheres.count; sphere += 1u) {
            let radius = spheres.shapes[sphere].x;
            let start = offset_from(sphere, previous);
            let chord = offset_from(sphere, met.walker.position) - start;
            let per_span = 1.0 / max(dot(chord, chord), 1e-20);
            let nearest_share = -dot(start, chord) * per_span;
            let nearest = start + saturate(nearest_share) * chord;
            let abreast = start + nearest_share * chord;
            let entry = nearest_share - sqrt(max(square(radius) - dot(abreast, abreast), 0.0) * per_span);
            let gap = length(nearest) - radius;
            // A camera inside a sphere sees out of it.
            let is_hit = gap < 0.0 && length(start) >= radius && entry < first_hit;
            if is_hit || (gap >= 0.0 && gap < met.gap) {
                met.sphere = sphere;
                met.gap = gap;
                met.offset = select(nearest, start + entry * chord, is_hit);
                met.heading = chord * sqrt(per_span);
                first_hit = select(first_hit, entry, is_hit);
            }
            longest = min(longest, max(0.9 * (length(start + chord) - radius), 0.3 * radius));
        }
        if met.gap < 0.0 || met.walker.has_ended {
            break;
        }
        previous = met.walker.position;
        met.walker = walk(met.walker, longest);
        met.travelled += distance(previous, met.walker.position);
    }
    return met;
}

// The offset at each node's closest approach, and the gap there.
@group(0) @binding(auto) var new_misses: texture_storage_2d<rgba32float, write>;
@group(0) @binding(auto) var misses: Ends;
@group(0) @binding(auto) var<storage, read_write> sphere_cells: GrowingList;

@compute @workgroup_size(8, 8)
fn march_nodes(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(new_misses)) {
        let met = march(gaze_through(vec2f(id.xy * QUAD)).direction);
        textureStore(new_misses, id.xy, vec4f(met.offset, met.gap));
    }
}

@compute @workgroup_size(8, 8)
fn choose_cells(@builtin(global_invocation_id) id: vec3u) {
    let corners = ends_of_square(misses, id.xy * CELL / QUAD, 1u);
    let gaps = transpose(corners)[3];
    let spread = max(distance(corners[0].xyz, corners[3].xyz), distance(corners[1].xyz, corners[2].xyz));
    // A node notes only its closest pass, so the images that rays meet on a later turn are sought in the rough cells.
    let is_chosen = any(gaps < vec4f(spread)) || flags_of_cell(id.xy) == ROUGH;
    if is_chosen && all(id.xy < textureDimensions(cell_flags)) {
        sphere_cells.items[atomicAdd(&sphere_cells.count, 1u)] = pack_texel(id.xy);
    }
}

@group(0) @binding(auto) var sphere_light: texture_storage_2d<rgba16float, write>;
// The Mino time from the camera to the surface.
@group(0) @binding(auto) var sphere_depth: texture_storage_2d<r32float, write>;

fn in_world(direction: vec3f) -> vec3f {
    return vec3f(turned(direction.xy, spheres.camera_turn), direction.z);
}

fn light_of(met: Encounter) -> vec3f {
    let shape = spheres.shapes[met.sphere];
    let normal = normalize(met.offset);
    let facing = saturate(-dot(normal, met.heading));
    let blur = spheres.blur * pixel_angle() * met.travelled / (shape.x * sqrt(facing + 0.05));
    let colour = surface_light(u32(shape.z), u32(shape.w), Facet(in_world(normal), facing, spheres.sun, max(blur, 1e-6)));
    var shift = shift_along(met.walker.passage);
    if !IS_PASSAGE {
        shift = redshift(met.walker.passage.photon, met.walker.ray.state, vec3f(1.0, 0.0, 0.0));
    }
    let light = spheres.lights[met.sphere];
    return min(colour * light.rgb * blackbody(shift * light.w), vec3f(BRIGHTEST));
}

fn with_disk_behind(front: vec4f, pixel: vec2u, layer: u32) -> vec4f {
    // The pixel's own block of 2x2, mirrored so that it comes first.
    let block = mat4x4f(
        textureLoad(crossings, pixel, layer, 0),
        textureLoad(crossings, pixel ^ vec2u(1u, 0u), layer, 0),
        textureLoad(crossings, pixel ^ vec2u(0u, 1u), layer, 0),
        textureLoad(crossings, pixel ^ vec2u(1u), layer, 0),
    );
    return with_crossing_behind(front, block[0], blur_of(block, spheres.blur));
}

// The layer is opaque where there is a sphere, so it holds the part of the thin disk that lies in front of it too.
@compute @workgroup_size(WORKERS)
fn shade_spheres(worker: Worker) {
    let item = worker_index(worker) / (CELL * CELL);
    if item < work_count() {
        let pixel = pixel_of_cell(work.items[item], worker_index(worker) % (CELL * CELL));
        let gaze = gaze_through(vec2f(pixel));
        let met = march(gaze.direction);
        if met.gap < 0.0 && !gaze.is_blank && !gaze.is_beyond {
            var front = vec4f();
            if THIN_DISK {
                for (var layers = layers_of(flags_at(pixel)) & ((1u << min(met.walker.crossings, LAYERS)) - 1u); layers != 0u; layers &= layers - 1u) {
                    front = with_disk_behind(front, pixel, firstTrailingBit(layers));
                }
            }
            textureStore(sphere_light, pixel, vec4f(front.rgb + (1.0 - front.a) * light_of(met), 1.0));
            textureStore(sphere_depth, pixel, vec4f(met.walker.mino_time));
        }
    }
}
