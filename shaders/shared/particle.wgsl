// A particle, and how it moves. Lengths and times are in scene units. docs/particles.md has the equations.
// import shared/maths

// The order of `Gravity` in src/scene/particles.rs.
const NEWTONIAN: u32 = 0u;
const PACZYNSKI_WIITA: u32 = 1u;
const KERR: u32 = 2u;

override GRAVITY: u32 = KERR;
// Whether the emitter is a star, whose particles are born all at once and bound together.
override FROM_STAR: bool = false;

struct Flow {
    // The emitter's outward direction, the direction of its orbit, and their normal.
    world_from_emitter: mat3x3f,
    count: u32,
    seed: u32,
    period_rounds: u32,
    mass: f32,
    a: f32,
    time_step: f32,
    // The share of momentum that friction leaves, before a step and after it.
    kept: vec2f,
    cut_off: f32,
    escape_radius: f32,
    speed_limit: f32,
    emitter_radius: f32,
    spread: f32,
    // At the emitter: a circular orbit's momentum, and the shares of it that go around and inwards.
    circular_momentum: f32,
    orbit: f32,
    infall: f32,
    star_radius: f32,
    tidal_radius: f32,
}

@group(0) @binding(auto) var<uniform> flow: Flow;
// The position r n, and the age in steps.
@group(0) @binding(auto) var positions: texture_storage_2d<rgba32float, read>;
// The momentum, and the particle's place in its star or 0. While it has one, its position is the star's centre.
@group(0) @binding(auto) var momenta: texture_storage_2d<rgba32float, read>;

const SLOTS_IN_A_ROW: u32 = 2048u;
const ROUND: u32 = 16u;

// A particle that is about to be born has an age just below 0. One that waits for the next round has one of these.
const UNBORN: f32 = -100.0;
const CAPTURED: f32 = -101.0;
const ESCAPED_FLOW: f32 = -102.0;
const TOO_FAST: f32 = -103.0;

// Neighbouring slots restart together. Being of one age they are at similar radii, so their threads stay in step.
fn cohort_of(slot: u32) -> u32 {
    return slot >> min(firstLeadingBit(flow.count / 512u + 1u), 5u);
}

// The round of the period in which a slot restarts. The golden ratio spreads the cohorts evenly.
fn restart_round(slot: u32) -> u32 {
    return select((((cohort_of(slot) * 2654435769u) >> 16u) * flow.period_rounds) >> 16u, 0u, FROM_STAR);
}

// A place in a star is three bytes, in a float that holds them exactly. It is in star radii.
fn place_in_star(packed: f32) -> vec3f {
    return select(vec3f(), 2.0 * unpack4x8unorm(u32(packed)).xyz - 1.0, packed > 0.0);
}

// The position and the momentum, or their rates.
alias Phase = mat2x3f;

// Hamilton's equations for H = omega L + lapse * gamma, which advances in Boyer-Lindquist time.
// The chain rule runs through r, cos^2(theta), the radial momentum, |x cross p|^2 and L.
fn kerr_rate(x: vec3f, p: vec3f) -> Phase {
    let r = max(length(x), 0.99 * flow.cut_off);
    let n = normalize(x);
    let m = flow.mass;
    let a2 = square(flow.a);
    let radial = dot(p, n);
    let across = p - radial * n;
    let l = cross_2d(x.xy, p.xy);
    let sin2 = 1.0 - n.z * n.z;

    let sigma = r * r + a2 * n.z * n.z;
    let delta = r * (r - 2.0 * m) + a2;
    let delta_r = 2.0 * (r - m);
    let per_area = 1.0 / (square(r * r + a2) - a2 * delta * sin2);
    // Logarithmic derivatives by r and by cos^2(theta).
    let area = vec2f(4.0 * r * (r * r + a2) - a2 * delta_r * sin2, a2 * delta) * per_area;
    let q = (sigma + 2.0 * m * r) * per_area;
    let q_slopes = vec2f(2.0 * (r + m), a2) * per_area - q * area;
    // Sigma gamma^2, so that (lapse * gamma)^2 = Delta b / area.
    let b = max(sigma + delta * radial * radial + r * r * dot(across, across) - l * l * a2 * q, sigma);
    let b_slopes = vec2f(2.0 * r + delta_r * radial * radial, a2) - l * l * a2 * q_slopes;
    let k = 0.5 * sqrt(delta * per_area / b);
    let dragging = 2.0 * m * flow.a * r * per_area;

    let by_place = k * (b_slopes + b * (vec2f(delta_r / delta, 0.0) - area)) + l * dragging * (vec2f(1.0 / r, 0.0) - area);
    let by_radial = 2.0 * k * delta * radial;
    let by_l = dragging - 2.0 * k * l * a2 * q;
    let velocity = by_radial * n + 2.0 * k * r * r * across + by_l * vec3f(-x.y, x.x, 0.0);
    let gradient = by_place.x * n + (2.0 * by_place.y * n.z * (vec3f(0.0, 0.0, 1.0) - n.z * n) + by_radial * across) / r
        + 2.0 * k * r * (dot(across, across) * n - radial * across) + by_l * vec3f(p.y, -p.x, 0.0);
    return Phase(velocity, -gradient);
}

fn phase_rate(x: vec3f, p: vec3f) -> Phase {
    if GRAVITY == KERR {
        return kerr_rate(x, p);
    }
    let r = max(length(x), 0.99 * flow.cut_off);
    let gap = select(r, r - 2.0 * flow.mass, GRAVITY == PACZYNSKI_WIITA);
    return Phase(p, -flow.mass / (gap * gap * r) * x);
}

fn runge_kutta_phase(y: Phase, h: f32) -> Phase {
    let k1 = h * phase_rate(y[0], y[1]);
    let k2 = h * phase_rate(y[0] + 0.5 * k1[0], y[1] + 0.5 * k1[1]);
    let k3 = h * phase_rate(y[0] + 0.5 * k2[0], y[1] + 0.5 * k2[1]);
    let k4 = h * phase_rate(y[0] + k3[0], y[1] + k3[1]);
    return y + (1.0 / 6.0) * (k1 + 2.0 * (k2 + k3) + k4);
}

// The velocity that an observer on the spot measures. Under Kerr gravity it is the proper one, gamma v, to within
// terms in a^2 / r^2.
fn local_velocity(y: Phase) -> vec3f {
    if GRAVITY != KERR {
        return y[1];
    }
    let squared = dot(y[0], y[0]);
    let stretch = sqrt(max(1.0 - 2.0 * flow.mass * inverseSqrt(squared) + square(flow.a) / squared, 0.0));
    return y[1] + (stretch - 1.0) * dot(y[1], y[0]) / squared * y[0];
}
