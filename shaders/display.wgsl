// The one display transform: bloom, exposure, tone map and dither. The result is sRGB-encoded.
// import shared/eye
// import shared/panorama

// The order of `ToneMap` in src/scene/look.rs.
const AGX: u32 = 0u;
const ACES: u32 = 1u;
// For false colours.
const UNMAPPED: u32 = 3u;

override TONE_MAP: u32 = AGX;
// Whether the light is that of one sample.
override IS_FIRST: bool = false;
override IS_TRANSPARENT: bool = false;
override HAS_SPHERICAL_BLOOM: bool = false;

struct Display {
    // The shares of the sharp image and of the bloom, times the exposure.
    sharp_gain: f32,
    bloom_gain: f32,
    saturation: f32,
    dither: f32,
}

@group(0) @binding(auto) var<uniform> display: Display;
@group(0) @binding(auto) var light: texture_2d<f32>;
@group(0) @binding(auto) var first_light: texture_storage_2d<rgba16float, read>;
@group(0) @binding(auto) var bloom: texture_2d<f32>;
@group(0) @binding(auto) var filtering: sampler;
@group(0) @binding(auto) var picture: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(auto) var deep_picture: texture_storage_2d<rgba16uint, write>;
@group(0) @binding(auto) var linear_picture: texture_storage_2d<rgba16float, write>;

// From a float's exponent and a cubic in its fraction. It errs by a thousandth of a stop, and its slope hardly jumps.
fn quick_log2(positive: vec3f) -> vec3f {
    let bits = vec3f(bitcast<vec3i>(positive)) * (1.0 / 8388608.0) - 127.0;
    let fraction = fract(bits);
    return bits + fraction * (1.0 - fraction) * (0.4228 - 0.1563 * fraction);
}

// Sobotka's AgX: a sigmoid over 16.5 stops, between a step towards white and a step back. The sigmoid is Wrensch's fit.
// Its plain form is flat by design, so a print-like grade follows.
fn agx(linear: vec3f) -> vec3f {
    let inset = mat3x3f(0.842479, 0.042328, 0.042376, 0.078434, 0.878469, 0.078434, 0.079224, 0.079166, 0.879143);
    let outset = mat3x3f(1.196879, -0.052897, -0.052972, -0.098021, 1.151903, -0.098043, -0.099030, -0.098961, 1.151074);
    let x = saturate((quick_log2(inset * linear) + 12.47393) * (1.0 / 16.5));
    let curved = max(-0.00232 + x * (0.1191 + x * (0.4298 + x * (-6.868 + x * (31.96 + x * (-40.14 + x * 15.5))))), vec3f());
    let graded = curved * (0.42 + curved * (0.93 - 0.347 * curved));
    return outset * mix(vec3f(dot(graded, LUMINANCE)), graded, 1.38);
}

