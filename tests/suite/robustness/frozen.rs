//! Files of each format version, which every later release must open as they were meant. Never change `tests/frozen`.

use std::path::{Path, PathBuf};

use ergosphere::scene::{Scene, StarId};
use serde_json::Value;

use crate::support::{binary, finish};

fn frozen(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen").join(name)
}

#[test]
fn a_preset_of_version_1_keeps_every_value() {
    let path = frozen("preset-1.ron");
    let scene = Scene::load(&path).unwrap();
    assert_eq!(scene.sky.image, Some(frozen("files/sky é.png")));
    assert_eq!(scene.animation.tracks.of("hole.spin").unwrap().keyframes.len(), 5);
    assert_eq!(scene.galaxy.edits.pinned[0].id, StarId::Added(0));

    // Later fields may come between the frozen ones.
    let (original, saved) = (std::fs::read_to_string(&path).unwrap(), scene.to_ron(path.parent()).replace("\\\\", "/"));
    let mut saved_lines = saved.lines();
    for line in original.lines().filter(|line| !line.starts_with("//") && !line.starts_with("    version:")) {
        assert!(saved_lines.any(|saved| saved == line), "{line}");
    }
}

/// Later releases may add fields.
fn assert_holds(new: &Value, old: &Value, place: &str) {
    match (new, old) {
        (_, Value::Object(old)) => {
            old.iter().for_each(|(key, old)| assert_holds(&new[key], old, &format!("{place}.{key}")))
        }
        (Value::Array(new), Value::Array(old)) => {
            assert_eq!(new.len(), old.len(), "{place}");
            (0..old.len()).for_each(|index| assert_holds(&new[index], &old[index], &format!("{place}[{index}]")));
        }
        _ => assert_eq!(new, old, "{place}"),
    }
}

#[test]
fn a_star_map_of_version_1_gives_the_same_map() {
    let (folder, path) = (tempfile::tempdir().unwrap(), frozen("galaxy-1.json"));
    let done = finish(binary(folder.path()).arg("galaxy").arg(&path).args(["-o", "again.json"]));
    assert_eq!(done.code, 0, "{done:?}");
    let read = |path: &Path| serde_json::from_slice::<Value>(&std::fs::read(path).unwrap()).unwrap();
    let mut old = read(&path);
    assert_eq!((&old["version"], old["stars"].as_array().unwrap().len()), (&1.into(), 60));
    old.as_object_mut().unwrap().retain(|key, _| !["version", "preset", "notices"].contains(&key.as_str()));
    assert_holds(&read(&folder.path().join("again.json")), &old, "map");
}

#[test]
fn opening_a_preset_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["preset-1.ron", "galaxy-1.json"] {
        std::fs::copy(frozen(name), folder.path().join(name)).unwrap();
        assert_eq!(finish(binary(folder.path()).env("HOME", folder.path()).args(["preset", "show", name])).code, 0);
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}
