//! The warp bubble.

use ergosphere::render::Sight;
use glam::{DVec3, UVec2};

use super::{assert_order, sights};
use crate::rays::assert_within_a_quarter_pixel;

#[test]
fn bubbles_hold_within_a_quarter_pixel() {
    for settings in [
        "",
        "hole.bubble.speed=2 camera.inclination_deg=120",
        "hole.bubble.wall_thickness=0.3 camera.inclination_deg=40",
        "hole.bubble.wall_thickness=12 hole.bubble.radius=3",
        "camera.distance=5000 camera.fov_deg=0.4",
        "camera.distance=4 camera.fov_deg=120",
    ] {
        assert_within_a_quarter_pixel(&format!("hole.kind=WarpBubble {settings}"), UVec2::new(640, 360), 120);
    }
}

#[test]
fn light_keeps_its_energy_in_the_bubbles_frame() {
    // The metric is stationary there, so frequency times (1 + v d_z) is the same before and after.
    let mut shifted = 0;
    for (index, sight) in (0..).zip(sights("hole.kind=WarpBubble camera.fov_deg=40", 64, 64)) {
        let Sight::Sky { direction, shift } = sight else { panic!("{sight:?}") };
        let [right, down] = [index % 64, index / 64].map(|at| (f64::from(at) - 31.5) / 32.0 * 20f64.to_radians().tan());
        let before = DVec3::new(-1.0, right, -down).normalize();
        assert!((shift * (1.0 + 0.8 * before.z) / (1.0 + 0.8 * direction.z) - 1.0).abs() < 2e-3, "pixel {index}");
        shifted += usize::from((shift - 1.0).abs() > 0.05);
    }
    assert!(shifted > 200);
}

#[test]
fn the_bridge_sees_the_stars_ahead_shifted_by_one_plus_the_speed() {
    // Clark, Hiscock and Larson (1999). From the pole, straight up is ahead.
    let settings =
        "hole.kind=WarpBubble hole.bubble.speed=2 camera.distance=0.1 camera.inclination_deg=0 camera.yaw_deg=180";
    let Sight::Sky { shift, .. } = sights(settings, 1, 1)[0] else { panic!("no sky ahead") };
    assert!((shift - 3.0).abs() < 0.005, "{shift}");
    assert_eq!(sights(&format!("{settings} camera.yaw_deg=0"), 1, 1), [Sight::Horizon]);
}

#[test]
fn each_integrator_converges_at_its_order() {
    for (integrator, key, step, order) in
        [("Euler", "euler_step", 0.04, 1.0), ("Leapfrog", "leapfrog_step", 0.1, 2.0), ("Rk4", "rk4_step", 0.5, 4.0)]
    {
        assert_order(
            &format!("hole.kind=WarpBubble camera.fov_deg=15 lensing.integrator={integrator}"),
            key,
            step,
            order,
        );
    }
}
