//! The real workbench, driven as a user would.

use egui::{Key, Pos2};
use egui_kittest::kittest::Queryable;
use ergosphere::galaxy::layout::Atlas;
use ergosphere::render::Side;
use ergosphere::scene::{SkySource, Viewpoint, Workspace};

use super::*;
use crate::driver::Driver;
use crate::support::difference;

impl Driver {
    fn open_map(changes: &str) -> Self {
        let mut window =
            Self::open(Scene { workspace: Workspace::Galaxy, galaxy: settings(changes), ..Scene::default() });
        window.settle();
        window
    }

    fn settings(&self) -> &Galaxy {
        &self.scene().galaxy
    }

    fn map_area(&self) -> egui::Rect {
        self.harness.get_by_label("Galaxy viewport").rect()
    }

    /// Where a place on the map is in the window.
    fn point_of(&self, position: glam::DVec3) -> Pos2 {
        let (area, settings) = (self.map_area(), self.settings());
        let camera = Atlas::new(settings.clone(), map_of(settings))
            .camera(&settings.view, glam::vec2(area.width(), area.height()));
        area.min + egui::Vec2::from(camera.project(position).to_array())
    }

    fn press(&mut self, label: &str) {
        self.harness.get_by_label(label).click_accesskit();
        self.settle();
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

    fn click_map(&mut self, position: glam::DVec3) {
        let point = self.point_of(position);
        self.drag(egui::PointerButton::Primary, point, point);
    }
}

#[test]
fn a_slider_changes_the_picture_and_the_exports_match_it() {
    let mut window = Driver::open_map("stars=500");
    let four_arms = window.viewport();
    window.slide("Arms", 2.0);
    let two_arms = window.viewport();
    assert!(difference(&four_arms, &two_arms) > 10.0);

    let file = window.will_choose("map.json");
    ["Export map…", "Choose a file…"].into_iter().for_each(|button| window.press(button));
    let document: serde_json::Value = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    assert_eq!(document["lanes"], serde_json::json!(map("stars=500 arms=2").lanes));

    let (file, area) = (window.will_choose("map.png"), window.map_area());
    ["Export image…", "Viewport", "Choose a file…"].into_iter().for_each(|button| window.press(button));
    let exported = image::open(file).unwrap();
    assert_eq!((exported.width(), exported.height()), (area.width() as u32, area.height() as u32));
    let same_part = exported.crop_imm(400 - area.min.x as u32, 120 - area.min.y as u32, 560, 420).into_rgba8();
    assert!(difference(&two_arms, &same_part) < 0.5);
}

#[test]
fn the_export_window_writes_posters_and_mods_and_says_what_a_format_cannot_hold() {
    let mut window = Driver::open_map("stars=80 thickness=900");
    let file = window.will_choose("poster");
    ["Export map…", "SVG", "A3"].into_iter().for_each(|button| window.press(button));
    window.enter("Title", "Far & away");
    window.press("Choose a file…");
    let drawing = std::fs::read_to_string(file.with_extension("svg")).unwrap();
    assert!(drawing.contains(r#"width="4961" height="3508""#) && drawing.contains("FAR &amp; AWAY"));

    let folder = window.will_choose("My map");
    ["Export map…", "Stellaris", "Name the folder…"].into_iter().for_each(|button| window.press(button));
    assert!(folder.join("map/setup_scenarios/My map.txt").is_file() && window.shows("flattened from above"));

    window.slide("Stars", 5001.0);
    window.press("Export map…");
    assert!(window.shows("galaxy.stars=5000 would work"));
}

#[test]
fn a_newer_request_replaces_an_older_one_and_a_refusal_is_shown() {
    let mut window = Driver::open_map("stars=1000 min_spacing=700 homes=2");
    window.slide("Stars", 100_000.0);
    assert!(window.shows("would work") && window.shows("1000 stars, "));
    window.press("Use a spacing of 140 ly");
    assert!(window.shows("100000 stars, "));
    for stars in [6000.0, 5000.0, 70.0] {
        window.harness.get_by_role_and_label(egui::accesskit::Role::Slider, "Stars").set_value_accesskit(stars);
        window.harness.step();
    }
    window.settle();
    assert!(!window.shows("would work") && window.shows("70 stars, ") && window.shows("Most over fewest"));
}

#[test]
fn every_tool_edits_the_map() {
    let mut window = Driver::open_map("stars=60 shape=Ellipsoid view.zoom=0.6");
    let before = map_of(window.settings());
    let [first, second] = before.lanes[20].map(|star| before.stars()[star as usize].clone());

    window.click_map(first.position);
    window.enter("Star name", "Sol");
    window.press("Home");
    let renamed = map_of(window.settings());
    assert_eq!(renamed.stars()[renamed.homes[0].star as usize].name, "Sol");

    window.press("Lane");
    window.click_map(first.position);
    assert_eq!(window.settings().edits.cut_lanes, []);
    window.click_map(second.position);
    assert_eq!(window.settings().edits.cut_lanes, [(first.id, second.id)]);

    window.press("Move");
    let (corner, view) = (glam::DVec3::new(-55_000.0, 30_000.0, 0.0), window.settings().view.clone());
    window.drag(egui::PointerButton::Primary, window.point_of(first.position), window.point_of(corner));
    assert!(corner.distance(window.settings().edits.pinned[0].position.into()) < 1.0);
    assert_eq!(window.settings().view, view);
    window.press_keys(egui::Modifiers::COMMAND, Key::Z);
    assert!(
        window.settings().edits.pinned[0].position == first.position.to_array()
            && window.settings().edits.cut_lanes.len() == 1
    );
    window.press_keys(egui::Modifiers::COMMAND, Key::Y);

    window.press("Add");
    window.click_map(corner.with_y(-30_000.0));
    assert!(window.shows("61 stars, "));
    window.press("Delete");
    assert!(window.shows("60 stars, "));
    window.press_keys(egui::Modifiers::COMMAND, Key::Z);
    window.slide("Seed", 5.0);
    assert!(window.shows("61 stars, "));

    window.press("Route");
    window.enter("Find a star", "sol");
    assert!(window.point_of(corner).distance(window.map_area().center()) < 1.0);
    window.press("Fit");
    let reseeded = map_of(window.settings());
    let central = (0..61).min_by_key(|&star| reseeded.stars()[star].position.length() as u32).unwrap();
    window.click_map(reseeded.stars()[central].position);
    let distance = jumps(61, &reseeded.lanes, reseeded.roster.find(first.id).unwrap())[central];
    assert!(window.shows(&format!("{distance}, over ")));
}

#[test]
fn the_camera_pans_orbits_zooms_and_flies_to_a_galaxy() {
    let mut window = Driver::open_map("count=3 stars=100 thickness=2000");
    let (centre, universe) = (window.map_area().center(), map_of(window.settings()));
    let grabbed = centre + egui::vec2(60.0, -40.0);
    window.drag(egui::PointerButton::Primary, centre, grabbed);
    assert!(window.point_of(glam::DVec3::ZERO).distance(grabbed) < 0.1);
    window.harness.event(egui::Event::Zoom(2.0));
    window.settle();
    assert!(
        (window.settings().view.zoom - 2.0).abs() < 1e-9 && window.point_of(glam::DVec3::ZERO).distance(grabbed) < 0.1
    );
    assert!(!window.harness.state_mut().document().is_modified());
    window.drag(egui::PointerButton::Secondary, centre, grabbed);
    assert!(window.settings().view.tilt_deg > 10.0 && window.settings().view.turn_deg > 10.0);

    window.press(&universe.galaxy_names[2]);
    let island = &universe.islands[2];
    assert!(window.point_of(island.centre + island.map_from_galaxy.z_axis * 50_000.0).distance(centre) < 0.1);
    let rim = window.point_of(island.centre + island.map_from_galaxy.x_axis * 50_000.0).distance(centre);
    assert!((0.45..0.5).contains(&(rim / window.map_area().height())));
}

#[test]
fn the_keyboard_picks_a_star_and_one_click_shows_the_hole_from_there() {
    let mut start =
        crate::support::scene("camera.azimuth_deg=50 disk.enabled=false particles.count=0 sky.source=Black");
    (start.workspace, start.galaxy) = (Workspace::Galaxy, settings("stars=60 thickness=3000"));
    let mut window = Driver::open(start.clone());
    window.settle();
    let (map, none) = (map_of(window.settings()), egui::Modifiers::NONE);
    let star = &map.stars()[40];
    window.enter("Find a star", &star.name);
    window.press_keys(none, Key::F6);
    window.press_keys(none, Key::ArrowRight);
    assert!(window.point_of(star.position).x < window.map_area().center().x - 15.0);
    window.press_keys(none, Key::Enter);
    assert!(!window.shows("View from here"));
    window.press_keys(none, Key::ArrowLeft);
    window.press_keys(none, Key::Enter);

    window.press("View from here");
    let scene = window.scene();
    assert_eq!((scene.sky.source, scene.sky.viewpoint), (SkySource::Galaxy, Viewpoint::Place));
    assert_eq!([scene.sky.x_ly, scene.sky.y_ly, scene.sky.z_ly], star.position.to_array());
    assert_eq!(scene.workspace, Workspace::BlackHole);
    let lens_from_sky = Side::Near.sky_from_lens(scene).transpose();
    let (sine, cosine) = scene.camera.inclination_deg.to_radians().sin_cos();
    let (behind, up) = (-glam::dvec3(sine, 0.0, cosine), glam::dvec3(-cosine, 0.0, sine));
    let beside_deg = (lens_from_sky * -star.position).angle_between(behind).to_degrees();
    let tilt_deg = (lens_from_sky * glam::DVec3::Z).angle_between(up).to_degrees();
    assert!((beside_deg - 9.0).abs() < 0.2 && (25.0..32.0).contains(&tilt_deg), "{beside_deg} {tilt_deg}");
    window.press_keys(egui::Modifiers::COMMAND, Key::Z);
    assert_eq!(window.scene().sky, start.sky);
}
