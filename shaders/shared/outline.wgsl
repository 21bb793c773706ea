// The edge of the shadow, from the table of src/render/outline.rs.
// import shared/maths

// The shadow's angular radius at the start and the end of each arc of bearings.
@group(0) @binding(auto) var shadow_outline: texture_2d<f32>;

// The bearing runs anticlockwise from the right of the camera's frame.
fn outline_at(bearing: f32) -> f32 {
    let arcs = f32(textureDimensions(shadow_outline).x);
    let place = min(fract(bearing / TAU) * arcs, arcs - 1e-3);
    let ends = textureLoad(shadow_outline, vec2u(u32(place), 0u), 0);
    return mix(ends.x, ends.y, fract(place));
}
