// Paints one level of the disk's filaments: broad spiral clouds, and fine threads. -4 to 4 deviations are stored as 0 to 1.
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
    let place = (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(painted)) * vec2f(1.0, FILAMENT_PERIOD);
    let broad = noise(place * BROAD_TILES, log2(texel * BROAD_TILES.x));
    // The threads follow the clouds' curls, and lean a little inwards as they do.
    let leaning = place * FINE_TILES + vec2f(0.0, 0.5 * place.x * FINE_TILES.y);
    let fine = noise(leaning + broad.zw * vec2f(0.006, 0.016), log2(texel * FINE_TILES.y) - 0.5);
    let pattern = vec2f(0.5 * broad.x + 0.45 * broad.z + 0.74 * fine.x, 0.8 * broad.y + 0.6 * fine.y);
    if all(id.xy < textureDimensions(painted)) {
        textureStore(painted, id.xy, vec4f(0.5 + pattern / 8.0, 0.0, 0.0));
    }
}
