// The part of a map's picture that is being drawn. The layout counts in points, and the target in pixels.

struct Page {
    // The target's place in the whole picture and its size, in pixels.
    origin: vec2f,
    size: vec2f,
    pixels_per_point: f32,
    // The same for the target that holds the light, which may be coarser.
    light_per_point: f32,
    // A narrower spark is widened to this, and dimmed.
    least_spark_width: f32,
    backdrop: f32,
}

@group(0) @binding(auto) var<uniform> page: Page;

// The corners of two triangles that cover the square from -1 to 1.
fn quad_corner(vertex: u32) -> vec2f {
    let corner = vertex % 6u;
    return vec2f(f32((0x16u >> corner) & 1u), f32((0x34u >> corner) & 1u)) * 2.0 - 1.0;
}

fn clip_from_point(point: vec2f) -> vec4f {
    return vec4f(((point * page.pixels_per_point - page.origin) / page.size * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}

fn point_from_pixel(pixel: vec2f) -> vec2f {
    return (pixel + page.origin) / page.pixels_per_point;
}
