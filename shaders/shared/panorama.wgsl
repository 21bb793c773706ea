// Equirectangular pictures, by direction (right, up, forward).
// import shared/maths

fn direction_in_panorama(place: vec2f) -> vec3f {
    let longitude = TAU * (place.x - 0.5);
    let latitude = PI * (0.5 - place.y);
    return vec3f(cos(latitude) * sin(longitude), sin(latitude), cos(latitude) * cos(longitude));
}

// `wrapping` must repeat. Rows do not, so they stop at the poles.
fn sample_panorama(image: texture_2d<f32>, wrapping: sampler, direction: vec3f) -> vec4f {
    let edge = 0.5 / f32(textureDimensions(image).y);
    let down = 0.5 - 2.0 * turns_of(vec2f(length(direction.xz), direction.y));
    return textureSampleLevel(image, wrapping, vec2f(0.5 + turns_of(direction.zx), clamp(down, edge, 1.0 - edge)), 0.0);
}
