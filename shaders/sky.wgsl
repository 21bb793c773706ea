// Shades the sky from the lens map, with the dots that stars.wgsl has found.
// Alpha is 1 where the lens hides the sky, as a shadow or a wormhole's far side does, and 0 elsewhere.
//
// In the sky's frame +x is its middle, +y is to the left of that and +z is up.
// import shared/atlas
// import shared/glints
// import shared/palette
// import shared/starlight
// import shared/stencil
// import shared/work_list

// The order of `SkySource` in src/scene/look.rs.
const STARS: u32 = 0u;
const IMAGE: u32 = 1u;
const GALAXY: u32 = 2u;
const GRID: u32 = 3u;

override SOURCE: u32 = STARS;
override HAS_NEBULA: bool = false;

struct Sky {
    sky_from_lens: mat3x3f,
    // Undoes the blackbody that frequency shifts are applied through, and sets the brightness.
    gain: vec3f,
    // Scales footprints: many samples to a pixel need less blur.
    blur: f32,
    // Of a galaxy's disc, or 0 if it has none.
    dust_axis: vec3f,
    seed_offset: vec2f,
    line_pixels: f32,
    milky_way: f32,
    nebula: f32,
    // 0 or FAR_SIDE. A wormhole's two skies are shaded one after the other, each into its own pixels.
    side: u32,
}

@group(0) @binding(auto) var<uniform> sky: Sky;
@group(0) @binding(auto) var sky_image: texture_cube<f32>;
@group(0) @binding(auto) var milky_way_chart: texture_storage_2d<rgba16float, read>;
@group(0) @binding(auto) var ends: Ends;
@group(0) @binding(auto) var glints: texture_2d<u32>;
@group(0) @binding(auto) var<storage> first_glints: array<u32>;
@group(0) @binding(auto) var sky_light: texture_storage_2d<rgba16float, write>;

// What a block of pixels shares.
struct Block {
    per_squared_shift: f32,
    gain: vec3f,
    footprint: mat2x3f,
    blur: f32,
    chart_level: AtlasLevel,
}

// `direction` may have any length.
fn milky_way(direction: vec3f, level: AtlasLevel) -> vec3f {
    let at = place_in_atlas(level, place_on_chart(direction));
    let corners = mat4x4f(
        textureLoad(milky_way_chart, at.first),
        textureLoad(milky_way_chart, at.first + vec2i(1, 0)),
        textureLoad(milky_way_chart, at.first + vec2i(0, 1)),
        textureLoad(milky_way_chart, at.first + 1),
    );
    return blend(corners, at).rgb;
}

// The star map's glow, with the clouds and dust of a disc around the viewpoint.
fn galaxy(direction: vec3f, blur: f32) -> vec3f {
    let glow = image(direction, blur);
    let height = dot(direction, sky.dust_axis);
    let flattened = normalize(direction + 0.35 * height * sky.dust_axis);
    let broad = noise_on_sphere(flattened, 0.32, sky.seed_offset, log2(0.42 * blur));
    let fine = noise_on_sphere(normalize(flattened + 0.006 * broad.zwx), 1.45, sky.seed_offset, log2(1.9 * blur));
    // Clouds keep to the disc.
    let contrast = vec4f(1.0 / (1.0 + square(height / 0.2)), 1.0, 1.0, 1.0);
    let dusty = behind_dust(glow, vec3f(), height + 0.01 * broad.z, contrast * broad, contrast * fine);
    return select(glow, dusty, any(sky.dust_axis != vec3f()));
}

// Sheets of glowing oxygen and hydrogen, with dust in front of them.
fn nebula(direction: vec3f, blur: f32) -> vec3f {
    let broad = noise_on_sphere(direction, 0.1, sky.seed_offset, log2(0.1 * blur));
    let fine = noise_on_sphere(normalize(direction + 0.045 * broad.zwy), 0.36, sky.seed_offset, log2(0.45 * blur));
    let body = exp2(1.25 * broad.z + 0.3 * fine.y - 1.5);
    // Shock fronts, seen edge-on, are thin bright threads.
    let threads = 1.0 / (1.0 + 9.0 * square(fine.w + 0.25 * fine.x) + 400.0 * blur);
    let warmth = smoothstep(-0.5, 1.1, broad.w + 0.4 * fine.z);
    let colour = mix(mix(vec3f(0.16, 0.72, 1.35), vec3f(0.62, 0.56, 1.1), saturate(2.0 * warmth)), vec3f(1.9, 0.78, 0.42), saturate(2.0 * warmth - 1.0));
    let dust = exp2(1.4 * broad.y + 1.0 * fine.y + 0.45 * fine.x - 1.5);
    return (body * (0.7 + 1.3 * threads) * colour + 0.12 * body * body) * exp2(-dust * vec3f(1.0, 1.2, 1.45));
}

