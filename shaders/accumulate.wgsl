// Stacks a sample's layers, and adds them to the mean of the samples before it.
// import shared/maths

override HAS_HISTORY: bool = false;
override HAS_VOLUME: bool = false;
override HAS_PARTICLES: bool = false;

struct Accumulation {
    // This sample's share of the new mean.
    weight: f32,
    particle_unit_light: f32,
}

@group(0) @binding(auto) var<uniform> accumulation: Accumulation;
@group(0) @binding(auto) var sky_light: texture_2d<f32>;
@group(0) @binding(auto) var disk_light: texture_2d<f32>;
@group(0) @binding(auto) var volume_light: texture_2d<f32>;
@group(0) @binding(auto) var particle_units: texture_2d<u32>;
@group(0) @binding(auto) var history: texture_2d<f32>;
@group(0) @binding(auto) var mean: texture_storage_2d<rgba32float, write>;

fn over(front: vec4f, back: vec3f) -> vec3f {
    return front.rgb + (1.0 - front.a) * back;
}

@compute @workgroup_size(8, 8)
fn accumulate(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(mean)) {
        return;
    }
    // Dots that pile up can overflow the sky's half floats.
    var light = over(textureLoad(disk_light, id.xy, 0), min(textureLoad(sky_light, id.xy, 0).rgb, vec3f(BRIGHTEST)));
    if HAS_VOLUME {
        light = over(textureLoad(volume_light, id.xy, 0), light);
    }
    if HAS_PARTICLES {
        light += accumulation.particle_unit_light * vec3f(textureLoad(particle_units, id.xy, 0).rgb);
    }
    light = clamp(light, vec3f(), vec3f(3.0 * BRIGHTEST));
    if HAS_HISTORY {
        light = mix(textureLoad(history, id.xy, 0).rgb, light, accumulation.weight);
    }
    textureStore(mean, id.xy, vec4f(light, 1.0));
}
