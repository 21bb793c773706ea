// What a kernel that paints a table is told. See `painted_table` in src/render/palette.rs.

struct Painting {
    seed_offset: vec2f,
    // How often the level has been halved.
    halvings: f32,
}

@group(0) @binding(auto) var<uniform> painting: Painting;
