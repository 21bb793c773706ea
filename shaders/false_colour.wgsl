// Colours each pixel by a property of its ray.
// import shared/lens_map
// import shared/maths

// The order of `FalseColour` in src/scene/lab.rs.
const ERROR: u32 = 1u;
const STEPS: u32 = 2u;
const REDSHIFT: u32 = 3u;
const ORDER: u32 = 4u;

override QUANTITY: u32 = ERROR;

struct Scale {
    // The quantity at the two ends of the ramp. All but the order are spread by their logarithm.
    least: f32,
    most: f32,
    inner_radius: f32,
    outer_radius: f32,
}

@group(0) @binding(auto) var<uniform> scale: Scale;
@group(0) @binding(auto) var ramp: texture_2d<f32>;
@group(0) @binding(auto) var ends: texture_2d<f32>;
@group(0) @binding(auto) var crossings: texture_2d_array<f32>;
@group(0) @binding(auto) var exact_ends: texture_2d<f32>;
@group(0) @binding(auto) var exact_crossings: texture_2d_array<f32>;
@group(0) @binding(auto) var light: texture_storage_2d<rgba16float, write>;

// What a ray meets first, taking the disk as opaque.
struct Sight {
    // 0 for the horizon, odd for a sky, and even for an image of the disk. Rays of the same kind can be compared.
    kind: u32,
    // The direction on the sky, or the position on the disk.
    place: vec3f,
    shift: f32,
    order: u32,
}

fn sight_of(all_ends: texture_2d<f32>, all_crossings: texture_2d_array<f32>, pixel: vec2u) -> Sight {
    let end = textureLoad(all_ends, pixel, 0);
    let flags = flags_of(end);
    let count = flags >> COUNT_SHIFT;
    for (var layers = layers_of(flags); layers != 0u; layers &= layers - 1u) {
        let layer = firstTrailingBit(layers);
        let crossing = textureLoad(all_crossings, pixel, layer, 0);
        if length(crossing.xy) >= scale.inner_radius && length(crossing.xy) <= scale.outer_radius {
            return Sight(2u + 2u * layer, vec3f(crossing.xy, 0.0), crossing.z, select(layer, max(count, LAYERS) - 1u, layer == LAYERS - 1u));
        }
    }
    let shift = length(end.xyz);
    return Sight(flags & (ESCAPED | FAR_SIDE), end.xyz / max(shift, 1e-20), shift, count);
}

// How many pixels away the exact ray that lands in the same place is.
fn error_at(pixel: vec2u, own: Sight, exact: Sight) -> f32 {
    let sideways = sight_of(exact_ends, exact_crossings, pixel ^ vec2u(1u, 0u));
    let vertical = sight_of(exact_ends, exact_crossings, pixel ^ vec2u(0u, 1u));
    let moves = vec2f(distance(sideways.place, exact.place), distance(vertical.place, exact.place));
    return select(scale.most, distance(own.place, exact.place) / max(max(moves.x, moves.y), 1e-12), own.kind == exact.kind);
}

@compute @workgroup_size(8, 8)
fn paint(@builtin(global_invocation_id) id: vec3u) {
    let own = sight_of(ends, crossings, id.xy);
    var value = select(own.shift, f32(own.order), QUANTITY == ORDER);
    var is_shown = own.kind != 0u;
    if QUANTITY == ERROR {
        let exact = sight_of(exact_ends, exact_crossings, id.xy);
        value = error_at(id.xy, own, exact);
        is_shown |= exact.kind != 0u;
    } else if QUANTITY == STEPS {
        value = textureLoad(ends, id.xy, 0).x;
        is_shown = true;
    }
    let share = saturate(select(log(max(value, 1e-20) / scale.least) / log(scale.most / scale.least), value / scale.most, QUANTITY == ORDER));
    let colour = textureLoad(ramp, entry_at(share), 0).rgb;
    // The sky is dimmer than the disk where both show an order.
    let gain = select(1.0, 0.3, QUANTITY == ORDER && (own.kind & ESCAPED) != 0u);
    textureStore(light, id.xy, vec4f(select(vec3f(), gain * colour, is_shown), 1.0));
}
