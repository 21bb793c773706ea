// A map's light: bulges, discs with their dust, and stars, in linear light, and then its display transform.
// import shared/maths
// import shared/map_page

// The twins of these structs are in src/galaxy/layout/mod.rs.
struct Spark {
    light: vec3f,
    width: f32,
    centre: vec2f,
    reach: f32,
    spikes: f32,
}

struct Cloud {
    right: vec3f,
    brightness: f32,
    down: vec3f,
    swirl: f32,
    sight: vec3f,
    half_depth: f32,
    centre: vec2f,
    reach: vec2f,
    picture: f32,
    seed: f32,
    dust: f32,
    core: f32,
}

const RASTER_REACH: f32 = 1.25;
const OLD_STARS = vec3f(1.0, 0.70, 0.42);
const MIDDLE_AGED_STARS = vec3f(0.62, 0.64, 0.82);
const YOUNG_STARS = vec3f(0.30, 0.52, 1.0);
const HYDROGEN = vec3f(1.0, 0.17, 0.36);
// Dust stops more blue light than red.
const EXTINCTION = vec3f(0.72, 1.0, 1.36);
const CHART_PAPER = vec3f(0.0036, 0.0056, 0.0116);
const CHART_WASH = vec3f(0.0040, 0.0072, 0.0165);

@group(0) @binding(auto) var<storage> sparks: array<Spark>;
@group(0) @binding(auto) var<storage> clouds: array<Cloud>;
@group(0) @binding(auto) var densities: texture_2d<f32>;
@group(0) @binding(auto) var clamping: sampler;
@group(0) @binding(auto) var light: texture_2d<f32>;

struct SparkCorner {
    @builtin(position) position: vec4f,
    // In widths.
    @location(0) offset: vec2f,
    @location(1) @interpolate(flat) light: vec3f,
    @location(2) @interpolate(flat) reach_and_spikes: vec2f,
}

@vertex
fn spark_corner(@builtin(vertex_index) vertex: u32) -> SparkCorner {
    let spark = sparks[vertex / 6u];
    let width = max(spark.width, page.least_spark_width);
    let reach = spark.reach / spark.width;
    let offset = quad_corner(vertex) * reach;
    let dimming = spark.width * spark.width / (width * width);
    return SparkCorner(clip_from_point(spark.centre + offset * width), offset, spark.light * dimming, vec2f(reach, spark.spikes));
}

@fragment
fn shine(corner: SparkCorner) -> @location(0) vec4f {
    let squared = dot(corner.offset, corner.offset);
    let window = saturate(1.0 - sqrt(squared) / corner.reach_and_spikes.x);
    let halo = 0.07 / (1.0 + 0.22 * squared);
    let across = min(abs(corner.offset.x), abs(corner.offset.y));
    let spikes = 0.07 * corner.reach_and_spikes.y * exp(-3.0 * across * across) * window;
    return vec4f(corner.light * (exp(-0.5 * squared) + (halo + spikes) * window * window), 0.0);
}

struct CloudCorner {
    @builtin(position) position: vec4f,
    // Where the line of sight passes through the body's own space.
    @location(0) through: vec3f,
    @location(1) @interpolate(flat) sight: vec3f,
    // Brightness, swirl, half depth, and the size of a pixel in radii.
    @location(2) @interpolate(flat) body: vec4f,
    // Picture, seed, dust and core.
    @location(3) @interpolate(flat) disc: vec4f,
}

@vertex
fn cloud_corner(@builtin(vertex_index) vertex: u32) -> CloudCorner {
    let cloud = clouds[vertex / 6u];
    let point = clamp(cloud.centre + quad_corner(vertex) * cloud.reach, point_from_pixel(vec2f()), point_from_pixel(page.size));
    let offset = point - cloud.centre;
    let body = vec4f(cloud.brightness, cloud.swirl, cloud.half_depth, length(cloud.right) / page.light_per_point);
    let disc = vec4f(cloud.picture, cloud.seed, cloud.dust, cloud.core);
    return CloudCorner(clip_from_point(point), cloud.right * offset.x + cloud.down * offset.y, cloud.sight, body, disc);
}

@fragment
fn bulge(corner: CloudCorner) -> @location(0) vec4f {
    let distance = length(cross(corner.through, corner.sight));
    // A Sérsic profile of index 2 with a softened cusp, brought to nothing at the edge.
    let window = saturate(1.0 - distance * distance);
    let profile = 14.0 * exp(-6.6 * pow(distance * distance + 0.0003, 0.25)) * window * window;
    return vec4f(mix(OLD_STARS, vec3f(0.86, 0.74, 0.68), smoothstep(0.1, 0.8, distance)) * profile * corner.body.x, 0.0);
}

