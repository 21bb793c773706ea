//! Name lists and pictures in, JSON out.

use std::collections::HashSet;
use std::path::Path;

use ergosphere::assets::{DensityPicture, load_names};
use ergosphere::export::map::MapFormat;
use image::{DynamicImage, GrayImage, ImageFormat};

use super::exports::Exporter;
use super::*;

fn json(settings: &Galaxy) -> std::io::Result<Vec<u8>> {
    let exporter = Exporter::of(settings);
    std::fs::read(exporter.write(MapFormat::Json).0)
}

#[test]
fn json_holds_the_map_and_the_preset_that_makes_it_again() {
    let settings = settings("count=2 stars=200 homes=3 thickness=900");
    let (map, bytes) = (map_of(&settings), json(&settings).unwrap());
    let document: serde_json::Value = serde_json::from_slice(&bytes).unwrap();
    assert_eq!((document["format"].as_str(), document["version"].as_u64()), (Some("ergosphere-galaxy"), Some(1)));
    assert_eq!(document["stars"].as_array().unwrap().len(), 400);
    for (id, star) in map.stars().iter().enumerate() {
        let expected = serde_json::json!({"id": id, "name": star.name, "position": star.position, "galaxy": star.galaxy, "class": star.class(), "temperature_k": star.temperature_k});
        assert!(expected.as_object().unwrap().iter().all(|(key, value)| document["stars"][id][key] == *value));
    }
    assert_eq!(document["lanes"], serde_json::json!(map.lanes));
    assert_eq!(document["homes"][2], map.homes[2].star);
    assert_eq!(document["gateways"].as_array().unwrap().len(), 1);
    let again = Scene::from_ron(document["preset"].as_str().unwrap(), Path::new(".")).unwrap();
    assert_eq!(json(&again.galaxy).unwrap(), bytes);
}

#[test]
fn the_bytes_do_not_depend_on_the_number_of_threads() {
    for changes in ["stars=30000 homes=5 min_spacing=300", "count=7 stars=3000 universe.mixed=true thickness=2000"] {
        let on = |threads| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
                .install(|| json(&settings(changes)).unwrap())
        };
        assert!(on(1) == on(5), "{changes}");
    }
}

#[test]
fn a_name_list_reads_the_same_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("names.txt");
    let read = |bytes: &[u8]| {
        std::fs::write(&path, bytes).unwrap();
        load_names(&path).map_err(|error| error.reason)
    };
    let messy = "\u{feff}Sol \r\n\r\n\t=Ærø, \"the\" <b>\r\nSOL\r織女\r\nSol";
    let utf16: Vec<u8> = messy.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in ["Sol\n=Ærø, \"the\" <b>\n織女\n".as_bytes(), messy.as_bytes(), &utf16] {
        assert_eq!(read(bytes).unwrap(), ["Sol", "=Ærø, \"the\" <b>", "織女"]);
    }
    assert!(read(b"\xc6r\xf8\n").unwrap_err().contains("save it as UTF-8"));
    assert!(read(b" \n\n").unwrap_err().contains("no names"));
    assert!(read(format!("Sol\n{}", "Vega, ".repeat(40)).as_bytes()).unwrap_err().contains("line 2"));
}

#[test]
fn listed_names_come_first_and_are_never_repeated() {
    let mut settings = settings("stars=50");
    // Names that the generator would give out too.
    let mut listed: Vec<String> =
        map_of(&settings).stars().iter().take(20).map(|star| star.name.to_uppercase()).collect();
    listed.push("\"Quoted\" \\ 織女".into());
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, listed.join("\n")).unwrap();
    settings.catalogue.name_list = Some(file.path().into());
    let document: serde_json::Value = serde_json::from_slice(&json(&settings).unwrap()).unwrap();
    let names: Vec<&str> =
        document["stars"].as_array().unwrap().iter().map(|star| star["name"].as_str().unwrap()).collect();
    assert!(listed.iter().all(|name| names.contains(&name.as_str())));
    assert_eq!(names.iter().map(|name| name.to_lowercase()).collect::<HashSet<_>>().len(), 50);
    assert!(document["notices"][0].as_str().unwrap().contains("21 names for 50 stars"));
}

/// White at the top left, a third as bright at the top right, and black below.
fn quarters() -> DynamicImage {
    GrayImage::from_fn(40, 30, |x, y| [[[255], [85]], [[0], [0]]][y as usize / 15][x as usize / 20].into()).into()
}

#[test]
fn stars_follow_a_picture_and_avoid_its_dark_parts() {
    let file = tempfile::NamedTempFile::new().unwrap();
    quarters().save_with_format(&file, ImageFormat::Png).unwrap();
    let mut settings = settings("shape=Image stars=8000 min_spacing=0");
    settings.image.file = Some(file.path().into());
    let count = |settings: &Galaxy, test: fn(glam::DVec3) -> bool| {
        map_of(settings).stars().iter().filter(|star| test(star.position)).count()
    };
    assert!(count(&settings, |at| at.x < 0.0).abs_diff(6000) < 160);
    settings.min_spacing = Some(400.0);
    assert_eq!(count(&settings, |at| at.y < 0.0), 0);
    settings.image.invert = true;
    assert_eq!(count(&settings, |at| at.y > 0.0 && at.x < 0.0), 0);
    GrayImage::from_pixel(3, 3, [255].into()).save_with_format(&file, ImageFormat::Png).unwrap();
    assert_eq!(try_map(&settings).err(), Some(MapError::BlankPicture));
}

#[test]
fn a_picture_reads_the_same_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("really a png.JPG");
    let read = |picture: DynamicImage| {
        picture.save_with_format(&path, ImageFormat::Png).unwrap();
        DensityPicture::load(&path).unwrap()
    };
    let clean = read(quarters());
    for other in [
        quarters().to_rgb8().into(),
        quarters().to_rgba16().into(),
        quarters().to_luma16().into(),
        quarters().to_luma_alpha8().into(),
    ] {
        assert_eq!(read(other), clean);
    }
    std::fs::write(&path, "not a picture").unwrap();
    assert!(DensityPicture::load(&path).unwrap_err().to_string().contains("really a png.JPG"));
}

/// A record of generator 1, not a derivation. If this fails, saved presets no longer give the maps that they gave:
/// keep the old behaviour for `generator: 1`, and give the new one the next number.
#[test]
fn generator_1_still_makes_the_maps_that_it_made() {
    let recorded =
        [722192153, 2548601488, 2492750338, 2121679777, 2913146428, 3129811963, 3939118968, 944428052, 653085225];
    let digest = |shape: &ergosphere::scene::Shape| {
        let maps = ["stars=9000", "stars=300 count=2 thickness=3000 homes=3"]
            .map(|changes| map(&format!("generator=1 shape={shape:?} {changes}")));
        let text = maps.map(|map| {
            let stars: Vec<_> =
                map.stars().iter().map(|star| (&star.name, star.position, star.temperature_k)).collect();
            serde_json::json!([
                stars,
                map.lanes,
                map.homes.iter().map(|home| home.star).collect::<Vec<_>>(),
                map.region_of
            ])
            .to_string()
        });
        // FNV-1a.
        text.concat().bytes().fold(0x811c_9dc5u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    };
    assert_eq!(ergosphere::scene::Shape::ALL.iter().map(digest).collect::<Vec<_>>(), recorded);
}
