// What the disk's gas looks like, for the thin disk and the thick one alike.
// import shared/atlas
// import shared/filament_table
// import shared/palette

// The order of `DiskStyle` in src/scene/disk.rs.
const PHYSICAL: u32 = 0u;
const GRADIENT: u32 = 1u;
const RINGS: u32 = 2u;
const CHECKER: u32 = 3u;

override STYLE: u32 = PHYSICAL;
// Whether colour and brightness both shift in full.
override IS_NATURAL: bool = false;

struct Gas {
    inner_radius: f32,
    outer_radius: f32,
    // 1 / ln(outer / inner).
    per_log_width: f32,
    spin: f32,
    isco: f32,
    camera_turns: f32,
    // Time, as a share of the loop and in lifetimes of a filament. Lengths of time are in M.
    loop_share: f32,
    loop_length: f32,
    lifetimes_in_loop: f32,
    lifetime: f32,
    delay_scale: f32,
    temperature_k: f32,
    // Scales blackbody radiance to the wanted brightness.
    gain: f32,
    colour_shift: f32,
    beaming: f32,
    turbulence: f32,
    opacity: f32,
    bands: f32,
}

@group(0) @binding(auto) var<uniform> gas: Gas;
// Across the disk by log radius: the gradient's colour or the share of the peak temperature, and the cover.
@group(0) @binding(auto) var radial_table: texture_2d<f32>;
@group(0) @binding(auto) var filament_table: texture_storage_2d<rg32uint, read>;

// How much a place in the disk changes across a ray's footprint.
struct Blur {
    log_radius: f32,
    turns: f32,
    // The mip level of the filaments that averages that much.
    level: AtlasLevel,
}

fn blur_at(radius: f32, log_radius: f32, turns: f32) -> Blur {
    let around = turns + (1.5 * MEAN_AGE * orbital_rate(radius) + TRAIL) * log_radius;
    return Blur(log_radius, turns, atlas_level(FILAMENT_SIZE, log2((log_radius + 0.25 * around) * 0.7 * FILAMENT_TEXELS + 1e-9)));
}

// A place in the disk as a ray sees it.
struct Patch {
    radius: f32,
    // ln(radius / inner radius).
    log_radius: f32,
    turns: f32,
    delay: f32,
    // Above the plane, as a share of a thick disk's height.
    height: f32,
    blur: Blur,
}

fn patch_at(position: vec2f, delay: f32, blur: Blur) -> Patch {
    let radius = max(length(position), 1e-3);
    return Patch(radius, log(radius * (1.0 / gas.inner_radius)), turns_of(position) + gas.camera_turns, delay * gas.delay_scale, 0.0, blur);
}

// In turns per M. Plunging gas is drawn as turning with the ISCO.
fn orbital_rate(radius: f32) -> f32 {
    let orbit = max(radius, gas.isco);
    return 1.0 / (TAU * (orbit * sqrt(orbit) + gas.spin));
}

// Filaments are noise that the orbits shear. So that it never winds up, each generation lives for a fixed time
// while it fades in and out, with two alive at once. The generations repeat with the loop.
const MEAN_AGE: f32 = 30.0;
// The turns by which the clouds trail in a unit of log radius, before any shear.
const TRAIL: f32 = 0.33;

struct Generation {
    place: Between,
    weight: f32,
}

// The one that is `life` lifetimes into its family's loop.
fn generation(at: Patch, life: f32, family: f32) -> Generation {
    let age = fract(life);
    let begun = floor(life);
    let number = begun - gas.lifetimes_in_loop * floor((begun + 0.5) * (1.0 / gas.lifetimes_in_loop)) + family;
    let turned_by = orbital_rate(at.radius) * (MEAN_AGE + gas.lifetime * (age - 0.5) - at.delay);
    // In a thick disk the pattern leans with the height.
    let place = vec2f(at.turns - turned_by + TRAIL * at.log_radius, at.log_radius * (1.0 / FILAMENT_PERIOD)) + at.height * vec2f(0.02, 0.005);
    return Generation(place_in_atlas(at.blur.level, place + fract(number * vec2f(0.7549, 0.5698))), square(4.0 * age * (1.0 - age)));
}

fn pattern_of(bytes: vec2u, generation: Generation) -> vec2f {
    let corners = transpose(mat4x4f(bytes_of(bytes.x), bytes_of(bytes.y), vec4f(), vec4f()));
    return generation.weight * (FILAMENT_SPAN / 255.0 * blend(corners, generation.place).xy - 0.5 * FILAMENT_SPAN);
}

