// An Alcubierre bubble's metric: the twin of src/physics/bubble.rs.
//
// A ray's place is measured from the bubble's middle, with the time gone by last. Its velocity is its wave vector,
// turned backwards.
// import shared/lens

// Alcubierre's f and its slope, in a form that needs no tanh of a large number.
fn bubble_profile(distance: f32) -> vec2f {
    let rate = 4.0 / lens.thickness;
    let powers = exp(min(rate * (vec3f(distance, -distance, 0.0) - lens.radius), vec3f(40.0)));
    let per_sum = 1.0 / (powers.x + powers.y + 1.0 + square(powers.z));
    let inside = square(1.0 + powers.z) * per_sum;
    return vec2f(inside, -rate * inside * (powers.x - powers.y) * per_sum);
}

fn bubble_rate(y: mat2x4f) -> mat2x4f {
    let distance = length(y[0].xyz) + 1e-12;
    let profile = lens.speed * bubble_profile(distance);
    let pace = normalize(y[1].xyz) + vec3f(0.0, 0.0, lens.speed - profile.x);
    return mat2x4f(vec4f(pace, 1.0), vec4f(y[1].z * profile.y / distance * y[0].xyz, 0.0));
}
