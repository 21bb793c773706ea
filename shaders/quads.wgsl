// Fills in the nodes between the coarse ones wherever the lens map is smooth, and lists the quads where it is not.
// A quad is unfinished if it is rough, or may see the disk.
// import shared/smoothness
// import shared/work_list

@group(0) @binding(auto) var new_ends: texture_storage_2d<rgba32float, write>;
@group(0) @binding(auto) var new_crossings: texture_storage_2d_array<rgba32float, write>;
@group(0) @binding(auto) var new_cell_flags: texture_storage_2d<r32uint, write>;
@group(0) @binding(auto) var<storage, read_write> rough_quads: GrowingList;
@group(0) @binding(auto) var<storage, read_write> unfinished_quads: GrowingList;

// The values at a quad's four nodes, row by row.
fn nodes_within(coarse: Stencil) -> mat4x4f {
    let halfway = cubic_weights(0.5);
    let middle = blend_rows(coarse, halfway);
    return mat4x4f(coarse.upper[1], coarse.upper * halfway, middle[1], middle * halfway);
}

@compute @workgroup_size(32)
fn divide_quads(@builtin(global_invocation_id) id: vec3u) {
    let quad = id.xy;
    if any(2u * quad >= textureDimensions(new_ends)) {
        return;
    }
    let coarse_ends = ends_from(quad);
    let flags = flags_across(coarse_ends);
    var is_rough = !are_ends_smooth(quad, coarse_ends, flags);
    var sees_disk = false;

    let layer_count = select(countOneBits(layers_of(flags.some)), 0u, is_rough);
    for (var layer = 0u; layer < layer_count; layer += 1u) {
        let coarse = crossings_from(quad, layer, flags);
        let is_seen = !misses_disk(coarse, flags);
        let is_even = are_crossings_smooth(coarse, layer, flags);
        is_rough |= is_seen && !is_even;
        sees_disk |= is_seen;
        // A layer that misses the disk need not be smooth. Its nodes need only miss it too, so they take the corner's.
        let within = nodes_within(coarse);
        textureStore(new_crossings, node_of_quad(quad, 0u), layer, within[0]);
        textureStore(new_crossings, node_of_quad(quad, 1u), layer, select(within[0], within[1], is_even));
        textureStore(new_crossings, node_of_quad(quad, 2u), layer, select(within[0], within[2], is_even));
        textureStore(new_crossings, node_of_quad(quad, 3u), layer, select(within[0], within[3], is_even));
    }

    var left = nodes_within(coarse_ends);
    for (var index = 0u; index < 4u; index += 1u) {
        textureStore(new_ends, node_of_quad(quad, index), vec4f(left[0].xyz, coarse_ends.upper[1].w));
        left = mat4x4f(left[1], left[2], left[3], left[3]);
    }
    if is_rough {
        rough_quads.items[atomicAdd(&rough_quads.count, 1u)] = pack_texel(quad);
    }
    if is_rough || sees_disk {
        unfinished_quads.items[atomicAdd(&unfinished_quads.count, 1u)] = pack_texel(quad);
    }
}

// Takes every cell for a smooth one that sees no disk. cells.wgsl then corrects those of the unfinished quads.
@compute @workgroup_size(32)
fn presume_cells(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(new_cell_flags)) {
        textureStore(new_cell_flags, id.xy, vec4u(flags_of(textureLoad(node_ends, id.xy + RINGS_OF_NODES)) & (ESCAPED | FAR_SIDE)));
    }
}
