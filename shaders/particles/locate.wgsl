// Finds the images of a batch of particles, and of points along their trails, with the light that each sends.
// import shared/gas
// import shared/image_finder
// import shared/marks
// import shared/particle
// import shared/work_list

// The order of `ParticleColour` in src/scene/particles.rs.
const TEMPERATURE: u32 = 0u;
const SPEED: u32 = 1u;
const AGE: u32 = 2u;

override COLOUR: u32 = TEMPERATURE;
override HAS_TRAILS: bool = false;
override HAS_SPHERES: bool = false;

struct Moment {
    // The cosine and sine of the camera's azimuth.
    camera_turn: vec2f,
    tile_middle: vec2f,
    // Scene units in the lens's unit of length.
    unit: f32,
    // Steps into the period, and the part of that which has not been simulated.
    period_steps: f32,
    lead: f32,
    trail: f32,
    temperature_k: f32,
    disk_opacity: f32,
    // In a large swarm, secondary images of less gain than this are thinned out, and the rest brightened to match.
    faintest_gain: f32,
}

@group(0) @binding(auto) var<uniform> moment: Moment;
@group(0) @binding(auto) var sphere_depth: texture_2d<f32>;
@group(0) @binding(auto) var marks: texture_storage_2d<rgba32uint, write>;
@group(0) @binding(auto) var<storage, read_write> chosen: GrowingList;

// Blue through magenta to gold, all of luminance about 1.
fn ramp(share: f32) -> vec3f {
    let t = saturate(share);
    return mix(mix(vec3f(0.2, 0.85, 3.6), vec3f(2.4, 0.35, 2.0), saturate(2.0 * t)), vec3f(2.5, 1.15, 0.2), saturate(2.0 * t - 1.0));
}

// Observed over emitted frequency.
fn particle_redshift(shot: Shot, phase: Phase) -> f32 {
    let velocity = local_velocity(phase);
    // The other laws of gravity know no speed of light, so their speeds are held below it.
    let proper = select(velocity * inverseSqrt(max(1.0 - dot(velocity, velocity), 0.1 * dot(velocity, velocity))), velocity, GRAVITY == KERR);
    let state = shot.ray.state;
    let frame = equatorial_zamo(lens.mass, state.place.w);
    let outward = state.velocity.w / state.place.w * inverseSqrt(max(horizon_factor(lens.mass, state.place.w), 1e-6));
    let dragged = normalize(outward * state.place.xyz - state.velocity.xyz);
    let turn = turned(moment.camera_turn, vec2f(cos(shot.ray.gained.x), sin(shot.ray.gained.x)));
    let doppler = sqrt(1.0 + dot(proper, proper)) - dot(proper, vec3f(turned(dragged.xy, turn), dragged.z));
    return shot.photon.observed * frame.lapse / max((shot.photon.energy - frame.dragging * shot.photon.angular_momentum) * doppler, 1e-3);
}

fn colour_of(shot: Shot, phase: Phase, life_share: f32) -> vec3f {
    if COLOUR == TEMPERATURE {
        let shift = particle_redshift(shot, phase);
        let heat = pow(10.0 * moment.unit / length(phase[0]), 0.75);
        // A speck's light is beamed by g^3 at each frequency.
        return blackbody_entry(shift * heat * moment.temperature_k).rgb * min(heat, 4.0) * shift * shift * shift;
    } else if COLOUR == SPEED {
        return ramp(0.2 + 0.5 * log2(length(local_velocity(phase)) / flow.circular_momentum + 1e-6));
    } else if COLOUR == AGE {
        return ramp(1.0 - sqrt(life_share));
    }
    return vec3f(1.0);
}

fn lens_from_world(position: vec3f) -> vec3f {
    return vec3f(turned(position.xy, moment.camera_turn * vec2f(1.0, -1.0)), position.z) / moment.unit;
}

fn chance_of_secondary(position: vec3f) -> f32 {
    return select(clamp(likely_secondary_gain(lens_from_world(position)) / moment.faintest_gain, 0.1, 1.0), 1.0, IS_WARPED);
}

fn is_behind_sphere(shot: Shot, point: vec2f) -> bool {
    let depth = textureLoad(sphere_depth, min(vec2u(max(point + 0.5, vec2f())), textureDimensions(sphere_depth) - 1u), 0).x;
    return depth > 0.0 && shot.swept > depth * length(shot.ray.state.velocity.xyz);
}

