//! The gallery, recent files, changes on disk and the clipboard.

use egui::OutputCommand;
use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;
use ergosphere::app::Folders;
use ergosphere::export::write_preset;

use super::*;

fn copy(driver: &mut Driver, event: Event) -> String {
    driver.harness.event(event);
    driver.until_some("the clipboard", |driver| {
        driver.harness.output().platform_output.commands.iter().find_map(|command| match command {
            OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        })
    })
}

#[test]
fn a_file_is_followed_remembered_copied_and_pasted_and_no_edit_is_lost() {
    let mut driver = Driver::laptop(dark(""));
    let file = driver.will_choose("mine.ron");
    driver.press_keys(CTRL, Key::S);
    write_preset(&dark("hole.mass=2.5"), &file).unwrap();
    driver.until("the reload", |driver| driver.scene().hole.mass == 2.5);
    assert!(!driver.is_modified());

    driver.slide("Spin", 0.25);
    write_preset(&dark("hole.mass=3"), &file).unwrap();
    driver.until("the question", |driver| driver.shows("mine.ron has changed on disk"));
    let edited = dark("hole.mass=2.5 hole.spin=0.25");
    assert_eq!(driver.scene(), &edited);
    driver.click("Reload from disk");
    assert!(driver.scene() == &dark("hole.mass=3") && !driver.shows("has changed on disk"));
    driver.press_keys(CTRL, Key::Z);
    assert!(driver.scene() == &edited && driver.is_modified());

    let text = copy(&mut driver, Event::Copy);
    driver.slide("Spin", -0.5);
    driver.harness.event(Event::Paste("(hole: (spinn: 0))".into()));
    driver.until("the refusal", |driver| driver.shows("holds no scene") && driver.scene().hole.spin == -0.5);
    driver.harness.event(Event::Paste(text));
    driver.settle();
    assert_eq!(driver.scene(), &edited);
    let (modifiers, key) = (CTRL | Modifiers::SHIFT, Key::C);
    let line = copy(&mut driver, Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers });
    assert_eq!(
        line,
        format!("ergosphere render {} --set hole.mass=2.5 --set hole.spin=0.25 -o mine.png", file.display())
    );
    driver.harness.key_up(key);

    let other = driver.will_choose("other.ron");
    driver.press_keys(modifiers, Key::S);
    driver.ask_palette("mine.ron");
    assert_eq!(driver.scene(), &dark("hole.mass=3"));
    driver.press_keys(CTRL, Key::Z);
    assert!(driver.scene() == &edited && driver.harness.state_mut().document().file() == Some(&other));
}

#[test]
fn the_gallery_keeps_a_preset_of_ones_own_with_its_picture() {
    let mine = dark("sky.source=Grid");
    let mut driver = Driver::laptop(mine.clone());
    let folders = Folders::inside(driver.home.path());
    assert_eq!(std::fs::read_dir(driver.home.path()).unwrap().count(), 0);
    std::fs::create_dir(&folders.presets).unwrap();
    write_preset(&dark("sky.source=Grid hole.mass=2"), &folders.presets.join("A heavy one.ron")).unwrap();

    driver.click("Gallery…");
    let cached = driver.until_some("a picture", |_| {
        let mut files = std::fs::read_dir(&folders.thumbnails).ok()?.flatten().map(|entry| entry.path());
        files.find(|file| file.extension().is_some_and(|end| end == "png"))
    });
    let mean = |pixels: &[u8]| crate::support::difference(pixels, &vec![0; pixels.len()]);
    driver.until("the card", |driver| {
        driver.harness.ctx.tex_manager().read().allocated().any(|(_, texture)| texture.name == "A heavy one")
    });
    let card = driver.harness.get_by_role_and_label(Role::Button, "A heavy one").rect();
    let window = image::DynamicImage::from(driver.harness.render().unwrap());
    let shown =
        window.crop_imm(card.min.x as u32, card.min.y as u32, card.width() as u32, card.width() as u32 * 9 / 16);
    let (shown, cached) = (mean(&shown.into_rgb8()), mean(&image::open(cached).unwrap().into_rgb8()));
    assert!(cached > 20.0 && (shown - cached).abs() < 5.0, "{shown} {cached}");

    for name in ["A heavy one", "../escaped", "Grid 1.5"] {
        driver.harness.get_by_label("Preset name").focus();
        driver.type_text(name);
        driver.press_keys(NONE, Key::Enter);
    }
    assert!(driver.shows("You already have a preset called A heavy one") && driver.shows("A preset needs a name"));
    assert_eq!(Scene::load(&folders.presets.join("Grid 1.5.ron")).unwrap(), mine);
    driver.click("A heavy one");
    assert!(driver.scene().hole.mass == 2.0 && !driver.shows("Add to mine"));
}