// Hill's fit of the ACES reference rendering and output transforms.
fn aces(linear: vec3f) -> vec3f {
    let aces_from_srgb = mat3x3f(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    let srgb_from_aces = mat3x3f(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    // The factor keeps middle grey where the other tone maps put it.
    let v = aces_from_srgb * (1.4 * linear);
    return srgb_from_linear(srgb_from_aces * ((v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.432951) + 0.238081)));
}

// A thread develops a block of 4x4 texels that lies between four of the bloom's, which it blends for itself.
struct Block {
    first: vec2i,
    corners: mat4x3f,
}

fn block_of(id: vec3u) -> Block {
    let last = vec2i(textureDimensions(bloom)) - 1;
    let after = vec2i(lens.origin) / 4 + vec2i(id.xy);
    let low = clamp(after - 1, vec2i(), last);
    let high = clamp(after, vec2i(), last);
    let corners = mat4x3f(
        textureLoad(bloom, low, 0).rgb,
        textureLoad(bloom, vec2i(high.x, low.y), 0).rgb,
        textureLoad(bloom, vec2i(low.x, high.y), 0).rgb,
        textureLoad(bloom, high, 0).rgb,
    );
    return Block(4 * vec2i(id.xy) - 2, corners);
}

// One before the tile wraps around to beyond it.
fn texel_of(block: Block, within: vec2u) -> vec2u {
    return vec2u(block.first) + within;
}

// A texel's light with its glow, exposure and saturation, and the share of the sky that is hidden there.
// It is linear in the light, so layers that are developed apart still sum to the image.
fn exposed_at(block: Block, within: vec2u) -> vec4f {
    let texel = min(texel_of(block, within), textureDimensions(light) - 1u);
    let gaze = gaze_at(screen_position(vec2f(texel)));
    let share = (vec2f(vec2i(within)) + 0.5) / 4.0;
    var glow = mix(mix(block.corners[0], block.corners[1], share.x), mix(block.corners[2], block.corners[3], share.x), share.y);
    if HAS_SPHERICAL_BLOOM {
        glow = sample_panorama(bloom, filtering, gaze.direction).rgb;
    }
    let sharp = select(textureLoad(light, texel, 0), textureLoad(first_light, texel), IS_FIRST);
    let exposed = select(display.sharp_gain * sharp.rgb + display.bloom_gain * glow, vec3f(), gaze.is_blank);
    return vec4f(mix(vec3f(dot(exposed, LUMINANCE)), exposed, display.saturation), sharp.a);
}

// The sRGB colour of a texel, with straight alpha.
fn encoded_from(exposed: vec4f) -> vec4f {
    let linear = max(exposed.rgb, vec3f());
    var encoded: vec3f;
    if TONE_MAP == AGX {
        encoded = agx(linear);
    } else if TONE_MAP == ACES {
        encoded = aces(linear);
    } else if TONE_MAP == UNMAPPED {
        encoded = srgb_from_linear(linear);
    } else {
        encoded = srgb_from_linear(linear / (1.0 + linear));
    }
    if !IS_TRANSPARENT {
        return vec4f(encoded, 1.0);
    }
    // Straight alpha cannot add light without hiding some, so a glow hides as much as its brightest channel adds.
    // Over black that gives the picture back, and over anything else it blends like a screen.
    let colour = saturate(encoded);
    let alpha = 1.0 - (1.0 - exposed.a) * (1.0 - max(colour.r, max(colour.g, colour.b)));
    return vec4f(colour / max(alpha, 1e-6), alpha);
}

fn store_dithered(texel: vec2u, exposed: vec4f) {
    // Less than half a step either way, so that black stays black and opaque stays opaque.
    let pixel = vec2u(vec2i(lens.origin)) + texel;
    let grain = display.dither * (unit_float(hash(pixel.x | (pixel.y << 16u))) - 0.5);
    if all(texel < textureDimensions(picture)) {
        textureStore(picture, texel, encoded_from(exposed) + vec4f(vec3f(grain), select(0.0, grain, IS_TRANSPARENT)));
    }
}

// Every frame runs this, so it takes a row at a time, which is quicker.
@compute @workgroup_size(32)
fn develop(@builtin(global_invocation_id) id: vec3u) {
    let block = block_of(id);
    for (var y = 0u; y < 4u; y += 1u) {
        let row = mat4x4f(exposed_at(block, vec2u(0u, y)), exposed_at(block, vec2u(1u, y)), exposed_at(block, vec2u(2u, y)), exposed_at(block, vec2u(3u, y)));
        store_dithered(texel_of(block, vec2u(0u, y)), row[0]);
        store_dithered(texel_of(block, vec2u(1u, y)), row[1]);
        store_dithered(texel_of(block, vec2u(2u, y)), row[2]);
        store_dithered(texel_of(block, vec2u(3u, y)), row[3]);
    }
}

@compute @workgroup_size(32)
fn develop_deep(@builtin(global_invocation_id) id: vec3u) {
    let block = block_of(id);
    for (var index = 0u; index < 16u; index += 1u) {
        let within = vec2u(index % 4u, index / 4u);
        if all(texel_of(block, within) < textureDimensions(deep_picture)) {
            textureStore(deep_picture, texel_of(block, within), vec4u(65535.0 * saturate(encoded_from(exposed_at(block, within))) + 0.5));
        }
    }
}

@compute @workgroup_size(32)
fn develop_linear(@builtin(global_invocation_id) id: vec3u) {
    const LARGEST_HALF: vec4f = vec4f(65504.0);
    let block = block_of(id);
    for (var index = 0u; index < 16u; index += 1u) {
        let within = vec2u(index % 4u, index / 4u);
        if all(texel_of(block, within) < textureDimensions(linear_picture)) {
            textureStore(linear_picture, texel_of(block, within), clamp(exposed_at(block, within), -LARGEST_HALF, LARGEST_HALF));
        }
    }
}