// The cover of lines at whole values of `x`, which changes by `per_pixel`. They fade where they crowd.
fn lines(x: f32, per_pixel: f32) -> f32 {
    let pixels_away = abs(fract(x + 0.5) - 0.5) / max(per_pixel, 1e-7);
    return mix(saturate(0.5 * sky.line_pixels + 0.5 - pixels_away), 0.2, smoothstep(0.05, 0.3, per_pixel * sky.line_pixels));
}

// Lines every 10 degrees, on a colour for each quarter: above or below, and left or right of the middle.
// The columns of `footprint` are the direction's change to the neighbouring pixels.
fn grid(direction: vec3f, footprint: mat2x3f) -> vec3f {
    const LINES_IN_A_TURN: f32 = 36.0;
    let girth = max(length(direction.xy), 1e-4);
    let east = vec3f(-direction.y, direction.x, 0.0) / girth;
    let per_pixel = vec2f(length(cross(direction, east) * footprint), length(east * footprint) / girth) * LINES_IN_A_TURN / TAU;
    let parallels = lines(turns_of(vec2f(girth, direction.z)) * LINES_IN_A_TURN, per_pixel.x);
    let meridians = lines(turns_of(direction.xy) * LINES_IN_A_TURN, per_pixel.y);
    let below = select(vec3f(0.050, 0.020, 0.062), vec3f(0.014, 0.020, 0.070), direction.y > 0.0);
    let above = select(vec3f(0.012, 0.052, 0.044), vec3f(0.012, 0.046, 0.092), direction.y > 0.0);
    return mix(select(below, above, direction.z > 0.0), vec3f(0.2, 0.28, 0.36), max(parallels, meridians));
}

fn image(direction: vec3f, blur: f32) -> vec3f {
    let texel_angle = 2.0 / f32(textureDimensions(sky_image).x);
    return textureSampleLevel(sky_image, clamping, direction, log2(blur / texel_angle)).rgb;
}

// `end` has any length.
fn colour_towards(end: vec3f, block: Block) -> vec3f {
    let direction = end * inverseSqrt(max(dot(end, end), 1e-12));
    if SOURCE == STARS {
        let band = sky.milky_way * milky_way(end, block.chart_level);
        if HAS_NEBULA {
            return band + sky.nebula * nebula(direction, block.blur);
        }
        return band;
    } else if SOURCE == GALAXY {
        return sky.milky_way * galaxy(direction, block.blur);
    } else if SOURCE == IMAGE {
        return image(direction, block.blur);
    } else if SOURCE == GRID {
        return grid(direction, block.footprint);
    }
    return vec3f();
}

fn in_sky(ends: mat4x4f) -> mat4x3f {
    return sky.sky_from_lens * mat4x3f(ends[0].xyz, ends[1].xyz, ends[2].xyz, ends[3].xyz);
}

// From the ends at the corners of a square that is `side` pixels wide. A captured ray's end is 0.
fn block_between(ends: mat4x3f, side: f32) -> Block {
    let squared = vec4f(dot(ends[0], ends[0]), dot(ends[1], ends[1]), dot(ends[2], ends[2]), dot(ends[3], ends[3]));
    let squared_shift = dot(squared, vec4f(1.0)) / max(dot(sign(squared), vec4f(1.0)), 1.0) + 1e-12;
    let shift = sqrt(squared_shift);
    let footprint = mat2x3f(ends[1] - ends[0] + ends[3] - ends[2], ends[2] - ends[0] + ends[3] - ends[1]) * (0.5 / (side * shift));
    let blur = clamp(sky.blur * sqrt(max(dot(footprint[0], footprint[0]), dot(footprint[1], footprint[1]))), 1e-7, 2.0);
    // A picture has no spectrum, so it is shifted as if lit by a white blackbody.
    let gain = sky.gain * blackbody(shift * WHITE_TEMPERATURE_K);
    return Block(1.0 / squared_shift, gain, footprint, blur, atlas_level(CHART_SIZE, log2(0.7 * blur * CHART_TEXELS_PER_RADIAN)));
}

// Light on 4x4 pixels: a matrix for each row, with a column for each pixel.
struct Rows {
    top: mat4x3f,
    upper: mat4x3f,
    lower: mat4x3f,
    bottom: mat4x3f,
}

