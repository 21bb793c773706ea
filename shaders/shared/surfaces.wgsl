// What the spheres look like.
// import shared/palette

// The order of `Surface` in src/scene/objects.rs.
const STAR: u32 = 0u;
const GAS_GIANT: u32 = 1u;
const TERRESTRIAL: u32 = 2u;
const CHECKS: u32 = 3u;
const PICTURE: u32 = 4u;

// A bit for each kind of surface in the scene.
override SURFACES: u32 = 1u;

@group(0) @binding(auto) var first_picture: texture_cube<f32>;
@group(0) @binding(auto) var second_picture: texture_cube<f32>;
@group(0) @binding(auto) var third_picture: texture_cube<f32>;
@group(0) @binding(auto) var fourth_picture: texture_cube<f32>;

// A point of a sphere as a ray meets it.
struct Facet {
    normal: vec3f,
    // The cosine of the angle to the ray.
    facing: f32,
    sun: vec3f,
    // The ray's footprint, in radians of the sphere.
    blur: f32,
}

fn noise_on(at: Facet, direction: vec3f, tiles: f32, sphere: u32) -> vec4f {
    return noise_on_sphere(direction, tiles, vec2f(0.29, 0.53) * f32(sphere), log2(tiles * at.blur));
}

// The night side keeps a little starlight.
fn daylight(at: Facet) -> f32 {
    let height = dot(at.normal, at.sun);
    return 0.012 + smoothstep(-0.12, 0.25, height) * (0.15 + 0.85 * saturate(height));
}

// Granules, and Eddington's darkening of the limb, which reddens it.
fn star_light(at: Facet, sphere: u32) -> vec3f {
    let granules = exp2(0.16 * noise_on(at, at.normal, 0.7, sphere).x);
    return granules * mix(vec3f(0.46, 0.36, 0.27), vec3f(1.25), at.facing);
}

fn gas_giant(at: Facet, sphere: u32) -> vec3f {
    let eddies = noise_on(at, at.normal, 0.3, sphere);
    let latitude = at.normal.z + 0.018 * eddies.z + 0.008 * eddies.y;
    let bands = noise(vec2f(0.3 * f32(sphere) + 0.004 * eddies.w, 0.42 * latitude), log2(0.42 * at.blur));
    let belts = mix(vec3f(0.42, 0.2, 0.09), vec3f(0.92, 0.76, 0.54), smoothstep(-1.2, 1.0, bands.y));
    let poles = smoothstep(0.6, 1.0, abs(at.normal.z));
    return mix(belts * exp2(0.12 * bands.x), vec3f(0.3, 0.32, 0.36), 0.7 * poles) * (0.55 + 0.45 * sqrt(at.facing));
}

fn terrestrial(at: Facet, sphere: u32) -> vec3f {
    let ground = noise_on(at, at.normal, 0.13, sphere);
    let weather = noise_on(at, normalize(at.normal * vec3f(1.0, 1.0, 1.8) + 0.07 * ground.wzw), 0.22, sphere);
    let sea = mix(vec3f(0.008, 0.035, 0.14), vec3f(0.02, 0.13, 0.24), smoothstep(-0.2, 0.4, ground.y));
    let land = mix(vec3f(0.06, 0.15, 0.035), vec3f(0.42, 0.29, 0.13), smoothstep(-0.6, 0.9, ground.x + 0.8 - 2.0 * abs(at.normal.z)));
    let ice = smoothstep(0.88, 0.92, abs(at.normal.z) + 0.04 * ground.x);
    let white = max(ice, 0.9 * smoothstep(0.3, 1.6, weather.x));
    let air = square(square(1.0 - at.facing));
    return mix(mix(mix(sea, land, smoothstep(0.35, 0.42, ground.y)), vec3f(0.9), white), vec3f(0.22, 0.46, 1.0), 0.04 + 0.75 * air);
}

fn checks(at: Facet) -> vec3f {
    let girth = length(at.normal.xy) + 1e-6;
    let waves = sin(6.0 * TAU * vec2f(turns_of(at.normal.xy), turns_of(vec2f(girth, at.normal.z))));
    let parity = clamp(waves / (6.0 * at.blur * vec2f(1.0 / girth, 1.0)), vec2f(-1.0), vec2f(1.0));
    let dark = select(vec3f(0.02, 0.12, 0.42), vec3f(0.5, 0.04, 0.03), at.normal.z > 0.0);
    return mix(dark, vec3f(0.85), 0.5 + 0.5 * parity.x * parity.y) * (0.45 + 0.55 * at.facing);
}

fn sample_picture(picture: texture_cube<f32>, at: Facet) -> vec3f {
    // A sky is seen from inside, and a sphere from outside.
    let level = log2(0.5 * at.blur * f32(textureDimensions(picture).x));
    return textureSampleLevel(picture, clamping, at.normal * vec3f(1.0, -1.0, 1.0), level).rgb;
}

fn picture_on(at: Facet, sphere: u32) -> vec3f {
    let early = select(sample_picture(first_picture, at), sample_picture(second_picture, at), sphere == 1u);
    let late = select(sample_picture(third_picture, at), sample_picture(fourth_picture, at), sphere == 3u);
    return select(early, late, sphere >= 2u);
}

fn is_surface(surface: u32, wanted: u32) -> bool {
    return (SURFACES & (1u << wanted)) != 0u && surface == wanted;
}

fn surface_light(surface: u32, sphere: u32, at: Facet) -> vec3f {
    if is_surface(surface, STAR) {
        return star_light(at, sphere);
    } else if is_surface(surface, GAS_GIANT) {
        return daylight(at) * gas_giant(at, sphere);
    } else if is_surface(surface, TERRESTRIAL) {
        return daylight(at) * terrestrial(at, sphere);
    } else if is_surface(surface, CHECKS) {
        return checks(at);
    } else if is_surface(surface, PICTURE) {
        return daylight(at) * picture_on(at, sphere);
    }
    return vec3f();
}
