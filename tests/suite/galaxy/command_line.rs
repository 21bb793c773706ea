//! `ergosphere galaxy`.

use crate::support::{binary, finish, run};

#[test]
fn one_command_writes_json_and_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    let done =
        run(folder.path(), "galaxy galaxy-campaign --set galaxy.stars=321 -o map.JSON -o map.png --size 301x200");
    assert_eq!(done.code, 0, "{done:?}");
    assert_eq!(image::image_dimensions(folder.path().join("map.png")).unwrap(), (301, 200));
    let bytes = std::fs::read(folder.path().join("map.JSON")).unwrap();
    let document: serde_json::Value = serde_json::from_slice(&bytes).unwrap();
    assert_eq!([&document["stars"], &document["homes"]].map(|list| list.as_array().unwrap().len()), [321, 8]);

    std::fs::write(folder.path().join("again.ron"), document["preset"].as_str().unwrap()).unwrap();
    // No adapter has this backend, and JSON needs none.
    let arguments = ["galaxy", "again.ron", "-o", "again", "--format", "json"];
    assert_eq!(finish(binary(folder.path()).args(arguments).env("WGPU_BACKEND", "webgpu")).code, 0);
    assert!(std::fs::read(folder.path().join("again")).unwrap() == bytes);
}

#[test]
fn names_choose_the_formats_and_only_a_png_needs_an_adapter() {
    let folder = tempfile::tempdir().unwrap();
    let starts = [
        ("a.ron", "(\n"),
        ("planes.csv", "id,name,"),
        ("a.lanes.csv", "source,"),
        ("a.graphml", "<?xml"),
        ("a.glb", "glTF"),
        ("a.svg", "<?xml"),
    ];
    let mut command = binary(folder.path());
    command.args(["galaxy", "--set", "galaxy.stars=50", "-o", "plugin/", "--format", "endless-sky"]);
    let done = finish(command.args(starts.iter().flat_map(|(name, _)| ["-o", name])).env("WGPU_BACKEND", "webgpu"));
    assert!(done.code == 0 && done.stderr.contains("note: plugin/: The map has no homes"), "{done:?}");
    for (name, start) in starts.into_iter().chain([("plugin/data/map.txt", "#")]) {
        assert!(std::fs::read(folder.path().join(name)).unwrap().starts_with(start.as_bytes()), "{name}");
    }
}

#[test]
fn bad_input_exits_2_with_its_cause_and_leaves_files_alone() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("map.json"), "precious").unwrap();
    for (arguments, cause) in [
        ("--set galaxy.min_spacing=9000", "would work"),
        ("--set galaxy.count=1000 --set galaxy.stars=20000", "galaxy.stars=10000 would work"),
        ("--set galaxy.count=1000 --set galaxy.stars=1e7 --set galaxy.homes=2", "galaxy.stars=10000 would work"),
        ("--set galaxy.catalogue.name_list=absent.txt", "absent.txt"),
        ("--set galaxy.shape=image --set galaxy.image.file=map.json", "cannot use the picture"),
        ("-o map.txt", "end its name in .json, .ron"),
        ("-o mod --format stellaris --set galaxy.stars=5001", "galaxy.stars=5000 would work"),
        ("-o mod --format endless-sky --set galaxy.lanes.enabled=false", "lanes, which are off"),
        ("-o absent/mod --format endless-sky", "absent/mod"),
        ("-o . --format stellaris", "a name for the mod"),
        ("-o map.svg --detail 0", "from 1 to 8"),
        ("-o absent/map.png", "absent/map.png"),
        ("--format png", "disagree"),
    ] {
        let done = run(folder.path(), &format!("galaxy -o map.json {arguments}"));
        assert!(done.code == 2 && done.stderr.contains(cause), "{arguments}: {done:?}");
        assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
        assert_eq!(std::fs::read(folder.path().join("map.json")).unwrap(), b"precious");
    }
}
