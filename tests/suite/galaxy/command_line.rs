//! `ergosphere galaxy`.

use std::path::Path;
use std::process::Command;

/// The exit code, and what was printed to standard output and standard error.
fn run(folder: &Path, arguments: &str) -> (Option<i32>, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_ergosphere")).current_dir(folder).args(arguments.split(' ')).output();
    let output = output.expect("the program starts");
    (output.status.code(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into())
}

#[test]
fn one_command_writes_json_and_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    let (code, printed) =
        run(folder.path(), "galaxy galaxy-campaign --set galaxy.stars=321 -o map.JSON -o map.png --size 301x200");
    assert_eq!(code, Some(0), "{printed}");
    assert_eq!(image::image_dimensions(folder.path().join("map.png")).unwrap(), (301, 200));
    let bytes = std::fs::read(folder.path().join("map.JSON")).unwrap();
    let document: serde_json::Value = serde_json::from_slice(&bytes).unwrap();
    assert_eq!([&document["stars"], &document["homes"]].map(|list| list.as_array().unwrap().len()), [321, 8]);

    std::fs::write(folder.path().join("again.ron"), document["preset"].as_str().unwrap()).unwrap();
    assert_eq!(run(folder.path(), "galaxy again.ron -o again --format json").0, Some(0));
    assert!(std::fs::read(folder.path().join("again")).unwrap() == bytes);
}

#[test]
fn bad_input_exits_2_with_its_cause_and_leaves_files_alone() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("map.json"), "precious").unwrap();
    for (arguments, cause) in [
        ("--set galaxy.min_spacing=9000", "would work"),
        ("--set galaxy.count=1000 --set galaxy.stars=20000", "galaxy.stars=10000 would work"),
        ("--set galaxy.catalogue.name_list=absent.txt", "absent.txt"),
        ("--set galaxy.shape=image --set galaxy.image.file=map.json", "cannot use the picture"),
        ("-o map.svg", "end its name in .json or .png"),
        ("-o absent/map.png", "absent/map.png"),
        ("--format png", "disagree"),
    ] {
        let (code, printed) = run(folder.path(), &format!("galaxy -o map.json {arguments}"));
        assert!(code == Some(2) && printed.contains(cause), "{arguments}: {printed}");
        assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
        assert_eq!(std::fs::read(folder.path().join("map.json")).unwrap(), b"precious");
    }
}
