// Adds dots and trails to an image of whole numbers. Those add exactly and in any order, so a million faint dots lose
// nothing to rounding and give the same picture every time.
// import shared/marks
// import shared/maths

struct Pen {
    size: vec2u,
    // Pixels from one row of `sums` to the next.
    stride: u32,
    // A third of a dot's full width, in pixels. It is at least 1, which lets a dot glide without flicker.
    width: f32,
    // What a plain dot adds to a pixel, before its profile.
    units: f32,
    // A trail's light against a dot's.
    trail_gain: f32,
    // A longer stroke is an image that has jumped across the Einstein ring.
    longest_stroke: f32,
}

@group(0) @binding(auto) var<uniform> pen: Pen;
@group(0) @binding(auto) var marks: texture_storage_2d<rgba32uint, read>;
@group(0) @binding(auto) var<storage, read_write> sums: array<atomic<u32>>;

// The quadratic B-spline, whose values at any whole-number spacing sum to 1.
fn profile(pixels: f32) -> f32 {
    let x = abs(pixels) / pen.width;
    return select(0.5 * square(max(1.5 - x, 0.0)), 0.75 - x * x, x < 0.5);
}

// Rounds at random, by `dither`, so that light too faint for one unit still counts.
fn add(pixel: vec2i, light: vec3f, dither: f32) {
    if all(vec2u(pixel) < pen.size) {
        let first = 4u * (u32(pixel.y) * pen.stride + u32(pixel.x));
        let units = vec3u(pen.units * light + dither);
        if any(units != vec3u()) {
            atomicAdd(&sums[first], units.r);
            atomicAdd(&sums[first + 1u], units.g);
            atomicAdd(&sums[first + 2u], units.b);
        }
    }
}

fn dither_of(id: vec3u) -> f32 {
    return unit_float(hash(hash(id.x + (batch.first_row + id.z) * 4096u) + id.y));
}

fn is_near_tile(low: vec2f, high: vec2f) -> bool {
    return all(high > vec2f(-2.0 * pen.width)) && all(low < vec2f(pen.size) + 2.0 * pen.width);
}

@compute @workgroup_size(64)
fn splat_dots(@builtin(global_invocation_id) id: vec3u) {
    let mark = unpack_mark(textureLoad(marks, mark_texel(id)));
    let dither = dither_of(id);
    let is_seen = any(mark.light > vec3f()) && is_near_tile(mark.pixel, mark.pixel);
    let side = i32(ceil(3.0 * pen.width));
    let first = vec2i(ceil(mark.pixel - 1.5 * pen.width));
    var at = vec2i(0, select(side, 0, is_seen));
    while at.y < side {
        let offset = vec2f(first + at) - mark.pixel;
        add(first + at, mark.light * profile(offset.x) * profile(offset.y), dither);
        at = select(at + vec2i(1, 0), vec2i(0, at.y + 1), at.x + 1 == side);
    }
}

@compute @workgroup_size(64)
fn splat_trails(@builtin(global_invocation_id) id: vec3u) {
    let head = unpack_mark(textureLoad(marks, mark_texel(id)));
    let tail = unpack_mark(textureLoad(marks, mark_texel(id + vec3u(0u, batch.images, 0u))));
    let stroke = tail.pixel - head.pixel;
    let is_seen = head.found && tail.found && length(stroke) < pen.longest_stroke && any(head.light + tail.light > vec3f())
        && is_near_tile(min(head.pixel, tail.pixel), max(head.pixel, tail.pixel));

    // Walk along the stroke's longer axis, called x here, with a column of pixels at each step.
    let is_steep = abs(stroke.y) > abs(stroke.x);
    let start = select(head.pixel, head.pixel.yx, is_steep);
    let run = select(stroke, stroke.yx, is_steep);
    let slope = run.y / (run.x + 1e-20);
    let slant = inverseSqrt(1.0 + slope * slope);
    let reach = 1.5 * pen.width / slant;
    let side = i32(ceil(2.0 * reach));
    let overhang = 2.0 * pen.width;
    let end = i32(ceil(max(start.x, start.x + run.x) + overhang));
    let span = length(run) + 1e-6;
    let dither = dither_of(id);
    var at = vec2i(select(end, i32(ceil(min(start.x, start.x + run.x) - overhang)), is_seen), 0);
    while at.x < end {
        let middle = start.y + (f32(at.x) - start.x) * slope;
        let pixel = vec2i(at.x, i32(ceil(middle - reach)) + at.y);
        let along = dot(vec2f(pixel) - start, run) / span;
        // Each end fades over a dot's width, just as the next stroke's fades in.
        let ends = saturate(0.5 * vec2f(along, along - span) / pen.width + 0.5);
        let share = saturate(along / span);
        let fade = (ends.x - ends.y) * square(1.0 - (f32(id.y / batch.images) + share) / f32(TRAIL_STROKES));
        let light = pen.trail_gain * fade * profile(slant * (f32(pixel.y) - middle)) * mix(head.light, tail.light, share);
        add(select(pixel, pixel.yx, is_steep), light, dither);
        at = select(at + vec2i(0, 1), vec2i(at.x + 1, 0), at.y + 1 == side);
    }
}
