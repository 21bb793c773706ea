// Where the extra rays of an edge pixel go.
// import shared/eye
// import shared/lens_map

// The rays lie on a line across the edge, so that they resolve an eighth of a pixel whichever way it runs.
// Each stands for an equal strip of the square pixel.
fn edge_point(listed: u32, ray: u32) -> vec2f {
    let pixel = vec2f(pixel_of_edge(listed));
    let here = direction_through(pixel);
    let changes = mat2x3f(direction_through(pixel + vec2f(1.0, 0.0)) - here, direction_through(pixel + vec2f(0.0, 1.0)) - here);
    let outwards = normalize(vec3f(here.z * here.xy, -dot(here.xy, here.xy)) + 1e-12);
    let across = normalize(select(outwards, vec3f(0.0, 1.0, 0.0), (listed & LEVEL_EDGE) != 0u) * changes + 1e-15);
    let long = max(abs(across.x), abs(across.y));
    let short = min(abs(across.x), abs(across.y));
    let centred = (f32(ray) + 0.5) / f32(EDGE_RAYS) - 0.5;
    let outer_area = 0.5 - abs(centred);
    let in_corner = 0.5 * (long + short) - sqrt(2.0 * long * short * outer_area);
    let offset = across * select(long * centred, sign(centred) * in_corner, 2.0 * long * outer_area < short);
    // Rounded so that the sum is exact anywhere in any tile, which then traces the same rays as the whole image.
    return pixel + round(256.0 * offset) / 256.0;
}
