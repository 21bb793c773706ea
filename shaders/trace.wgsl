// Traces rays into a lens map.
// import shared/integrators
// import shared/lens_map
// import shared/work_list

override HAS_DISK: bool = true;

// Which rays to trace. One pipeline serves all three, since this shader is the slowest to compile.
const NODES: u32 = 0u;
const ROUGH_CELLS: u32 = 1u;
const EDGES: u32 = 2u;

struct Batch {
    kind: u32,
}

@group(0) @binding(auto) var<uniform> batch: Batch;
@group(0) @binding(auto) var ends: texture_storage_2d<rgba32float, write>;
@group(0) @binding(auto) var crossings: texture_storage_2d_array<rgba32float, write>;

// A ray that has swept this many radians sits on a photon orbit, and counts as captured.
const MOST_ANGLE: f32 = 60.0;
// lavapipe ends all loops silently after 65535 rounds.
const MOST_STEPS: u32 = 12000u;

struct Ray {
    state: State,
    // chi and the near part of the travel time, and their rates at `state`.
    gained: vec2f,
    rates: vec2f,
    captured: bool,
}

fn rates_at(photon: Photon, state: State) -> vec2f {
    // A step may end past the horizon, where the rates mean nothing.
    let outside = State(vec4f(state.place.xyz, min(state.place.w, 0.995 * lens.horizon_u)), state.velocity);
    if HAS_DISK {
        return vec2f(dragging_rate(photon, outside.place.w), near_time_rate(photon, outside));
    }
    return vec2f(dragging_rate(photon, outside.place.w), 0.0);
}

// Moves a ray to `end`, Mino time `h` away. Nothing depends on chi or time, so Simpson's rule sums them.
fn advance(photon: Photon, ray: Ray, end: State, h: f32) -> Ray {
    let rates = rates_at(photon, end);
    let gained = ray.gained + h / 6.0 * (ray.rates + 4.0 * rates_at(photon, midway_through(ray.state, end, h)) + rates);
    let speeds = vec2f(ray.state.velocity.w, end.velocity.w);
    // Below lensing strength 1, a ray can dip into the black sphere and leave it again within a step.
    let deepest = 0.5 * (ray.state.place.w + end.place.w) + 0.25 * h * dot(speeds, speeds) / max(speeds.x - speeds.y, 1e-20);
    let captured = select(speeds.x > 0.0 && deepest > lens.sphere_u, end.place.w > lens.capture_u, speeds.y > 0.0);
    return Ray(end, gained, rates, captured);
}

fn world_direction(ray: Ray) -> vec3f {
    let n = normalize(ray.state.place.xyz);
    return vec3f(turned(n.xy, vec2f(cos(ray.gained.x), sin(ray.gained.x))), n.z);
}

fn trace(point: vec2f, texel: vec2u) {
    let launched = launch(direction_through(point));
    let photon = launched.photon;
    // Delays count from the time that light takes to come from the centre in flat space.
    let start = vec2f(0.0, -far_time(photon, launched.state) - 1.0 / lens.camera_u);
    var ray = Ray(launched.state, start, rates_at(photon, launched.state), false);
    var side = select(-1.0, 1.0, lens.cos_inclination >= 0.0);
    var angle = lens.step;
    var swept = 0.0;
    var steps = 0u;
    var count = 0u;
    var zones = 0u;
    var escaped = false;

    loop {
        // Step up to the next event: the plane z = 0, or infinity.
        var h: f32;
        var next: State;
        loop {
            h = mino_step(photon, ray.state, angle);
            let attempt = attempt_step(photon, ray.state, h);
            next = attempt.state;
            let accepted = attempt.excess <= 1.0;
            if accepted && (next.place.w <= 0.0 || (HAS_DISK && next.place.z * side < 0.0)) {
                break;
            }
            if accepted {
                ray = advance(photon, ray, next, h);
                swept += angle;
            }
            angle = next_angle(angle, attempt.excess);
            steps += 1u;
            ray.captured |= swept > MOST_ANGLE || steps > MOST_STEPS;
            if ray.captured {
                break;
            }
        }
        if ray.captured {
            break;
        }

        let here = ray.state;
        let to_plane = root_within(vec2f(here.place.z, next.place.z), h * vec2f(here.velocity.z, next.velocity.z));
        let to_infinity = root_within(vec2f(here.place.w, next.place.w), h * vec2f(here.velocity.w, next.velocity.w));
        let crosses = HAS_DISK && next.place.z * side < 0.0;
        escaped = !crosses || (next.place.w <= 0.0 && to_infinity <= to_plane);
        let share = select(to_plane, to_infinity, escaped);
        var landed = within_step(photon, here, next, h, share);
        // A last Newton step, along the tangent.
        let gap = select(landed.place.z / landed.velocity.z, landed.place.w / landed.velocity.w, escaped);
        let correction = select(0.0, -gap, abs(gap) < 0.1 * h);
        landed = euler(photon, landed, correction);
        ray = advance(photon, ray, landed, share * h + correction);
        escaped |= landed.place.w <= 0.0;
        if escaped || ray.captured {
            break;
        }

        side = -side;
        steps += 1u;
        // The last layer takes crossings of ever higher order until one is on the disk.
        let layer = min(count, LAYERS - 1u);
        if zones >> (2u * layer) != ON_DISK {
            let radius = 1.0 / landed.place.w;
            let zone = select(select(ON_DISK, INSIDE, radius < lens.inner_radius), BEYOND, radius > lens.outer_radius);
            let shift = redshift(photon, landed, gas_velocity(landed.place.w));
            let delay = ray.gained.y + far_time(photon, landed);
            textureStore(crossings, texel, layer, vec4f(radius * world_direction(ray).xy, shift, delay));
            zones = insertBits(zones, zone, 2u * layer, 2u);
            count += 1u;
        }
    }

    escaped &= !ray.captured && photon.energy > 0.0;
    for (var layer = count; layer < LAYERS; layer += 1u) {
        textureStore(crossings, texel, layer, vec4f());
        zones |= select(INSIDE, BEYOND, escaped) << (2u * layer);
    }
    let layers = (1u << min(count, LAYERS)) - 1u;
    let flags = u32(escaped) | (layers << LAYERS_SHIFT) | (zones << ZONES_SHIFT) | (count << COUNT_SHIFT);
    textureStore(ends, texel, vec4f(select(vec3f(), world_direction(ray) / photon.energy, escaped), f32(flags)));
}

@compute @workgroup_size(WORKERS)
fn trace_batch(worker: Worker) {
    var texel = worker.id.xy;
    // There is a ring of nodes around the tile, for interpolation.
    var point = (vec2f(texel) - 1.0) * f32(CELL);
    var wanted = all(texel < textureDimensions(ends));
    if batch.kind != NODES {
        let rays = select(EDGE_RAYS, CELL * CELL, batch.kind == ROUGH_CELLS);
        let item = worker_index(worker) / rays;
        let ray = worker_index(worker) % rays;
        let packed = work.items[item];
        wanted = item < work_count();
        texel = select(edge_texel(item, ray), pixel_of_cell(packed, ray), batch.kind == ROUGH_CELLS);
        point = select(vec2f(unpack_texel(packed)) + edge_offset(ray), vec2f(texel), batch.kind == ROUGH_CELLS);
    }
    if wanted {
        trace(point, texel);
    }
}
