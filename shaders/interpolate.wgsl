// Fills in the crossings between the nodes wherever the lens map is smooth, and lists the cells where it is not.
// A smooth cell's ends are interpolated by whatever reads them.
// import shared/eye
// import shared/stencil
// import shared/work_list

@group(0) @binding(auto) var node_crossings: texture_2d_array<f32>;
@group(0) @binding(auto) var new_cell_flags: texture_storage_2d<r32uint, write>;
@group(0) @binding(auto) var cell_flags: texture_2d<u32>;
@group(0) @binding(auto) var ends: texture_storage_2d<rgba32float, write>;
@group(0) @binding(auto) var crossings: texture_storage_2d_array<rgba32float, write>;
@group(0) @binding(auto) var<storage, read_write> rough_cells: GrowingList;
@group(0) @binding(auto) var<storage, read_write> disk_cells: GrowingList;

// For the views that show what no interpolation could.
override TRACES_EVERY_PIXEL: bool = false;

// The error allowed to a quadratic through three nodes, in pixels. The cubic that is used does several times better.
const TOLERANCE_PIXELS: f32 = 0.1;
const TOLERANCE_REDSHIFT: f32 = 0.002;
// Differences this small are the rounding of 32-bit floats, which tracing every pixel would not lessen.
const ROUNDING: f32 = 2e-6;
// Between nodes, a crossing can stray this far beyond their radii.
const MARGIN: f32 = 1.2;

fn row_of_crossings(first: vec2u, layer: u32) -> mat4x4f {
    return mat4x4f(
        textureLoad(node_crossings, first, layer, 0),
        textureLoad(node_crossings, first + vec2u(1u, 0u), layer, 0),
        textureLoad(node_crossings, first + vec2u(2u, 0u), layer, 0),
        textureLoad(node_crossings, first + vec2u(3u, 0u), layer, 0),
    );
}

fn crossings_around(cell: vec2u, layer: u32) -> Stencil {
    return Stencil(
        row_of_crossings(cell, layer),
        row_of_crossings(cell + vec2u(0u, 1u), layer),
        row_of_crossings(cell + vec2u(0u, 2u), layer),
        row_of_crossings(cell + vec2u(0u, 3u), layer),
    );
}

// The squared first, second and third differences along four nodes, of the components that `mask` keeps.
fn differences(line: mat4x4f, mask: vec4f) -> vec3f {
    let first = line[2] - line[1];
    let second = 0.5 * (line[0] + line[3] - line[1] - line[2]);
    let third = line[3] - line[0] - 3.0 * first;
    return vec3f(length_squared(first * mask), length_squared(second * mask), length_squared(third * mask));
}

// The largest squared differences along the cell's four sides.
fn roughness(nodes: Stencil, mask: vec4f) -> vec3f {
    let left = mat4x4f(nodes.top[1], nodes.upper[1], nodes.lower[1], nodes.bottom[1]);
    let right = mat4x4f(nodes.top[2], nodes.upper[2], nodes.lower[2], nodes.bottom[2]);
    return max(max(differences(nodes.upper, mask), differences(nodes.lower, mask)), max(differences(left, mask), differences(right, mask)));
}

// A quadratic errs by a sixteenth of the third difference. That vanishes by chance at a peak, which the second catches.
fn is_smooth(roughness: vec3f) -> bool {
    let allowed = vec2f(0.25, square(16.0 * TOLERANCE_PIXELS / f32(CELL))) * roughness.x;
    return all(roughness.yz <= allowed + square(ROUNDING));
}

fn squared_radii(row: mat4x4f) -> vec4f {
    let components = transpose(row);
    return components[0] * components[0] + components[1] * components[1];
}

// For a row of crossings: the least and (negated) the greatest squared radius, and the least alignment with `heading`.
// A node without a crossing is at infinity if it escaped, and at the centre if not.
fn extent(row: mat4x4f, escaped: bool, heading: vec2f) -> vec3f {
    let squared = squared_radii(row);
    let missing = squared == vec4f();
    let radii = select(squared, vec4f(select(0.0, 1e30, escaped)), missing);
    let along = vec4f(heading, 0.0, 0.0) * row;
    let alignment = select(along * abs(along) - 0.5 * squared * dot(heading, heading), vec4f(), missing);
    let lanes = transpose(mat3x4f(radii, -radii, alignment));
    return min(min(lanes[0], lanes[1]), min(lanes[2], lanes[3]));
}

