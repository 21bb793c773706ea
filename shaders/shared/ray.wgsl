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

fn rates_at(photon: Photon, state: State) -> vec2f {
    // A step may end past the horizon, where the rates mean nothing.
    let outside = State(vec4f(state.place.xyz, min(state.place.w, 0.995 * lens.horizon_u)), state.velocity);
    if TIMED {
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

fn ray_at_camera(photon: Photon, state: State) -> Ray {
    return Ray(state, vec2f(0.0, -far_time(photon, state) - 1.0 / lens.camera_u), rates_at(photon, state), false);
}

// The travel time to the camera, less that from the centre in flat space.
fn delay_of(photon: Photon, ray: Ray) -> f32 {
    return ray.gained.y + far_time(photon, ray.state);
}
