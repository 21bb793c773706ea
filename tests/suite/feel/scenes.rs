//! Surprises and command lines, which need no window.

use std::collections::HashSet;

use ergosphere::backdrop::atlas_of;
use ergosphere::jobs::Progress;
use ergosphere::physics::notices;
use ergosphere::scene::{ShippedPreset, Workspace};

use super::*;

#[test]
fn every_surprise_is_valid_free_of_conflicts_and_new() {
    let (mut scene, mut seen) = (dark("galaxy.stars=77"), HashSet::new());
    for seed in 0..300 {
        scene = scene.surprise(seed, |_| false);
        assert_eq!((scene.check(), notices(&scene)), (Ok(()), vec![]), "{seed}");
        assert!(scene.galaxy.stars == 77 && scene.disk.enabled && seen.insert(scene.to_ron(None)));
    }
    let hole = scene.clone();
    scene.workspace = Workspace::Galaxy;
    for seed in 0..16 {
        scene = scene.surprise(seed, |_| false);
        let atlas = atlas_of(&scene.galaxy, &Progress::default()).unwrap();
        assert!(scene.check().is_ok() && atlas.map.notices.is_empty() && scene.camera == hole.camera, "{seed}");
    }
}

#[test]
fn a_surprise_suits_itself_to_what_is_locked() {
    let mut start = scene("hole.mass=4 camera.distance=900 galaxy.min_spacing=2500 galaxy.homes=4");
    start.add_turntable();
    start.set("galaxy.edits=(deleted:[Star(0,3)])").unwrap();
    let is_locked = |key: &str| ["hole.mass", "camera.distance", "galaxy.min_spacing", "galaxy.homes"].contains(&key);
    for seed in 0..12 {
        let Scene { hole, camera, disk, animation, .. } = start.surprise(seed, is_locked);
        assert_eq!((hole.mass, camera.distance, &animation), (4.0, 900.0, &start.animation));
        let share_of_height = disk.outer_radius / (900.0 * (camera.fov_deg / 2.0).to_radians().tan());
        assert!(disk.outer_radius > 40.0 && (0.8..1.4).contains(&share_of_height), "{seed}");

        let galaxy = Scene { workspace: Workspace::Galaxy, ..start.clone() }.surprise(seed, is_locked).galaxy;
        assert_eq!(
            (atlas_of(&galaxy, &Progress::default()).unwrap().map.homes.len(), &galaxy.edits),
            (4, &start.galaxy.edits)
        );
    }
}

fn shipped(name: &str) -> Scene {
    ShippedPreset::all().find(|preset| preset.name == name).unwrap().scene()
}

#[test]
fn a_command_line_starts_from_the_nearest_preset() {
    assert_eq!(Scene::default().to_command_line("a", None), "ergosphere render -o a.png");
    let mut ember = shipped("ember");
    ember.hole.spin = 0.5;
    assert_eq!(ember.to_command_line("-b", None), "ergosphere render ember --set hole.spin=0.5 -o ./-b.png");
    assert_eq!(shipped("galaxy-ring").to_command_line("c d", None), "ergosphere galaxy galaxy-ring -o 'c d.json'");
}

#[cfg(unix)]
#[test]
fn a_shell_runs_the_command_line_and_gets_the_same_scene() {
    let folder = tempfile::tempdir().unwrap();
    let mut hole = dark("time=1.5 disk.gradient=[(at:0.25,colour:(1,2,3))] hole.spin=-0.123456789012345");
    hole.add_turntable();
    hole.apply_keyframes();
    let mut map = shipped("galaxy-ring");
    map.set("galaxy.stars=30").unwrap();
    let star =
        r#"(id: Added(0), name: "Barnard's \"$HOME\" `é` \\ *", position: (1, 2, 0), galaxy: 0, temperature_k: 3000)"#;
    map.set(&format!("galaxy.edits=(pinned: [{star}])")).unwrap();
    for (scene, output, options) in [(hole, "it's mine.png", "--size 16x9 --samples 1"), (map, "it's mine.json", "")] {
        let line = scene.to_command_line("it's mine", None);
        let mut shell = std::process::Command::new("sh");
        shell.current_dir(folder.path()).env("BINARY", env!("CARGO_BIN_EXE_ergosphere"));
        let run = crate::support::finish(
            shell.arg("-c").arg(format!(r#"ergosphere() {{ "$BINARY" "$@"; }}; {line} {options}"#)),
        );
        assert_eq!(run.code, 0, "{line}: {run:?}");
        assert_eq!(ergosphere::assets::open_scene(&folder.path().join(output)).unwrap(), scene, "{line}");
    }
}
