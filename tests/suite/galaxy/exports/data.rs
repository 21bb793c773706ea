//! JSON, RON, CSV, GraphML and glTF.

use ergosphere::galaxy::Edit;
use glam::{DVec3, Vec3};
use serde_json::Value;

use super::*;

const UNIVERSE: &str = "count=2 stars=150 homes=3 thickness=900 lanes.density=0.2";

fn document(exporter: &Exporter) -> Value {
    serde_json::from_str(&exporter.text(MapFormat::Json).0).expect("it is JSON")
}

fn rows(text: &str) -> Vec<std::collections::HashMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().collect::<Result<_, _>>().expect("it is CSV")
}

/// The description and the binary chunk.
fn glb(exporter: &Exporter) -> (Value, Vec<u32>) {
    let bytes = std::fs::read(exporter.write(MapFormat::Glb).0).expect("the file is there");
    let words: Vec<u32> = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    assert_eq!(
        [words[0], words[1], words[2], words[3] % 4, words[4]],
        [0x4654_6c67, 2, bytes.len() as u32, 0, 0x4e4f_534a]
    );
    let binary = &words[5 + words[3] as usize / 4..];
    assert_eq!(binary[..2], [4 * (binary.len() as u32 - 2), 0x004e_4942]);
    (serde_json::from_slice(&bytes[20..][..words[3] as usize]).expect("it is JSON"), binary[2..].to_vec())
}

fn graphml_values(text: &str, key: &str) -> Vec<String> {
    let tree = roxmltree::Document::parse(text).expect("it is XML");
    let values = tree.descendants().filter(|node| node.attribute("key") == Some(key));
    values.map(|node| node.text().unwrap_or_default().into()).collect()
}

#[test]
fn the_preset_alone_restores_edits_a_picture_and_a_name_list() {
    let inputs = tempfile::tempdir().unwrap();
    let (picture, list) = (inputs.path().join("shape.png"), inputs.path().join("names.txt"));
    image::RgbaImage::from_fn(50, 30, |x, y| [5 * x as u8, 90, 200, 8 * y as u8].into()).save(&picture).unwrap();
    std::fs::write(&list, "Vega\n\"Q\" \\ 織女\nAltair\n").unwrap();
    let mut settings = settings("shape=Image stars=120 homes=2");
    (settings.image.file, settings.catalogue.name_list) = (Some(picture), Some(list));
    let edits = [
        Edit::Add(DVec3::X * 1e5 / 3.0),
        Edit::Rename(4, "a\n\"b\"".into()),
        Edit::Delete(9),
        Edit::ToggleLane(1, 70),
        Edit::ToggleHome(30),
    ];
    edits.into_iter().for_each(|edit| map_of(&settings).edit(&mut settings, edit).unwrap());

    let (text, notes) = Exporter::of(&settings).text(MapFormat::Json);
    assert!(notes.is_empty() && text.find("\"preset\":") < text.find("\"stars\":") && !text.contains("names.txt"));
    drop(inputs);
    let first: Value = serde_json::from_str(&text).unwrap();
    let again = Scene::from_ron(first["preset"].as_str().unwrap(), Path::new("elsewhere")).unwrap().galaxy;
    assert_eq!(again.edits, settings.edits);
    assert!(Exporter::of(&again).text(MapFormat::Json).0 == text);

    // A file that is chosen afterwards takes over.
    let (mut renamed, list) = (again, tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&list, "Deneb").unwrap();
    renamed.catalogue.name_list = Some(list.path().into());
    let has = |name: &str| map_of(&renamed).stars().iter().any(|star| star.name == name);
    assert!(has("Deneb") && !has("Altair"));
}

#[test]
fn damaged_stored_files_are_refused() {
    for (stored, cause) in [("picture: \"AAAA\"", "not a PNG"), ("names: \"Sol\\nSOL\"", "all different")] {
        let fault = Scene::from_ron(&format!("(galaxy: (stored: ({stored})))"), Path::new(".")).unwrap_err();
        assert!(fault.to_string().contains(cause), "{fault}");
    }
}

#[test]
fn ron_holds_what_json_does() {
    #[derive(Debug, PartialEq, serde::Deserialize)]
    struct Document {
        preset: String,
        stars: Vec<Star>,
        lanes: Vec<Lane>,
        homes: Vec<u32>,
    }
    #[derive(Debug, PartialEq, serde::Deserialize)]
    struct Star {
        id: u32,
        name: String,
        position: [f64; 3],
        class: char,
        region: Option<u32>,
    }
    let exporter = Exporter::with_names(UNIVERSE, &AWKWARD_NAMES);
    let from_ron: Document = ron::from_str(&exporter.text(MapFormat::Ron).0).unwrap();
    assert_eq!(from_ron, serde_json::from_value(document(&exporter)).unwrap());
    assert!(from_ron.stars.iter().map(|star| &star.name).eq(exporter.map().stars().iter().map(|star| &star.name)));
}

