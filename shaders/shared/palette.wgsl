// Blackbody light and noise, from the tables of src/render/palette.rs.
// import shared/maths

@group(0) @binding(auto) var blackbody_table: texture_storage_2d<rgba32float, read>;
@group(0) @binding(auto) var noise_table: texture_2d<f32>;
@group(0) @binding(auto) var clamping: sampler;
@group(0) @binding(auto) var repeating: sampler;

const GREEN_TEMPERATURE_K: f32 = 25923.9;
const MIDDLE_TEMPERATURE_K: f32 = 5000.0;
const WHITE_TEMPERATURE_K: f32 = 6500.0;
const NOISE_TEXELS: f32 = 512.0;

// The colour at luminance 1, and the luminance over that of Planck's law at 555 nm.
fn blackbody_entry(temperature_k: f32) -> vec4f {
    return textureLoad(blackbody_table, entry_at(temperature_k / (temperature_k + MIDDLE_TEMPERATURE_K)));
}

fn green_radiance(temperature_k: f32) -> f32 {
    let x = GREEN_TEMPERATURE_K / max(temperature_k, 1.0);
    let occupancy = exp(-x);
    // The series avoids cancellation when hot.
    return occupancy / select(1.0 - occupancy, x - 0.5 * x * x, x < 0.02);
}

fn blackbody_luminance(temperature_k: f32) -> f32 {
    return blackbody_entry(temperature_k).a * green_radiance(temperature_k);
}

// Linear sRGB radiance. A frequency shift g turns a blackbody of temperature T into one of g T, beaming included.
fn blackbody(temperature_k: f32) -> vec3f {
    let entry = blackbody_entry(temperature_k);
    return entry.rgb * (entry.a * green_radiance(temperature_k));
}

// Four unrelated fractal noises that tile, each of mean 0 and deviation 1.
// `level` is log2 of the footprint in tiles: finer detail is averaged away.
fn noise(place: vec2f, level: f32) -> vec4f {
    return 8.0 * textureSampleLevel(noise_table, repeating, place, level + log2(NOISE_TEXELS)) - 4.0;
}

// The same noises over a sphere, without seams or poles. `tiles` is how many lie along a radian.
fn noise_on_sphere(direction: vec3f, tiles: f32, offset: vec2f, level: f32) -> vec4f {
    let weights = normalize(direction * direction * direction * direction);
    let place = tiles * direction;
    return weights.x * noise(place.yz + offset, level) + weights.y * noise(place.zx + offset + 0.37, level)
        + weights.z * noise(place.xy + offset + 0.71, level);
}
