//! The map as binary glTF 2.0: points for the stars, lines for the lanes, and a node for each home.

use std::io::{self, Write};

use glam::{DVec3, Vec3};
use serde::Serialize;
use serde_json::{Value, json};

use super::writing::Writing;
use crate::galaxy::layout::light_years;
use crate::galaxy::{Star, colour_of};

/// A galaxy's radius in the scene. In light years it would lie far beyond any viewer's far plane.
const RADIUS_METRES: f64 = 10.0;

// The numbers by which glTF names these.
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;
const POINTS: u32 = 0;
const LINES: u32 = 1;

/// The names are borrowed, since as JSON values a million would be slow.
#[derive(Serialize)]
struct Description<'a> {
    #[serde(flatten)]
    scene: Value,
    extras: Extras<'a>,
}

#[derive(Serialize)]
struct Extras<'a> {
    star_names: Vec<&'a str>,
}

/// glTF has y up, where the map has z.
fn gltf_from_map(position: DVec3) -> DVec3 {
    DVec3::new(position.x, position.z, -position.y)
}

pub fn write(out: &mut impl Write, writing: &Writing<'_>) -> io::Result<()> {
    let (map, stars) = (writing.map, writing.map.stars());
    let positions: Vec<Vec3> = stars.iter().map(|star| gltf_from_map(star.position).as_vec3()).collect();
    let rounding = |(star, position): (&Star, &Vec3)| gltf_from_map(star.position).distance(position.as_dvec3());
    let worst = stars.iter().zip(&positions).map(rounding).fold(0.0, f64::max);
    if worst > 0.01 * writing.export.atlas.star_gap() {
        writing.note(format!("glTF's 32-bit numbers move stars by up to {}.", light_years(worst)));
    }

    let colours: Vec<Vec3> = stars.iter().map(|star| colour_of(star.temperature_k)).collect();
    let temperatures: Vec<f32> = stars.iter().map(|star| star.temperature_k as f32).collect();
    let arrays: [&[u32]; 4] = [
        bytemuck::cast_slice(&positions),
        bytemuck::cast_slice(&colours),
        bytemuck::cast_slice(&temperatures),
        map.lanes.as_flattened(),
    ];
    let extras = Extras { star_names: stars.iter().map(|star| star.name.as_str()).collect() };
    let mut text = serde_json::to_vec(&Description { scene: scene(writing, &positions, arrays), extras })?;
    text.resize(text.len().next_multiple_of(4), b' ');

    let words: usize = arrays.iter().map(|array| array.len()).sum();
    let length = |bytes: usize| match u32::try_from(bytes) {
        Ok(bytes) => Ok(bytes.to_le_bytes()),
        Err(_) => Err(io::Error::other("a .glb file holds at most 4 GB")),
    };
    let header = [*b"glTF", 2u32.to_le_bytes(), length(28 + text.len() + 4 * words)?, length(text.len())?, *b"JSON"];
    out.write_all(header.as_flattened())?;
    out.write_all(&text)?;
    out.write_all([length(4 * words)?, *b"BIN\0"].as_flattened())?;
    writing.expect(words);
    arrays.into_iter().flatten().try_for_each(|word| writing.step().and_then(|()| out.write_all(&word.to_le_bytes())))
}

/// All of the description but the names. `arrays` are the positions, colours, temperatures and lanes.
fn scene(writing: &Writing<'_>, positions: &[Vec3], arrays: [&[u32]; 4]) -> Value {
    let map = writing.map;
    let kinds = [
        ("VEC3", 3, FLOAT, VERTICES),
        ("VEC3", 3, FLOAT, VERTICES),
        ("SCALAR", 1, FLOAT, VERTICES),
        ("SCALAR", 1, UNSIGNED_INT, INDICES),
    ];
    let (mut views, mut accessors, mut offset) = (Vec::new(), Vec::new(), 0);
    // An accessor may not be empty, as that of the lanes can be.
    for (array, (kind, width, component, target)) in
        arrays.into_iter().zip(kinds).filter(|(array, _)| !array.is_empty())
    {
        accessors.push(
            json!({"bufferView": views.len(), "componentType": component, "count": array.len() / width, "type": kind}),
        );
        views.push(json!({"buffer": 0, "byteOffset": offset, "byteLength": size_of_val(array), "target": target}));
        offset += size_of_val(array);
    }
    accessors[0]["min"] = json!(positions.iter().copied().reduce(Vec3::min));
    accessors[0]["max"] = json!(positions.iter().copied().reduce(Vec3::max));

    let (mut meshes, mut materials, mut nodes) = (Vec::new(), Vec::new(), Vec::new());
    let mut add = |name: &str, colour: [f32; 4], mut primitive: Value| {
        primitive["material"] = materials.len().into();
        let surface = json!({"baseColorFactor": colour, "metallicFactor": 0});
        materials
            .push(json!({"name": name, "pbrMetallicRoughness": surface, "extensions": {"KHR_materials_unlit": {}}}));
        nodes.push(json!({"name": name, "mesh": meshes.len()}));
        meshes.push(json!({"name": name, "primitives": [primitive]}));
    };
    add("Stars", [1.0; 4], json!({"mode": POINTS, "attributes": {"POSITION": 0, "COLOR_0": 1, "_TEMPERATURE": 2}}));
    if !map.lanes.is_empty() {
        add("Lanes", [0.125, 0.25, 0.5, 1.0], json!({"mode": LINES, "attributes": {"POSITION": 0}, "indices": 3}));
    }
    nodes.extend((1..).zip(&map.homes).map(|(number, home)| {
        let name = format!("Home {number}: {}", map.stars()[home.star as usize].name);
        json!({"name": name, "translation": positions[home.star as usize], "extras": {"star": home.star}})
    }));
    let (root, scale) = (nodes.len(), [RADIUS_METRES / writing.export.atlas.settings.radius; 3]);
    nodes.push(json!({"name": "Star map", "scale": scale, "children": Vec::from_iter(0..root)}));
    json!({
        "asset": {"version": "2.0", "generator": "Ergosphere"},
        "extensionsUsed": ["KHR_materials_unlit"],
        "scene": 0,
        "scenes": [{"nodes": [root]}],
        "nodes": nodes,
        "meshes": meshes,
        "materials": materials,
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": offset}],
    })
}
