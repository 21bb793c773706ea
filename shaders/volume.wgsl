// Marches rays through the thick disk and the jets, summing emission and absorption from the camera outwards.
//
// One ray for each cell goes first, to find the cells that can see them at all.
// import shared/edge_rays
// import shared/gas
// import shared/ray
// import shared/stencil
// import shared/work_list

override THICK_DISK: bool = false;
override THIN_DISK: bool = false;
override JETS: bool = false;
override HAS_SPHERES: bool = false;

struct Volume {
    jet_light: vec3f,
    jet_length: f32,
    // The radius of a jet at its far end.
    jet_width: f32,
    jet_speed: f32,
    thickness: f32,
    // Straight through the disk, where it is whole.
    optical_depth: f32,
    // Nothing lies beyond this radius.
    reach: f32,
    // The width of a pixel at the hole's distance.
    pixel_width: f32,
    // Where in its step each sample is taken. It changes from one sample of the pixel to the next.
    phase: f32,
    // Scales footprints: many samples to a pixel need less blur.
    blur: f32,
}

@group(0) @binding(auto) var<uniform> volume: Volume;
@group(0) @binding(auto) var sphere_light: texture_2d<f32>;
@group(0) @binding(auto) var sphere_depth: texture_2d<f32>;
@group(0) @binding(auto) var<storage, read_write> volume_cells: GrowingList;
@group(0) @binding(auto) var volume_light: texture_storage_2d<rgba16float, write>;

// The disk's surface billows up to this many times its thickness.
const TALLEST_BILLOW: f32 = 1.35;
// Steps inside the disk, in radians along it and as a share of its thickness across it.
const STEP_ALONG: f32 = 0.05;
const STEP_ACROSS: f32 = 0.22;
// A jet is drawn out to this many widths from the axis, in steps of this share of its width.
const JET_EXTENT: f32 = 1.3;
const JET_STEP: f32 = 0.2;
// A ray ends once less than this share of the light behind could reach the camera.
const OPAQUE: f32 = 0.002;

// Mino time that is safe to cover without entering a body, and the time for one step inside it.
// The first is negative inside.
struct Approach {
    clearance: f32,
    inner_step: f32,
}

// The time to come down to `radius`, or a negative one from inside it.
fn time_to_radius(state: State, radius: f32) -> f32 {
    return (1.0 / radius - state.place.w) / max(state.velocity.w, 1e-6);
}

// Each body counts as larger all round by the length `margin`.
fn approach_disk(photon: Photon, state: State, margin: f32) -> Approach {
    let frequency = sqrt(abs(photon.total) + photon.spin_term);
    let above = abs(state.place.z) - TALLEST_BILLOW * volume.thickness - margin * state.place.w;
    let descent = max(-state.velocity.z * sign(state.place.z), 0.0) + 0.75 * frequency * sqrt(abs(above * state.place.z));
    let within_hole = (state.place.w - 1.0 / max(gas.inner_radius - margin, 1e-3)) / max(-state.velocity.w, 1e-6);
    let clearance = max(max(above / max(descent, 1e-6), within_hole), time_to_radius(state, gas.outer_radius + margin));
    let pace = vec3f(vec2f(frequency, state.velocity.w / state.place.w) / STEP_ALONG, state.velocity.z / (STEP_ACROSS * volume.thickness));
    return Approach(clearance, 1.0 / length(pace));
}

// Jets narrow towards the hole as a parabola does, like the one in M87.
fn jet_width_at(height: f32) -> f32 {
    return 0.5 + volume.jet_width * pow(clamp(height / volume.jet_length, 1e-6, 1.0), 0.65);
}

fn approach_jets(state: State, margin: f32) -> Approach {
    let u = state.place.w;
    let width = jet_width_at(abs(state.place.z) / u);
    let away = max(length(state.place.xy) / u - JET_EXTENT * width, abs(state.place.z) / u - volume.jet_length) - margin;
    // A unit of Mino time is r^2 of length.
    let outside = time_to_radius(state, volume.reach + margin);
    return Approach(max(0.6 * min(away * u, 0.7) * u, outside), min(JET_STEP * width * u, 0.3) * u);
}

