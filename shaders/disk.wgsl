// Shades the thin disk from the lens map. A texel holds its light, and the share of the sky that it hides.
// import shared/lens_map
// import shared/thin_disk
// import shared/work_list

// What the list holds. One pipeline serves all three.
const SMOOTH_CELLS: u32 = 0u;
const ROUGH_CELLS: u32 = 1u;
const EDGES: u32 = 2u;

struct Sampling {
    kind: u32,
    // Scales footprints: many samples to a pixel need less blur.
    blur: f32,
}

@group(0) @binding(auto) var<uniform> sampling: Sampling;
@group(0) @binding(auto) var ends: texture_2d<f32>;
@group(0) @binding(auto) var crossings: Crossings;
@group(0) @binding(auto) var disk_light: texture_storage_2d<rgba16float, write>;

// A layer's crossings for a block of 2x2 texels, row by row.
fn block_of_crossings(first: vec2u, layer: u32) -> mat4x4f {
    return mat4x4f(
        textureLoad(crossings, first, layer),
        textureLoad(crossings, first + vec2u(1u, 0u), layer),
        textureLoad(crossings, first + vec2u(0u, 1u), layer),
        textureLoad(crossings, first + vec2u(1u, 1u), layer),
    );
}

// The crossings of 2x2 pixels of a smooth cell: a blend of its corners, bowed as its top and left sides are.
fn between_nodes(corners: mat4x4f, node: vec2u, layer: u32, first: vec2u) -> mat4x4f {
    let beside = textureLoad(crossings, node - vec2u(1u, 0u), layer) + textureLoad(crossings, node + vec2u(2u, 0u), layer);
    let above_and_below = textureLoad(crossings, node - vec2u(0u, 1u), layer) + textureLoad(crossings, node + vec2u(0u, 2u), layer);
    let bow_across = 0.25 * (corners[0] + corners[1] - beside);
    let bow_down = 0.25 * (corners[0] + corners[2] - above_and_below);
    let across = corners[1] - corners[0];
    let down = corners[2] - corners[0];
    let twist = corners[3] - corners[2] - across;
    // For the first pixel, and then for the last.
    let share = (vec4f(vec2i(first % CELL).xyxy) + vec4f(0.0, 0.0, 1.0, 1.0)) / f32(CELL);
    let rest = 1.0 - share;
    let upper = corners[0] + share.y * (down + rest.y * bow_down);
    let lower = corners[0] + share.w * (down + rest.w * bow_down);
    let left = across + rest.x * bow_across;
    let right = across + rest.z * bow_across;
    return mat4x4f(
        upper + share.x * (left + share.y * twist),
        upper + share.z * (right + share.y * twist),
        lower + share.x * (left + share.w * twist),
        lower + share.z * (right + share.w * twist),
    );
}

// A thread shades 2x2 texels. For smooth cells, `ends` and `crossings` are the nodes'.
@compute @workgroup_size(WORKERS)
fn shade_disk(worker: Worker) {
    const IN_A_CELL: u32 = CELL * CELL / 4u;
    const IN_AN_EDGE: u32 = EDGE_RAYS / 4u;
    let index = worker_index(worker);
    let item = select(index / IN_A_CELL, index / IN_AN_EDGE, sampling.kind == EDGES);
    if item >= work_count() {
        return;
    }
    let first = select(block_of_cell(work.items[item], index % IN_A_CELL), edge_texel(item, 4u * (index % IN_AN_EDGE)), sampling.kind == EDGES);
    let is_smooth = sampling.kind == SMOOTH_CELLS;
    let source = select(first, first / CELL + RINGS_OF_NODES, is_smooth);
    var flags = select(0u, flags_of_cell(first / CELL), is_smooth);
    for (var corner = select(0u, 4u, is_smooth); corner < 4u; corner += 1u) {
        flags |= flags_of(textureLoad(ends, source + vec2u(corner % 2u, corner / 2u), 0));
    }
    var light = mat4x4f();
    for (var layers = layers_of(flags); layers != 0u; layers &= layers - 1u) {
        var block = block_of_crossings(source, firstTrailingBit(layers));
        if is_smooth {
            block = between_nodes(block, source, firstTrailingBit(layers), first);
        }
        let blur = blur_of(block, sampling.blur);
        light = mat4x4f(
            with_crossing_behind(light[0], block[0], blur),
            with_crossing_behind(light[1], block[1], blur),
            with_crossing_behind(light[2], block[2], blur),
            with_crossing_behind(light[3], block[3], blur),
        );
    }
    textureStore(disk_light, first, light[0]);
    textureStore(disk_light, first + vec2u(1u, 0u), light[1]);
    textureStore(disk_light, first + vec2u(0u, 1u), light[2]);
    textureStore(disk_light, first + 1u, light[3]);
}
