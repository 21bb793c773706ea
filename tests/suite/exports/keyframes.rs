//! Keyframes in a scene.

use std::assert_matches;
use std::path::Path;

use ergosphere::scene::{Easing, Scene};
use proptest::prelude::*;

use crate::support::{any_scene, run, seeded};

fn keyed(key: &str, keyframes: &str) -> Result<Scene, String> {
    let text = format!("(animation: (loop_seconds: 10, tracks: [(key: \"{key}\", keyframes: [{keyframes}])]))");
    Scene::from_ron(&text, Path::new(".")).map_err(|fault| fault.to_string())
}

#[test]
fn each_easing_follows_its_curve_and_rests_outside_it() {
    for (easing, share) in
        [("Linear", 0.25), ("Smooth", 0.15625), ("EaseIn", 0.0625), ("EaseOut", 0.4375), ("Hold", 0.0)]
    {
        let scene =
            keyed("look.exposure", &format!("(time: 2, value: 1, easing: {easing}), (time: 6, value: 5)")).unwrap();
        let values = [0.0, 2.0, 3.0, 6.0, 10.0, 13.0, -7.0].map(|time| scene.at(time).look.exposure);
        let eased = 1.0 + 4.0 * share;
        assert_eq!(values, [1.0, 1.0, eased, 5.0, 5.0, eased, eased], "{easing}");
    }
}

#[test]
fn each_kind_of_number_moves_as_its_slider_does() {
    let midway =
        |key, from, to| keyed(key, &format!("(time: 0, value: {from}), (time: 10, value: {to})")).unwrap().at(5.0);
    assert_eq!(midway("camera.distance", 10, 1000).camera.distance, 100.0);
    assert_eq!(midway("disk.inner_radius", 4, 9).disk.inner_radius, Some(6.0));
    assert_eq!(midway("disk.bands", 2, 5).disk.bands, 4);
    assert_eq!(midway("particles.count", 0, 100).particles.count, 50);
}

#[test]
fn a_bad_track_is_refused_with_its_cause() {
    let one = "(time: 0, value: 0.5)";
    let faults = [
        ("hole.spn", one, "the nearest is `hole.spin`"),
        ("disk.style", one, "not a number"),
        ("time", one, "clock"),
        ("galaxy.radius", one, "star map"),
        ("hole.spin", "", "without keyframes"),
        ("hole.spin", "(time: 3, value: 2)", "is 2 at 3 s, but must be a number from -0.999 to 0.999"),
        ("hole.spin", "(time: 3, value: NaN)", "is NaN"),
        ("hole.spin", "(time: -1, value: 0)", "at -1 s"),
        ("hole.spin", "(time: NaN, value: 0)", "at NaN s"),
        ("hole.spin", "(time: 2, value: 0), (time: 2, value: 0.5)", "must increase"),
        ("hole.spin", "(time: 0, value: 0, easing: Linar)", "nearest is `Linear`"),
        ("hole.spin", "(time: 0, value: 0)]), (key: \"hole.spin\", keyframes: [(time: 0, value: 0)", "two tracks"),
    ];
    for (key, keyframes, phrase) in faults {
        let message = keyed(key, keyframes).unwrap_err();
        assert!(message.contains(phrase), "{message}");
    }
    assert!(Scene::default().set("animation.tracks=[(key: \"hole.spin\", keyframes: [])]").is_err());
}

#[test]
fn the_command_line_honours_keyframes_and_never_ignores_a_setting() {
    let folder = tempfile::tempdir().unwrap();
    let scene = keyed("hole.spin", "(time: 0, value: 0, easing: Linear), (time: 4, value: 0.8)").unwrap();
    std::fs::write(folder.path().join("a.ron"), scene.to_ron(None)).unwrap();
    assert!(run(folder.path(), "preset show a.ron --set time=1").stdout.contains("spin: 0.2,"));
    let refused = run(folder.path(), "preset show a.ron --set hole.spin=0.1");
    assert!(refused.code == 2 && refused.stderr.contains("has keyframes"), "{refused:?}");
    assert!(
        run(folder.path(), "preset show a.ron --set animation.tracks=[] --set hole.spin=0.1")
            .stdout
            .contains("spin: 0.1,")
    );
}

#[test]
fn what_breaks_a_loop_is_named() {
    let mut scene = keyed("hole.spin", "(time: 0, value: 0), (time: 12, value: 0.5)").unwrap();
    scene.add_turntable();
    assert_matches!(&scene.seams()[..], [seam] if seam.contains("`hole.spin`"));
    assert!(scene.animation.notices().eq(["`hole.spin` has keyframes after the loop ends, at 10 s."]));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_keyframes_survive_saving_and_stay_in_range(
        poses in prop::collection::vec((any_scene(), 0.0..60.0, 0..Easing::ALL.len()), 1..4),
        time in -100.0..100.0,
    ) {
        let mut scene = Scene::default();
        for (mut pose, time, easing) in poses {
            for parameter in pose.parameters().iter().filter(|parameter| parameter.why_not_keyable().is_none()) {
                parameter.number().into_iter().for_each(|value| scene.animation.tracks.set(&parameter.key, time, value));
            }
            scene.animation.tracks.0.iter_mut().for_each(|track| track.keyframes[0].easing = Easing::ALL[easing]);
        }
        prop_assert!(scene.animation.tracks.0.len() > 40);
        prop_assert_eq!(scene.at(time).check(), Ok(()));
        prop_assert_eq!(Scene::from_ron(&scene.to_ron(None), Path::new(".")).unwrap(), scene);
    }
}
