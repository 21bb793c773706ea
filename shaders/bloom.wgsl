// A pyramid of ever wider blurs, summed with weights. Each filter's taps sum to 1, so no light is gained or lost.
// import shared/panorama

// The images are equirectangular, and the taps lie around a direction.
override ON_SPHERE: bool = false;

struct Level {
    weight: f32,
    // 0 for the top of the pyramid, which has nothing coarser.
    coarser_weight: f32,
}

@group(0) @binding(auto) var<uniform> level: Level;
@group(0) @binding(auto) var source: texture_2d<f32>;
@group(0) @binding(auto) var coarser: texture_2d<f32>;
@group(0) @binding(auto) var filtering: sampler;
@group(0) @binding(auto) var result: texture_storage_2d<rgba16float, write>;

// The mean of four bilinear taps around a point, all in texels.
fn four_taps(image: texture_2d<f32>, centre: vec2f, reach: f32) -> vec4f {
    let scale = 1.0 / vec2f(textureDimensions(image));
    if ON_SPHERE {
        let middle = direction_in_panorama(centre * scale);
        let east = reach * PI * scale.y * normalize(vec3f(middle.z, 0.0, -middle.x));
        let north = cross(middle, east);
        return 0.25 * (sample_panorama(image, filtering, middle - east - north) + sample_panorama(image, filtering, middle + east - north)
            + sample_panorama(image, filtering, middle - east + north) + sample_panorama(image, filtering, middle + east + north));
    }
    return 0.25 * (textureSampleLevel(image, filtering, (centre + vec2f(-reach, -reach)) * scale, 0.0)
        + textureSampleLevel(image, filtering, (centre + vec2f(reach, -reach)) * scale, 0.0)
        + textureSampleLevel(image, filtering, (centre + vec2f(-reach, reach)) * scale, 0.0)
        + textureSampleLevel(image, filtering, (centre + vec2f(reach, reach)) * scale, 0.0));
}

@compute @workgroup_size(8, 8)
fn halve(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(result)) {
        textureStore(result, id.xy, four_taps(source, 2.0 * vec2f(id.xy) + 1.0, 0.75));
    }
}

@compute @workgroup_size(8, 8)
fn gather(@builtin(global_invocation_id) id: vec3u) {
    let centre = vec2f(id.xy) + 0.5;
    let sum = level.weight * four_taps(source, centre, 0.5) + level.coarser_weight * four_taps(coarser, 0.5 * centre, 0.5);
    if all(id.xy < textureDimensions(result)) {
        textureStore(result, id.xy, sum);
    }
}
