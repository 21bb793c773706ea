// What is drawn over a map's light: lines, dots, rings and text. Colours are sRGB, premultiplied on the way out.
// import shared/map_page

// The twin of this struct is in src/galaxy/layout/mod.rs.
struct Mark {
    start: vec2f,
    end: vec2f,
    width: f32,
    outline: f32,
    dash: f32,
    colour: u32,
}

// The twin of this struct is in src/render/map/lettering.rs. All is in pixels.
struct Plate {
    corner: vec2f,
    size: vec2f,
    source: vec2f,
    halo: f32,
    colour: u32,
}

@group(0) @binding(auto) var<storage> marks: array<Mark>;
@group(0) @binding(auto) var<storage> plates: array<Plate>;
@group(0) @binding(auto) var lettering: texture_2d<f32>;

struct MarkCorner {
    @builtin(position) position: vec4f,
    // Along the line from its start, and across it, in points.
    @location(0) place: vec2f,
    // Length, width, outline and dash.
    @location(1) @interpolate(flat) shape: vec4f,
    @location(2) @interpolate(flat) colour: vec4f,
}

@vertex
fn mark_corner(@builtin(vertex_index) vertex: u32) -> MarkCorner {
    let mark = marks[vertex / 6u];
    let span = distance(mark.start, mark.end);
    let along = select(vec2f(1.0, 0.0), (mark.end - mark.start) / span, span > 1e-4);
    let corner = quad_corner(vertex);
    let place = corner * (mark.outline + 0.5 * mark.width + 1.0 / page.pixels_per_point) + vec2f(span * saturate(corner.x), 0.0);
    let point = mark.start + along * place.x + vec2f(-along.y, along.x) * place.y;
    return MarkCorner(clip_from_point(point), place, vec4f(span, mark.width, mark.outline, mark.dash), unpack4x8unorm(mark.colour));
}

@fragment
fn stroke(corner: MarkCorner) -> @location(0) vec4f {
    let from_line = length(corner.place - vec2f(clamp(corner.place.x, 0.0, corner.shape.x), 0.0));
    let pixels = abs(from_line - corner.shape.z) * page.pixels_per_point;
    let width = corner.shape.y * page.pixels_per_point;
    var cover = clamp(0.5 * width + 0.5 - pixels, 0.0, min(width, 1.0));
    let dash = corner.shape.w;
    if dash > 0.0 {
        cover *= saturate((0.3 - abs(fract(corner.place.x / dash) - 0.5)) * dash * page.pixels_per_point + 0.5);
    }
    return vec4f(corner.colour.rgb, 1.0) * corner.colour.a * cover;
}

struct PlateCorner {
    @builtin(position) position: vec4f,
    @location(0) source: vec2f,
    @location(1) @interpolate(flat) halo: f32,
    @location(2) @interpolate(flat) colour: vec4f,
}

@vertex
fn plate_corner(@builtin(vertex_index) vertex: u32) -> PlateCorner {
    let plate = plates[vertex / 6u];
    let offset = saturate(quad_corner(vertex)) * plate.size;
    let position = clip_from_point((plate.corner + offset) / page.pixels_per_point);
    return PlateCorner(position, plate.source + offset, plate.halo, unpack4x8unorm(plate.colour));
}

// Text, with a dark halo that keeps it legible over the stars.
@fragment
fn letter(corner: PlateCorner) -> @location(0) vec4f {
    let ink = pow(textureLoad(lettering, vec2i(corner.source), 0).r + 1e-6, 0.6);
    var around = 0.0;
    // The taps fill the halo's disc on a sunflower spiral, closely enough that no stroke falls between them.
    let taps = clamp(ceil(3.0 * corner.halo * corner.halo), 12.0, 96.0);
    var heading = vec2f(1.0, 0.0);
    for (var tap = 0.5; tap < taps; tap += 1.0) {
        heading = mat2x2f(-0.7373689, 0.6754903, -0.6754903, -0.7373689) * heading;
        around += 12.0 / taps * textureLoad(lettering, vec2i(corner.source + heading * corner.halo * sqrt(tap / taps)), 0).r;
    }
    return vec4f(corner.colour.rgb * ink, mix(0.8 * saturate(0.6 * around), 1.0, ink)) * corner.colour.a;
}
