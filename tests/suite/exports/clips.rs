//! Numbered frames: their moments, loops, motion blur and resuming.

use ergosphere::export::ClipFormat::Frames;
use ergosphere::export::ImageFormat::{Exr, Png};
use ergosphere::export::{Clip, ImageOptions};

use super::{Desk, channels_of, largest_difference, names_in, options, plain, rgb, small_clip};
use crate::support::{difference, run};

#[test]
fn a_frame_is_the_still_of_its_moment() {
    let (mut desk, mut scene) = (Desk::new(), plain("particles.count=200 time=33 animation.loop_seconds=40"));
    scene.animation.tracks.set("hole.mass", 0.0, 1.0);
    scene.animation.tracks.set("hole.mass", 1.0, 2.0);
    std::fs::write(desk.path("a.ron"), scene.to_ron(None)).unwrap();
    let done = run(desk.folder.path(), "animate a.ron -o new/f###.png --size 64x36 --samples 2 --fps 4 --range 1-2");
    assert_eq!((done.code, names_in(desk.path("new"))), (0, vec!["f001.png".into(), "f002.png".into()]), "{done:?}");

    let unkeyed = plain("particles.count=200 time=0.5 animation.loop_seconds=40 hole.mass=1.4142135623730951");
    let wanted = rgb(desk.still(&unkeyed, options(Png, [64, 36], 2)));
    assert!(largest_difference(&rgb(desk.path("new/f002.png")), &wanted) <= 1);
    assert!(difference(&rgb(desk.path("new/f001.png")), &wanted) > 2.0);
}

#[test]
fn a_loops_last_frame_leads_into_its_first() {
    let mut desk = Desk::new();
    for (name, has_turntable, is_seamless) in [("disk", false, true), ("turntable", true, true), ("cut", false, false)]
    {
        let mut scene = plain("particles.count=200 camera.inclination_deg=40 animation.speed=20");
        if has_turntable {
            scene.add_turntable();
        }
        let clip = Clip { fps: 20.0, is_seamless, ..small_clip(Frames, 20) };
        let notices = desk.clip(&scene, &clip, &format!("{name}#.png")).unwrap();
        assert!(notices.contains("spread less") == is_seamless && !notices.contains("jump"), "{notices}");
        let frames: Vec<_> = (0..20).map(|number| rgb(desk.path(&format!("{name}{number}.png")))).collect();
        let steps: Vec<f64> = frames.windows(2).map(|pair| difference(&pair[0], &pair[1])).collect();
        let (least, most) = (steps.iter().copied().fold(f64::MAX, f64::min), steps.iter().copied().fold(0.0, f64::max));
        // Neither a jump nor a repeated frame.
        let seam = difference(&frames[19], &frames[0]);
        assert_eq!((0.8 * least..1.2 * most).contains(&seam), is_seamless, "{name}: {seam} among {steps:?}");
    }
}

#[test]
fn motion_blur_is_the_mean_of_the_moments_while_the_shutter_is_open() {
    let (mut desk, mut scene) =
        (Desk::new(), plain("sky.source=Black look.bloom=0 disk.enabled=false particles.count=100"));
    let sharp = options(Exr, [96, 54], 4);
    let mut green = |scene: &_, options| channels_of(desk.still(scene, options)).remove("G").unwrap();
    scene.add_turntable();
    let blurred = green(&scene, ImageOptions { shutter_seconds: 2.0, ..sharp });
    let moments = [0.0, 0.5, 1.0, 1.5].map(|time| green(&scene.at(time), sharp));
    let mean: Vec<f32> =
        (0..blurred.len()).map(|index| moments.iter().map(|moment| moment[index] / 4.0).sum()).collect();
    let distance = |other: &[f32]| {
        blurred.iter().zip(other).map(|(a, b)| (a - b).abs()).sum::<f32>() / blurred.iter().sum::<f32>()
    };
    assert!(distance(&mean) < 0.01 && distance(&moments[0]) > 0.5, "{} and {}", distance(&mean), distance(&moments[0]));
}

#[test]
fn an_interrupted_sequence_resumes_and_never_mixes_with_another() {
    for format in [Png, Exr] {
        let (mut desk, scene) = (Desk::new(), plain(""));
        let pattern = format!("##.{}", format.extensions()[0]);
        let paths = [0, 1, 2, 3].map(|number| desk.path(&pattern.replace("##", &format!("0{number}"))));
        let whole = Clip::new(Frames, options(format, [32, 18], 1), 4);
        let contents = || paths.each_ref().map(|path| std::fs::read(path).unwrap());
        desk.clip(&scene, &whole, &pattern).unwrap();
        let mut wanted = contents();

        // A mark after the end of a frame shows whether it is written again.
        wanted[1].extend(b"mark");
        std::fs::write(&paths[1], &wanted[1]).unwrap();
        [0, 3].into_iter().for_each(|number| std::fs::remove_file(&paths[number]).unwrap());
        assert!(desk.clip(&scene, &whole, &pattern).unwrap().contains("Kept 2 of the 4"));
        assert!(contents() == wanted);

        let (other_scene, first_two) = (plain("hole.spin=0"), Clip { range: Some(0..=1), ..whole.clone() });
        let others = [
            (&other_scene, whole.clone()),
            (&scene, Clip { fps: 24.0, ..whole.clone() }),
            (&scene, Clip { image: options(format, [32, 20], 1), range: Some(4..=4), frames: 5, ..whole.clone() }),
        ];
        for (scene, clip) in others {
            assert!(desk.clip(scene, &clip, &pattern).unwrap_err().to_string().contains("--overwrite"));
        }
        assert!(contents() == wanted && names_in(desk.folder.path()).len() == 4);

        let notices = desk.clip(&other_scene, &Clip { may_overwrite: true, ..first_two }, &pattern).unwrap();
        assert!(notices.contains("2 other frames"), "{notices}");
        assert!(contents()[0] != wanted[0] && contents()[2] == wanted[2]);
    }
}

#[test]
fn a_sky_file_that_changed_is_another_scene() {
    let (mut desk, mut scene) = (Desk::new(), plain("sky.source=Image"));
    scene.sky.image = Some(desk.path("sky"));
    let outcomes = ["day", "day", "dark"].map(|contents| {
        std::fs::write(desk.path("sky"), contents).unwrap();
        desk.clip(&scene, &small_clip(Frames, 1), "#.png").is_ok()
    });
    assert_eq!(outcomes, [true, true, false]);
}
