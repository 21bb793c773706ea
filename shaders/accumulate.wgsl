// Stacks a sample's layers, and adds them to the mean of the samples before it. The bloom's first level comes with it.
// import shared/maths

// What the mean is of: all the light, or one of the parts that sum to it.
const WHOLE: u32 = 0u;
const DISK: u32 = 1u;
const SKY: u32 = 2u;

override PART: u32 = WHOLE;
// Leaves the sky out, and keeps the share of it that is hidden as alpha.
override IS_TRANSPARENT: bool = false;
override HAS_VOLUME: bool = false;
override HAS_PARTICLES: bool = false;

struct Accumulation {
    // The last texel that lies in both the tile and the image.
    last: vec2u,
    // This sample's share of the new mean.
    weight: f32,
    particle_unit_light: f32,
}

@group(0) @binding(auto) var<uniform> accumulation: Accumulation;
@group(0) @binding(auto) var sky_light: texture_storage_2d<rgba16float, read>;
@group(0) @binding(auto) var disk_light: texture_storage_2d<rgba16float, read>;
@group(0) @binding(auto) var volume_light: texture_2d<f32>;
@group(0) @binding(auto) var particle_units: texture_2d<u32>;
@group(0) @binding(auto) var history: texture_2d<f32>;
@group(0) @binding(auto) var mean: texture_storage_2d<rgba32float, write>;
// The first sample's goes here, since a view in motion then has half as much to write and read.
@group(0) @binding(auto) var first_mean: texture_storage_2d<rgba16float, write>;
// The mean of each block of 4x4 texels.
@group(0) @binding(auto) var block_means: texture_storage_2d<rgba16float, write>;

fn over(front: vec4f, back: vec4f) -> vec4f {
    return front + (1.0 - front.a) * back;
}

fn sample_at(texel: vec2u) -> vec4f {
    var matter = textureLoad(disk_light, texel);
    if HAS_VOLUME {
        matter = over(textureLoad(volume_light, texel, 0), matter);
    }
    var sky = textureLoad(sky_light, texel);
    if IS_TRANSPARENT {
        sky *= sky.a;
    }
    var dots = vec3f();
    if HAS_PARTICLES {
        dots = accumulation.particle_unit_light * vec3f(vec3i(textureLoad(particle_units, texel, 0).rgb));
    }
    let stack = over(matter, sky) + vec4f(dots, 0.0);
    var light = clamp(stack.rgb, vec3f(), vec3f(3.0 * BRIGHTEST));
    if PART != WHOLE {
        // As a share of the whole, so that the parts still sum to it where it was clamped.
        let part = select(select(dots, (1.0 - matter.a) * sky.rgb, PART == SKY), matter.rgb, PART == DISK);
        light *= saturate(part / max(stack.rgb, vec3f(1e-30)));
    }
    return vec4f(light, select(1.0, saturate(stack.a), IS_TRANSPARENT));
}

// A thread does a block of 4x4 texels.
fn texel_of(block: vec2u, index: u32) -> vec2u {
    return min(4u * block + vec2u(index % 4u, index / 4u), accumulation.last);
}

fn texels_in(block: vec2u) -> u32 {
    return select(0u, 16u, all(4u * block <= accumulation.last));
}

fn finish(block: vec2u, sum: vec4f) {
    if PART == WHOLE && texels_in(block) > 0u {
        textureStore(block_means, block, sum / 16.0);
    }
}

@compute @workgroup_size(32)
fn start_mean(@builtin(global_invocation_id) id: vec3u) {
    var sum = vec4f();
    for (var left = texels_in(id.xy); left > 0u; left -= 1u) {
        let texel = texel_of(id.xy, 16u - left);
        let value = sample_at(texel);
        textureStore(first_mean, texel, value);
        sum += value;
    }
    finish(id.xy, sum);
}

@compute @workgroup_size(32)
fn add_to_mean(@builtin(global_invocation_id) id: vec3u) {
    var sum = vec4f();
    for (var left = texels_in(id.xy); left > 0u; left -= 1u) {
        let texel = texel_of(id.xy, 16u - left);
        let value = mix(textureLoad(history, texel, 0), sample_at(texel), accumulation.weight);
        textureStore(mean, texel, value);
        sum += value;
    }
    finish(id.xy, sum);
}
