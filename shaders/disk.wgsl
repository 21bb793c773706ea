// Shades the thin disk from the lens map. A texel holds its light, and the share of the sky that it hides.
// import shared/gas
// import shared/lens_map
// import shared/work_list

struct Sampling {
    // Whether the list holds edge pixels, each with its own rays, rather than cells.
    edges: u32,
    // Scales footprints: many samples to a pixel need less blur.
    blur: f32,
}

@group(0) @binding(auto) var<uniform> sampling: Sampling;
@group(0) @binding(auto) var ends: texture_2d<f32>;
@group(0) @binding(auto) var crossings: texture_2d_array<f32>;
@group(0) @binding(auto) var disk_light: texture_storage_2d<rgba16float, write>;

// The change of (log radius, turns) from a crossing to its neighbour's. It is large if that has none.
fn change_towards(position: vec2f, neighbour: vec2u, layer: u32) -> vec2f {
    let step = textureLoad(crossings, neighbour, layer, 0).xy - position;
    return vec2f(dot(position, step), cross_2d(position, step) / TAU) / max(dot(position, position), 1e-6);
}

fn shade(texel: vec2u) -> vec4f {
    var light = vec4f();
    for (var layers = layers_of(flags_of(textureLoad(ends, texel, 0))); layers != 0u; layers &= layers - 1u) {
        let layer = firstTrailingBit(layers);
        let crossing = textureLoad(crossings, texel, layer, 0);
        // These neighbours are in the same cell, so they hold this layer too.
        let sideways = change_towards(crossing.xy, texel ^ vec2u(1u, 0u), layer);
        let vertical = change_towards(crossing.xy, texel ^ vec2u(0u, 1u), layer);
        let blur = min(sampling.blur * sqrt(sideways * sideways + vertical * vertical), vec2f(0.1));
        let surface = surface_at(patch_at(crossing.xy, crossing.w, blur.x, blur.y));
        let seen = (1.0 - light.a) * surface.cover * vec4f(glow_of(surface, crossing.z), gas.opacity);
        light += select(vec4f(), seen, surface.cover > 0.0);
    }
    return light;
}

@compute @workgroup_size(WORKERS)
fn shade_disk(worker: Worker) {
    let rays = select(CELL * CELL, EDGE_RAYS, sampling.edges != 0u);
    let item = worker_index(worker) / rays;
    let ray = worker_index(worker) % rays;
    if item < work_count() {
        let texel = select(pixel_of_cell(work.items[item], ray), edge_texel(item, ray), sampling.edges != 0u);
        textureStore(disk_light, texel, shade(texel));
    }
}
