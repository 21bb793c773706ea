// Paints egui's meshes. Colours and texels are sRGB-encoded with premultiplied alpha, and are blended as they are.

// These numbers are those of egui's own bind groups.
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(linear) place: vec2f,
    @location(1) @interpolate(linear) colour: vec4f,
}

@vertex
fn corner(@location(0) position: vec2f, @location(1) place: vec2f, @location(2) colour: vec4f) -> Corner {
    return Corner(vec4f(position, 0.0, 1.0), place, colour);
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4f {
    return corner.colour * textureSampleLevel(picture, filtering, corner.place, 0.0);
}