// What a step adds: light, and optical depth.
fn sample_disk(photon: Photon, ray: Ray, h: f32) -> vec4f {
    let state = ray.state;
    let u = state.place.w;
    let direction = world_direction(ray);
    // Detail finer than a step or a pixel is averaged.
    let pixel = volume.pixel_width * u;
    let blur = max(0.5 * volume.blur * h * abs(vec2f(state.velocity.w / u, length(state.velocity.xy) / TAU)), vec2f(pixel, pixel / TAU));
    var at = patch_at(normalize(direction.xy + 1e-12) / u, delay_of(photon, ray), blur_at(1.0 / u, blur.x, blur.y));
    at.height = direction.z / volume.thickness;
    let surface = surface_at(at);

    let top = clamp(0.85 + 0.42 * surface.swell, 0.3, TALLEST_BILLOW) * (0.4 + 0.6 * surface.cover);
    // This profile sums to 1 over the height.
    let density = 15.0 / 16.0 * square(max(1.0 - square(at.height / top), 0.0)) / top;
    let shift = redshift(photon, state, gas_velocity(u));
    // The step is r^2 h long for the camera's frequency, and the disk is r * thickness high.
    let depth = volume.optical_depth * surface.cover * density * h / (u * volume.thickness * shift);
    return vec4f(glow_of(surface, shift) * (1.0 - exp(-depth)) / (1.0 - exp(-volume.optical_depth)), depth);
}

// Jets are transparent. They have a bright spine in a sheath of twisting strands, with knots that stream outwards.
fn sample_jets(photon: Photon, ray: Ray, h: f32) -> vec3f {
    const KNOT_LENGTHS: f32 = 2.5;
    let u = ray.state.place.w;
    let position = world_direction(ray) / u;
    let height = abs(position.z);
    let width = jet_width_at(height);
    let off_axis = length(position.xy) / (JET_EXTENT * width);
    let along = height / volume.jet_length;

    // The pattern moves a whole number of tiles in a loop.
    let tiles_per_time = volume.jet_speed / (KNOT_LENGTHS * volume.jet_length);
    let travelled = max(round(tiles_per_time * gas.loop_length), 1.0) * gas.loop_share - tiles_per_time * delay_of(photon, ray) * gas.delay_scale;
    let twist = turns_of(position.xy) + gas.camera_turns + 0.8 * sqrt(along);
    let flow = along / KNOT_LENGTHS - travelled + 0.3 * sign(position.z);
    let strands = noise(vec2f(twist, flow + 0.1 * off_axis), -6.3).y;
    let knots = noise(vec2f(0.1 * off_axis, 3.0 * flow), -7.0).x;

    let profile = square(saturate(1.0 - square(off_axis))) * (0.5 + 3.0 * exp(-14.0 * square(off_axis)));
    let fade = smoothstep(1.0 / lens.sphere_u, 2.0 / lens.sphere_u + 3.0, height) * square(saturate(1.0 - along));
    // The gas speeds up over its first few M.
    let speed = volume.jet_speed * height / (height + 3.0);
    let shift = redshift(photon, ray.state, vec3f(1.0, 0.0, speed) * inverseSqrt(1.0 - square(speed)));
    // A steady flow with a synchrotron spectrum of index 0.7 is beamed by g^2.7.
    let emission = profile * fade * exp2(1.5 * saturate(2.5 * off_axis) * strands + 0.7 * knots) * pow(shift, 2.7) / square(width);
    return volume.jet_light * emission * h / (u * u);
}

// The share of light that gets through the thin disk between two states.
fn through_thin_disk(start: State, end: State) -> f32 {
    let u = mix(start.place.w, end.place.w, saturate(start.place.z / (start.place.z - end.place.z + 1e-30)));
    return select(1.0, 1.0 - gas.opacity * cover_at(u), start.place.z * end.place.z < 0.0);
}

struct Pace {
    // Mino time to the next point of the ray.
    h: f32,
    inside: bool,
}

// The share of a step by which this ray enters a body. It differs between neighbouring pixels and between samples,
// which turns the ribs that steps would leave into a fine grain.
var<private> entry_share: f32;

fn stride_towards(body: Approach) -> f32 {
    return select(body.clearance + entry_share * body.inner_step, body.inner_step, body.clearance <= 0.0);
}

fn pace_from(photon: Photon, state: State, margin: f32) -> Pace {
    var stride = Pace(mino_step(photon, state, lens.step), false);
    if THICK_DISK {
        let disk = approach_disk(photon, state, margin);
        stride = Pace(min(stride.h, stride_towards(disk)), disk.clearance <= 0.0);
    }
    if JETS {
        let jets = approach_jets(state, margin);
        stride = Pace(min(stride.h, stride_towards(jets)), stride.inside || jets.clearance <= 0.0);
    }
    return stride;
}

// Whether the ray will never again be within this radius.
fn has_passed(ray: Ray, radius: f32) -> bool {
    let u = ray.state.place.w;
    return ray.captured || u <= 0.0 || (u * radius < 1.0 && ray.state.velocity.w <= 0.0);
}

