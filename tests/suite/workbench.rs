//! The real window's black-hole half, and its files.

use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;
use ergosphere::scene::{Integrator, Scene};
use image::RgbaImage;

use crate::driver::Driver;
use crate::support::{difference, run, scene};

fn paused(scene: Scene) -> Driver {
    let mut driver = Driver::open(scene);
    driver.click("Pause");
    driver
}

fn sharp_picture(driver: &mut Driver) -> RgbaImage {
    driver.until("a sharp picture", |driver| driver.harness.state().is_sharp());
    driver.viewport()
}

#[test]
fn every_essential_slider_is_in_sight_and_changes_the_picture() {
    let mut driver = paused(Scene::default());
    let slides = [
        ("Lensing strength", 0.3),
        ("Mass", 1.6),
        ("Spin", -0.5),
        ("Inner radius", 5.0),
        ("Outer radius", 9.0),
        ("Disk temperature", 20_000.0),
        ("Exposure", 2.0),
        ("Field of view", 70.0),
    ];
    let mut before = sharp_picture(&mut driver);
    for (label, value) in slides {
        assert!(driver.harness.get_by_role_and_label(Role::Slider, label).rect().bottom() < 680.0, "{label}");
        driver.slide(label, value);
        let after = sharp_picture(&mut driver);
        assert!(difference(&before, &after) > 2.0, "{label}");
        before = after;
    }
    let Scene { hole, disk, .. } = driver.scene();
    assert_eq!((hole.spin, disk.inner_radius), (-0.5, Some(5.0)));
    driver.click("auto");
    assert_eq!(driver.scene().disk.inner_radius, None);
}

#[test]
fn choosing_an_integrator_shows_its_control() {
    let mut driver = paused(Scene::default());
    let exact = sharp_picture(&mut driver);
    driver.harness.get_by_role_and_label(Role::ComboBox, "Integrator").click();
    driver.settle();
    driver.click("Euler");
    driver.slide("Euler step", 0.3);
    assert_eq!(driver.scene().lensing.integrator, Integrator::Euler);
    assert!(!driver.shows("Step scale") && difference(&exact, &sharp_picture(&mut driver)) > 2.0);
}

#[test]
fn dragging_orbits_and_the_wheel_zooms() {
    let mut driver = paused(scene("camera.inclination_deg=80 camera.distance=30"));
    let (start, end) = (egui::pos2(700.0, 300.0), egui::pos2(780.0, 340.0));
    driver.harness.hover_at(start);
    driver.harness.drag_at(start);
    driver.harness.hover_at(end);
    driver.harness.drop_at(end);
    driver.harness.hover_at(end);
    let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
    driver.harness.event(egui::Event::MouseWheel {
        unit,
        delta: egui::vec2(0.0, 100.0),
        phase,
        modifiers: Default::default(),
        source: egui::MouseWheelSource::Wheel,
    });
    driver.settle();
    let camera = &driver.scene().camera;
    assert_eq!((camera.azimuth_deg, camera.inclination_deg), (-20.0, 70.0));
    assert!(camera.distance < 28.0);
}

#[test]
fn a_scene_is_saved_and_opened_unchanged() {
    // These lie between the sliders' steps and beyond their ends.
    let opened = scene("hole.mass=1.23456789 disk.outer_radius=777 camera.fov_deg=0.123");
    let mut driver = paused(opened.clone());
    assert_eq!(Scene { time: 0.0, ..driver.scene().clone() }, opened);

    driver.slide("Spin", 0.25);
    let file = driver.will_choose("mine").with_extension("ron");
    driver.choose_from_menu("File", "Save As…");
    assert_eq!(&Scene::load(&file).unwrap(), driver.scene());
    driver.slide("Spin", 0.5);
    driver.choose_from_menu("File", "Save");
    let saved = Scene::load(&file).unwrap();
    assert_eq!(saved.hole.spin, 0.5);

    driver.choose_preset("Sagittarius A*");
    assert_ne!(driver.scene(), &saved);
    driver.will_choose("mine.ron");
    driver.choose_from_menu("File", "Open…");
    assert_eq!(driver.scene(), &saved);
}

#[test]
fn nothing_is_lost_to_a_bad_file_or_a_stray_click() {
    let mut driver = paused(Scene::default());
    driver.slide("Spin", 0.25);
    let edited = driver.scene().clone();

    let bad = driver.will_choose("bad.ron");
    std::fs::write(&bad, "(hole: (spin: 7))").unwrap();
    driver.choose_from_menu("File", "Open…");
    assert!(driver.shows("bad.ron: `hole.spin` is 7"));

    driver.will_choose("bad");
    driver.choose_from_menu("File", "Save As…");
    assert!(driver.shows("bad.ron exists"));
    assert_eq!(std::fs::read_to_string(bad).unwrap(), "(hole: (spin: 7))");

    driver.choose_preset("Sagittarius A*");
    driver.click("Cancel");
    assert_eq!(driver.scene(), &edited);

    driver.choose_preset("Sagittarius A*");
    let kept = driver.will_choose("kept.ron");
    driver.click("Save changes");
    assert_eq!(Scene::load(&kept).unwrap(), edited);
    assert_ne!(driver.scene(), &edited);
}

#[test]
fn an_exported_image_is_the_command_lines() {
    let mut driver = paused(Scene::default());
    driver.will_choose("scene.ron");
    driver.choose_from_menu("File", "Save");
    driver.click("Export image…");
    for (label, pixels) in [("Width", 321.0), ("Height", 181.0)] {
        driver.harness.get_by_role_and_label(Role::SpinButton, label).set_value_accesskit(pixels);
        driver.settle();
    }
    let exported = driver.will_choose("window.png");
    driver.click("Choose a file…");
    assert!(driver.shows("Exported"));

    assert_eq!(run(driver.folder.path(), "render scene.ron --size 321x181 -o command.png").code, 0);
    let [window, command] =
        [exported, driver.folder.path().join("command.png")].map(|path| image::open(path).unwrap().into_rgb8());
    assert_eq!(window.dimensions(), (321, 181));
    assert!(difference(&window, &command) < 0.01 && window.iter().any(|&channel| channel > 200));
}

#[test]
fn a_paused_picture_refines_and_then_draws_nothing() {
    let mut driver = Driver::open(scene("sky.source=Black disk.enabled=false particles.count=100"));
    driver.click("Pause");
    driver.until("refinement", |driver| driver.shows("Refined"));
    driver.harness.remove_cursor();
    driver.until("rest", |driver| !driver.harness.ctx.has_requested_repaint());
    assert_eq!(driver.harness.run(), 1);
}

#[test]
fn a_missing_sky_image_is_named_and_the_rest_still_shows() {
    let mut driver = paused(scene("sky.source=Image sky.image=absent-sky.exr"));
    driver.until("the message", |driver| driver.shows("absent-sky.exr: No such file"));
    assert!(sharp_picture(&mut driver).pixels().any(|pixel| pixel[0] > 240));
}

#[test]
fn the_transport_steps_and_restarts_and_the_inspector_follows() {
    let mut driver = Driver::open(scene("particles.count=500 particles.emitter.orbit=0.3 sky.source=Black"));
    driver.until("a drift", |driver| driver.shows("e-"));
    driver.click("Step");
    driver.click("Restart");
    assert!(driver.shows("Play") && driver.shows("Captured") && driver.scene().time == 0.0);
    driver.click("Step");
    // Half an M, at 12 M a second.
    assert!((driver.scene().time - 1.0 / 24.0).abs() < 1e-12);
}
