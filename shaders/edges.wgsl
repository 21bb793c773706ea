// Lists the pixels of rough cells that an edge of the disk passes through, and averages their extra rays.
//
// Where one ray crosses the plane inside the disk and its neighbour beyond it, an image of the whole disk lies
// between them. That finds the photon ring even where it is too thin for any pixel's own ray to meet.
// import shared/lens
// import shared/traced
// import shared/work_list

@group(0) @binding(auto) var<storage, read_write> edges: GrowingList;

// Where squared radii differ by less than this factor from pixel to pixel, the disk is many pixels wide, and shading
// softens its edge by the footprint.
fn resolved_ratio() -> f32 {
    return min(pow(lens.outer_radius / lens.inner_radius, 0.25), 1.25);
}

// What a traced pixel's ray did.
struct Course {
    zones: u32,
    // Of its first two crossings.
    squared_radii: vec2f,
}

fn course_at(pixel: vec2i) -> Course {
    let within = vec2u(clamp(pixel, vec2i(), vec2i(textureDimensions(ends)) - 1));
    let first = textureLoad(crossings, within, 0, 0).xy;
    let second = textureLoad(crossings, within, 1, 0).xy;
    return Course(flags_at(within) & (ZONES_MASK | ESCAPED), vec2f(dot(first, first), dot(second, second)));
}

// The fields of the zones that change to a neighbour, and that only more rays can resolve.
fn changes_towards(own: Course, neighbour: vec2i) -> u32 {
    let other = course_at(neighbour);
    let is_resolved = max(own.squared_radii, other.squared_radii) < resolved_ratio() * min(own.squared_radii, other.squared_radii);
    let resolved = select(vec2u(), vec2u(3u << ZONES_SHIFT, 12u << ZONES_SHIFT), is_resolved);
    // Interpolated pixels have no zones.
    return select(0u, (own.zones ^ other.zones) & ~(resolved.x | resolved.y), other.zones > ESCAPED);
}

@compute @workgroup_size(WORKERS)
fn find_edges(worker: Worker) {
    let item = worker_index(worker) / (CELL * CELL);
    let pixel = vec2i(pixel_of_cell(work.items[item], worker_index(worker) % (CELL * CELL)));
    let own = course_at(pixel);
    let changes = changes_towards(own, pixel - vec2i(1, 0)) | changes_towards(own, pixel + vec2i(1, 0))
        | changes_towards(own, pixel - vec2i(0, 1)) | changes_towards(own, pixel + vec2i(0, 1));
    if item < work_count() && changes != 0u {
        let slot = atomicAdd(&edges.count, 1u);
        if slot < arrayLength(&edges.items) {
            edges.items[slot] = pack_texel(vec2u(pixel)) | select(0u, LEVEL_EDGE, (changes & ~(3u << ZONES_SHIFT)) == 0u);
        }
    }
}

@group(0) @binding(auto) var edge_light: texture_2d<f32>;
@group(0) @binding(auto) var light: texture_storage_2d<rgba16float, write>;

// Replaces each edge pixel of a layer with the mean of its extra rays.
@compute @workgroup_size(WORKERS)
fn average_edges(worker: Worker) {
    let edge = worker_index(worker);
    if edge < work_count() {
        var sum = vec4f();
        for (var ray = 0u; ray < EDGE_RAYS; ray += 1u) {
            sum += textureLoad(edge_light, edge_texel(edge, ray), 0);
        }
        textureStore(light, pixel_of_edge(work.items[edge]), sum / f32(EDGE_RAYS));
    }
}
