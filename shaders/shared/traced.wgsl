// The lens map's pixels, as the passes that follow it read them.
// import shared/lens_map

@group(0) @binding(auto) var cell_flags: texture_2d<u32>;
@group(0) @binding(auto) var ends: texture_2d<f32>;
@group(0) @binding(auto) var crossings: texture_2d_array<f32>;

fn traced_flags_at(texel: vec2u) -> u32 {
    return flags_of(textureLoad(ends, texel, 0));
}

fn flags_at(pixel: vec2u) -> u32 {
    let shared_flags = textureLoad(cell_flags, pixel / CELL, 0).x;
    return select(shared_flags, traced_flags_at(pixel), shared_flags == ROUGH);
}
