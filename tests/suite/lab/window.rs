//! The lab's controls in the real window.

use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::driver::Driver;
use crate::support::scene;

const QUICK: &str = "particles.count=0 animation.speed=0 sky.source=Black";

fn drag(driver: &mut Driver, from: Pos2, to: Pos2) {
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    for event in [Event::PointerMoved(from), button(from, true), Event::PointerMoved(to), button(to, false)] {
        driver.harness.event(event);
    }
    driver.harness.run_steps(2);
}

fn hold(driver: &mut Driver, key: Key) {
    driver.harness.key_down(key);
    driver.harness.run_steps(3);
    driver.harness.key_up(key);
    driver.harness.run_steps(1);
}

#[test]
fn a_click_inspects_a_ray_and_both_tables_export() {
    let mut driver = Driver::open(scene(QUICK));
    let middle = driver.harness.get_by_label("Black hole viewport").rect().center();
    drag(&mut driver, middle + egui::vec2(-200.0, 10.0), middle + egui::vec2(-200.0, 10.0));
    driver.settle();
    assert!(driver.shows("The disk at radius") && driver.shows("Closest approach"));

    let table = |driver: &mut Driver, name: &str| {
        let file = driver.will_choose(name);
        driver.click("Export CSV…");
        let rows: Result<Vec<std::collections::HashMap<String, String>>, _> =
            csv::Reader::from_path(file).unwrap().deserialize().collect();
        rows.unwrap()
    };
    let ray = table(&mut driver, "ray.csv");
    let hit = ray.iter().take_while(|row| row["hidden"] == "false").last().unwrap();
    assert!(
        (ray[0]["radius"].parse::<f64>().unwrap() - 42.0).abs() < 1e-9 && hit["z"] == "0.0" && hit["fate"] == "disk"
    );
    // The left side approaches.
    assert!(hit["redshift"].parse::<f64>().unwrap() > 1.05);

    driver.click("Deflection of each model");
    let mut models: Vec<String> =
        table(&mut driver, "curves.csv").into_iter().map(|row| row["model"].clone()).collect();
    models.dedup();
    assert_eq!(models.len(), 5, "{models:?}");
}

#[test]
fn flying_keeps_the_view_and_leaves_keys_to_text_fields() {
    let mut driver = Driver::open(scene(QUICK));
    let start = driver.scene().camera.clone();
    hold(&mut driver, Key::W);
    driver.click("Fly");
    assert_eq!(driver.scene().camera, start);

    driver.harness.get_by_role_and_label(Role::SpinButton, "Spin").focus();
    driver.harness.run_steps(2);
    hold(&mut driver, Key::W);
    assert_eq!(driver.scene().camera, start);
    driver.harness.key_press(Key::Escape);
    driver.harness.run_steps(2);

    hold(&mut driver, Key::W);
    assert!(driver.scene().camera.distance < 0.95 * start.distance);
    hold(&mut driver, Key::Space);
    assert!(driver.scene().camera.inclination_deg < start.inclination_deg - 3.0);
    drag(&mut driver, pos2(600.0, 300.0), pos2(700.0, 300.0));
    let flown = driver.scene().camera.clone();
    assert!(flown.yaw_deg > 5.0);
    driver.click("Orbit");
    assert_eq!(driver.scene().camera, flown);
}

#[test]
fn the_divider_drags_and_each_side_shows_its_time() {
    let mut driver = Driver::open(scene(&format!("{QUICK} lensing.split.enabled=true")));
    driver.until("both times", |driver| driver.shows("Relativity, Auto  ·") && driver.shows("Newtonian, Auto  ·"));
    let (camera, viewport) = (driver.scene().camera.clone(), driver.harness.get_by_label("Black hole viewport").rect());
    drag(&mut driver, viewport.center(), viewport.lerp_inside([0.25, 0.5]));
    assert!((driver.scene().lensing.split.divider - 0.25).abs() < 0.01 && driver.scene().camera == camera);
}

#[test]
fn a_control_without_effect_is_disabled_and_says_why() {
    let mut driver = Driver::open(scene(&format!("{QUICK} lensing.model=Newtonian")));
    let spin = driver.harness.get_by_role_and_label(Role::Slider, "Spin");
    assert!(spin.accesskit_node().is_disabled());
    spin.hover();
    driver.until("the tooltip", |driver| driver.shows("Only the Relativity model knows of spin."));
}
