// Traces rays into a lens map.
// import shared/edge_rays
// import shared/leap
// import shared/passage
// import shared/work_list

override HAS_DISK: bool = true;
// Stores each ray's count of steps in place of its end.
override COUNTS_STEPS: bool = false;

// Which rays to trace. One pipeline serves them all, since this shader is the slowest to compile.
const COARSE_NODES: u32 = 0u;
const ROUGH_QUADS: u32 = 1u;
const ROUGH_CELLS: u32 = 2u;
const EDGES: u32 = 3u;

struct Batch {
    kind: u32,
}

@group(0) @binding(auto) var<uniform> batch: Batch;
@group(0) @binding(auto) var ends: texture_storage_2d<rgba32float, write>;
@group(0) @binding(auto) var crossings: texture_storage_2d_array<rgba32float, write>;

// What became of a ray.
struct Outcome {
    // Its direction at infinity, times its frequency shift.
    end: vec3f,
    escaped: bool,
    is_far: bool,
    steps: u32,
    // How often it crossed the disk's plane, and where each layer's crossing lies.
    count: u32,
    zones: u32,
}

fn trace_passage(direction: vec3f) -> Outcome {
    var passage = enter(direction, 1e30);
    while !has_left(passage) && !is_lost(passage) {
        passage = pass_on(passage, 1e30);
    }
    return Outcome(shift_along(passage) * way_out(passage), !is_lost(passage), passage.photon.side < 0.0, passage.steps, 0u, 0u);
}

fn zone_of(radius: f32) -> u32 {
    return select(select(ON_DISK, INSIDE, radius < lens.inner_radius), BEYOND, radius > lens.outer_radius);
}

// A screen warp's rays are straight, and so need no steps.
fn trace_straight(direction: vec3f, texel: vec2u) -> Outcome {
    let heading = world_from_frame() * direction;
    let abreast = point_abreast(direction);
    let delay = -abreast.z / heading.z;
    let position = abreast.xy + delay * heading.xy;
    let radius = max(length(position), 1e-6);
    let crosses = HAS_DISK && select(heading.z, -heading.z, lens.cos_inclination >= 0.0) > 1e-12;
    if crosses {
        let along_gas = vec3f(1.0, cross_2d(position, heading.xy) / radius, dot(position, heading.xy) / radius);
        let shift = doppler_factor(direction) / max(dot(gas_velocity(1.0 / radius), along_gas), 1e-3);
        textureStore(crossings, texel, 0u, vec4f(position, shift, delay));
    }
    return Outcome(doppler_factor(direction) * heading, true, false, 0u, u32(crosses), select(0u, zone_of(radius), crosses));
}

// A ray that has less than this share of its last step left to go is nudged onto the event.
const NEARLY_THERE: f32 = 0.1;

