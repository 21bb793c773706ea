// Lists the pixels of rough cells that an edge of the disk passes through, and averages their extra rays.
//
// Where one ray crosses the plane inside the disk and its neighbour beyond it, an image of the whole disk lies
// between them. That finds the photon ring even where it is too thin for any pixel's own ray to meet.
// import shared/traced
// import shared/work_list

@group(0) @binding(auto) var<storage, read_write> edges: GrowingList;

fn zones_at(pixel: vec2i) -> u32 {
    let within = clamp(pixel, vec2i(), vec2i(textureDimensions(ends)) - 1);
    return flags_at(vec2u(within)) & (ZONES_MASK | ESCAPED);
}

@compute @workgroup_size(WORKERS)
fn find_edges(worker: Worker) {
    let item = worker_index(worker) / (CELL * CELL);
    let pixel = vec2i(pixel_of_cell(work.items[item], worker_index(worker) % (CELL * CELL)));
    let around = vec4u(zones_at(pixel - vec2i(1, 0)), zones_at(pixel + vec2i(1, 0)), zones_at(pixel - vec2i(0, 1)), zones_at(pixel + vec2i(0, 1)));
    // Interpolated pixels have no zones.
    let differs = (around != vec4u(zones_at(pixel))) & (around > vec4u(ESCAPED));
    let changes = select(vec4u(), around ^ vec4u(zones_at(pixel)), differs);
    let only_first_layer = all((changes & vec4u(~(3u << ZONES_SHIFT))) == vec4u());
    if item < work_count() && any(differs) {
        let slot = atomicAdd(&edges.count, 1u);
        if slot < arrayLength(&edges.items) {
            edges.items[slot] = pack_texel(vec2u(pixel)) | select(0u, LEVEL_EDGE, only_first_layer);
        }
    }
}

@group(0) @binding(auto) var edge_light: texture_2d<f32>;
@group(0) @binding(auto) var light: texture_storage_2d<rgba16float, write>;

// Replaces each edge pixel of a layer with the mean of its extra rays.
@compute @workgroup_size(WORKERS)
fn average_edges(worker: Worker) {
    let edge = worker_index(worker);
    if edge < work_count() {
        var sum = vec4f();
        for (var ray = 0u; ray < EDGE_RAYS; ray += 1u) {
            sum += textureLoad(edge_light, edge_texel(edge, ray), 0);
        }
        textureStore(light, pixel_of_edge(work.items[edge]), sum / f32(EDGE_RAYS));
    }
}
