// Marks: the images of a batch of particles, on their way from particles/locate.wgsl to particles/splat.wgsl.

struct MarkBatch {
    // The first of the particles' rows, and how many rows there are.
    first_row: u32,
    rows: u32,
    // 2 if there are secondary images, and 1 if not.
    images: u32,
}

@group(0) @binding(auto) var<uniform> batch: MarkBatch;

// A trail is this many straight strokes, each between two marks.
const TRAIL_STROKES: u32 = 6u;
// In units of a plain dot's light.
const BRIGHTEST_MARK: f32 = 24.0;

struct Mark {
    found: bool,
    // In the tile, where pixel centres are whole numbers.
    pixel: vec2f,
    light: vec3f,
}

// For a slot's column, the point of its trail times the images plus the image, and its row in the batch.
fn mark_texel(id: vec3u) -> vec2u {
    return vec2u(id.x, id.y * batch.rows + id.z);
}

fn pack_mark(mark: Mark) -> vec4u {
    return vec4u(bitcast<vec2u>(mark.pixel), pack2x16float(mark.light.rg), pack2x16float(vec2f(mark.light.b, f32(mark.found))));
}

fn unpack_mark(texel: vec4u) -> Mark {
    let last = unpack2x16float(texel.w);
    return Mark(last.y > 0.0, bitcast<vec2f>(texel.xy), vec3f(unpack2x16float(texel.z), last.x));
}
