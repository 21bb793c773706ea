//! Free flight.

use ergosphere::physics::{Geometry, facing_centre, fly, look_around, notices, world_from_frame};
use ergosphere::scene::Scene;
use glam::{DMat3, DVec3};
use proptest::prelude::*;

use crate::support::{Light, scene, seeded};

/// The camera's position and axes in the world.
fn pose(scene: &Scene) -> (DVec3, DMat3) {
    let frame = world_from_frame(scene.camera.inclination_deg.to_radians(), scene.camera.azimuth_deg.to_radians());
    (-scene.camera.distance * frame.z_axis, frame * Geometry::of(scene).eye.frame_from_camera)
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_camera_flies_straight_and_keeps_its_heading(
        angles in (0.0..=180.0, -180.0..180.0, -180.0..180.0, -90.0..=90.0, -180.0..180.0),
        displacement in prop::array::uniform3(-20.0..20.0),
    ) {
        let mut scene = scene("");
        let camera = &mut scene.camera;
        (camera.inclination_deg, camera.azimuth_deg, camera.yaw_deg, camera.pitch_deg, camera.roll_deg) = angles;
        let (start, axes) = pose(&scene);
        fly(&mut scene, displacement.into());
        let (end, axes_after) = pose(&scene);
        prop_assert!(end.distance(start + axes * DVec3::from(displacement)) < 0.05);
        prop_assert!(axes_after.abs_diff_eq(axes, 1e-9));
        prop_assert!(scene.check().is_ok());
    }
}

#[test]
fn crossing_the_pole_makes_no_jump() {
    let mut scene = scene("camera.inclination_deg=0.01 particles.count=0 sky.source=Grid");
    let before = Light::of(&scene, 128, 72);
    fly(&mut scene, DVec3::new(0.0, 0.0147, 0.0));
    assert!((scene.camera.azimuth_deg.abs() - 180.0).abs() < 1e-6 && scene.camera.inclination_deg < 0.011);
    assert!(before.distance_to(&Light::of(&scene, 128, 72)) < 0.02);
}

#[test]
fn the_camera_enters_the_ergosphere_and_stops_outside_the_horizon() {
    let mut scene = scene("hole.spin=0.9 hole.mass=2 camera.inclination_deg=90 particles.count=0");
    fly(&mut scene, 100.0 * DVec3::Z);
    assert!((1.0..1.025).contains(&(scene.camera.distance / (2.0 + 2.0 * 0.19f64.sqrt()))));
    assert_eq!(notices(&scene), [""; 0]);
    look_around(&mut scene.camera, 180.0, 0.0, 0.0);
    assert!(Light::of(&scene, 64, 36).flux() > 0.0);
}

#[test]
fn the_camera_flies_through_a_wormhole_and_back() {
    let mut scene = scene("hole.kind=Wormhole camera.yaw_deg=4");
    let start = pose(&scene);
    fly(&mut scene, 70.0 * DVec3::Z);
    assert!(Geometry::of(&scene).camera_radius < -20.0 && scene.check().is_ok());
    assert_eq!(facing_centre(&scene), (180.0, 0.0));
    fly(&mut scene, -70.0 * DVec3::Z);
    assert!(pose(&scene).0.distance(start.0) < 0.5 && scene.camera.travel < 0.5, "{:?}", scene.camera);
}

#[test]
fn flying_straight_ahead_changes_nothing_but_how_far() {
    for settings in [
        "camera.azimuth_deg=400 camera.roll_deg=7",
        "camera.inclination_deg=0 camera.azimuth_deg=30",
        "hole.kind=Wormhole",
    ] {
        let mut scene = scene(settings);
        let start = scene.camera.clone();
        fly(&mut scene, 30.0 * DVec3::Z);
        let moved = scene.camera.distance - scene.camera.travel;
        assert!(
            (moved - 12.0).abs() < 1e-9 && (scene.camera.distance == 42.0) == settings.contains("Wormhole"),
            "{settings}"
        );
        (scene.camera.distance, scene.camera.travel) = (start.distance, start.travel);
        assert_eq!(scene.camera, start);
    }
}
