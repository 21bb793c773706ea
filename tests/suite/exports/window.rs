//! The timeline, the export windows and dropped files, in the real window.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;
use ergosphere::assets::open_scene;
use ergosphere::export::ImageFormat::Png;
use ergosphere::export::{Clip, ClipFormat, write_preset};
use ergosphere::scene::{Easing, Scene};

use super::{Desk, channels_of, largest_difference, names_in, options, plain, rgb};
use crate::driver::Driver;
use crate::support::run;

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Driver {
    /// A paused window in the smallest size that shows the essential sliders, since a large viewport is slow.
    fn small(scene: Scene) -> Self {
        let mut driver = Self::open(scene);
        driver.harness.set_size(egui::vec2(1000.0, 560.0));
        driver.settle();
        driver.click("Pause");
        driver
    }

    fn enter_numbers(&mut self, numbers: &[(&str, f64)]) {
        for &(label, number) in numbers {
            self.harness.get_by_role_and_label(Role::SpinButton, label).set_value_accesskit(number);
            self.settle();
        }
    }

    fn tick(&mut self, label: &str) {
        self.harness.get_by_role_and_label(Role::CheckBox, label).click();
        self.settle();
    }

    fn drop_file(&mut self, path: &Path) {
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path.into())));
        self.settle();
    }

    fn drag_between(&mut self, start: egui::Pos2, end: egui::Pos2) {
        self.harness.hover_at(start);
        self.harness.drag_at(start);
        self.harness.hover_at(end);
        self.harness.drop_at(end);
        self.settle();
    }

    /// Where this share of the loop is on the ruler.
    fn on_ruler(&self, share: f32) -> egui::Pos2 {
        self.harness.get_by_label("Ruler").rect().shrink2(egui::vec2(9.0, 0.0)).lerp_inside([share, 0.5])
    }

    fn scrub_to(&mut self, share: f32) {
        self.drag_between(self.on_ruler(0.1), self.on_ruler(share));
    }

    fn keyframes(&self, key: &str) -> Vec<(f64, f64)> {
        let keyframes = self.scene().animation.tracks.of(key).into_iter().flat_map(|track| &track.keyframes);
        keyframes.map(|keyframe| (keyframe.time, keyframe.value)).collect()
    }
}

/// A scene that costs the viewport next to nothing.
fn dark(settings: &str) -> Scene {
    plain(&format!("sky.source=Black disk.outer_radius=8 camera.distance=200 {settings}"))
}

#[test]
fn keyframes_are_set_scrubbed_eased_dragged_and_deleted() {
    let mut driver = Driver::small(dark("hole.spin=0 animation.loop_seconds=8"));
    driver.click("Restart");
    driver.click("Keyframe Spin");
    driver.scrub_to(0.5);
    driver.slide("Spin", 0.8);
    assert_eq!(driver.keyframes("hole.spin"), [(0.0, 0.0), (4.0, 0.8)]);

    driver.click("Spin at 0.00 s");
    driver.harness.get_by_role_and_label(Role::ComboBox, "Easing").click();
    driver.settle();
    driver.click("Linear");
    driver.scrub_to(0.125);
    assert_eq!(driver.scene().animation.tracks.0[0].keyframes[0].easing, Easing::Linear);
    assert_eq!((driver.scene().time, driver.scene().hole.spin), (1.0, 0.2));

    let grip = driver.harness.get_by_label("Spin at 4.00 s").rect().center();
    driver.drag_between(grip, driver.on_ruler(0.75));
    driver.enter_numbers(&[("Loop", 16.0)]);
    assert_eq!(driver.keyframes("hole.spin"), [(0.0, 0.0), (12.0, 0.8)]);

    driver.click("Spin at 0.00 s");
    driver.click("Delete keyframe");
    assert_eq!(driver.keyframes("hole.spin"), [(12.0, 0.8)]);
    driver.click("Spin at 12.00 s");
    driver.click("Keyframe Spin");
    assert!(!driver.scene().animation.is_keyed() && driver.scene().hole.spin == 0.8);
}

#[test]
fn a_turntable_plays_without_editing_and_a_drag_keys_it_the_short_way() {
    let mut driver = Driver::small(dark(""));
    driver.click("Timeline");
    driver.click("Turntable");
    let file = driver.will_choose("turning.ron");
    driver.choose_from_menu("File", "Save");
    let start_deg = driver.scene().camera.azimuth_deg;
    driver.until("the camera to move", |driver| driver.scene().camera.azimuth_deg > start_deg);
    assert!((driver.scene().camera.azimuth_deg - 6.0 * driver.scene().time).abs() < 1e-9);

    // An edited document would ask before it opened another.
    driver.drop_file(&file);
    assert!(!driver.shows("Save the changes"));
    driver.scrub_to(0.75);
    driver.drag_between(egui::pos2(600.0, 200.0), egui::pos2(640.0, 200.0));
    assert_eq!(driver.keyframes("camera.azimuth_deg"), [(0.0, 0.0), (45.0, 260.0), (60.0, 360.0)]);
}