// Stores the ray's crossings as it goes.
fn trace_by_hole(direction: vec3f, texel: vec2u) -> Outcome {
    let launched = launch(direction);
    var photon = launched.photon;
    var ray = ray_at_camera(photon, launched.state);
    var side = select(-1.0, 1.0, lens.cos_inclination >= 0.0) * f32(HAS_DISK);
    // Edge rays only smooth the photon ring, whose squeeze hides the error of a longer step.
    var angle = select(lens.step, leap_angle(select(1.0, 1.3, batch.kind == EDGES)), INTEGRATOR == AUTO);
    var swept = 0.0;
    var steps = 0u;
    var count = 0u;
    var zones = 0u;
    var escaped = false;

    loop {
        var ahead = next_event(photon, ray.state, side);
        loop {
            var h: f32;
            if INTEGRATOR == AUTO {
                h = min(leap_time(photon, ray.state, angle), ahead.time);
                ray = leap(photon, ray, h);
                swept += select(0.0, angle, h < ahead.time);
            } else {
                photon = photon_at(photon, ray.state);
                let attempt = attempt_stride(photon, ray.state, angle, ahead.time);
                h = attempt.h;
                if attempt.excess <= 1.0 {
                    ray = advance(photon, ray, attempt.state, h);
                    swept += angle;
                }
                angle = select(next_angle(angle, attempt.excess), angle, h == ahead.time && attempt.excess <= 1.0);
            }
            steps += 1u;
            ray.captured |= swept > MOST_ANGLE || steps > MOST_STEPS;
            ahead = next_event(photon, ray.state, side);
            if ray.captured || abs(ahead.time) <= NEARLY_THERE * abs(h) {
                break;
            }
        }
        ray = nudge(photon, ray, ahead.time);
        let landed = ray.state;
        escaped = !ahead.is_crossing || landed.place.w <= 0.0;
        if escaped || ray.captured {
            break;
        }

        side = -side;
        // The last layer takes crossings of ever higher order until one is on the disk.
        let layer = min(count, LAYERS - 1u);
        if zones >> (2u * layer) != ON_DISK {
            let radius = 1.0 / landed.place.w;
            let shift = redshift(photon, landed, gas_velocity(landed.place.w));
            textureStore(crossings, texel, layer, vec4f(radius * world_direction(ray).xy, shift, delay_of(photon, ray)));
            zones = insertBits(zones, zone_of(radius), 2u * layer, 2u);
            count += 1u;
        }
    }

    escaped &= !ray.captured && photon.energy > 0.0;
    return Outcome(world_direction(ray) * (photon.observed / photon.energy), escaped, false, steps, count, zones);
}

fn trace(point: vec2f, texel: vec2u) {
    let gaze = gaze_through(point);
    var outcome: Outcome;
    if !gaze.is_blank {
        if OPTICS >= FILM_WORMHOLE {
            outcome = trace_passage(gaze.direction);
        } else if IS_WARPED {
            outcome = trace_straight(gaze.direction, texel);
        } else {
            outcome = trace_by_hole(gaze.direction, texel);
        }
    }
    if gaze.is_beyond {
        // The other side's sky is stored mirrored, as it is for a ray that has really passed through.
        outcome.end.x = -outcome.end.x;
    }
    outcome.is_far |= OPTICS == BUBBLE && gaze.is_beyond != (lens.is_on_far_side != 0u);
    if HAS_DISK {
        for (var layer = outcome.count; layer < LAYERS; layer += 1u) {
            textureStore(crossings, texel, layer, vec4f());
            outcome.zones |= select(INSIDE, BEYOND, outcome.escaped) << (2u * layer);
        }
    }
    let layers = (1u << min(outcome.count, LAYERS)) - 1u;
    let fate = select(0u, ESCAPED | select(0u, FAR_SIDE, outcome.is_far), outcome.escaped);
    let flags = fate | (layers << LAYERS_SHIFT) | (outcome.zones << ZONES_SHIFT) | (outcome.count << COUNT_SHIFT);
    let end = select(select(vec3f(), outcome.end, outcome.escaped), vec3f(f32(outcome.steps), 0.0, 0.0), COUNTS_STEPS);
    textureStore(ends, texel, vec4f(end, f32(flags)));
}

@compute @workgroup_size(WORKERS)
fn trace_batch(worker: Worker) {
    let ray_bits = select(select(firstTrailingBit(EDGE_RAYS), 4u, batch.kind == ROUGH_CELLS), 2u, batch.kind == ROUGH_QUADS);
    let item = worker_index(worker) >> ray_bits;
    let ray = worker_index(worker) - (item << ray_bits);
    let packed = work.items[item];
    var texel = worker.id.xy;
    var point = point_of_node(texel, QUAD);
    if batch.kind == ROUGH_QUADS {
        texel = node_of_quad(unpack_texel(packed), ray);
        point = point_of_node(texel, CELL);
    } else if batch.kind == ROUGH_CELLS {
        texel = pixel_of_cell(packed, ray);
        point = vec2f(texel);
    } else if batch.kind == EDGES {
        texel = edge_texel(item, ray);
        point = edge_point(packed, ray);
    }
    if select(item < work_count(), all(texel < textureDimensions(ends)), batch.kind == COARSE_NODES) {
        trace(point, texel);
    }
}
