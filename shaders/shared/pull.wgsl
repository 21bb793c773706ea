// The models in which gravity pulls on a ray's unit direction: the twin of src/physics/pull.rs.
//
// They are light in a medium of refractive index N. In Mino time, u'^2 = N^2 - L^2 u^2.
// import shared/lens

fn share_outside_core(u: f32) -> f32 {
    return max(1.0 - lens.core * u, 0.018);
}

fn index_at(u: f32) -> f32 {
    return exp(lens.pull * u / share_outside_core(u));
}

// The slope of ln N by u, which is r^2 times the pull.
fn steepness_at(u: f32) -> f32 {
    return lens.pull / square(share_outside_core(u));
}

// N, as the state itself has it.
fn speed_of(state: State) -> f32 {
    return length(vec4f(state.place.w * state.velocity.xyz, state.velocity.w));
}

// Near Paczynski and Wiita's horizon N changes by many powers of ten, and a small error in u' would later swamp it.
fn with_exact_speed(photon: Photon, state: State) -> State {
    let index_squared = square(index_at(state.place.w));
    let radial_squared = index_squared - photon.total * square(state.place.w);
    let is_needed = state.place.w * lens.core > 0.6 && radial_squared > 0.5 * index_squared;
    let radial = select(state.velocity.w, sign(state.velocity.w) * sqrt(abs(radial_squared)), is_needed);
    return State(state.place, vec4f(state.velocity.xyz, radial));
}

// The marcher's own state is a position and a unit direction.
fn in_space(state: State) -> State {
    let n = normalize(state.place.xyz);
    let direction = normalize(state.place.w * state.velocity.xyz - state.velocity.w * n);
    return State(vec4f(n / state.place.w, 0.0), vec4f(direction, 0.0));
}

fn in_mino_time(marched: State) -> State {
    let u = inverseSqrt(length_squared(marched.place));
    let n = u * marched.place.xyz;
    let direction = normalize(marched.velocity.xyz);
    return State(vec4f(n, u), index_at(u) * vec4f(cross(cross(n, direction), n) / u, -dot(n, direction)));
}

fn pull_at(position: vec4f) -> vec4f {
    let u = inverseSqrt(length_squared(position));
    return -steepness_at(u) * u * u * u * position;
}

// d' = g - (g . d) d.
fn marching_rate(y: mat2x4f) -> mat2x4f {
    let pull = pull_at(y[0]);
    return mat2x4f(y[1], pull - dot(pull, y[1]) * y[1]);
}
