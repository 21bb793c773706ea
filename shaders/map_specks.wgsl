// Lays a picture that src/render/map/specks.rs has painted over the target.
// import shared/map_page

// The picture's lowest and highest corner, in points.
@group(0) @binding(auto) var<storage> corners: vec4f;
@group(0) @binding(auto) var specks: texture_2d<f32>;
@group(0) @binding(auto) var clamping: sampler;

struct PictureCorner {
    @builtin(position) position: vec4f,
    @location(0) share: vec2f,
}

@vertex
fn picture_corner(@builtin(vertex_index) vertex: u32) -> PictureCorner {
    let share = saturate(quad_corner(vertex));
    return PictureCorner(clip_from_point(mix(corners.xy, corners.zw, share)), share);
}

@fragment
fn lay_over(corner: PictureCorner) -> @location(0) vec4f {
    return textureSampleLevel(specks, clamping, corner.share, 0.0);
}
