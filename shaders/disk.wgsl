// Shades the thin disk from the lens map. A texel holds its light, and the share of the sky that it hides.
// import shared/thin_disk
// import shared/work_list

struct Sampling {
    // Whether the list holds edge pixels, each with its own rays, rather than cells.
    edges: u32,
    // Scales footprints: many samples to a pixel need less blur.
    blur: f32,
}

@group(0) @binding(auto) var<uniform> sampling: Sampling;
@group(0) @binding(auto) var disk_light: texture_storage_2d<rgba16float, write>;

// A thread shades 2x2 texels.
@compute @workgroup_size(WORKERS)
fn shade_disk(worker: Worker) {
    let blocks = select(CELL * CELL, EDGE_RAYS, sampling.edges != 0u) / 4u;
    let item = worker_index(worker) / blocks;
    let block = worker_index(worker) % blocks;
    if item >= work_count() {
        return;
    }
    let first = select(block_of_cell(work.items[item], block), edge_texel(item, 4u * block), sampling.edges != 0u);
    var light = mat4x4f();
    let shared_flags = select(textureLoad(cell_flags, first / CELL, 0).x, ROUGH, sampling.edges != 0u);
    var flags = shared_flags;
    for (var corner = select(4u, 0u, shared_flags == ROUGH); corner < 4u; corner += 1u) {
        flags |= traced_flags_at(first + vec2u(corner % 2u, corner / 2u));
    }
    for (var layers = layers_of(flags); layers != 0u; layers &= layers - 1u) {
        var left = block_of_crossings(first, firstTrailingBit(layers));
        let blur = blur_of(left, sampling.blur);
        // The four take turns at the front, since indexing a matrix by a variable is slow.
        for (var corner = 0u; corner < 4u; corner += 1u) {
            light = mat4x4f(light[1], light[2], light[3], with_crossing_behind(light[0], left[0], blur));
            left = mat4x4f(left[1], left[2], left[3], left[3]);
        }
    }
    textureStore(disk_light, first, light[0]);
    textureStore(disk_light, first + vec2u(1u, 0u), light[1]);
    textureStore(disk_light, first + vec2u(0u, 1u), light[2]);
    textureStore(disk_light, first + 1u, light[3]);
}
