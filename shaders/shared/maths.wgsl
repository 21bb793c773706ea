// Constants and small helpers.

const PI: f32 = 3.14159265;
const TAU: f32 = 6.28318531;
const LUMINANCE: vec3f = vec3f(0.2126, 0.7152, 0.0722);
// Light is kept in half floats, which overflow at 65504. This leaves room to add a few layers.
const BRIGHTEST: f32 = 16000.0;

fn square(x: f32) -> f32 {
    return x * x;
}

fn length_squared(v: vec4f) -> f32 {
    return dot(v, v);
}

fn cross_2d(a: vec2f, b: vec2f) -> f32 {
    return a.x * b.y - a.y * b.x;
}

// Turns `v` anticlockwise by the angle whose cosine and sine are `turn`.
fn turned(v: vec2f, turn: vec2f) -> vec2f {
    return vec2f(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x);
}

// Some adapters' sines are precise only within a turn or so of 0.
fn unit_vector(angle: f32) -> vec2f {
    let reduced = angle - TAU * round(angle / TAU);
    return vec2f(cos(reduced), sin(reduced));
}

// The angle of `v` in turns. atan2 is arbitrary at the origin, so that is nudged.
fn turns_of(v: vec2f) -> f32 {
    return atan2(v.y, v.x + 1e-30) * (1.0 / TAU);
}

// The PCG hash, as given by Jarzynski and Olano (2020).
fn hash(seed: u32) -> u32 {
    let state = seed * 747796405u + 2891336453u;
    let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

fn unit_float(bits: u32) -> f32 {
    return f32(i32(bits >> 8u)) / 16777216.0;
}

// From the lowest. Signed numbers convert to floats faster.
fn bytes_of(word: u32) -> vec4f {
    return vec4f(vec4i((vec4u(word) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)));
}

// The entry of a one-row table at a share of its length.
fn entry_at(share: f32) -> vec2i {
    return vec2i(i32(saturate(share) * 4095.0 + 0.5), 0);
}

fn srgb_from_linear(linear: vec3f) -> vec3f {
    let clipped = saturate(linear);
    return select(1.055 * pow(max(clipped, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055, 12.92 * clipped, clipped < vec3f(0.0031308));
}
