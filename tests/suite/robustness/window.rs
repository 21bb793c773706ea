//! From end to end, in a real window: no kill, lost device or closed window takes unsaved work.

use std::fs;

use ergosphere::assets::open_scene;
use ergosphere::export::write_preset;
use ergosphere::scene::Scene;

use super::desktop::{Desktop, until};
use crate::support::{difference, run, scene};

const ACROSS: (usize, usize) = (8, 0);
const DOWN: (usize, usize) = (0, 8);

/// A desktop with `start.ron`, a scene that stands still and is quick to draw.
fn desktop() -> (Desktop, Scene) {
    let (desktop, start) = (Desktop::new(), scene("particles.count=0 animation.speed=0 sky.source=Black hole.spin=0"));
    write_preset(&start, &desktop.path("start.ron")).unwrap();
    (desktop, start)
}

#[test]
fn a_user_edits_undoes_saves_is_killed_recovers_and_exports() {
    let (desktop, start) = desktop();
    let workbench = desktop.start("start.ron");
    workbench.until_titled("start");
    assert!(desktop.autosaved().is_empty());
    workbench.drag("start", DOWN);
    workbench.act("key ctrl+z");
    workbench.until_titled("start");

    workbench.drag("start", ACROSS);
    workbench.act("key ctrl+shift+s");
    workbench.type_path("Save the preset", "mine");
    workbench.until_titled("mine");
    let saved = Scene::load(&desktop.path("mine.ron")).unwrap();
    let mut turned = start.clone();
    turned.camera.azimuth_deg = saved.camera.azimuth_deg;
    assert!(saved == turned && saved != start, "{:?}", saved.camera);
    until("the autosave to go", || desktop.autosaved().is_empty().then_some(()));

    workbench.drag("mine", DOWN);
    until("the autosave", || desktop.autosaved().pop());
    drop(workbench);
    let [unsaved] = desktop.autosaved().try_into().unwrap();
    turned.camera.inclination_deg = unsaved.camera.inclination_deg;
    assert!(unsaved == turned && unsaved != saved, "{:?}", unsaved.camera);
    assert_eq!(Scene::load(&desktop.path("mine.ron")).unwrap(), saved);

    let mut workbench = desktop.start("");
    workbench.until_titled("mine *");
    workbench.act("key ctrl+s");
    workbench.until_titled("mine");
    assert_eq!(Scene::load(&desktop.path("mine.ron")).unwrap(), unsaved);

    workbench.act("key ctrl+e");
    workbench.click_main_button();
    workbench.type_path("Export image", "shot");
    let shot = until("the export", || image::open(desktop.path("shot.png")).ok()).into_rgb8();
    assert_eq!(open_scene(&desktop.path("shot.png")).unwrap(), unsaved);
    workbench.act("key ctrl+q");
    assert_eq!((workbench.exit_code(), desktop.autosaved().len()), (Some(0), 0));

    let done =
        run(desktop.folder(), &format!("render mine.ron -o again.png --size {}x{}", shot.width(), shot.height()));
    assert_eq!(done.code, 0, "{done:?}");
    assert!(shot.iter().any(|&channel| channel > 128));
    assert_eq!(difference(&shot, &image::open(desktop.path("again.png")).unwrap().into_rgb8()), 0.0);
    assert_eq!(Scene::load(&desktop.path("start.ron")).unwrap(), start);
}

#[test]
fn a_failing_device_restarts_the_workbench_once_and_the_scene_outlasts_it() {
    let (desktop, start) = desktop();
    let mut workbench = desktop.start("start.ron");
    workbench.until_titled("start");
    workbench.drag("start", ACROSS);
    fs::write(desktop.path("lose"), "0 1").unwrap();
    workbench.until_logged("starting again, because the graphics device was lost");
    // The old window, with the same title, can linger while the new one is still starting.
    until("the scene to be restored", || desktop.has_restored().then_some(()));
    workbench.until_titled("start *");
    let [unsaved] = desktop.autosaved().try_into().unwrap();
    assert_ne!(unsaved.camera.azimuth_deg, start.camera.azimuth_deg);

    // The restored scene seems to be at fault, so the next start only offers it.
    let enlarge = format!("xdotool windowsize {} 3000 2000", workbench.window());
    fs::write(desktop.path("starve"), "0 1").unwrap();
    // This makes it ask for memory. If it has asked of its own accord, its window is already gone.
    desktop.try_run(&enlarge);
    workbench.until_logged("error: the graphics adapter ran out of memory");
    assert_eq!(workbench.exit_code(), Some(1));
    let workbench = desktop.start("start.ron");
    workbench.until_titled("start");
    workbench.click_main_button();
    workbench.until_titled("start *");
    workbench.act("key ctrl+s");
    workbench.until_titled("start");
    assert_eq!(Scene::load(&desktop.path("start.ron")).unwrap(), unsaved);
    until("the autosave to go", || desktop.autosaved().is_empty().then_some(()));
}

#[test]
fn a_second_workbench_takes_nothing_and_a_minimised_one_asks_before_closing() {
    let (desktop, _) = desktop();
    let mut first = desktop.start("start.ron --set hole.mass=2");
    first.until_titled("start *");
    let unsaved = until("the autosave", || desktop.autosaved().pop());
    desktop.run(&format!("xdotool windowminimize --sync {}", first.window()));

    let mut second = desktop.start("start.ron");
    second.until_titled("start");
    second.act("key ctrl+q");
    assert_eq!((second.exit_code(), desktop.autosaved()), (Some(0), vec![unsaved.clone()]));

    desktop.run(&format!("wmctrl -i -c {}", first.window()));
    first.click_main_button();
    assert_eq!((first.exit_code(), desktop.autosaved().len()), (Some(0), 0));
    assert_eq!(Scene::load(&desktop.path("start.ron")).unwrap(), unsaved);
}
