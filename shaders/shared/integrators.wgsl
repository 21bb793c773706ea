// One step of a ray by each method, and the curve between a step's ends.
// import shared/kerr

// The order of `Integrator` in src/scene/black_hole.rs.
const AUTO: u32 = 0u;
const EULER: u32 = 1u;
const LEAPFROG: u32 = 2u;
const RK4: u32 = 3u;
const RK45: u32 = 4u;

override INTEGRATOR: u32 = AUTO;

// Fourth-order Runge-Kutta-Nystrom: three evaluations, as the acceleration does not depend on the velocity.
fn nystrom(photon: Photon, state: State, h: f32) -> State {
    let k1 = acceleration(photon, state.place);
    let k2 = acceleration(photon, state.place + 0.5 * h * (state.velocity + 0.25 * h * k1));
    let k3 = acceleration(photon, state.place + h * (state.velocity + 0.5 * h * k2));
    return State(
        state.place + h * (state.velocity + h / 6.0 * (k1 + 2.0 * k2)),
        state.velocity + h / 6.0 * (k1 + 4.0 * k2 + k3),
    );
}

fn euler(photon: Photon, state: State, h: f32) -> State {
    return State(state.place + h * state.velocity, state.velocity + h * acceleration(photon, state.place));
}

// Kick, drift, kick.
fn leapfrog(photon: Photon, state: State, h: f32) -> State {
    let midway = state.velocity + 0.5 * h * acceleration(photon, state.place);
    let place = state.place + h * midway;
    return State(place, midway + 0.5 * h * acceleration(photon, place));
}

// The Runge-Kutta methods treat the state as one vector, with the place and the velocity as its columns.
fn rate(photon: Photon, y: mat2x4f) -> mat2x4f {
    return mat2x4f(y[1], acceleration(photon, y[0]));
}

fn runge_kutta(photon: Photon, state: State, h: f32) -> State {
    let y = mat2x4f(state.place, state.velocity);
    let k1 = h * rate(photon, y);
    let k2 = h * rate(photon, y + 0.5 * k1);
    let k3 = h * rate(photon, y + 0.5 * k2);
    let k4 = h * rate(photon, y + k3);
    let next = y + (1.0 / 6.0) * (k1 + 2.0 * (k2 + k3) + k4);
    return State(next[0], next[1]);
}

struct Attempt {
    state: State,
    // The estimated error over the tolerance. Methods with a fixed step give 0.
    excess: f32,
}

// Dormand and Prince (1980).
fn dormand_prince(photon: Photon, state: State, h: f32) -> Attempt {
    let y = mat2x4f(state.place, state.velocity);
    let k1 = h * rate(photon, y);
    let k2 = h * rate(photon, y + 0.2 * k1);
    let k3 = h * rate(photon, y + (3.0 / 40.0 * k1 + 9.0 / 40.0 * k2));
    let k4 = h * rate(photon, y + (44.0 / 45.0 * k1 - 56.0 / 15.0 * k2 + 32.0 / 9.0 * k3));
    let k5 = h * rate(photon, y + (19372.0 / 6561.0 * k1 - 25360.0 / 2187.0 * k2 + 64448.0 / 6561.0 * k3 - 212.0 / 729.0 * k4));
    let k6 = h * rate(photon, y + (9017.0 / 3168.0 * k1 - 355.0 / 33.0 * k2 + 46732.0 / 5247.0 * k3 + 49.0 / 176.0 * k4 - 5103.0 / 18656.0 * k5));
    let next = y + (35.0 / 384.0 * k1 + 500.0 / 1113.0 * k3 + 125.0 / 192.0 * k4 - 2187.0 / 6784.0 * k5 + 11.0 / 84.0 * k6);
    let k7 = h * rate(photon, next);
    let error = 71.0 / 57600.0 * k1 - 71.0 / 16695.0 * k3 + 71.0 / 1920.0 * k4 - 17253.0 / 339200.0 * k5 + 22.0 / 525.0 * k6 - 0.025 * k7;
    // n swings by 1, and u by about 1 / frequency.
    let scale = vec4f(1.0, 1.0, 1.0, sqrt(photon.frequency_squared));
    let size = sqrt(length_squared(error[0] * scale) + length_squared(error[1] * scale) / photon.frequency_squared);
    return Attempt(State(next[0], next[1]), size / lens.tolerance);
}

fn attempt_step(photon: Photon, state: State, h: f32) -> Attempt {
    if INTEGRATOR == EULER {
        return Attempt(euler(photon, state, h), 0.0);
    } else if INTEGRATOR == LEAPFROG {
        return Attempt(leapfrog(photon, state, h), 0.0);
    } else if INTEGRATOR == RK4 {
        return Attempt(runge_kutta(photon, state, h), 0.0);
    } else if INTEGRATOR == RK45 {
        return dormand_prince(photon, state, h);
    }
    return Attempt(nystrom(photon, state, h), 0.0);
}

// The angle for the step after one of `angle` that had this excess.
fn next_angle(angle: f32, excess: f32) -> f32 {
    if INTEGRATOR == RK45 {
        return clamp(angle * clamp(0.9 * pow(max(excess, 1e-6), -0.2), 0.2, 4.0), 1e-3, 1.0);
    }
    return angle;
}

// The state at `share` of a step. The place follows the quintic Hermite curve, whose error is far below the step's.
fn within_step(photon: Photon, start: State, end: State, h: f32, share: f32) -> State {
    let s = share;
    let r = 1.0 - s;
    let kick_start = h * acceleration(photon, start.place);
    let kick_end = h * acceleration(photon, end.place);
    let place = mix(start.place, end.place, s * s * s * (10.0 + s * (6.0 * s - 15.0)))
        + h * s * r * r * r * ((1.0 + 3.0 * s) * start.velocity + 0.5 * s * kick_start)
        - h * r * s * s * s * ((1.0 + 3.0 * r) * end.velocity - 0.5 * r * kick_end);
    let velocity = mix(start.velocity, end.velocity, s * s * (3.0 - 2.0 * s)) + s * r * (r * kick_start - s * kick_end);
    return State(place, velocity);
}

// The state halfway through a step, by the cubic Hermite curve.
fn midway_through(start: State, end: State, h: f32) -> State {
    return State(0.5 * (start.place + end.place) + 0.125 * h * (start.velocity - end.velocity), 0.5 * (start.velocity + end.velocity));
}

// The share of a step at which a quantity passes through 0, from its values and its slopes over the whole step.
fn root_within(values: vec2f, slopes: vec2f) -> f32 {
    let rise = values.y - values.x;
    let cubic = slopes.x + slopes.y - 2.0 * rise;
    let quadratic = rise - slopes.x - cubic;
    let s = saturate(-values.x / rise);
    let value = values.x + s * (slopes.x + s * (quadratic + s * cubic));
    let slope = slopes.x + s * (2.0 * quadratic + 3.0 * s * cubic);
    return saturate(s - value / select(rise, slope, slope * rise > 0.0));
}