// The stars' light on the pixels from `first` to the end of its cell.
fn starlight_from(first: vec2u) -> Rows {
    let cell = first / CELL;
    var rows: Rows;
    var number = first_glints[cell.y * textureDimensions(cell_flags).x + cell.x];
    // lavapipe ends all loops silently after 65535 rounds.
    for (var count = 0u; number != 0u && count < 60000u; count += 1u) {
        let glint = unpack_glint(textureLoad(glints, glint_texel(number), 0));
        let start = vec2f(vec2i(first % CELL)) - glint.centre;
        let xs = start.x + vec4f(0.0, 1.0, 2.0, 3.0);
        let ys = start.y + vec4f(0.0, 1.0, 2.0, 3.0);
        let steepness = -0.5 / square(glint.deviation);
        let across = exp(steepness * xs * xs);
        let down = exp(steepness * ys * ys);
        let row = mat4x3f(across.x * glint.peak, across.y * glint.peak, across.z * glint.peak, across.w * glint.peak);
        rows = Rows(rows.top + down.x * row, rows.upper + down.y * row, rows.lower + down.z * row, rows.bottom + down.w * row);
        number = glint.next;
    }
    return rows;
}

fn shade_pixel(pixel: vec2u, end: vec3f, block: Block, starlight: vec3f) {
    let squared = dot(end, end);
    // Light grows about as the fourth power of the shift, which hides the steps between blocks.
    let gain = block.gain * clamp(2.0 * squared * block.per_squared_shift - 1.0, 0.5, 2.0);
    let diffuse = select(vec4f(0.0, 0.0, 0.0, 1.0), vec4f(gain * colour_towards(end, block), f32(sky.side != 0u)), squared > 0.0);
    textureStore(sky_light, pixel, vec4f(min(diffuse.rgb + starlight, vec3f(BRIGHTEST)), diffuse.a));
}

// A thread shades a cell from its corners. In a smooth cell that errs by at most a quarter of a pixel.
@compute @workgroup_size(32)
fn shade_smooth_cells(@builtin(global_invocation_id) id: vec3u) {
    let flags = flags_of_cell(id.xy);
    if flags == ROUGH || (flags & FAR_SIDE) != sky.side || any(id.xy >= textureDimensions(cell_flags)) {
        return;
    }
    let corners = in_sky(ends_of_square(node_ends, id.xy + RINGS_OF_NODES, 1u));
    let block = block_between(corners, f32(CELL));
    let across = corners[1] - corners[0];
    let down = corners[2] - corners[0];
    let twist = corners[3] - corners[2] - across;
    var stars = starlight_from(id.xy * CELL);
    // Rows and pixels take turns at the front, since indexing a matrix by a variable is slow.
    for (var y = 0; y < i32(CELL); y += 1) {
        let start = corners[0] + f32(y) / f32(CELL) * down;
        let step = (across + f32(y) / f32(CELL) * twist) * (1.0 / f32(CELL));
        var row = stars.top;
        for (var x = 0; x < i32(CELL); x += 1) {
            shade_pixel(id.xy * CELL + vec2u(vec2i(x, y)), start + f32(x) * step, block, row[0]);
            row = mat4x3f(row[1], row[2], row[3], row[3]);
        }
        stars = Rows(stars.upper, stars.lower, stars.bottom, stars.bottom);
    }
}

// A thread shades 2x2 traced pixels.
@compute @workgroup_size(WORKERS)
fn shade_rough_cells(worker: Worker) {
    let item = worker_index(worker) / 4u;
    if item >= work_count() {
        return;
    }
    let first = block_of_cell(work.items[item], worker_index(worker) % 4u);
    let traced = ends_of_square(ends, first, 1u);
    var left = in_sky(traced);
    var sides = vec4u(transpose(traced)[3]) & vec4u(FAR_SIDE);
    let block = block_between(left, 1.0);
    let rows = starlight_from(first);
    var stars = mat4x3f(rows.top[0], rows.top[1], rows.upper[0], rows.upper[1]);
    for (var corner = 0u; corner < 4u; corner += 1u) {
        if sides.x == sky.side {
            shade_pixel(first + vec2u(corner % 2u, corner / 2u), left[0], block, stars[0]);
        }
        left = mat4x3f(left[1], left[2], left[3], left[3]);
        stars = mat4x3f(stars[1], stars[2], stars[3], stars[3]);
        sides = sides.yzww;
    }
}