fn mark_of(texel: vec2u, secondary: bool, point: u32) -> Mark {
    let position = textureLoad(positions, texel);
    let momentum = textureLoad(momenta, texel);
    let age = position.w + moment.lead;
    var phase = Phase(position.xyz, momentum.xyz);
    let rate = phase_rate(phase[0], phase[1]);
    // Between steps a particle glides on.
    phase += moment.lead * flow.time_step * rate;
    if HAS_TRAILS {
        let trail = min(min(moment.trail, age * flow.time_step), TAU / 8.0 * length(phase[0]) / (length(rate[0]) + 1e-9));
        for (var back = 0u; back < point; back += 1u) {
            phase = runge_kutta_phase(phase, -trail / f32(TRAIL_STROKES));
        }
    }
    if FROM_STAR {
        phase[0] += flow.star_radius * place_in_star(momentum.w);
    }

    let goal = lens_from_world(phase[0]);
    // This also turns away a position that is not finite.
    let is_outside = dot(goal, goal) * square(lens.sphere_u) > 1.0 && dot(goal, goal) < 1e20;
    if position.w < 0.0 || !is_outside {
        return Mark();
    }
    let image = find_image(goal, secondary && !IS_WARPED);
    let spot = spot_of(image.direction, secondary, moment.tile_middle);

    // A particle fades in, and fades out before its slot restarts.
    let period = f32(flow.period_rounds * ROUND);
    let steps_left = period * (1.0 - fract((moment.period_steps - f32(restart_round(texel.y * SLOTS_IN_A_ROW + texel.x) * ROUND)) / period));
    let linear_fade = saturate(min(age, steps_left) / (select(0.03, 0.08, FROM_STAR) * period));
    // A whole star is so bright that only a steep curve fades it gently.
    let fade = select(linear_fade, square(square(linear_fade)), FROM_STAR);
    let hidden = moment.disk_opacity * vec3f(cover_at(image.shot.crossings.x), cover_at(image.shot.crossings.y), cover_at(image.shot.crossings.z));
    let gain = spot.gain * image.gain / select(1.0, chance_of_secondary(position.xyz), secondary);
    let light = gain * fade * (1.0 - hidden.x) * (1.0 - hidden.y) * (1.0 - hidden.z) * colour_of(image.shot, phase, age / period);
    if !image.found || !spot.is_seen || (HAS_SPHERES && is_behind_sphere(image.shot, spot.point)) {
        return Mark();
    }
    return Mark(true, spot.point, light * min(1.0, BRIGHTEST_MARK / max(max(light.r, light.g), max(light.b, 1e-9))));
}

@compute @workgroup_size(64)
fn locate_primaries(@builtin(global_invocation_id) id: vec3u) {
    let mark = mark_of(vec2u(id.x, batch.first_row + id.z), false, id.y);
    textureStore(marks, mark_texel(vec3u(id.x, id.y * batch.images, id.z)), pack_mark(mark));
}

// Secondary images are the dearest to find and mostly faint, so those worth finding are listed first.
@compute @workgroup_size(64)
fn choose_secondaries(@builtin(global_invocation_id) id: vec3u) {
    let position = textureLoad(positions, vec2u(id.x, batch.first_row + id.z));
    let lot = unit_float(hash((batch.first_row + id.z) * SLOTS_IN_A_ROW + id.x));
    if id.y == 0u && position.w >= 0.0 && lot < chance_of_secondary(position.xyz) {
        chosen.items[atomicAdd(&chosen.count, 1u)] = id.z * SLOTS_IN_A_ROW + id.x;
    }
    textureStore(marks, mark_texel(vec3u(id.x, 2u * id.y + 1u, id.z)), pack_mark(Mark()));
}

@compute @workgroup_size(WORKERS)
fn locate_secondaries(worker: Worker) {
    let points = select(1u, TRAIL_STROKES + 1u, HAS_TRAILS);
    let item = worker_index(worker) / points;
    let point = worker_index(worker) % points;
    if item < work_count() {
        let slot = vec2u(work.items[item] % SLOTS_IN_A_ROW, work.items[item] / SLOTS_IN_A_ROW);
        let mark = mark_of(slot + vec2u(0u, batch.first_row), true, point);
        textureStore(marks, mark_texel(vec3u(slot.x, 2u * point + 1u, slot.y)), pack_mark(mark));
    }
}
