//! The workbench without a pointer: the palette, search, locks and the viewport.

use egui::accesskit::Role;
use egui_kittest::kittest::{NodeT, Queryable};

use super::*;

#[test]
fn the_keyboard_alone_finds_edits_resets_locks_and_steers() {
    let mut driver = Driver::laptop(dark("objects.count=2"));
    let sliders = |driver: &Driver| driver.harness.query_all_by_role(Role::Slider).count();
    for label in ["Lensing strength", "Spin", "Inner radius", "Outer radius", "Exposure"] {
        assert!(driver.harness.get_by_role_and_label(Role::Slider, label).rect().bottom() < 560.0, "{label}");
    }
    driver.ask_palette("second.azimuth");
    let azimuth = driver.harness.get_by_role_and_label(Role::Slider, "Around axis");
    assert_eq!((sliders(&driver), azimuth.accesskit_node().numeric_value()), (1, Some(215.0)));

    driver.ask_palette("spin");
    driver.press_keys(NONE, Key::ArrowRight);
    assert!(driver.scene().hole.spin > 0.6);
    driver.press_keys(NONE, Key::Backspace);
    assert_eq!(driver.scene().hole.spin, 0.6);
    driver.press_keys(NONE, Key::L);
    driver.press_keys(NONE, Key::Tab);
    driver.press_keys(CTRL, Key::A);
    driver.type_text("-0.25");
    driver.press_keys(NONE, Key::Enter);
    assert!(driver.scene().hole.spin == -0.25 && driver.shows("Unlock Spin"));

    driver.press_keys(CTRL, Key::F);
    driver.type_text("jet speed");
    assert!(driver.harness.get_by_role_and_label(Role::Slider, "Jet speed").accesskit_node().is_disabled());
    driver.press_keys(NONE, Key::Escape);
    driver.click("Changed");
    assert!(driver.shows("Bloom") && driver.shows("Spin") && !driver.shows("Exposure"));

    driver.press_keys(NONE, Key::F6);
    driver.press_keys(NONE, Key::ArrowUp);
    driver.press_keys(NONE, Key::PageUp);
    assert!(driver.scene().camera.inclination_deg < 82.0 && driver.scene().camera.distance < 42.0);
    driver.press_keys(NONE, Key::Enter);
    assert!(driver.shows("Closest approach"));
    driver.ask_palette("ray insp");
    assert!(!driver.shows("Closest approach"));

    driver.press_keys(NONE, Key::F1);
    assert!(driver.shows("Copy as command line") && driver.shows("Ctrl+Shift+Z"));
    driver.press_keys(NONE, Key::Escape);
    driver.press_keys(NONE, Key::F9);
    assert!(driver.harness.get_by_label("Black hole viewport").rect().width() > 1000.0 && sliders(&driver) == 0);

    driver.harness.key_press_modifiers(CTRL, Key::D);
    driver.harness.step();
    assert!(driver.scene().hole.spin == -0.25 && driver.scene().disk.enabled);
}