// Two unrelated patterns, each of mean 0 and deviation about 1.
fn filaments(at: Patch) -> vec2f {
    // Rings fade at different moments, so that the disk never pulses as a whole.
    let life = gas.loop_share * gas.lifetimes_in_loop - 0.4 * at.log_radius;
    let first = generation(at, life, 0.0);
    let second = generation(at, life + 0.5, 0.37);
    // Side by side, the two loads wait for memory together.
    let bytes = vec4u(textureLoad(filament_table, first.place.first).xy, textureLoad(filament_table, second.place.first).xy);
    return (pattern_of(bytes.xy, first) + pattern_of(bytes.zw, second)) * inverseSqrt(square(first.weight) + square(second.weight));
}

// The mean of a square wave of period 1 over an interval of `width`.
fn square_wave(x: f32, width: f32) -> f32 {
    let reach = max(width, 1e-3);
    return 2.0 * (abs(fract(x - 0.5 * reach) - 0.5) - abs(fract(x + 0.5 * reach) - 0.5)) / (2.0 * reach);
}

fn checker(at: Patch, across: f32, across_blur: f32) -> vec3f {
    const PAIRS: f32 = 12.0;
    // Each row turns as one, by a whole number of pairs of checks in a loop.
    let row_radius = mix(gas.inner_radius, gas.outer_radius, (floor(across) + 0.5) / gas.bands);
    let rate = orbital_rate(row_radius) * PAIRS;
    let around = at.turns * PAIRS - round(rate * gas.loop_length) * gas.loop_share + rate * at.delay;
    let parity = square_wave(around, at.blur.turns * PAIRS) * square_wave(0.5 * across, 0.5 * across_blur);
    return mix(vec3f(0.34, 0.085, 0.012), vec3f(1.9, 1.5, 0.95), 0.5 + 0.5 * parity);
}

// The gas in its own frame.
struct Surface {
    tint: vec3f,
    temperature_k: f32,
    // The share of the area that the gas fills.
    cover: f32,
    // A pattern of deviation up to 1 that a thick disk billows by.
    swell: f32,
}

// The mean cover at 1/r, which is 0 off the disk.
fn cover_at(u: f32) -> f32 {
    let share = -log(max(u * gas.inner_radius, 1e-9)) * gas.per_log_width;
    return select(0.0, textureLoad(radial_table, entry_at(share), 0).a, abs(share - 0.5) < 0.5);
}

fn surface_at(at: Patch) -> Surface {
    let share = at.log_radius * gas.per_log_width;
    let radial = textureLoad(radial_table, entry_at(share), 0);
    // Even a hard edge is as soft as the footprint is wide.
    let cover = radial.a * saturate(min(share, 1.0 - share) * (1.0 / (at.blur.log_radius * gas.per_log_width + 1e-6)) + 0.5) * f32(abs(share - 0.5) < 0.6);
    let bands_per_length = gas.bands / (gas.outer_radius - gas.inner_radius);
    let across = (at.radius - gas.inner_radius) * bands_per_length;
    let across_blur = at.radius * at.blur.log_radius * bands_per_length;

    if STYLE == CHECKER {
        return Surface(checker(at, across, across_blur), gas.temperature_k, cover, 0.0);
    } else if STYLE == RINGS {
        let wave = 0.5 - 0.5 * cos(TAU * across) * saturate(1.0 - square(across_blur));
        return Surface(vec3f(1.0), gas.temperature_k * radial.r, cover * wave * wave, 0.0);
    }
    let pattern = gas.turbulence * filaments(at);
    // Where the gas is thin, the pattern tears it into strands.
    let torn = cover / (cover + (1.0 - cover) * exp2(-3.0 * (0.6 * pattern.x + 0.8 * pattern.y)));
    if STYLE == GRADIENT {
        return Surface(radial.rgb * exp2(1.2 * pattern.x - 0.5 * square(gas.turbulence)), gas.temperature_k, torn, pattern.y);
    }
    let glow = exp2(0.8 * pattern.x - 0.3 * square(gas.turbulence));
    return Surface(vec3f(glow), gas.temperature_k * radial.r * (1.0 + 0.06 * pattern.x), torn, pattern.y);
}

// The light that reaches the camera from gas whose frequencies are shifted by `shift`.
fn glow_of(surface: Surface, shift: f32) -> vec3f {
    if IS_NATURAL {
        return min(surface.tint * min(gas.gain * blackbody(surface.temperature_k * shift), vec3f(BRIGHTEST)), vec3f(BRIGHTEST));
    }
    let stops = log2(max(shift, 1e-6));
    let colour = blackbody_entry(surface.temperature_k * exp2(gas.colour_shift * stops)).rgb;
    let luminance = gas.gain * blackbody_luminance(surface.temperature_k * exp2(gas.beaming * stops));
    return min(surface.tint * colour * min(luminance, BRIGHTEST), vec3f(BRIGHTEST));
}
