//! Presets as text and as files.

use std::path::Path;

use ergosphere::export::write_preset;
use ergosphere::scene::{Integrator, Scene, ShippedPreset};
use proptest::prelude::*;

use crate::support::{any_scene, scene, seeded};

fn load(bytes: impl AsRef<[u8]>) -> Result<Scene, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("é scene.RON");
    std::fs::write(&path, bytes).unwrap();
    Scene::load(&path).map_err(|error| error.to_string())
}

#[test]
fn every_file_in_the_presets_folder_ships_and_opens() {
    let files = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("presets")).unwrap();
    assert_eq!(ShippedPreset::all().count(), files.count());
    for preset in ShippedPreset::all() {
        assert_eq!(Scene::load_named(Path::new(preset.name)).unwrap(), preset.scene());
        assert_ne!(preset.scene(), Scene::default(), "{}", preset.name);
    }
}

#[test]
fn a_preset_as_people_save_it_opens_as_the_clean_one() {
    let wanted = scene("hole.mass=2 disk.inner_radius=6");
    let text = "// Mine\r\nScene(\r\n\tversion: 1,\r\n\thole: (mass: 2,), /* six */ disk: (inner_radius: 6),\r\n)\r\n";
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = b"// caf\xe9\n(hole: (mass: 2.0), disk: (inner_radius: Some(6.0)))".to_vec();
    for bytes in [text.into(), format!("\u{feff}{text}").into_bytes(), utf16, latin1] {
        assert_eq!(load(bytes), Ok(wanted.clone()));
    }
}

#[test]
fn a_fault_names_the_file_the_place_and_what_is_allowed() {
    let faults: [(&str, &[&str]); 10] = [
        ("(\n hole: (\n  spn: 0.5))", &["line 3", "`spn`", "nearest is `spin`"]),
        ("(lensing: (integrator: RK4))", &["line 1", "nearest is `Rk4`", "Leapfrog"]),
        ("(hole: (spin: 1.5))", &["`hole.spin` is 1.5", "-0.999 to 0.999"]),
        ("(hole: (mass: NaN))", &["`hole.mass` is NaN", "0.1 to 10"]),
        ("(camera: (azimuth_deg: inf))", &["`camera.azimuth_deg`", "finite"]),
        ("(disk: (inner_radius: -1))", &["`disk.inner_radius`", "auto"]),
        ("(disk: (gradient: []))", &["`disk.gradient`", "1 to 16 stops"]),
        ("(hole: (spin: 0.5)\n\n", &["line 3"]),
        ("", &["line 1"]),
        ("(version: 99, hologram: (depth: 3))", &["version 99", "newer"]),
    ];
    for (text, phrases) in faults {
        let message = load(text).unwrap_err();
        assert!(message.contains("é scene.RON") && phrases.iter().all(|phrase| message.contains(phrase)), "{message}");
    }
}

#[test]
fn huge_and_deep_presets_are_refused() {
    assert!(load(vec![b' '; 64_000_001]).unwrap_err().contains("64 MB"));
    for opening in ["[", "(", "Some(", "{"] {
        assert!(load(format!("(unknown: {}", opening.repeat(1_000_000))).unwrap_err().contains("unknown"));
    }
    assert!(load(format!("({}: 1)", "long".repeat(1_000_000))).unwrap_err().len() < 1000);
}

#[test]
fn settings_take_text_as_people_type_it() {
    let typed = scene(
        "lensing.integrator=leap-FROG disk.inner_radius=5 disk.inner_radius=auto galaxy.stars=1e4 disk.enabled=False",
    );
    assert_eq!((typed.lensing.integrator, typed.disk.inner_radius), (Integrator::Leapfrog, None));
    assert_eq!((typed.galaxy.stars, typed.disk.enabled), (10_000, false));

    let mut unchanged = typed.clone();
    for bad in [
        "hole.spin=2",
        "hole.spin=nan",
        "hole.spin",
        "hole=1",
        "galaxy.stars=1.5",
        "galaxy.stars=-1",
        "disk.style=Plaid",
    ] {
        assert!(unchanged.set(bad).is_err(), "{bad}");
    }
    assert_eq!(unchanged, typed);
}