#[test]
fn a_dropped_picture_or_map_opens_and_is_never_saved_over() {
    let (mut desk, mut driver) = (Desk::new(), Driver::small(dark("")));
    let picture = desk.still(&dark("hole.mass=2"), options(Png, [16, 9], 1));
    std::fs::write(
        desk.path("map.json"),
        serde_json::json!({ "preset": dark("hole.mass=3").to_ron(None) }).to_string(),
    )
    .unwrap();
    for (file, mass) in [(picture, 2.0), (desk.path("map.json"), 3.0)] {
        let before = std::fs::read(&file).unwrap();
        driver.drop_file(&file);
        assert_eq!(driver.scene().hole.mass, mass);
        let preset = driver.will_choose("saved.ron");
        driver.choose_from_menu("File", "Save");
        assert!(open_scene(&preset).unwrap().hole.mass == mass && std::fs::read(&file).unwrap() == before);
    }
    driver.will_choose(desk.path("still.png").to_str().unwrap());
    driver.choose_from_menu("File", "Open…");
    assert_eq!(driver.scene().hole.mass, 2.0);
}

#[test]
fn the_export_windows_write_and_copy_what_was_chosen() {
    let (mut desk, mut driver) = (Desk::new(), Driver::small(dark("camera.fov_deg=5 time=7")));
    let size = [("Width", 32.0), ("Height", 18.0), ("Samples", 2.0)];
    driver.click("Export image…");
    driver.click("EXR");
    driver.enter_numbers(&size);
    driver.tick("Layers for compositing");
    let exr = driver.will_choose("layers").with_extension("exr");
    driver.click("Choose a file…");
    assert_eq!(channels_of(exr)["bloom.R"].len(), 32 * 18);

    driver.click("Export image…");
    driver.harness.get_by_label("Copy to clipboard").click();
    let copied = |driver: &Driver| {
        driver.harness.output().platform_output.commands.iter().find_map(|command| match command {
            egui::OutputCommand::CopyImage(image) => Some(image.clone()),
            _ => None,
        })
    };
    let image = driver.until_some("the copy", copied);
    let wanted = image::open(desk.still(driver.scene(), options(Png, [32, 18], 2))).unwrap().into_rgba8();
    assert!((image.width(), image.height()) == (32, 18) && *image.as_raw() == *wanted);

    driver.click("Export clip…");
    driver.click("GIF");
    driver.enter_numbers(&[("Frame rate", 60.0)]);
    assert!(driver.shows("at most 50"));
    driver.click("PNG frames");
    driver.enter_numbers(&size);
    driver.enter_numbers(&[("Length", 1.0), ("Frame rate", 3.0), ("From frame", 1.0)]);
    driver.tick("Motion blur");
    driver.will_choose("out/spin");
    driver.click("Choose a file…");
    let folder = driver.folder.path().join("out");
    assert_eq!(names_in(&folder), ["spin-0001.png", "spin-0002.png"]);
    let mut clip = Clip { fps: 3.0, is_seamless: true, ..Clip::new(ClipFormat::Frames, options(Png, [32, 18], 2), 3) };
    clip.image.shutter_seconds = 0.5 / 3.0;
    desk.clip(&driver.scene().at(0.0), &clip, "#.png").unwrap();
    assert!(rgb(folder.join("spin-0002.png")) == rgb(desk.path("2.png")));
}

#[test]
fn the_skybox_window_writes_what_the_command_does() {
    let mut driver = Driver::small(dark("galaxy.stars=60 galaxy.homes=2 sky.stars=100"));
    driver.choose_from_menu("File", "Export skyboxes…");
    driver.enter_numbers(&[("Width", 32.0), ("Samples", 1.0)]);
    driver.will_choose("sky");
    driver.click("Choose a file…");
    assert!(driver.shows("Exported 2 skyboxes"));

    let (wanted, written) = (tempfile::tempdir().unwrap(), driver.folder.path());
    write_preset(driver.scene(), &wanted.path().join("map.ron")).unwrap();
    assert_eq!(run(wanted.path(), "skyboxes map.ron -o sky.png --size 32x32 --samples 1").code, 0);
    assert_eq!(names_in(written).len(), 12);
    for name in names_in(written) {
        // Stars that share a pixel are added in any order, which can change its rounding.
        assert!(largest_difference(&rgb(written.join(&name)), &rgb(wanted.path().join(&name))) <= 1, "{name}");
    }
}

#[test]
fn a_running_export_guards_against_quitting_and_can_be_cancelled() {
    let mut driver = Driver::small(dark(""));
    driver.click("Export clip…");
    driver.click("Cancel");
    driver.click("Export clip…");
    driver.click("GIF");
    driver.enter_numbers(&[("Width", 32.0), ("Height", 18.0), ("Length", 3600.0)]);
    driver.will_choose("endless.gif");
    driver.harness.get_by_label("Choose a file…").click();
    driver.until("progress", |driver| driver.shows("Exporting the clip") && driver.shows("Cancel"));

    let window = driver.harness.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default();
    window.events.push(egui::ViewportEvent::Close);
    driver.until("the question", |driver| driver.shows("still running"));
    driver.harness.get_by_label("Keep working").click();
    driver.until("the answer", |driver| !driver.shows("still running"));
    driver.click("Cancel");
    assert!(names_in(driver.folder.path()).is_empty() && !driver.shows("Exported"));
}
