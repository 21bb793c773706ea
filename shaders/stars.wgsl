// Point stars under lensing.
//
// Each cell of the lens map covers two triangles of the sky, and finds the stars inside them. Every image found is
// drawn as a round dot whose flux is the star's over the pixel's footprint on the sky. So a star stays a point,
// brightens with its magnification, and keeps its flux as it moves between pixels.
// import shared/glints
// import shared/palette
// import shared/stencil

struct Starfield {
    sky_from_lens: mat3x3f,
    // Where this sample's rays lie within their pixels.
    jitter: vec2f,
    gain: f32,
    // The deviation of the faintest stars' dots, in pixels.
    dot_size: f32,
    // A star's finite size: a pixel that sees less of the sky than this, in steradians, gets no brighter.
    least_footprint: f32,
    // An image whose flux over its footprint is less than this cannot be seen, and is not drawn.
    faintest: f32,
    // The flags of the rays that end on this sky.
    fate: u32,
}

// Stars are sorted into a cubic grid around the unit sphere, and each tier of brightness has its own.
struct Tier {
    side: u32,
    first_bin: u32,
    // A square that spans more radians than this would hold too many of these stars, each too faint to see.
    widest: f32,
    // Faint stars are sought in squares of this many cells on a side.
    stride: u32,
}

@group(0) @binding(auto) var<uniform> starfield: Starfield;
@group(0) @binding(auto) var<uniform> tier: Tier;
// The bits of a star's direction, and its flux and temperature as two half floats.
@group(0) @binding(auto) var catalogue: texture_storage_2d<rgba32uint, read>;
// The index of each bin's first star.
@group(0) @binding(auto) var bins: texture_storage_2d<r32uint, read>;

struct Found {
    image_count: atomic<u32>,
    glint_count: atomic<u32>,
    // For each image: its cell, its star, its place in the cell and its fade.
    images: array<vec4u>,
}

@group(0) @binding(auto) var<storage, read_write> found: Found;
@group(0) @binding(auto) var glints: texture_storage_2d<rgba32uint, write>;
@group(0) @binding(auto) var<storage, read_write> first_glints: array<atomic<u32>>;

const TABLE_WIDTH: u32 = 1024u;

fn cell_count() -> vec2u {
    return textureDimensions(node_ends) - 2u * RINGS_OF_NODES;
}

fn star_at(index: u32) -> vec4u {
    return textureLoad(catalogue, vec2u(index % TABLE_WIDTH, index / TABLE_WIDTH));
}

fn first_star_of(bin: u32) -> u32 {
    return textureLoad(bins, vec2u(bin % TABLE_WIDTH, bin / TABLE_WIDTH)).x;
}

fn bin_of(place: vec3f) -> vec3u {
    return min(vec3u(saturate(0.5 + 0.5 * place) * f32(tier.side)), vec3u(tier.side - 1u));
}

fn sky_direction(end: vec4f) -> vec3f {
    return starfield.sky_from_lens * end.xyz * inverseSqrt(max(dot(end.xyz, end.xyz), 1e-12));
}

// The normal of the great circle through two directions, in a form that keeps its precision when they are close.
fn side_through(start: vec3f, end: vec3f) -> vec3f {
    return cross(start, end - start);
}

fn is_inside(weights: vec3f) -> bool {
    return all(weights > vec3f()) || all(weights < vec3f());
}

@compute @workgroup_size(32)
fn find_images(@builtin(global_invocation_id) id: vec3u) {
    let cell = tier.stride * id.xy;
    let corners = ends_of_square(node_ends, cell + RINGS_OF_NODES, tier.stride);
    let a = sky_direction(corners[0]);
    let b = sky_direction(corners[1]);
    let c = sky_direction(corners[2]);
    let d = sky_direction(corners[3]);
    let low = min(min(a, b), min(c, d));
    let high = max(max(a, b), max(c, d));
    let span = max(distance(a, d), distance(b, c));
    let escaped = all((vec4u(transpose(corners)[3]) & vec4u(ESCAPED | FAR_SIDE)) == vec4u(starfield.fate));
    if !escaped || span >= tier.widest || any(cell >= cell_count()) {
        return;
    }

    // The sphere bulges out between the corners.
    let first = bin_of(low - 0.25 * span * span);
    let last = bin_of(high + 0.25 * span * span);
    let upper_sides = mat3x3f(side_through(b, c), side_through(c, a), side_through(a, b));
    let lower_sides = mat3x3f(side_through(c, b), side_through(b, d), side_through(d, c));
    let fade = 1.0 - smoothstep(0.5, 1.0, span / tier.widest);
    let least_flux = starfield.faintest * abs(dot(a, cross(d - a, c - b))) / (2.0 * square(f32(CELL * tier.stride)));

    // One flat loop over the stars of each run of bins, so that neighbouring threads stay in step.
    var run = first.yz;
    var index = 0u;
    var run_end = 0u;
    loop {
        if index >= run_end {
            if run.y > last.z {
                break;
            }
            let row = tier.first_bin + (run.y * tier.side + run.x) * tier.side;
            index = first_star_of(row + first.x);
            run_end = first_star_of(row + last.x + 1u);
            run = select(vec2u(run.x + 1u, run.y), vec2u(first.y, run.y + 1u), run.x == last.y);
        }
        let entry = star_at(index);
        let star = bitcast<vec3f>(entry.xyz);
        let visibility = fade * saturate(unpack2x16float(entry.w).x / least_flux - 1.0);
        let upper = vec3f(dot(star - b, upper_sides[0]), dot(star - a, upper_sides[1]), dot(star - a, upper_sides[2]));
        let lower = vec3f(-upper.x, dot(star - d, lower_sides[1]), dot(star - d, lower_sides[2]));
        // Where the map folds, both triangles can hold the star. Those two images are merging, and count as one.
        if index < run_end && visibility > 0.0 && (is_inside(upper) || is_inside(lower)) {
            let place = select(1.0 - lower.yz / (lower.x + lower.y + lower.z), upper.yz / (upper.x + upper.y + upper.z), is_inside(upper));
            let slot = atomicAdd(&found.image_count, 1u);
            let in_cells = 0.99999 * f32(tier.stride) * saturate(place);
            if slot < arrayLength(&found.images) {
                found.images[slot] = vec4u(pack_texel(cell + vec2u(in_cells)), index, pack2x16unorm(fract(in_cells)), bitcast<u32>(visibility));
            }
        }
        index += 1u;
    }
}

