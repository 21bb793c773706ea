// Whether the lens map between a stencil's nodes can be interpolated.
// import shared/eye
// import shared/stencil

// For the views that show what no interpolation could.
override TRACES_EVERY_PIXEL: bool = false;
// Pixels from one node to the next.
override SPACING: u32 = CELL;

// The error allowed to a quadratic through three nodes, in pixels. The cubic that is used does several times better.
const TOLERANCE_PIXELS: f32 = 0.1;
const TOLERANCE_REDSHIFT: f32 = 0.002;
// Differences this small are the rounding of 32-bit floats, which tracing every pixel would not lessen.
const ROUNDING: f32 = 2e-6;
// Between nodes, a crossing can stray this far beyond their radii.
override MARGIN: f32 = 1.15 + 0.0125 * f32(SPACING);

// The squared first, second and third differences along four nodes, of the components that `mask` keeps.
fn differences(line: mat4x4f, mask: vec4f) -> vec3f {
    let first = line[2] - line[1];
    let second = 0.5 * (line[0] + line[3] - line[1] - line[2]);
    let third = line[3] - line[0] - 3.0 * first;
    return vec3f(length_squared(first * mask), length_squared(second * mask), length_squared(third * mask));
}

// The largest squared differences along the four sides of the middle square.
fn roughness(nodes: Stencil, mask: vec4f) -> vec3f {
    let left = mat4x4f(nodes.top[1], nodes.upper[1], nodes.lower[1], nodes.bottom[1]);
    let right = mat4x4f(nodes.top[2], nodes.upper[2], nodes.lower[2], nodes.bottom[2]);
    return max(max(differences(nodes.upper, mask), differences(nodes.lower, mask)), max(differences(left, mask), differences(right, mask)));
}

// A quadratic errs by a sixteenth of the third difference. That vanishes by chance at a peak, which the second catches.
fn is_smooth(roughness: vec3f) -> bool {
    let allowed = vec2f(0.25, square(16.0 * TOLERANCE_PIXELS / f32(SPACING))) * roughness.x;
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

// Whether no ray between the nodes can meet the disk. Nodes beyond it on opposite sides may have a sliver of it between them.
fn misses_disk(nodes: Stencil, flags: StencilFlags) -> bool {
    let escaped = (flags.every & ESCAPED) != 0u;
    let heading = nodes.top[0].xy + nodes.top[3].xy + nodes.bottom[0].xy + nodes.bottom[3].xy;
    let least = min(
        min(extent(nodes.top, escaped, heading), extent(nodes.upper, escaped, heading)),
        min(extent(nodes.lower, escaped, heading), extent(nodes.bottom, escaped, heading)),
    );
    return (least.x > square(MARGIN * lens.outer_radius) && least.z >= 0.0) || -least.y < square(lens.inner_radius / MARGIN);
}

// A distant hole can be small enough to hide between the nodes.
fn is_near_hole(first: vec2u) -> bool {
    let offset = direction_through(point_of_node(first + 1u, SPACING) + 0.5 * f32(SPACING)).xy;
    return dot(offset, offset) < square(2.0 * f32(SPACING) * pixel_angle());
}

fn are_ends_smooth(first: vec2u, nodes: Stencil, flags: StencilFlags) -> bool {
    // The last layer is continuous only while it holds one order.
    let has_high_orders = flags.some >> COUNT_SHIFT > LAYERS;
    let is_tame = !TRACES_EVERY_PIXEL && share_one_fate(flags) && !has_high_orders && !is_near_hole(first);
    return is_tame && is_smooth(roughness(nodes, vec4f(1.0, 1.0, 1.0, 0.0)));
}

fn are_crossings_smooth(nodes: Stencil, layer: u32, flags: StencilFlags) -> bool {
    let is_complete = (layers_of(flags.every) >> layer & 1u) != 0u;
    let has_even_shift = roughness(nodes, vec4f(0.0, 0.0, 1.0, 0.0)).z <= square(16.0 * TOLERANCE_REDSHIFT * nodes.upper[1].z);
    return is_complete && has_even_shift && is_smooth(roughness(nodes, vec4f(1.0, 1.0, 0.0, 0.0)));
}
