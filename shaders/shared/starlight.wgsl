// A galaxy's unresolved stars and dust, seen from inside.
// import shared/maths

// Smooth starlight, broken into clouds and seen through lanes of dust. `height` is the angle above their plane.
fn behind_dust(band: vec3f, bulge: vec3f, height: f32, broad: vec4f, fine: vec4f) -> vec3f {
    let clouds = exp2(0.42 * broad.x + 0.42 * fine.x);
    let lanes = 1.0 / square(1.0 + square((height + 0.018 * broad.w) / 0.07));
    let dust = lanes * exp2(1.35 * broad.y + 1.05 * fine.y);
    let hydrogen = lanes * square(max(0.62 * broad.w + 0.4 * fine.z + 0.25 * fine.x - 0.85, 0.0)) * vec3f(1.1, 0.16, 0.38);
    // Dust takes more of the blue.
    return (clouds * band + (0.4 + 0.6 * clouds) * bulge + hydrogen) * exp2(-dust * vec3f(1.3, 1.55, 1.85));
}

// The Milky Way is painted once, on a chart that takes no trigonometry to read and has most of its rows near the band.
const CHART_SIZE: vec2u = vec2u(5000u, 512u);
const CHART_TEXELS_PER_RADIAN: f32 = 800.0;
const CHART_SQUEEZE: f32 = 0.3;

// `direction` may have any length.
fn place_on_chart(direction: vec3f) -> vec2f {
    let girth = abs(direction.x) + abs(direction.y) + 1e-20;
    let around = 0.25 * direction.y / girth;
    return vec2f(select(around, 0.5 - around, direction.x < 0.0), 0.5 + 0.5 * direction.z / (abs(direction.z) + CHART_SQUEEZE * girth));
}

fn direction_on_chart(place: vec2f) -> vec3f {
    let around = 1.0 - abs(4.0 * fract(place.x + 0.25) - 2.0);
    let height = 2.0 * place.y - 1.0;
    let ahead = select(1.0, -1.0, abs(place.x - 0.5) < 0.25) * (1.0 - abs(around));
    return normalize(vec3f(ahead, around, CHART_SQUEEZE * height / (1.0001 - abs(height))));
}
