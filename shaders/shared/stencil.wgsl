// The 4x4 nodes around a cell, and bicubic interpolation between them.
// import shared/lens_map

@group(0) @binding(auto) var node_ends: texture_2d<f32>;

// Each row has a node in each column. The cell lies between the middle four.
struct Stencil {
    top: mat4x4f,
    upper: mat4x4f,
    lower: mat4x4f,
    bottom: mat4x4f,
}

fn row_of_ends(first: vec2u) -> mat4x4f {
    return mat4x4f(
        textureLoad(node_ends, first, 0),
        textureLoad(node_ends, first + vec2u(1u, 0u), 0),
        textureLoad(node_ends, first + vec2u(2u, 0u), 0),
        textureLoad(node_ends, first + vec2u(3u, 0u), 0),
    );
}

fn ends_around(cell: vec2u) -> Stencil {
    return Stencil(row_of_ends(cell), row_of_ends(cell + vec2u(0u, 1u)), row_of_ends(cell + vec2u(0u, 2u)), row_of_ends(cell + vec2u(0u, 3u)));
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

// The flags that any of the ends has, and those that all have.
fn flags_across(ends: Stencil) -> vec2u {
    let top = vec4u(transpose(ends.top)[3]);
    let upper = vec4u(transpose(ends.upper)[3]);
    let lower = vec4u(transpose(ends.lower)[3]);
    let bottom = vec4u(transpose(ends.bottom)[3]);
    let some = top | upper | lower | bottom;
    let every = top & upper & lower & bottom;
    return vec2u(some.x | some.y | some.z | some.w, every.x & every.y & every.z & every.w);
}

// The values at the four pixels of one of the cell's rows.
fn pixels_of_row(nodes: Stencil, row: u32) -> mat4x4f {
    let line = blend_rows(nodes, cubic_weights(f32(row) / f32(CELL)));
    return mat4x4f(line[1], line * cubic_weights(0.25), line * cubic_weights(0.5), line * cubic_weights(0.75));
}
