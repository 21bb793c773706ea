// A ray on its way: its state, with the azimuth and the time that it has gained.
// import shared/integrators

// Whether anything needs the travel time.
override TIMED: bool = true;

struct Ray {
    state: State,
    // chi and the near part of the travel time, and their rates at `state`.
    gained: vec2f,
    rates: vec2f,
    captured: bool,
}

fn rates_at(photon: Photon, place: vec4f) -> vec2f {
    // A step may end past the horizon, where the rates mean nothing.
    let u = min(place.w, 0.995 * lens.horizon_u);
    if TIMED {
        return vec2f(dragging_rate(photon, u), near_time_rate(photon, place.z, u));
    }
    return vec2f(dragging_rate(photon, u), 0.0);
}

// A ray can dip into the black sphere and leave it again within a step. Auto's rays are true enough to know that from
// the start. The other methods' are judged by the paths that they really take.
fn is_captured(photon: Photon, start: State, end: State, h: f32) -> bool {
    let speeds = vec2f(start.velocity.w, end.velocity.w);
    let deepest = 0.5 * (start.place.w + end.place.w) + 0.25 * h * dot(speeds, speeds) / max(speeds.x - speeds.y, 1e-20);
    let has_dipped = select(end.place.w > lens.sphere_u || (speeds.x > 0.0 && deepest > lens.sphere_u), photon.dips, INTEGRATOR == AUTO);
    return select(has_dipped, end.place.w > lens.capture_u, speeds.y > 0.0);
}

// Moves a ray to `end`, Mino time `h` away. Nothing depends on chi or time, so Simpson's rule sums them.
fn advance(photon: Photon, ray: Ray, end: State, h: f32) -> Ray {
    let rates = rates_at(photon, end.place);
    let gained = ray.gained + h * (1.0 / 6.0) * (ray.rates + 4.0 * rates_at(photon, place_midway(ray.state, end, h)) + rates);
    return Ray(end, gained, rates, is_captured(photon, ray.state, end, h));
}

fn world_direction(ray: Ray) -> vec3f {
    let n = normalize(ray.state.place.xyz);
    return vec3f(turned(n.xy, vec2f(cos(ray.gained.x), sin(ray.gained.x))), n.z);
}

fn ray_at_camera(photon: Photon, state: State) -> Ray {
    return Ray(state, vec2f(0.0, -far_time(photon, state) - 1.0 / lens.camera_u), rates_at(photon, state.place), false);
}

// The travel time to the camera, less that from the centre in flat space.
fn delay_of(photon: Photon, ray: Ray) -> f32 {
    return ray.gained.y + far_time(photon, ray.state);
}

struct Stride {
    state: State,
    // The Mino time that it took.
    h: f32,
    // Above 1, Rk45 refuses the step.
    excess: f32,
}

// The marcher works within this radius. Beyond it the pull is weak, and rays are stepped as by Auto.
const MARCHING_RADIUS: f32 = 40.0;
// The marcher's step in M, for a `lens.step` of 1.
const MARCHING_SCALE: f32 = 10.0;

fn marching_stride(photon: Photon, state: State, angle: f32, longest: f32) -> Stride {
    let u = state.place.w;
    if u * MARCHING_RADIUS < 0.999 {
        let to_sphere = (1.0 / MARCHING_RADIUS - u) / max(state.velocity.w, 1e-20);
        let h = min(min(mino_step(photon, state, 0.1), to_sphere), longest);
        // This excess leaves Rk45's step as it is.
        return Stride(nystrom(photon, state, h), h, 0.59);
    }
    // Near its horizon Paczynski and Wiita's pull grows without bound, so no step may turn a ray by much.
    let gentle = select(1e9, 0.5 / (steepness_at(u) * u * u), lens.core > 0.0);
    let length = min(min(MARCHING_SCALE * angle, gentle), longest * speed_of(state) / (u * u));
    let attempt = attempt_step(photon, in_space(state), length);
    let end = in_mino_time(attempt.state);
    return Stride(end, 2.0 * length * u * end.place.w / (speed_of(state) + speed_of(end)), attempt.excess);
}

// The integrator's step of `angle`, cut to at most `longest` of Mino time.
fn attempt_stride(photon: Photon, state: State, angle: f32, longest: f32) -> Stride {
    if IS_MARCHED {
        return marching_stride(photon, state, angle, longest);
    }
    let h = min(mino_step(photon, state, angle), longest);
    let attempt = attempt_step(photon, state, h);
    if OPTICS == PULL {
        return Stride(with_exact_speed(photon, attempt.state), h, attempt.excess);
    }
    return Stride(attempt.state, h, attempt.excess);
}

// A marcher does not conserve angular momentum, so its photon takes on what the ray now has.
fn photon_at(photon: Photon, state: State) -> Photon {
    var current = photon;
    if IS_MARCHED {
        current.total = dot(state.velocity.xyz, state.velocity.xyz);
    }
    return current;
}