// The lens map at a place in a cell: the end, and its change across the cell.
fn local_map(cell: vec2u, place: vec2f) -> mat3x3f {
    let nodes = ends_from(first_node_around(cell));
    // Next to the shadow, only the cell's own corners can be trusted.
    let whole = share_one_fate(flags_across(nodes));
    let linear_slope = vec4f(0.0, -1.0, 1.0, 0.0);
    let across = select(vec4f(0.0, 1.0 - place.x, place.x, 0.0), cubic_weights(place.x), whole);
    let line = blend_rows(nodes, select(vec4f(0.0, 1.0 - place.y, place.y, 0.0), cubic_weights(place.y), whole));
    let line_slope = blend_rows(nodes, select(linear_slope, cubic_slope_weights(place.y), whole));
    return mat3x3f((line * across).xyz, (line * select(linear_slope, cubic_slope_weights(place.x), whole)).xyz, (line_slope * across).xyz);
}

// Its centre is measured from the tile's first pixel.
fn dot_of(image: vec4u) -> Glint {
    let cell = unpack_texel(image.x);
    let star = star_at(image.y);
    let rough_place = unpack2x16unorm(image.z);
    let map = local_map(cell, rough_place);
    let shift = length(map[0]);
    let seen = map[0] / shift;
    let signed_area = dot(seen, cross(map[1], map[2]));
    let footprint = length(vec2f(signed_area / square(shift * f32(CELL)), starfield.least_footprint));

    // One Newton step from the flat triangle's answer to the curved map's.
    let miss = shift * (bitcast<vec3f>(star.xyz) * starfield.sky_from_lens - seen);
    let step = vec2f(dot(seen, cross(miss, map[2])), dot(seen, cross(map[1], miss))) * signed_area / (square(signed_area) + 1e-36);
    let centre = (vec2f(cell) + rough_place + clamp(step, vec2f(-0.5), vec2f(0.5))) * f32(CELL) + starfield.jitter;

    let flux = unpack2x16float(star.w).x;
    let temperature_k = unpack2x16float(star.w).y;
    // Bright stars are a little larger, as in a photograph.
    let deviation = starfield.dot_size * (1.0 + 0.09 * log2(1.0 + flux / 16.0));
    let strength = starfield.gain * flux * bitcast<f32>(image.w) / (footprint * TAU * square(deviation));
    let peak = min(strength / blackbody_luminance(temperature_k) * blackbody(shift * temperature_k), vec3f(BRIGHTEST));
    return Glint(centre, deviation, peak, 0u);
}

// Adds a dot to the chain of each cell that it reaches before it fades from sight.
fn chain(spot: Glint) {
    let reach = min(spot.deviation * clamp(sqrt(2.0 * log(1.0 + 2000.0 * dot(spot.peak, LUMINANCE))), 3.0, 5.0), FARTHEST_GLINT);
    let first = max(vec2i(ceil(spot.centre - reach)), vec2i()) / i32(CELL);
    let last = min(vec2i(floor((spot.centre + reach) / f32(CELL))), vec2i(cell_count()) - 1);
    let cells = vec2u(max(last - first + 1, vec2i()));
    var number = atomicAdd(&found.glint_count, cells.x * cells.y) + 1u;
    let end = min(number + cells.x * cells.y, GLINTS_IN_A_ROW * textureDimensions(glints).y);
    for (var cell = first; number < end; number += 1u) {
        let next = atomicExchange(&first_glints[cell.y * i32(cell_count().x) + cell.x], number);
        textureStore(glints, glint_texel(number), pack_glint(Glint(spot.centre - vec2f(cell * i32(CELL)), spot.deviation, spot.peak, next)));
        cell = select(cell + vec2i(1, 0), vec2i(first.x, cell.y + 1), cell.x == last.x);
    }
}

// The threads share the images between them, however many there are.
@compute @workgroup_size(64)
fn chain_dots(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let count = min(atomicLoad(&found.image_count), arrayLength(&found.images));
    for (var slot = id.z * 64u + id.x; slot < count; slot += 64u * groups.z) {
        chain(dot_of(found.images[slot]));
    }
}
