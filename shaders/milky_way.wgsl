// Paints one level of the Milky Way's chart.
// import shared/painting
// import shared/palette
// import shared/starlight

@group(0) @binding(auto) var painted: texture_storage_2d<rgba16float, write>;

// A band of unresolved stars with a warm bulge. `blur` is the footprint in radians.
fn milky_way(direction: vec3f, blur: f32) -> vec3f {
    let level = log2(blur / TAU);
    let place = vec2f(turns_of(direction.xy), 1.35 * direction.z / TAU) + painting.seed_offset;
    let broad = noise(2.0 * place, level + 1.4);
    let fine = noise(9.0 * place + 0.008 * broad.zw, level + 3.6);

    let height = direction.z + 0.01 * broad.z;
    let central = square(0.5 + 0.5 * direction.x);
    // A wide footprint spreads the band without adding to its light.
    let width = 0.075 + 0.05 * central + 0.5 * blur;
    let band = (width - 0.5 * blur) / width / square(1.0 + square(height / width) * (0.7 + 0.05 * square(height / width)));
    let bulge = 1.0 / square(1.0 + 26.0 * (1.0 - direction.x) + 45.0 * square(height));
    let band_light = band * (0.45 + 0.55 * central) * mix(vec3f(0.36, 0.58, 1.25), vec3f(0.66, 0.72, 1.2), central);
    let haze = exp2(0.5 * broad.z + 0.25 * broad.x) * vec3f(0.012, 0.021, 0.052);
    return behind_dust(band_light, bulge * vec3f(3.4, 2.3, 1.45), height, broad, fine) + haze;
}

@compute @workgroup_size(8, 8)
fn paint(@builtin(global_invocation_id) id: vec3u) {
    let dab = dab_of(id);
    if dab.is_wanted {
        let direction = direction_on_chart(dab.place);
        // Reading the chart blurs it a little more.
        textureStore(painted, dab.texel, vec4f(milky_way(direction, 0.6 * exp2(painting.halvings) / CHART_TEXELS_PER_RADIAN), 1.0));
    }
}