#[test]
fn csv_holds_every_star_and_lane_exactly() {
    let exporter = Exporter::of(&settings(UNIVERSE));
    let (map, (text, notes)) = (exporter.map(), exporter.text(MapFormat::Csv));
    assert!(text.starts_with("id,") && notes.is_empty());
    let (stars, lanes) = (rows(&text), rows(&exporter.text(MapFormat::CsvLanes).0));
    assert_eq!((stars.len(), lanes.len()), (300, map.lanes.len()));
    for ((id, star), row) in (0..).zip(map.stars()).zip(&stars) {
        assert_eq!(["x", "y", "z"].map(|axis| row[axis].parse::<f64>().unwrap()), star.position.to_array());
        assert_eq!(
            [&row["id"], &row["name"], &row["region"]],
            [&id.to_string(), &star.name, &map.region(id).unwrap().name]
        );
        assert_eq!(row["chokepoint"] == "1", map.chokepoints.contains(&id));
        let [red, green, blue] = ergosphere::galaxy::srgb_of(star.temperature_k);
        assert_eq!(row["colour"], format!("#{red:02x}{green:02x}{blue:02x}"));
    }
    assert_eq!(stars[map.homes[2].star as usize]["home"], "3");
    for (&lane, row) in map.lanes.iter().zip(&lanes) {
        assert_eq!(["source", "target"].map(|end| row[end].parse::<u32>().unwrap()), lane);
        assert_eq!(row["length"].parse(), Ok(length(map, lane)));
        assert_eq!(row["target_name"], map.stars()[lane[1] as usize].name);
    }
    assert_eq!(lanes.iter().filter(|row| row["gateway"] == "1").count(), 1);
}

#[test]
fn a_spreadsheet_is_kept_from_reading_names_as_anything_but_text() {
    let exporter = Exporter::with_names("stars=5", &AWKWARD_NAMES);
    let (text, notes) = exporter.text(MapFormat::Csv);
    assert!(text.starts_with('\u{feff}'));
    assert!(notes.contains("spreadsheet: 6 names") && notes.contains("blanks: 3 names"), "{notes}");
    for (place, name) in AWKWARD_NAMES.iter().enumerate() {
        let expected = if place < 6 { format!("'{name}") } else { blanked(name) };
        assert_eq!(rows(&text)[exporter.id_of(name)]["name"], expected);
    }
    assert!(Exporter::with_names("stars=5", &["a;=1+1"]).text(MapFormat::Csv).0.contains(",\"a;=1+1\","));
}

#[test]
fn graphml_declares_its_keys_and_lists_each_lane_once() {
    let exporter = Exporter::with_names(UNIVERSE, &AWKWARD_NAMES);
    let (map, (text, _)) = (exporter.map(), exporter.text(MapFormat::Graphml));
    let tree = roxmltree::Document::parse(&text).unwrap();
    let all = |name| {
        tree.descendants().filter(move |node| node.has_tag_name(("http://graphml.graphdrawing.org/xmlns", name)))
    };
    assert!(all("node").map(|node| node.attribute("id").unwrap().parse::<u32>().unwrap()).eq(0..316));
    let edges = all("edge").map(|edge| ["source", "target"].map(|end| edge.attribute(end).unwrap().parse().unwrap()));
    assert_eq!(edges.collect::<Vec<Lane>>(), map.lanes);
    let keys: Vec<_> = all("key").map(|key| (key.attribute("id"), key.attribute("for").unwrap())).collect();
    assert!(all("data").all(|data| keys.contains(&(data.attribute("key"), data.parent().unwrap().tag_name().name()))));
    assert!(graphml_values(&text, "label").into_iter().eq(map.stars().iter().map(|star| blanked(&star.name))));
    assert!(
        graphml_values(&text, "z")
            .iter()
            .map(|z| z.parse::<f64>().unwrap())
            .eq(map.stars().iter().map(|star| star.position.z))
    );
}

#[test]
fn gltf_has_y_up_exact_bounds_and_no_empty_accessor() {
    let exporter = Exporter::of(&settings(UNIVERSE));
    let (map, (description, binary)) = (exporter.map(), glb(&exporter));
    let array = |accessor: &Value| {
        let view = &description["accessors"][accessor.as_u64().unwrap() as usize]["bufferView"];
        let view = &description["bufferViews"][view.as_u64().unwrap() as usize];
        let [start, length] = ["byteOffset", "byteLength"].map(|key| view[key].as_u64().unwrap() as usize / 4);
        &binary[start..][..length]
    };
    let [stars, lanes] = [0, 1].map(|mesh| &description["meshes"][mesh]["primitives"][0]);
    assert_eq!([&stars["mode"], &lanes["mode"]], [0, 1]);
    let positions: &[Vec3] = bytemuck::cast_slice(array(&stars["attributes"]["POSITION"]));
    let upright = map.stars().iter().map(|star| star.position.as_vec3()).map(|at| Vec3::new(at.x, at.z, -at.y));
    assert!(upright.eq(positions.iter().copied()));
    let most: Vec3 = serde_json::from_value(description["accessors"][0]["max"].clone()).unwrap();
    assert_eq!(Some(most), positions.iter().copied().reduce(Vec3::max));
    assert_eq!(array(&lanes["indices"]), map.lanes.as_flattened());
    assert_eq!(description["nodes"][4]["extras"]["star"], map.homes[2].star);

    let (bare, _) = glb(&Exporter::of(&settings("stars=1")));
    assert_eq!(["meshes", "accessors"].map(|list| bare[list].as_array().unwrap().len()), [1, 3]);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn any_name_stays_plain_text(names in any_names()) {
        let exporter = Exporter::with_names("stars=3 regions=0", &names);
        let (document, (description, _)) = (document(&exporter), glb(&exporter));
        let table = rows(&exporter.text(MapFormat::Csv).0);
        let labels = graphml_values(&exporter.text(MapFormat::Graphml).0, "label");
        for name in &names {
            let id = exporter.id_of(name);
            prop_assert_eq!([&document["stars"][id]["name"], &description["extras"]["star_names"][id]], [name.as_str(); 2]);
            prop_assert_eq!(&labels[id], &blanked(name));
            let cell = &table[id]["name"];
            prop_assert!(!cell.trim_start().starts_with(['=', '+', '-', '@']) && cell.trim().parse::<f64>().is_err());
            prop_assert_eq!(cell.strip_prefix('\'').unwrap_or(cell), blanked(name));
        }
    }
}