// Whether any ray of a smooth cell may meet a body: whether the middle one comes as near as the others stray from it.
fn can_see_volume(cell: vec2u) -> bool {
    // The most by which the rays of a smooth cell fan out, in radians. Captured ones have no ends to tell it by.
    const WIDEST_FAN: f32 = 0.4;
    let first = vec2f(cell * CELL);
    let ends = ends_of_square(node_ends, cell + RINGS_OF_NODES, 1u);
    let ends_apart = max(distance(ends[0].xyz, ends[3].xyz), distance(ends[1].xyz, ends[2].xyz)) / length(ends[0].xyz);
    let fan = select(WIDEST_FAN, ends_apart, (flags_of(ends[0]) & ESCAPED) != 0u);
    let launched = launch(gaze_through(first + 1.5).direction);
    let diagonal = distance(gaze_through(first).direction, gaze_through(first + f32(CELL)).direction);
    let across = max(diagonal, distance(gaze_through(first + vec2f(f32(CELL), 0.0)).direction, gaze_through(first + vec2f(0.0, f32(CELL))).direction));
    entry_share = 0.5;
    var ray = ray_at_camera(launched.photon, launched.state);
    for (var steps = 0u; ; steps += 1u) {
        let radius = min(1.0 / ray.state.place.w, volume.reach);
        let margin = 0.75 * (across * (lens.camera_radius + radius) + fan * radius);
        let stride = pace_from(launched.photon, ray.state, margin);
        if stride.inside || steps > MOST_STEPS {
            return true;
        }
        ray = advance(launched.photon, ray, attempt_step(launched.photon, ray.state, stride.h).state, stride.h);
        if has_passed(ray, volume.reach + margin) {
            break;
        }
    }
    return false;
}

@compute @workgroup_size(8, 8)
fn choose_cells(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(cell_flags)) && (flags_of_cell(id.xy) == ROUGH || can_see_volume(id.xy)) {
        volume_cells.items[atomicAdd(&volume_cells.count, 1u)] = pack_texel(id.xy);
    }
}

fn march(point: vec2f) -> vec4f {
    entry_share = fract(volume.phase + dot(fract((lens.origin + point) * vec2f(0.7548777, 0.5698403)), vec2f(1.0)));
    let gaze = gaze_through(point);
    if gaze.is_blank {
        return vec4f();
    }
    let pixel = min(vec2u(point + 0.5), textureDimensions(sphere_depth) - 1u);
    let sphere = select(vec4f(), textureLoad(sphere_light, pixel, 0), HAS_SPHERES);
    var time_left = select(1e30, textureLoad(sphere_depth, pixel, 0).x, sphere.a > 0.0);
    let launched = launch(gaze.direction);
    let photon = launched.photon;
    var ray = ray_at_camera(photon, launched.state);
    var stride = pace_from(photon, ray.state, 0.0);
    var light = vec3f();
    var clear = 1.0;
    var steps = 0u;
    var ended = false;
    loop {
        // Sampling is dear, so it stays out of the loop that strides through empty space.
        loop {
            let start = ray.state;
            ray = advance(photon, ray, attempt_step(photon, start, stride.h).state, stride.h);
            if THIN_DISK {
                clear *= through_thin_disk(start, ray.state);
            }
            steps += 1u;
            time_left -= stride.h;
            ended = (HAS_SPHERES && time_left < 0.0) || has_passed(ray, volume.reach) || clear < OPAQUE || steps > MOST_STEPS;
            stride = pace_from(photon, ray.state, 0.0);
            if ended || stride.inside {
                break;
            }
        }
        if ended {
            break;
        }
        if JETS {
            light += clear * sample_jets(photon, ray, stride.h);
        }
        if THICK_DISK {
            let added = sample_disk(photon, ray, stride.h);
            light += clear * added.rgb;
            clear *= exp(-added.a);
        }
    }
    // The thin disk hides the sky in its own layer.
    let hidden = select(0.0, saturate((1.0 - clear) / (1.0 - OPAQUE)), THICK_DISK);
    return vec4f(min(light, vec3f(BRIGHTEST)), hidden) + (1.0 - hidden) * sphere;
}

@compute @workgroup_size(WORKERS)
fn march_cells(worker: Worker) {
    let item = worker_index(worker) / (CELL * CELL);
    if item < work_count() {
        let pixel = pixel_of_cell(work.items[item], worker_index(worker) % (CELL * CELL));
        textureStore(volume_light, pixel, march(vec2f(pixel)));
    }
}

@compute @workgroup_size(WORKERS)
fn march_edges(worker: Worker) {
    let edge = worker_index(worker) / EDGE_RAYS;
    let ray = worker_index(worker) % EDGE_RAYS;
    if edge < work_count() {
        textureStore(volume_light, edge_texel(edge, ray), march(edge_point(work.items[edge], ray)));
    }
}