// Gradient noise, from about -1 to 1.
fn noise(at: vec2f) -> f32 {
    let cell = bitcast<vec2u>(vec2i(floor(at)));
    let inside = fract(at);
    var bits = (cell.x + vec4u(0u, 1u, 0u, 1u)) * 0x9e3779b1u ^ (cell.y + vec4u(0u, 0u, 1u, 1u)) * 0x85ebca77u;
    bits = (bits ^ (bits >> vec4u(15u))) * 0x2c1b3c6du;
    let slope_x = vec4f(bitcast<vec4i>(bits >> vec4u(24u))) / 127.5 - 1.0;
    let slope_y = vec4f(bitcast<vec4i>((bits >> vec4u(16u)) & vec4u(255u))) / 127.5 - 1.0;
    let heights = slope_x * (inside.x - vec4f(0.0, 1.0, 0.0, 1.0)) + slope_y * (inside.y - vec4f(0.0, 0.0, 1.0, 1.0));
    let weight = inside * inside * (3.0 - 2.0 * inside);
    let rows = mix(heights.xz, heights.yw, weight.x);
    return 2.0 * mix(rows.x, rows.y, weight.y);
}

// Noise with `waves` cells to a radius, which fades out before it is finer than a pixel.
fn octave(at: vec2f, waves: f32, pixel: f32) -> f32 {
    let angle = waves * 2.4;
    return noise(rotated(at, angle) * waves + waves) * saturate(2.0 - 3.0 * waves * pixel);
}

fn rotated(at: vec2f, angle: f32) -> vec2f {
    return turned(at, vec2f(cos(angle), sin(angle)));
}

// The sharp and the soft density, with their peaks flattened.
fn density(at: vec2f, picture: f32) -> vec2f {
    let size = vec2f(textureDimensions(densities));
    let inside = clamp(at / RASTER_REACH * 0.5 + 0.5, vec2f(0.004), vec2f(0.996));
    let found = textureSampleLevel(densities, clamping, vec2f(inside.x, (inside.y + picture) * size.x / size.y), 0.0).rg;
    return found / (0.75 + 0.25 * found);
}

// 1 for a disc seen from above, and nearly 0 from its edge.
fn facing_of(corner: CloudCorner) -> f32 {
    return max(abs(corner.sight.z), 1e-3);
}

fn distance_to_plane(corner: CloudCorner) -> f32 {
    return corner.through.z / facing_of(corner) * select(1.0, -1.0, corner.sight.z > 0.0);
}

fn place_in_plane(corner: CloudCorner) -> vec2f {
    return corner.through.xy + corner.sight.xy * distance_to_plane(corner);
}

// The older stars, which fill the disc's whole depth.
fn thick_disc(corner: CloudCorner, facing: f32) -> f32 {
    let depth = corner.body.z;
    let span = clamp(distance_to_plane(corner) + vec2f(-1.5, 1.5) * depth / facing, vec2f(-1.6), vec2f(1.6));
    let steps = clamp(ceil(3.0 * depth * length(corner.sight.xy) / facing / 0.04), 3.0, 24.0);
    let stride = (span.y - span.x) / steps;
    var sum = 0.0;
    for (var step = 0.5; step < steps; step += 1.0) {
        let at = corner.through + corner.sight * (span.x + step * stride);
        sum += density(at.xy, corner.disc.x).y * exp(-2.5 * at.z * at.z / (depth * depth));
    }
    return sum * stride / (1.2 * depth) * sqrt(max(facing, 0.08));
}