#[test]
fn a_preset_and_its_picture_can_move_together() {
    let root = tempfile::tempdir().unwrap();
    let (before, after) = (root.path().join("before"), root.path().join("after"));
    std::fs::create_dir_all(before.join("presets")).unwrap();
    let mut saved = Scene::default();
    saved.sky.image = Some(before.join("skies/the \"sky\".exr"));
    write_preset(&saved, &before.join("presets/a.ron")).unwrap();
    std::fs::rename(before, &after).unwrap();
    let opened = Scene::load(&after.join("presets/a.ron")).unwrap();
    assert_eq!(opened.sky.image.unwrap(), after.join("presets/../skies/the \"sky\".exr"));
}

#[test]
#[cfg(unix)]
fn saving_follows_a_link_and_spares_a_read_only_file() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file.ron"), folder.path().join("link.ron"));
    std::fs::write(&file, "()").unwrap();
    symlink(&file, &link).unwrap();
    let saved = scene("hole.mass=3");
    write_preset(&saved, &link).unwrap();
    assert!(link.is_symlink());

    std::fs::set_permissions(&file, std::fs::Permissions::from_mode(0o444)).unwrap();
    assert!(write_preset(&Scene::default(), &file).unwrap_err().to_string().contains("read-only"));
    assert_eq!(Scene::load(&file).unwrap(), saved);
}

#[test]
#[cfg(target_os = "linux")]
fn a_path_that_is_not_unicode_does_not_stop_a_save() {
    let mut saved = scene("hole.mass=3");
    saved.sky.image = Some(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(b"/caf\xe9/sky.exr").into());
    let opened = load(saved.to_ron(None)).unwrap();
    assert_eq!((opened.hole.mass, opened.sky.image), (3.0, Some("/caf\u{fffd}/sky.exr".into())));
}

#[test]
fn saving_writes_every_field() {
    let text = Scene::default().to_ron(None);
    for parameter in Scene::default().parameters() {
        assert!(text.contains(&format!(" {}: ", parameter.key.rsplit('.').next().unwrap())), "{}", parameter.key);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_scene_survives_saving(scene in any_scene()) {
        prop_assert_eq!(Scene::from_ron(&scene.to_ron(None), Path::new(".")).unwrap(), scene);
    }

    #[test]
    fn a_mutated_file_is_refused_or_survives_saving(
        changes in prop::collection::vec((any::<prop::sample::Index>(), 0usize..3, any::<Option<u8>>()), 1..4),
    ) {
        let mut bytes = include_bytes!("../frozen/preset-1.ron").to_vec();
        for (place, cut, inserted) in changes {
            let start = place.index(bytes.len() - cut);
            bytes.splice(start..start + cut, inserted);
        }
        match load(bytes) {
            Ok(scene) => prop_assert_eq!(load(scene.to_ron(None)), Ok(scene)),
            Err(message) => prop_assert!(["line ", "`", "version"].iter().any(|place| message.contains(place))),
        }
    }

    #[test]
    fn mutated_text_is_refused_or_valid(place in 0.0..1.0, cut in 0usize..12, inserted in "[ -~]{0,4}") {
        let mut text = Scene::default().to_ron(None);
        let start = (place * text.len() as f64) as usize;
        text.replace_range(start..(start + cut).min(text.len()), &inserted);
        match Scene::from_ron(&text, Path::new(".")) {
            Ok(mut scene) => prop_assert!(scene.check().is_ok()),
            Err(fault) => prop_assert!(["line ", "`", "version"].iter().any(|place| fault.to_string().contains(place))),
        }
    }
}
