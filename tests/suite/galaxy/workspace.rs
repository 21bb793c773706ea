//! The real workbench, driven as a user would.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::accesskit::Role;
use egui::{Key, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use ergosphere::app::{Document, FileDialogs, FileKind, Workbench, wgpu_setup};
use ergosphere::galaxy::layout::Atlas;
use ergosphere::scene::Workspace;

use super::*;

/// Saves under the suggested name, in one folder.
struct Folder(PathBuf);

impl FileDialogs for Folder {
    fn open(&self, _: &str, _: FileKind) -> Result<Option<PathBuf>, String> {
        Ok(None)
    }

    fn save(&self, _: &str, _: FileKind, name: &str) -> Result<Option<PathBuf>, String> {
        Ok(Some(self.0.join(name)))
    }
}

struct Window {
    harness: Harness<'static, Workbench>,
    folder: tempfile::TempDir,
}

impl Window {
    fn open(changes: &str) -> Self {
        let folder = tempfile::tempdir().expect("a folder can be made");
        let scene = Scene { workspace: Workspace::Galaxy, galaxy: settings(changes), ..Scene::default() };
        let dialogs = Arc::new(Folder(folder.path().into()));
        let harness = Harness::builder().with_size([1280.0, 720.0]).with_render_cursor(false).wgpu_setup(wgpu_setup());
        let harness = harness
            .build_eframe(|context| Workbench::new(context, Document::opened(scene, None), dialogs).expect("it opens"));
        let mut window = Self { harness, folder };
        window.settle();
        window
    }

    fn settle(&mut self) {
        let start = Instant::now();
        self.harness.run_steps(3);
        while self.harness.state().is_busy() {
            assert!(start.elapsed() < Duration::from_secs(60));
            std::thread::sleep(Duration::from_millis(10));
            self.harness.step();
        }
        self.harness.run_steps(2);
    }

    fn settings(&self) -> &Galaxy {
        &self.harness.state().scene().galaxy
    }

    fn viewport(&self) -> egui::Rect {
        self.harness.get_by_label("Galaxy viewport").rect()
    }

    fn picture(&mut self) -> image::RgbaImage {
        let area = self.viewport();
        let whole = self.harness.render().expect("the window renders");
        image::imageops::crop_imm(
            &whole,
            area.min.x as u32,
            area.min.y as u32,
            area.width() as u32,
            area.height() as u32,
        )
        .to_image()
    }

    /// Where a place on the map is in the window.
    fn point_of(&self, position: glam::DVec3) -> Pos2 {
        let (area, settings) = (self.viewport(), self.settings());
        let camera = Atlas::new(settings.clone(), map_of(settings))
            .camera(&settings.view, glam::vec2(area.width(), area.height()));
        area.min + egui::Vec2::from(camera.project(position).to_array())
    }

    fn press(&mut self, label: &str) {
        self.harness.get_by_label(label).click_accesskit();
        self.settle();
    }

    fn slide(&mut self, label: &str, value: f64) {
        self.harness.get_by_role_and_label(Role::Slider, label).set_value_accesskit(value);
    }

    fn enter(&mut self, label: &str, text: &str) {
        self.harness.get_by_label(label).focus();
        self.harness.step();
        self.harness.key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
        self.harness.get_by_label(label).type_text(text);
        self.harness.key_press(Key::Enter);
        self.settle();
    }

    fn drag(&mut self, button: egui::PointerButton, from: Pos2, to: Pos2) {
        let button =
            |pos, pressed| egui::Event::PointerButton { pos, button, pressed, modifiers: egui::Modifiers::NONE };
        self.harness.hover_at(from);
        self.harness.event(button(from, true));
        self.harness.hover_at(to);
        self.harness.event(button(to, false));
        self.settle();
    }

    fn click(&mut self, position: glam::DVec3) {
        let point = self.point_of(position);
        self.drag(egui::PointerButton::Primary, point, point);
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }
}

fn changed_share(before: &image::RgbaImage, after: &image::RgbaImage) -> f64 {
    let changed = before.pixels().zip(after.pixels()).filter(|(a, b)| a[1].abs_diff(b[1]) > 16).count();
    changed as f64 / before.pixels().len() as f64
}

#[test]
fn a_slider_changes_the_picture_and_the_exports_match_it() {
    let mut window = Window::open("stars=500");
    let four_arms = window.picture();
    window.slide("Arms", 2.0);
    window.settle();
    assert!(changed_share(&four_arms, &window.picture()) > 0.1);

    window.press("Export map…");
    let document = std::fs::read(window.folder.path().join("untitled.json")).unwrap();
    let document: serde_json::Value = serde_json::from_slice(&document).unwrap();
    assert_eq!(document["lanes"], serde_json::json!(map("stars=500 arms=2").lanes));
    assert!(window.shows("Exported"));
    window.press("Dismiss");

    let two_arms = window.picture();
    ["Export image…", "Viewport", "Choose a file…"].into_iter().for_each(|button| window.press(button));
    let exported = image::open(window.folder.path().join("untitled.png")).unwrap().into_rgba8();
    assert_eq!(exported.dimensions(), two_arms.dimensions());
    // Only the tools are missing.
    assert!(changed_share(&two_arms, &exported) < 0.04);
}

#[test]
fn a_newer_request_replaces_an_older_one_and_a_refusal_is_shown() {
    let mut window = Window::open("stars=1000 min_spacing=700 homes=2");
    window.slide("Stars", 100_000.0);
    window.settle();
    assert!(window.shows("would work") && window.shows("1000 stars, "));
    window.press("Use a spacing of 140 ly");
    assert!(window.shows("100000 stars, "));
    for stars in [6000.0, 5000.0, 70.0] {
        window.slide("Stars", stars);
        window.harness.step();
    }
    window.settle();
    assert!(!window.shows("would work") && window.shows("70 stars, ") && window.shows("Most over fewest"));
}

#[test]
fn every_tool_edits_the_map() {
    let mut window = Window::open("stars=60 shape=Ellipsoid view.zoom=0.6");
    let before = map_of(window.settings());
    let [first, second] = before.lanes[20].map(|star| before.stars()[star as usize].clone());

    window.click(first.position);
    window.enter("Star name", "Sol");
    window.press("Home");
    let renamed = map_of(window.settings());
    assert_eq!(renamed.stars()[renamed.homes[0].star as usize].name, "Sol");

    window.press("Lane");
    window.click(second.position);
    assert_eq!(window.settings().edits.cut_lanes, [(first.id, second.id)]);

    window.press("Move");
    let (corner, view) = (glam::DVec3::new(-55_000.0, 30_000.0, 0.0), window.settings().view.clone());
    window.drag(egui::PointerButton::Primary, window.point_of(first.position), window.point_of(corner));
    assert!(corner.distance(window.settings().edits.pinned[0].position.into()) < 1.0);
    assert_eq!(window.settings().view, view);

    window.press("Add");
    window.click(corner.with_y(-30_000.0));
    assert!(window.shows("61 stars, "));
    window.press("Delete");
    assert!(window.shows("60 stars, "));
    window.press("Undo");
    window.slide("Seed", 5.0);
    window.settle();
    assert!(window.shows("61 stars, "));

    window.press("Route");
    window.enter("Find a star", "sol");
    assert!(window.point_of(corner).distance(window.viewport().center()) < 1.0);
    window.press("Fit");
    let reseeded = map_of(window.settings());
    let central = (0..61).min_by_key(|&star| reseeded.stars()[star].position.length() as u32).unwrap();
    window.click(reseeded.stars()[central].position);
    let distance = jumps(61, &reseeded.lanes, reseeded.roster.find(first.id).unwrap())[central];
    assert!(window.shows(&format!("{distance}, over ")));
}

#[test]
fn the_camera_pans_orbits_zooms_and_flies_to_a_galaxy() {
    let mut window = Window::open("count=3 stars=100 thickness=2000");
    let (centre, universe) = (window.viewport().center(), map_of(window.settings()));
    let grabbed = centre + egui::vec2(60.0, -40.0);
    window.drag(egui::PointerButton::Primary, centre, grabbed);
    assert!(window.point_of(glam::DVec3::ZERO).distance(grabbed) < 0.1);
    window.harness.event(egui::Event::Zoom(2.0));
    window.settle();
    assert!(
        (window.settings().view.zoom - 2.0).abs() < 1e-9 && window.point_of(glam::DVec3::ZERO).distance(grabbed) < 0.1
    );
    window.drag(egui::PointerButton::Secondary, centre, grabbed);
    assert!(window.settings().view.tilt_deg > 10.0 && window.settings().view.turn_deg > 10.0);

    window.press(&universe.galaxy_names[2]);
    let island = &universe.islands[2];
    assert!(window.point_of(island.centre + island.map_from_galaxy.z_axis * 50_000.0).distance(centre) < 0.1);
    let rim = window.point_of(island.centre + island.map_from_galaxy.x_axis * 50_000.0).distance(centre);
    assert!((0.45..0.5).contains(&(rim / window.viewport().height())));
}
