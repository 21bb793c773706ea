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

@compute @workgroup_size(WORKERS)
fn shade_disk(worker: Worker) {
    let rays = select(CELL * CELL, EDGE_RAYS, sampling.edges != 0u);
    let item = worker_index(worker) / rays;
    let ray = worker_index(worker) % rays;
    if item < work_count() {
        let texel = select(pixel_of_cell(work.items[item], ray), edge_texel(item, ray), sampling.edges != 0u);
        textureStore(disk_light, texel, thin_disk_at(texel, LAYERS, sampling.blur));
    }
}
