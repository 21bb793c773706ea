// Tables that keep their mip levels side by side in one image: the largest on top, and the rest in a row below it.
// A software adapter loads and blends their texels faster than it samples a texture with levels of its own.
// Each level repeats, and has one more row and column, which are copies of its first.

struct AtlasLevel {
    // In texels.
    origin: vec2f,
    size: vec2f,
}

// `halvings` is held within the levels of a table of `size`.
fn atlas_level(size: vec2u, halvings: f32) -> AtlasLevel {
    let level = u32(i32(clamp(halvings + 0.5, 0.0, f32(firstLeadingBit(min(size.x, size.y))))));
    let below = vec2u(size.x - (2u * size.x >> level) + level, size.y + 1u);
    return AtlasLevel(vec2f(vec2i(select(below, vec2u(), level == 0u))), vec2f(vec2i(size >> vec2u(level))));
}

// A place among four texels.
struct Between {
    first: vec2i,
    share: vec2f,
}

fn place_in_atlas(level: AtlasLevel, place: vec2f) -> Between {
    let at = fract(place) * level.size;
    let whole = floor(at);
    return Between(vec2i(level.origin + whole), at - whole);
}

// Blends the values of those four, which go row by row.
fn blend(corners: mat4x4f, at: Between) -> vec4f {
    let upper = corners[0] + at.share.x * (corners[1] - corners[0]);
    let lower = corners[2] + at.share.x * (corners[3] - corners[2]);
    return upper + at.share.y * (lower - upper);
}
