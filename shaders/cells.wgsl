// Finds the cells that are too rough to interpolate, and those that see the disk.
// import shared/smoothness
// import shared/work_list

@group(0) @binding(auto) var new_cell_flags: texture_storage_2d<r32uint, write>;
@group(0) @binding(auto) var<storage, read_write> rough_cells: GrowingList;
@group(0) @binding(auto) var<storage, read_write> disk_cells: GrowingList;

// A little beyond the edges counts too, since shading softens them by the footprint.
fn touches_disk(nodes: Stencil) -> bool {
    let squared = squared_radii(mat4x4f(nodes.upper[1], nodes.upper[2], nodes.lower[1], nodes.lower[2]));
    let diagonals = vec4f(nodes.lower[2].xy - nodes.upper[1].xy, nodes.lower[1].xy - nodes.upper[2].xy);
    // A chord passes nearer the centre than its ends.
    let sag = 0.25 * max(dot(diagonals.xy, diagonals.xy), dot(diagonals.zw, diagonals.zw));
    return any(squared > vec4f(square(0.98 * lens.inner_radius))) && any(squared - sag < vec4f(square(1.02 * lens.outer_radius)));
}

// A thread takes one cell of an unfinished quad.
@compute @workgroup_size(WORKERS)
fn sort_cells(worker: Worker) {
    let item = worker_index(worker) / 4u;
    let cell = cell_of_quad(unpack_texel(work.items[item]), worker_index(worker) % 4u);
    if item >= work_count() || any(cell >= textureDimensions(new_cell_flags)) {
        return;
    }
    let first_node = first_node_around(cell);
    let end_nodes = ends_from(first_node);
    let flags = flags_across(end_nodes);
    var is_rough = !are_ends_smooth(first_node, end_nodes, flags);

    var layers = 0u;
    let layer_count = select(countOneBits(layers_of(flags.some)), 0u, is_rough);
    for (var layer = 0u; layer < layer_count; layer += 1u) {
        let nodes = crossings_from(first_node, layer, flags);
        let is_seen = !misses_disk(nodes, flags);
        is_rough |= is_seen && !are_crossings_smooth(nodes, layer, flags);
        layers |= u32(is_seen && touches_disk(nodes)) << layer;
    }

    textureStore(new_cell_flags, cell, vec4u(select((flags.every & (ESCAPED | FAR_SIDE)) | (layers << LAYERS_SHIFT), ROUGH, is_rough)));
    if is_rough {
        rough_cells.items[atomicAdd(&rough_cells.count, 1u)] = pack_texel(cell);
    } else if layers != 0u {
        disk_cells.items[atomicAdd(&disk_cells.count, 1u)] = pack_texel(cell);
    }
}
