// How the lens map's rays reach the disk's plane and infinity: by steps that are aimed to end there.
// import shared/ray

// Auto's step in the lens map, in radians. `lens.step` is that of the passes which must look about them on the way.
// Beyond 2 radians, a step could pass two events.
fn leap_angle(scale: f32) -> f32 {
    return min(4.0 * scale * lens.step, 2.0);
}

// So long a step must keep further from the horizon.
fn leap_time(photon: Photon, state: State, angle: f32) -> f32 {
    return wary_step(photon, state, angle, 2.0);
}

// Albrecht's (1955) sixth-order Runge-Kutta-Nystrom step. Its five stages are evenly spaced, so they also serve
// Boole's rule for chi and Simpson's for the time.
fn leap(photon: Photon, ray: Ray, h: f32) -> Ray {
    let start = ray.state;
    let drift = h * start.velocity;
    let squared = h * h;
    let k1 = acceleration(photon, start.place);
    let quarter = start.place + 0.25 * drift + squared * (1.0 / 32.0) * k1;
    let k2 = acceleration(photon, quarter);
    let half = start.place + 0.5 * drift + squared * (1.0 / 6.0) * (k2 - 0.25 * k1);
    let k3 = acceleration(photon, half);
    let three_quarters = start.place + 0.75 * drift + squared * (1.0 / 16.0) * (1.5 * k1 + 2.0 * k2 + k3);
    let k4 = acceleration(photon, three_quarters);
    let whole = start.place + drift + squared * (1.0 / 7.0) * (3.0 * k2 - 0.5 * k3 + k4);
    let k5 = acceleration(photon, whole);
    var end = State(
        start.place + drift + squared * (1.0 / 15.0) * (7.0 / 6.0 * k1 + 4.0 * k2 + k3 + 4.0 / 3.0 * k4),
        start.velocity + h * (2.0 / 15.0) * (7.0 / 12.0 * (k1 + k5) + 8.0 / 3.0 * (k2 + k4) + k3),
    );
    if OPTICS == PULL {
        end = with_exact_speed(photon, end);
    }

    let middle = rates_at(photon, half);
    let last = rates_at(photon, end.place);
    let between = rates_at(photon, quarter).x + rates_at(photon, three_quarters).x;
    let outer = ray.rates + last;
    let mean = vec2f(7.0 / 90.0 * outer.x + 16.0 / 45.0 * between + 2.0 / 15.0 * middle.x, 1.0 / 6.0 * outer.y + 2.0 / 3.0 * middle.y);
    return Ray(end, ray.gained + h * mean, last, is_captured(photon, start, end, h));
}

// A step so short that the midpoint rule will do for chi and the time.
fn nudge(photon: Photon, ray: Ray, h: f32) -> Ray {
    let rates = rates_at(photon, ray.state.place + 0.5 * h * ray.state.velocity);
    return Ray(nystrom(photon, ray.state, h), ray.gained + h * rates, 2.0 * rates - ray.rates, ray.captured);
}

// The Mino time until a swing is at 0, which is negative just after. It is 1e9 unless the swing is heading down.
// A Pade approximant stands for the arc tangent. The methods that take short steps do without it.
fn time_to_zero(value: f32, slope: f32, frequency_squared: f32) -> f32 {
    let straight = clamp(-value / min(slope, -1e-36), -1e9, 1e9);
    let bend = clamp(frequency_squared * straight * straight, -0.8, 1e6);
    let shortening = (945.0 + bend * (735.0 + 64.0 * bend)) / (945.0 + bend * (1050.0 + 225.0 * bend));
    return select(1e9, straight * select(shortening, 1.0, INTEGRATOR == EULER || INTEGRATOR == LEAPFROG), slope < 0.0);
}

// What a ray comes to next: the disk's plane, or infinity.
struct Event {
    time: f32,
    is_crossing: bool,
}

// `side` is the sign of z before the next crossing, or 0 if crossings do not matter.
fn next_event(photon: Photon, state: State, side: f32) -> Event {
    // The force at three quarters of the way out has nearly the effect of the true, changing one.
    let place = select(0.75 * state.place, vec4f(1e-12), abs(state.place) < vec4f(1e-12));
    let stiffness = -acceleration(photon, place).zw / place.zw;
    let to_plane = time_to_zero(side * state.place.z, side * state.velocity.z, stiffness.x);
    let to_infinity = time_to_zero(state.place.w, state.velocity.w, stiffness.y);
    return Event(min(to_plane, to_infinity), to_plane < to_infinity);
}
