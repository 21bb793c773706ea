// The thin disk as a texel of the lens map sees it.
// import shared/gas
// import shared/lens_map

@group(0) @binding(auto) var ends: texture_2d<f32>;
@group(0) @binding(auto) var crossings: texture_2d_array<f32>;

// The change of (log radius, turns) from a crossing to its neighbour's. It is large if that has none.
fn change_towards(position: vec2f, neighbour: vec2u, layer: u32) -> vec2f {
    let step = textureLoad(crossings, neighbour, layer, 0).xy - position;
    return vec2f(dot(position, step), cross_2d(position, step) / TAU) / max(dot(position, position), 1e-6);
}

// The light of the first `count` crossings, and the share of what lies behind them that they hide.
fn thin_disk_at(texel: vec2u, count: u32, blur_scale: f32) -> vec4f {
    var light = vec4f();
    for (var layers = layers_of(flags_of(textureLoad(ends, texel, 0))) & ((1u << count) - 1u); layers != 0u; layers &= layers - 1u) {
        let layer = firstTrailingBit(layers);
        let crossing = textureLoad(crossings, texel, layer, 0);
        // These neighbours are in the same cell, so they hold this layer too.
        let sideways = change_towards(crossing.xy, texel ^ vec2u(1u, 0u), layer);
        let vertical = change_towards(crossing.xy, texel ^ vec2u(0u, 1u), layer);
        let blur = min(blur_scale * sqrt(sideways * sideways + vertical * vertical), vec2f(0.1));
        let surface = surface_at(patch_at(crossing.xy, crossing.w, blur.x, blur.y));
        let seen = (1.0 - light.a) * surface.cover * vec4f(glow_of(surface, crossing.z), gas.opacity);
        light += select(vec4f(), seen, surface.cover > 0.0);
    }
    return light;
}
