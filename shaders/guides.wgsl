// Lines over the picture: the shadow's outline, the ISCO's images, and the divider of a split view.
// import shared/eye
// import shared/outline
// import shared/traced

override SHOWS_OUTLINE: bool = false;
override SHOWS_ISCO: bool = false;
override HAS_BELOW: bool = false;

struct Guides {
    // In pixels.
    half_width: f32,
    // The divider's place in the whole image, which is far outside it if there is none.
    divider: f32,
}

@group(0) @binding(auto) var<uniform> guides: Guides;
@group(0) @binding(auto) var below: texture_2d<f32>;
@group(0) @binding(auto) var guide_light: texture_storage_2d<rgba16float, write>;

// The cover of the line where a quantity is 0, from its value and its change to the neighbouring pixels.
fn line_cover(value: f32, change: vec2f) -> f32 {
    return saturate(guides.half_width + 0.5 - abs(value) / max(length(change), 1e-20));
}

fn beyond_outline(point: vec2f) -> f32 {
    let direction = direction_through(point);
    return atan2(length(direction.xy), direction.z) - outline_at(TAU * turns_of(direction.xy));
}

// It is dashed, so that the edge beneath it shows.
fn outline_cover(point: vec2f) -> f32 {
    const DASHES: f32 = 48.0;
    let here = beyond_outline(point);
    let change = vec2f(beyond_outline(point + vec2f(0.5, 0.0)), beyond_outline(point + vec2f(0.0, 0.5))) - here;
    let gaze = gaze_at(screen_position(point));
    let is_on_dash = fract(DASHES * turns_of(gaze.direction.xy)) < 0.62 && !gaze.is_blank;
    // Between the faces of a cross the direction jumps.
    return select(0.0, line_cover(here, 2.0 * change), is_on_dash && length(change) < 0.1);
}

fn isco_cover(pixel: vec2u) -> f32 {
    var cover = 0.0;
    for (var layers = layers_of(flags_at(pixel)) & 3u; layers != 0u; layers &= layers - 1u) {
        let layer = firstTrailingBit(layers);
        let radius = length(textureLoad(crossings, pixel, layer, 0).xy);
        let beside = vec2f(length(textureLoad(crossings, pixel ^ vec2u(1u, 0u), layer, 0).xy), length(textureLoad(crossings, pixel ^ vec2u(0u, 1u), layer, 0).xy));
        let is_near = all(beside > vec2f()) && abs(radius - lens.isco) < 0.25 * lens.isco;
        cover = max(cover, select(0.0, line_cover(radius - lens.isco, beside - radius), is_near));
    }
    return cover;
}

@compute @workgroup_size(8, 8)
fn draw_guides(@builtin(global_invocation_id) id: vec3u) {
    var light = select(vec4f(), textureLoad(below, id.xy, 0), HAS_BELOW);
    if SHOWS_ISCO {
        light = mix(light, vec4f(0.03, 0.75, 0.16, 1.0), isco_cover(id.xy));
    }
    if SHOWS_OUTLINE {
        light = mix(light, vec4f(0.03, 0.5, 1.1, 1.0), outline_cover(vec2f(id.xy)));
    }
    let from_divider = lens.origin.x + f32(id.x) + 0.5 - guides.divider;
    textureStore(guide_light, id.xy, mix(light, vec4f(0.6, 0.6, 0.6, 1.0), line_cover(from_divider, vec2f(1.0, 0.0))));
}
