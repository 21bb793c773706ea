// Where the extra rays of an edge pixel go.
// import shared/kerr
// import shared/lens_map

// The rays lie on a line across the edge, so that they resolve an eighth of a pixel whichever way it runs.
// Each stands for an equal strip of the square pixel.
fn edge_point(listed: u32, ray: u32) -> vec2f {
    let pixel = vec2f(pixel_of_edge(listed));
    let on_screen = select(direction_through(pixel).xy + 1e-12, vec2f(0.0, 1.0), (listed & LEVEL_EDGE) != 0u);
    let across = normalize(normalize(on_screen) * mat2x2f(normalize(lens.pixel_right), normalize(lens.pixel_down)));
    let long = max(abs(across.x), abs(across.y));
    let short = min(abs(across.x), abs(across.y));
    let centred = (f32(ray) + 0.5) / f32(EDGE_RAYS) - 0.5;
    let outer_area = 0.5 - abs(centred);
    let in_corner = 0.5 * (long + short) - sqrt(2.0 * long * short * outer_area);
    return pixel + across * select(long * centred, sign(centred) * in_corner, 2.0 * long * outer_area < short);
}
