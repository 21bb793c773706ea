//! One gesture is one step.

use egui::accesskit::Role;
use egui::{Pos2, vec2};
use egui_kittest::kittest::Queryable;

use super::*;

/// A drag over several frames, with a rest on the way.
fn drag(driver: &mut Driver, from: Pos2, by: egui::Vec2) {
    driver.harness.hover_at(from);
    driver.harness.drag_at(from);
    for share in [0.4, 0.7, 0.7, 0.7, 1.0] {
        driver.harness.hover_at(from + share * by);
    }
    driver.harness.drop_at(from + by);
    driver.settle();
}

#[test]
fn each_gesture_is_one_step_and_looking_around_is_none() {
    let mut driver = Driver::laptop(dark("lensing.split.enabled=true lensing.split.divider=0.8"));
    let gestures: [fn(&mut Driver); 8] = [
        |driver| {
            drag(driver, driver.harness.get_by_role_and_label(Role::Slider, "Spin").rect().center(), vec2(-30.0, 0.0))
        },
        |driver| drag(driver, egui::pos2(450.0, 200.0), vec2(60.0, 30.0)),
        |driver| drag(driver, driver.harness.get_by_label("Split divider").rect().center(), vec2(-60.0, 0.0)),
        |driver| {
            driver.harness.hover_at(egui::pos2(450.0, 200.0));
            (0..4).for_each(|_| driver.harness.event(Event::Zoom(1.1)));
            driver.settle();
        },
        |driver| {
            driver.press_keys(NONE, Key::F);
            [Key::W, Key::D].into_iter().for_each(|key| driver.harness.key_down(key));
            driver.harness.run_steps(3);
            [Key::W, Key::D].into_iter().for_each(|key| driver.harness.key_up(key));
            driver.press_keys(NONE, Key::F);
        },
        |driver| driver.click("Keyframe Mass"),
        |driver| drag(driver, driver.harness.get_by_label("Mass at 0.00 s").rect().center(), vec2(80.0, 0.0)),
        |driver| driver.slide("Mass", 2.0),
    ];
    let settings = |driver: &Driver| Scene { time: 0.0, ..driver.scene().clone() };
    let mut states = vec![settings(&driver)];
    for gesture in gestures {
        gesture(&mut driver);
        assert_ne!(states.last(), Some(&settings(&driver)), "gesture {}", states.len());
        states.push(settings(&driver));
    }
    driver.press_keys(CTRL, Key::P);
    let time = driver.scene().time;
    driver.until("the keyframes to play", |driver| driver.scene().time > time);
    driver.press_keys(CTRL, Key::P);

    for state in states.iter().rev().skip(1) {
        driver.press_keys(CTRL, Key::Z);
        assert_eq!(&settings(&driver), state);
    }
    assert!(!driver.is_modified());
    for state in &states[1..] {
        driver.press_keys(CTRL | Modifiers::SHIFT, Key::Z);
        assert_eq!(&settings(&driver), state);
    }
}
