// The 4x4 nodes around a cell or a quad, and bicubic interpolation between them.
// import shared/lens_map

@group(0) @binding(auto) var node_ends: Ends;
@group(0) @binding(auto) var node_crossings: Crossings;

// Each row has a node in each column. The cell lies between the middle four.
struct Stencil {
    top: mat4x4f,
    upper: mat4x4f,
    lower: mat4x4f,
    bottom: mat4x4f,
}

fn row_of_ends(first: vec2u) -> mat4x4f {
    return mat4x4f(
        textureLoad(node_ends, first),
        textureLoad(node_ends, first + vec2u(1u, 0u)),
        textureLoad(node_ends, first + vec2u(2u, 0u)),
        textureLoad(node_ends, first + vec2u(3u, 0u)),
    );
}

fn ends_from(first: vec2u) -> Stencil {
    return Stencil(row_of_ends(first), row_of_ends(first + vec2u(0u, 1u)), row_of_ends(first + vec2u(0u, 2u)), row_of_ends(first + vec2u(0u, 3u)));
}

fn first_node_around(cell: vec2u) -> vec2u {
    return cell + RINGS_OF_NODES - 1u;
}

// Lagrange weights for nodes at -1, 0, 1 and 2.
fn cubic_weights(t: f32) -> vec4f {
    return vec4f(t * (1.0 - t) * (t - 2.0) / 6.0, (t * t - 1.0) * (t - 2.0) / 2.0, t * (t + 1.0) * (2.0 - t) / 2.0, t * (t * t - 1.0) / 6.0);
}

fn cubic_slope_weights(t: f32) -> vec4f {
    return vec4f(-1.0 / 3.0, -0.5, 1.0, -1.0 / 6.0) + t * (vec4f(1.0, -2.0, 1.0, 0.0) + t * vec4f(-0.5, 1.5, -1.5, 0.5));
}

// The weighted sum of the rows. Multiplying it by the columns' weights gives a value.
fn blend_rows(stencil: Stencil, weights: vec4f) -> mat4x4f {
    return weights.x * stencil.top + weights.y * stencil.upper + weights.z * stencil.lower + weights.w * stencil.bottom;
}

struct StencilFlags {
    top: vec4u,
    upper: vec4u,
    lower: vec4u,
    bottom: vec4u,
    // Those that any of them has, and those that all have.
    some: u32,
    every: u32,
}

fn flags_across(ends: Stencil) -> StencilFlags {
    let top = vec4u(vec4i(transpose(ends.top)[3]));
    let upper = vec4u(vec4i(transpose(ends.upper)[3]));
    let lower = vec4u(vec4i(transpose(ends.lower)[3]));
    let bottom = vec4u(vec4i(transpose(ends.bottom)[3]));
    let some = top | upper | lower | bottom;
    let every = top & upper & lower & bottom;
    return StencilFlags(top, upper, lower, bottom, some.x | some.y | some.z | some.w, every.x & every.y & every.z & every.w);
}

fn share_one_fate(flags: StencilFlags) -> bool {
    return ((flags.some ^ flags.every) & (ESCAPED | FAR_SIDE)) == 0u;
}

// A node without that crossing gives (0, 0) as its place.
fn crossing_of(node: vec2u, layer: u32, flags: u32) -> vec4f {
    let crossing = textureLoad(node_crossings, node, layer);
    return vec4f(select(vec2f(), crossing.xy, (layers_of(flags) & (1u << layer)) != 0u), crossing.zw);
}

fn row_of_crossings(first: vec2u, layer: u32, flags: vec4u) -> mat4x4f {
    return mat4x4f(
        crossing_of(first, layer, flags.x),
        crossing_of(first + vec2u(1u, 0u), layer, flags.y),
        crossing_of(first + vec2u(2u, 0u), layer, flags.z),
        crossing_of(first + vec2u(3u, 0u), layer, flags.w),
    );
}

fn crossings_from(first: vec2u, layer: u32, flags: StencilFlags) -> Stencil {
    return Stencil(
        row_of_crossings(first, layer, flags.top),
        row_of_crossings(first + vec2u(0u, 1u), layer, flags.upper),
        row_of_crossings(first + vec2u(0u, 2u), layer, flags.lower),
        row_of_crossings(first + vec2u(0u, 3u), layer, flags.bottom),
    );
}
