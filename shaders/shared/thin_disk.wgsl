// The thin disk as a texel of the lens map sees it.
// import shared/gas

// The footprint that a block's rays share. It is large if one of them has no crossing.
fn blur_of(block: mat4x4f, scale: f32) -> Blur {
    let middle = 0.25 * (block[0].xy + block[1].xy + block[2].xy + block[3].xy);
    let steps = mat2x2f(block[1].xy - block[0].xy + block[3].xy - block[2].xy, block[2].xy - block[0].xy + block[3].xy - block[1].xy);
    let squared = max(dot(middle, middle), 1e-6);
    let blur = min(0.5 * scale / squared * vec2f(length(middle * steps), length(vec2f(-middle.y, middle.x) * steps) / TAU), vec2f(0.1));
    return blur_at(sqrt(squared), blur.x, blur.y);
}

// `front` with a crossing's light behind it. Alpha is the share of what lies further back that is hidden.
fn with_crossing_behind(front: vec4f, crossing: vec4f, blur: Blur) -> vec4f {
    let surface = surface_at(patch_at(crossing.xy, crossing.w, blur));
    let seen = (1.0 - front.a) * surface.cover * vec4f(glow_of(surface, crossing.z), gas.opacity);
    return front + select(vec4f(), seen, surface.cover > 0.0);
}
