//! The preset that an exported PNG or star map carries.

use ergosphere::assets::{PRESET_KEYWORD, open_scene, png_text};
use ergosphere::export::ImageFormat::{Jpeg, Png};
use ergosphere::export::ImageOptions;
use ergosphere::scene::Scene;

use super::{Desk, options, plain};
use crate::support::{run, scene};

#[test]
fn a_png_opens_as_its_scene_and_names_no_folder() {
    let (mut desk, mut scene) = (Desk::new(), plain("hole.spin=-0.123456789 time=15"));
    scene.add_turntable();
    scene.sky.image = Some("/home/someone/secret plans/himmel ü 天.exr".into());
    let path = desk.still(&scene, options(Png, [16, 9], 1));

    let text = png_text(&path, PRESET_KEYWORD).unwrap().unwrap();
    assert!(text.contains("\"himmel ü 天.exr\"") && !text.contains('/'), "{text}");
    (scene.sky.image, scene.camera.azimuth_deg) = (Some(desk.path("himmel ü 天.exr")), 90.0);
    assert_eq!(open_scene(&path).unwrap(), scene);
    let shown = run(desk.folder.path(), "preset show still.png").stdout;
    assert_eq!(Scene::from_ron(&shown, desk.folder.path()).unwrap(), scene);
}

#[test]
fn a_star_map_opens_from_its_head_alone() {
    let desk = Desk::new();
    assert_eq!(run(desk.folder.path(), "galaxy -o map.json --set galaxy.stars=50 --set galaxy.seed=9").code, 0);
    let text = std::fs::read_to_string(desk.path("map.json")).unwrap();
    let head = &text[..text.find("\"stars\":").unwrap()];
    std::fs::write(desk.path("cut.json"), format!("\u{feff}\n{head} never read")).unwrap();
    for name in ["map.json", "cut.json"] {
        assert_eq!(open_scene(&desk.path(name)).unwrap().galaxy, scene("galaxy.stars=50 galaxy.seed=9").galaxy);
    }
}

#[test]
fn a_file_without_a_preset_says_why() {
    let mut desk = Desk::new();
    let whole = std::fs::read(desk.still(&plain(""), options(Png, [16, 9], 1))).unwrap();
    desk.still(&plain(""), ImageOptions { carries_preset: false, ..options(Png, [16, 9], 1) });
    desk.still(&plain(""), options(Jpeg, [16, 9], 1));
    let files: [(&str, &[u8]); 4] = [
        ("cut.png", &whole[..200]),
        ("other.json", br#"{"name": "mine", "list": [1, {"preset": "()"}]}"#),
        ("number.json", br#"{"preset": 7}"#),
        ("fast.json", br#"{"preset": "(hole: (spin: 7))"}"#),
    ];
    files.iter().for_each(|(name, bytes)| std::fs::write(desk.path(name), bytes).unwrap());
    let faults = [
        ("still.png", "carries no preset"),
        ("still.jpg", "only an exported PNG"),
        ("cut.png", "end of file"),
        ("other.json", "no `preset` field"),
        ("number.json", "expected a string"),
        ("fast.json", "`hole.spin` is 7"),
    ];
    for (name, phrase) in faults {
        let message = open_scene(&desk.path(name)).unwrap_err().to_string();
        assert!(message.contains(name) && message.contains(phrase), "{message}");
    }
}