// The light of a disc, and in alpha how much of what is behind it the dust hides.
@fragment
fn disc(corner: CloudCorner) -> @location(0) vec4f {
    let facing = facing_of(corner);
    let at = place_in_plane(corner);
    let picture = corner.disc.x;
    let old = thick_disc(corner, facing);
    let radius = length(at);
    let swirl = corner.body.y;
    let pixel = corner.body.w / sqrt(facing);
    // The young stars and the dust lie in a thin sheet, which from its edge is only a dark line.
    let sheet = smoothstep(0.03, 0.16, facing);
    let height = corner.through.z / corner.body.z;
    var dust = (1.0 - sheet) * 2.2 * exp(-14.0 * height * height) * saturate(3.0 * old);
    var young = vec3f();
    let maturity = 1.0 - smoothstep(0.1, 1.0, mix(length(corner.through), radius, sheet) / max(corner.disc.w, 1e-3));

    if sheet > 0.0 && radius < RASTER_REACH && old > 0.0005 {
        // The disc's turning draws its clouds out along the arms.
        let plain = at + corner.disc.y * vec2f(0.031, 0.017);
        let dragged = rotated(at, -0.55 * swirl * sqrt(radius + 0.02) * 1.4) + corner.disc.y * vec2f(0.013, 0.029);
        let warp = vec2f(octave(plain, 7.0, pixel), octave(plain, 7.7, pixel)) + 0.5 * vec2f(octave(plain, 19.0, pixel), octave(plain, 21.0, pixel));
        let arms = density(at + 0.014 * warp, picture).x;
        let wisps = dragged + 0.012 * warp;
        let fine = 0.55 * octave(plain, 47.0, pixel) + 0.4 * octave(plain, 101.0, pixel);
        let grain = octave(plain, 190.0, pixel) + 0.8 * octave(plain, 430.0, pixel) + 0.6 * octave(plain, 1100.0, pixel);
        let clumps = 0.7 * octave(wisps, 9.0, pixel) + 0.6 * octave(plain, 23.0, pixel) + fine;

        // Dust gathers in filaments, most of all along the inner edge of an arm.
        let ridge = octave(wisps, 6.0, pixel) + 0.55 * octave(wisps, 14.0, pixel) + 0.32 * octave(wisps, 31.0, pixel) + 0.3 * fine;
        let filaments = exp(-11.0 * ridge * ridge) * max(0.7 + 0.6 * warp.x + 0.8 * fine + 0.3 * grain, 0.0);
        let lane = density(at * (1.0 + 0.06 * min(abs(swirl), 1.0)) + 0.022 * warp, picture).x;
        let gathered = 0.7 * sqrt(old) + 0.9 * lane + 2.0 * max(lane - arms, 0.0);
        dust += sheet * gathered * (0.06 + 1.1 * filaments) * smoothstep(0.02, 0.3, radius / max(corner.disc.w, 1e-3));

        let nurseries = smoothstep(0.55, 1.25, octave(plain, 58.0, pixel) + 0.55 * clumps + 0.25 * grain) * saturate(1.6 * arms);
        let stars = pow(arms, 0.9) * exp(1.0 * clumps + 0.5 * grain);
        young = sheet * (1.0 - maturity) * (0.27 * YOUNG_STARS * stars + 0.9 * HYDROGEN * nurseries);
    }

    let passed = exp(-dust * corner.disc.z * EXTINCTION);
    let older = 0.2 * old * mix(MIDDLE_AGED_STARS, OLD_STARS, max(maturity, 0.55 * saturate(old - 0.3)));
    return vec4f(corner.body.x * (older * (0.08 + 0.92 * passed) + young * (0.1 + 0.9 * passed)), 0.8 * (1.0 - passed.g));
}

@vertex
fn whole_page(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(quad_corner(vertex), 0.0, 1.0);
}

// Faint, far stars, at most one to each cell of a grid.
fn backdrop(point: vec2f) -> vec3f {
    const CELL: f32 = 13.0;
    let cell = vec2u(point / CELL);
    let bits = hash(cell.x | (cell.y << 16u));
    let luck = unpack4x8unorm(bits);
    let offset = point - (vec2f(cell) + 0.15 + 0.7 * luck.xy) * CELL;
    return mix(OLD_STARS, MIDDLE_AGED_STARS, luck.w) * 0.05 * pow(luck.z, 9.0) * exp(-1.8 * dot(offset, offset));
}

fn light_at(position: vec4f) -> vec3f {
    return textureSampleLevel(light, clamping, position.xy / page.size, 0.0).rgb;
}

fn dithered_srgb(linear: vec3f, position: vec4f) -> vec4f {
    let pixel = vec2u(position.xy + page.origin);
    let grain = (unit_float(hash(pixel.x | (pixel.y << 16u))) - 0.5) / 255.0;
    return vec4f(srgb_from_linear(linear) + grain, 1.0);
}

@fragment
fn develop(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let linear = light_at(position) + vec3f(0.0006, 0.0008, 0.0016) + page.backdrop * backdrop(point_from_pixel(position.xy));
    // Mostly by the brightest channel, which keeps the hue, and partly by each, so that the core burns to white.
    let peak = max(linear.r, max(linear.g, linear.b));
    return dithered_srgb(mix(linear * (1.0 - exp(-peak)) / peak, 1.0 - exp(-linear), 0.65), position);
}

// A chart has entry points of its own, since a software adapter pays for both sides of a branch.
@fragment
fn chart_bulge(corner: CloudCorner) -> @location(0) vec4f {
    let distance = length(cross(corner.through, corner.sight));
    return vec4f(CHART_WASH * min(corner.body.x, 1.0) * smoothstep(0.0, 0.8, 0.8 - distance), 0.0);
}

@fragment
fn chart_disc(corner: CloudCorner) -> @location(0) vec4f {
    let found = density(place_in_plane(corner), corner.disc.x);
    return vec4f(CHART_WASH * (0.8 * smoothstep(0.0, 0.5, found.y) + 0.5 * smoothstep(0.1, 1.2, found.x)), 0.0);
}

@fragment
fn chart_develop(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return dithered_srgb(light_at(position) + CHART_PAPER, position);
}
