// The lens map's pixels, as the passes that follow it read them.
// import shared/lens_map

@group(0) @binding(auto) var cell_flags: CellFlags;
@group(0) @binding(auto) var ends: Ends;
@group(0) @binding(auto) var crossings: Crossings;

fn traced_flags_at(texel: vec2u) -> u32 {
    return flags_of(textureLoad(ends, texel));
}

fn flags_at(pixel: vec2u) -> u32 {
    let shared_flags = textureLoad(cell_flags, pixel / CELL).x;
    return select(shared_flags, traced_flags_at(pixel), shared_flags == ROUGH);
}
