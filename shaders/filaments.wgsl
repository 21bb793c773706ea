// Paints one level of the disk's filaments: broad spiral clouds, and fine threads.
// import shared/filament_table
// import shared/painting
// import shared/palette

@group(0) @binding(auto) var painted: texture_storage_2d<rgba8unorm, write>;

// Tiles of noise in a turn and in a unit of log radius.
const BROAD_TILES: vec2f = vec2f(1.0, 1.0 / FILAMENT_PERIOD);
const FINE_TILES: vec2f = vec2f(2.0, 2.0);

@compute @workgroup_size(8, 8)
fn paint(@builtin(global_invocation_id) id: vec3u) {
    let texel = exp2(painting.halvings) / FILAMENT_TEXELS;
    let dab = dab_of(id);
    let place = dab.place * vec2f(1.0, FILAMENT_PERIOD);
    let broad = noise(place * BROAD_TILES, log2(texel * BROAD_TILES.x));
    // The threads follow the clouds' curls, and lean a little inwards as they do.
    let leaning = place * FINE_TILES + vec2f(0.0, 0.5 * place.x * FINE_TILES.y);
    let fine = noise(leaning + broad.zw * vec2f(0.006, 0.016), log2(texel * FINE_TILES.y) - 0.5);
    let pattern = vec2f(0.5 * broad.x + 0.45 * broad.z + 0.74 * fine.x, 0.8 * broad.y + 0.6 * fine.y);
    if dab.is_wanted {
        textureStore(painted, dab.texel, vec4f(0.5 + pattern / FILAMENT_SPAN, 0.0, 0.0));
    }
}

@group(0) @binding(auto) var patterns: texture_storage_2d<rgba8unorm, read>;
@group(0) @binding(auto) var gathered: texture_storage_2d<rg32uint, write>;

// Gives each texel its neighbours' values too, so that one load will do. A thread does 16 texels of a row.
@compute @workgroup_size(32)
fn gather(@builtin(global_invocation_id) id: vec3u) {
    let first = id.xy * vec2u(16u, 1u);
    var left = vec4f(textureLoad(patterns, first).xy, textureLoad(patterns, first + vec2u(0u, 1u)).xy);
    for (var x = first.x; x < min(first.x + 16u, textureDimensions(gathered).x); x += 1u) {
        let right = vec4f(textureLoad(patterns, vec2u(x + 1u, id.y)).xy, textureLoad(patterns, vec2u(x, id.y) + 1u).xy);
        let words = vec2u(pack4x8unorm(vec4f(left.x, right.x, left.z, right.z)), pack4x8unorm(vec4f(left.y, right.y, left.w, right.w)));
        textureStore(gathered, vec2u(x, id.y), vec4u(words, 0u, 0u));
        left = right;
    }
}