// Whether no ray of the cell can meet the disk. Nodes beyond it on opposite sides may have a sliver of it between them.
fn misses_disk(nodes: Stencil, escaped: bool) -> bool {
    let heading = nodes.top[0].xy + nodes.top[3].xy + nodes.bottom[0].xy + nodes.bottom[3].xy;
    let least = min(
        min(extent(nodes.top, escaped, heading), extent(nodes.upper, escaped, heading)),
        min(extent(nodes.lower, escaped, heading), extent(nodes.bottom, escaped, heading)),
    );
    return (least.x > square(MARGIN * lens.outer_radius) && least.z >= 0.0) || -least.y < square(lens.inner_radius / MARGIN);
}

// A little beyond the edges counts too, since shading softens them by the footprint.
fn touches_disk(row: mat4x4f) -> bool {
    let squared = squared_radii(row);
    return any((squared > vec4f(square(0.98 * lens.inner_radius))) & (squared < vec4f(square(1.02 * lens.outer_radius))));
}

// A distant hole can be small enough to hide between the nodes.
fn is_near_hole(cell: vec2u) -> bool {
    let offset = direction_through(vec2f(cell * CELL) + 2.0).xy;
    return dot(offset, offset) < square(2.0 * f32(CELL) * pixel_angle());
}

@compute @workgroup_size(32)
fn interpolate(@builtin(global_invocation_id) id: vec3u) {
    let cell = id.xy;
    if any(cell >= textureDimensions(new_cell_flags)) {
        return;
    }
    let end_nodes = ends_around(cell);
    let flags = flags_across(end_nodes);
    let escaped = (flags.y & ESCAPED) != 0u;
    let mixed_fates = ((flags.x ^ flags.y) & (ESCAPED | FAR_SIDE)) != 0u;
    // The last layer is continuous only while it holds one order.
    let high_orders = flags.x >> COUNT_SHIFT > LAYERS;
    var rough = TRACES_EVERY_PIXEL || mixed_fates || high_orders || is_near_hole(cell) || !is_smooth(roughness(end_nodes, vec4f(1.0, 1.0, 1.0, 0.0)));

    var layers = 0u;
    let layer_count = select(countOneBits(layers_of(flags.x)), 0u, rough);
    for (var layer = 0u; layer < layer_count; layer += 1u) {
        let nodes = crossings_around(cell, layer);
        let seen = !misses_disk(nodes, escaped);
        let complete = (layers_of(flags.y) >> layer & 1u) != 0u;
        let even_shift = roughness(nodes, vec4f(0.0, 0.0, 1.0, 0.0)).z <= square(16.0 * TOLERANCE_REDSHIFT * nodes.upper[1].z);
        rough |= seen && !(complete && even_shift && is_smooth(roughness(nodes, vec4f(1.0, 1.0, 0.0, 0.0))));
        for (var row = select(CELL, 0u, seen); row < CELL; row += 1u) {
            let pixels = pixels_of_row(nodes, row);
            layers |= u32(touches_disk(pixels)) << layer;
            let first = cell * CELL + vec2u(0u, row);
            textureStore(crossings, first, layer, pixels[0]);
            textureStore(crossings, first + vec2u(1u, 0u), layer, pixels[1]);
            textureStore(crossings, first + vec2u(2u, 0u), layer, pixels[2]);
            textureStore(crossings, first + vec2u(3u, 0u), layer, pixels[3]);
        }
    }

    textureStore(new_cell_flags, cell, vec4u(select((flags.y & (ESCAPED | FAR_SIDE)) | (layers << LAYERS_SHIFT), ROUGH, rough)));
    if rough {
        rough_cells.items[atomicAdd(&rough_cells.count, 1u)] = pack_texel(cell);
    }
    if rough || layers != 0u {
        disk_cells.items[atomicAdd(&disk_cells.count, 1u)] = pack_texel(cell);
    }
}

// Gives the smooth cells' pixels ends of their own too, for reading back.
@compute @workgroup_size(32)
fn fill_ends(@builtin(global_invocation_id) id: vec3u) {
    let flags = textureLoad(cell_flags, id.xy, 0).x;
    if flags != ROUGH && all(id.xy < textureDimensions(cell_flags)) {
        for (var index = 0u; index < CELL * CELL; index += 1u) {
            let end = pixels_of_row(ends_around(id.xy), index / CELL)[index % CELL];
            textureStore(ends, pixel_of_cell(pack_texel(id.xy), index), vec4f(end.xyz, f32(flags)));
        }
    }
}
