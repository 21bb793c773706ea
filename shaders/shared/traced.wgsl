// The lens map's pixels, for the passes that read them one by one.
// import shared/lens_map

@group(0) @binding(auto) var ends: texture_2d<f32>;
@group(0) @binding(auto) var crossings: texture_2d_array<f32>;

fn flags_at(pixel: vec2u) -> u32 {
    let shared_flags = flags_of_cell(pixel / CELL);
    return select(shared_flags, flags_of(textureLoad(ends, pixel, 0)), shared_flags == ROUGH);
}
