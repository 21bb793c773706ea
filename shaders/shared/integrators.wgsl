// One step of a ray by each method.
// import shared/bubble
// import shared/kerr

// The order of `Integrator` in src/scene/lensing.rs.
const AUTO: u32 = 0u;
const EULER: u32 = 1u;
const LEAPFROG: u32 = 2u;
const RK4: u32 = 3u;
const RK45: u32 = 4u;

override INTEGRATOR: u32 = AUTO;
// Under a pull, the plain integrators step through space by a distance.
override IS_MARCHED: bool = OPTICS == PULL && INTEGRATOR != AUTO;

// Fourth-order Runge-Kutta-Nystrom: three evaluations, as the acceleration does not depend on the velocity.
fn nystrom(photon: Photon, state: State, h: f32) -> State {
    let k1 = acceleration(photon, state.place);
    let k2 = acceleration(photon, state.place + 0.5 * h * (state.velocity + 0.25 * h * k1));
    let k3 = acceleration(photon, state.place + h * (state.velocity + 0.5 * h * k2));
    return State(
        state.place + h * (state.velocity + h * (1.0 / 6.0) * (k1 + 2.0 * k2)),
        state.velocity + h * (1.0 / 6.0) * (k1 + 4.0 * k2 + k3),
    );
}

// The methods below treat the state as one vector, with the place and the velocity as its columns.
fn rate(photon: Photon, y: mat2x4f) -> mat2x4f {
    if OPTICS == BUBBLE {
        return bubble_rate(y);
    } else if IS_MARCHED {
        return marching_rate(y);
    }
    return mat2x4f(y[1], acceleration(photon, y[0]));
}

fn euler(photon: Photon, state: State, h: f32) -> State {
    if IS_MARCHED {
        let direction = normalize(state.velocity + h * pull_at(state.place));
        return State(state.place + h * direction, direction);
    }
    let change = h * rate(photon, mat2x4f(state.place, state.velocity));
    return State(state.place + change[0], state.velocity + change[1]);
}

// The force on a marcher or in a bubble depends on the velocity, and the bubble's drift on the place. There each
// part of a leapfrog step takes its rate at its own midpoint, which keeps the second order.
fn kicked(photon: Photon, place: vec4f, velocity: vec4f, h: f32) -> vec4f {
    let midway = velocity + 0.5 * h * rate(photon, mat2x4f(place, velocity))[1];
    return velocity + h * rate(photon, mat2x4f(place, midway))[1];
}

// Kick, drift, kick.
fn leapfrog(photon: Photon, state: State, h: f32) -> State {
    let velocity = kicked(photon, state.place, state.velocity, 0.5 * h);
    let midway = state.place + 0.5 * h * rate(photon, mat2x4f(state.place, velocity))[0];
    let place = state.place + h * rate(photon, mat2x4f(midway, velocity))[0];
    return State(place, kicked(photon, place, velocity, 0.5 * h));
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

// An error in the state `y`, as an angle.
fn relative_size(photon: Photon, y: mat2x4f, error: mat2x4f) -> f32 {
    if IS_WORMHOLE {
        return length(vec3f(error[0].x / (abs(y[0].x) + lens.radius), error[1].xy));
    } else if IS_MARCHED || OPTICS == BUBBLE {
        return sqrt(length_squared(error[0]) / (dot(y[0].xyz, y[0].xyz) + square(lens.radius)) + length_squared(error[1]) / length_squared(y[1]));
    }
    // n swings by 1, and u by about 1 / frequency.
    let scale = vec4f(1.0, 1.0, 1.0, sqrt(photon.frequency_squared));
    return sqrt(length_squared(error[0] * scale) + length_squared(error[1] * scale) / photon.frequency_squared);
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
    return Attempt(State(next[0], next[1]), relative_size(photon, y, error) / lens.tolerance);
}

fn attempt_step(photon: Photon, state: State, h: f32) -> Attempt {
    if INTEGRATOR == EULER {
        return Attempt(euler(photon, state, h), 0.0);
    } else if INTEGRATOR == LEAPFROG {
        return Attempt(leapfrog(photon, state, h), 0.0);
    } else if INTEGRATOR == RK4 || (INTEGRATOR == AUTO && OPTICS == BUBBLE) {
        return Attempt(runge_kutta(photon, state, h), 0.0);
    } else if INTEGRATOR == RK45 {
        return dormand_prince(photon, state, h);
    }
    return Attempt(nystrom(photon, state, h), 0.0);
}

// A ray that has swept this many radians sits on a photon orbit, and counts as captured.
const MOST_ANGLE: f32 = 60.0;
// lavapipe ends all loops silently after 65535 rounds.
const MOST_STEPS: u32 = 6000u;

// The angle for the step after one of `angle` that had this excess.
fn next_angle(angle: f32, excess: f32) -> f32 {
    if INTEGRATOR == RK45 {
        return clamp(angle * clamp(0.9 * pow(max(excess, 1e-6), -0.2), 0.2, 4.0), 1e-3, 1.0);
    }
    return angle;
}

// The place halfway through a step, by the cubic Hermite curve.
fn place_midway(start: State, end: State, h: f32) -> vec4f {
    return 0.5 * (start.place + end.place) + 0.125 * h * (start.velocity - end.velocity);
}
