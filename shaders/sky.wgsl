// Shades the diffuse sky from the lens map. Point stars are drawn over it by stars.wgsl.
//
// In the sky's frame +x is its middle, +y is to the left of that and +z is up.
// import shared/lens_map
// import shared/palette

// The order of `SkySource` in src/scene/look.rs.
const STARS: u32 = 0u;
const IMAGE: u32 = 1u;
const GRID: u32 = 2u;

override SOURCE: u32 = STARS;

struct Sky {
    sky_from_lens: mat3x3f,
    // Undoes the blackbody that frequency shifts are applied through, and sets the brightness.
    gain: vec3f,
    // Scales footprints: many samples to a pixel need less blur.
    blur: f32,
    seed_offset: vec2f,
}

@group(0) @binding(auto) var<uniform> sky: Sky;
@group(0) @binding(auto) var ends: texture_2d<f32>;
@group(0) @binding(auto) var sky_image: texture_cube<f32>;
@group(0) @binding(auto) var sky_light: texture_storage_2d<rgba16float, write>;

// A band of unresolved stars with a warm bulge, behind lanes of dust. `blur` is the footprint in radians.
fn milky_way(direction: vec3f, blur: f32) -> vec3f {
    let level = log2(blur / TAU);
    let place = vec2f(turns_of(direction.xy), 1.35 * direction.z / TAU) + sky.seed_offset;
    let broad = noise(2.0 * place, level + 1.4);
    let fine = noise(9.0 * place + 0.008 * broad.zw, level + 3.6);

    let height = direction.z + 0.012 * broad.z;
    let central = square(0.5 + 0.5 * direction.x);
    // A wide footprint spreads the band without adding to its light.
    let width = 0.07 + 0.05 * central + 0.5 * blur;
    let band = (width - 0.5 * blur) / width / square(1.0 + 0.5 * square(height / width));
    let bulge = 1.0 / square(1.0 + 22.0 * (1.0 - direction.x) + 30.0 * square(height));
    let clouds = exp2(0.38 * broad.x + 0.3 * fine.x);
    let starlight = clouds * band * (0.3 + 0.7 * central) * mix(vec3f(0.62, 0.74, 1.0), vec3f(0.95, 0.88, 0.86), central)
        + (0.5 + 0.5 * clouds) * bulge * vec3f(1.9, 1.42, 0.95);

    let lanes = 1.0 / square(1.0 + square((height + 0.014 * broad.w) / 0.085));
    let dust = lanes * exp2(0.95 * broad.y + 0.7 * fine.y);
    let hydrogen = lanes * square(max(0.6 * broad.w + 0.5 * fine.z - 0.9, 0.0)) * vec3f(0.7, 0.13, 0.22);
    // Dust takes more of the blue.
    return (starlight + hydrogen) * exp2(-dust * vec3f(1.25, 1.6, 2.05)) + vec3f(0.010, 0.013, 0.022);
}

// How much of a footprint is covered by lines at whole values of `x`. Both widths are in the units of `x`.
fn lines(x: f32, width: f32, blur: f32) -> f32 {
    let drawn = clamp(width, blur, 0.5);
    let line = saturate((0.5 * drawn - abs(fract(x + 0.5) - 0.5)) / blur + 0.5) * min(width / drawn, 1.0);
    return mix(line, min(width, 1.0), saturate(2.0 * blur - 1.0));
}

// Lines every 10 degrees, on a colour for each quarter: above or below, and left or right of the middle.
fn grid(direction: vec3f, blur: f32) -> vec3f {
    const LINES_IN_A_TURN: f32 = 36.0;
    const LINE_WIDTH: f32 = 0.025;
    let girth = max(length(direction.xy), 1e-4);
    let line_blur = blur * LINES_IN_A_TURN / TAU;
    let parallels = lines(turns_of(vec2f(girth, direction.z)) * LINES_IN_A_TURN, LINE_WIDTH, line_blur);
    let meridians = lines(turns_of(direction.xy) * LINES_IN_A_TURN, LINE_WIDTH / girth, line_blur / girth);
    let side = saturate(direction.yz / blur + 0.5);
    let below = mix(vec3f(0.075, 0.022, 0.085), vec3f(0.020, 0.022, 0.105), side.x);
    let above = mix(vec3f(0.012, 0.075, 0.062), vec3f(0.012, 0.055, 0.135), side.x);
    return mix(mix(below, above, side.y), vec3f(0.42, 0.52, 0.62), max(parallels, meridians));
}

fn image(direction: vec3f, blur: f32) -> vec3f {
    let texel_angle = 2.0 / f32(textureDimensions(sky_image).x);
    return textureSampleLevel(sky_image, clamping, direction, log2(blur / texel_angle)).rgb;
}

@compute @workgroup_size(8, 8)
fn shade_sky(@builtin(global_invocation_id) id: vec3u) {
    let end = textureLoad(ends, id.xy, 0);
    let shift = max(length(end.xyz), 1e-6);
    let sideways = textureLoad(ends, id.xy ^ vec2u(1u, 0u), 0).xyz - end.xyz;
    let vertical = textureLoad(ends, id.xy ^ vec2u(0u, 1u), 0).xyz - end.xyz;
    let blur = clamp(sky.blur * sqrt(max(dot(sideways, sideways), dot(vertical, vertical))) / shift, 1e-7, 2.0);
    let direction = sky.sky_from_lens * end.xyz / shift;

    var colour: vec3f;
    if SOURCE == STARS {
        colour = milky_way(direction, blur);
    } else if SOURCE == IMAGE {
        colour = image(direction, blur);
    } else {
        colour = grid(direction, blur);
    }
    // A picture has no spectrum, so it is shifted as if lit by a white blackbody.
    let light = min(colour * sky.gain * blackbody(shift * WHITE_TEMPERATURE_K), vec3f(BRIGHTEST));
    textureStore(sky_light, id.xy, vec4f(select(vec3f(), light, (flags_of(end) & ESCAPED) != 0u), 0.0));
}
