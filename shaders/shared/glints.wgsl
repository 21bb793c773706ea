// Glints: the stars' dots, on their way from stars.wgsl to sky.wgsl. Each cell has a chain of those that reach it.
// import shared/lens_map

// Glints are numbered from 1, and 0 ends a chain.
struct Glint {
    // In pixels, from the centre of the cell's first.
    centre: vec2f,
    deviation: f32,
    peak: vec3f,
    next: u32,
}

const GLINTS_IN_A_ROW: u32 = 1024u;
// No dot is drawn further than this many pixels from its centre.
const FARTHEST_GLINT: f32 = 120.0;
const GLINT_RANGE: f32 = FARTHEST_GLINT + 2.0 * f32(CELL);

fn glint_texel(number: u32) -> vec2u {
    return vec2u(number % GLINTS_IN_A_ROW, number / GLINTS_IN_A_ROW);
}

fn pack_glint(glint: Glint) -> vec4u {
    return vec4u(pack2x16snorm(glint.centre * (1.0 / GLINT_RANGE)), pack2x16float(glint.peak.rg), pack2x16float(vec2f(glint.peak.b, glint.deviation)), glint.next);
}

fn unpack_glint(texel: vec4u) -> Glint {
    let last = unpack2x16float(texel.z);
    return Glint(GLINT_RANGE * unpack2x16snorm(texel.x), last.y, vec3f(unpack2x16float(texel.y), last.x), texel.w);
}
