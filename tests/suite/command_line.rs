//! The real binary, without a display.

use std::path::Path;

use ergosphere::scene::{Scene, ShippedPreset};

use crate::support::{binary, finish, run, scene};

#[test]
fn render_writes_a_png_of_the_size_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let done =
        run(folder.path(), "render sagittarius-a -o out.PNG --size 161x91 --samples 2 --set disk.inner_radius=90");
    assert_eq!((done.code, done.stdout.as_str()), (0, ""));
    assert!(done.stderr.contains("note: The disk's outer radius"), "{done:?}");
    assert_eq!(image::open(folder.path().join("out.PNG")).unwrap().into_rgb8().dimensions(), (161, 91));
}

#[test]
fn bad_input_exits_2_and_leaves_files_alone() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("out.png"), "precious").unwrap();
    std::fs::write(folder.path().join("bad.ron"), "(\nhole: (spin: fast))").unwrap();
    let faults = [
        ("render bad.ron -o out.png", "bad.ron: line 2"),
        ("render absent.ron -o out.png", "absent.ron"),
        ("render sagitarius -o out.png", "`sagittarius-a`"),
        ("render -o out.png --set hole.spn=1", "`hole.spin`"),
        ("render -o out.png --set hole.spin=NaN", "-0.999 to 0.999"),
        ("render -o out.png --set sky.source=image", "`sky.image`"),
        ("render -o out.png --set sky.source=image --set sky.image=absent.exr", "absent.exr"),
        ("render -o out.png --set sky.source=image --set sky.image=bad.ron", "bad.ron"),
        ("render -o out.png --size 16385x10", "16384"),
        ("render -o out.png --samples 0", "samples"),
        ("render -o out.png --passes nowhere/passes.exr", "nowhere/passes.exr"),
        ("render -o out.tiff", ".png"),
        ("render", "--output"),
        ("preset check sagittarius-a bad.ron", "bad.ron: line 2"),
        ("bench warp-speed", "frame-moving"),
        ("bad.ron", "bad.ron: line 2"),
    ];
    for (arguments, phrase) in faults {
        let done = run(folder.path(), arguments);
        assert!(done.code == 2 && done.stderr.contains(phrase) && done.stdout.is_empty(), "{arguments}: {done:?}");
    }
    assert_eq!(std::fs::read_to_string(folder.path().join("out.png")).unwrap(), "precious");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn without_an_adapter_there_is_advice_and_presets_still_work() {
    let folder = tempfile::tempdir().unwrap();
    // As on a machine whose only driver is for OpenGL.
    let without_adapter = |arguments: &[&str]| finish(binary(folder.path()).env("WGPU_BACKEND", "gl").args(arguments));
    let done = without_adapter(&["render", "-o", "out.png"]);
    assert!(done.code == 1 && done.stderr.contains("mesa-vulkan-drivers"), "{done:?}");
    assert_eq!(without_adapter(&["preset", "show"]).code, 0);
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_the_workbench_says_so() {
    let done = run(Path::new("."), "");
    assert!(done.code == 1 && done.stderr.contains("cannot open a window"), "{done:?}");
}

#[test]
fn preset_commands_print_what_scripts_need() {
    let here = Path::new(".");
    let shown = run(here, "preset show --set hole.spin=-0.25 --set lensing.integrator=rk_45").stdout;
    assert_eq!(Scene::from_ron(&shown, here).unwrap(), scene("hole.spin=-0.25 lensing.integrator=Rk45"));

    let list = run(here, "preset list").stdout;
    assert!(
        list.lines().map(|line| line.split(' ').next().unwrap()).eq(ShippedPreset::all().map(|preset| preset.name))
    );

    let keys = run(here, "preset keys").stdout;
    assert!(
        keys.contains("camera.fov_deg = ")
            && keys.contains("(a number from 0.1 to 170, in °)\n    Vertical field of view.")
    );
}

#[test]
fn bench_prints_the_cases_asked_for_as_json() {
    let done = run(Path::new("."), "bench trace --json --size 64x36");
    let figures: serde_json::Value = serde_json::from_str(&done.stdout).unwrap();
    assert!(figures["adapter"].is_string() && figures["cases"]["trace"]["median_ms"].is_f64());
    assert_eq!(figures["cases"].as_object().unwrap().len(), 1);
}
