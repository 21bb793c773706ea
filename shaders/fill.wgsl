// Gives the smooth cells' pixels ends and crossings of their own, for the passes that take them one by one.
// import shared/stencil

@group(0) @binding(auto) var new_ends: texture_storage_2d<rgba32float, write>;
@group(0) @binding(auto) var new_crossings: texture_storage_2d_array<rgba32float, write>;

fn value_at(nodes: Stencil, index: u32) -> vec4f {
    return blend_rows(nodes, cubic_weights(f32(index / CELL) / f32(CELL))) * cubic_weights(f32(index % CELL) / f32(CELL));
}

@compute @workgroup_size(32)
fn fill_pixels(@builtin(global_invocation_id) id: vec3u) {
    let flags = flags_of_cell(id.xy);
    if flags == ROUGH || any(id.xy >= textureDimensions(cell_flags)) {
        return;
    }
    let first_node = first_node_around(id.xy);
    let end_nodes = ends_from(first_node);
    for (var index = 0u; index < CELL * CELL; index += 1u) {
        textureStore(new_ends, pixel_of_cell(pack_texel(id.xy), index), vec4f(value_at(end_nodes, index).xyz, f32(flags)));
    }
    for (var layers = layers_of(flags); layers != 0u; layers &= layers - 1u) {
        let layer = firstTrailingBit(layers);
        let nodes = crossings_from(first_node, layer, flags_across(end_nodes));
        for (var index = 0u; index < CELL * CELL; index += 1u) {
            textureStore(new_crossings, pixel_of_cell(pack_texel(id.xy), index), layer, value_at(nodes, index));
        }
    }
}
