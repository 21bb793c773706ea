// What a kernel that paints a level of an atlas is told. See `painted_atlas` in src/render/palette.rs.
// import shared/atlas

struct Painting {
    size: vec2u,
    seed_offset: vec2f,
    // How often the level has been halved.
    halvings: f32,
}

@group(0) @binding(auto) var<uniform> painting: Painting;

// What one thread paints.
struct Dab {
    is_wanted: bool,
    texel: vec2u,
    // From 0 to 1 across the level.
    place: vec2f,
}

fn dab_of(id: vec3u) -> Dab {
    let level = atlas_level(painting.size, painting.halvings);
    let at = vec2f(id.xy);
    return Dab(all(at <= level.size), vec2u(level.origin) + id.xy, select(at / level.size, vec2f(), at == level.size));
}
