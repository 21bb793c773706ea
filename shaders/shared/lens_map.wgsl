// The format of the lens map, which src/render/lens_map.rs describes, and its division into cells.

const LAYERS: u32 = 3u;
// A cell is this many pixels on a side, with a node at its top left pixel.
const CELL: u32 = 4u;
// A quad is 2x2 cells, with a coarse node at its top left pixel.
const QUAD: u32 = 8u;
// Each grid has this many rings of nodes around the tile. So quad (1, 1) is the first inside it.
const RINGS_OF_NODES: u32 = 2u;

// The fields of an end's flags.
const ESCAPED: u32 = 1u;
const LAYERS_SHIFT: u32 = 1u;
const ZONES_SHIFT: u32 = 4u;
const ZONES_MASK: u32 = 63u << ZONES_SHIFT;
// It ended on a wormhole's far side.
const FAR_SIDE: u32 = 1u << 10u;
const COUNT_SHIFT: u32 = 11u;
// A cell's flags are those that its pixels share, or else this: then each pixel was traced, and has an end of its own.
const ROUGH: u32 = 1u << 31u;

// Its busiest readers take it as storage textures, which a software adapter loads three times as fast as sampled ones.
alias Ends = texture_storage_2d<rgba32float, read>;
alias Crossings = texture_storage_2d_array<rgba32float, read>;

@group(0) @binding(auto) var cell_flags: texture_2d<u32>;

// Where a layer's crossing lies. A ray without that crossing counts as inside if captured, and as beyond if not.
const INSIDE: u32 = 1u;
const ON_DISK: u32 = 2u;
const BEYOND: u32 = 3u;

fn flags_of(end: vec4f) -> u32 {
    return u32(i32(end.w));
}

fn flags_of_cell(cell: vec2u) -> u32 {
    return textureLoad(cell_flags, cell, 0).x;
}

// The ends at the corners of a square, row by row.
fn ends_of_square(all_ends: Ends, first: vec2u, side: u32) -> mat4x4f {
    return mat4x4f(
        textureLoad(all_ends, first),
        textureLoad(all_ends, first + vec2u(side, 0u)),
        textureLoad(all_ends, first + vec2u(0u, side)),
        textureLoad(all_ends, first + side),
    );
}

// A bit for each layer that holds a crossing.
fn layers_of(flags: u32) -> u32 {
    return (flags >> LAYERS_SHIFT) & 7u;
}

fn pack_texel(texel: vec2u) -> u32 {
    return texel.x | (texel.y << 16u);
}

fn unpack_texel(packed: u32) -> vec2u {
    return vec2u(packed & 0xffffu, packed >> 16u);
}

fn point_of_node(node: vec2u, spacing: u32) -> vec2f {
    return (vec2f(node) - f32(RINGS_OF_NODES)) * f32(spacing);
}

// The `index`th of a quad's four nodes.
fn node_of_quad(quad: vec2u, index: u32) -> vec2u {
    return 2u * quad + vec2u(index % 2u, index / 2u);
}

// The cell of that node. One before the tile wraps around to beyond it.
fn cell_of_quad(quad: vec2u, index: u32) -> vec2u {
    return node_of_quad(quad, index) - RINGS_OF_NODES;
}

// The `index`th of a cell's 16 pixels.
fn pixel_of_cell(packed_cell: u32, index: u32) -> vec2u {
    return unpack_texel(packed_cell) * CELL + vec2u(index % CELL, index / CELL);
}

// The first pixel of the `index`th of its four blocks of 2x2.
fn block_of_cell(packed_cell: u32, index: u32) -> vec2u {
    return unpack_texel(packed_cell) * CELL + 2u * vec2u(index % 2u, index / 2u);
}

// A pixel on an edge gets 8 more rays, which fill a block of 4x2 texels in a lens map of their own.
const EDGE_RAYS: u32 = 8u;
const EDGES_IN_A_ROW: u32 = 120u;

fn edge_texel(edge: u32, ray: u32) -> vec2u {
    return vec2u(edge % EDGES_IN_A_ROW * 4u + ray / 2u, edge / EDGES_IN_A_ROW * 2u + ray % 2u);
}

// An edge is listed as its packed pixel, with this bit set if it runs along the disk's plane rather than around the hole.
const LEVEL_EDGE: u32 = 1u << 31u;

fn pixel_of_edge(listed: u32) -> vec2u {
    return unpack_texel(listed & ~LEVEL_EDGE);
}
