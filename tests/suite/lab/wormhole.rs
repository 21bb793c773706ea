//! Wormholes.

use std::f64::consts::{PI, TAU};

use ergosphere::physics::{Geometry, Optics};
use ergosphere::render::Sight;
use glam::UVec2;
use proptest::prelude::*;

use super::{LEVEL, assert_order, deflection, sweep};
use crate::rays::assert_within_a_quarter_pixel;
use crate::support::{Light, scene, seeded};

/// K of the modulus, by the arithmetic-geometric mean.
fn elliptic_k(modulus: f64) -> f64 {
    let (mean, _) =
        (0..20).fold((1.0, (1.0 - modulus * modulus).sqrt()), |(a, b): (f64, f64), _| ((a + b) / 2.0, (a * b).sqrt()));
    PI / (2.0 * mean)
}

#[test]
fn the_ellis_wormhole_deflects_by_its_elliptic_integral() {
    let settings = "hole.kind=Wormhole hole.wormhole.shape=Ellis hole.wormhole.throat_radius=2 hole.wormhole.length=0 camera.distance=2000";
    for (angle, sight) in sweep(settings, 10.0 / 2000.0) {
        let b = 2000.0 * angle.sin();
        // A quarter of a pixel.
        let slack = |exact: &dyn Fn(f64) -> f64| (exact(b + 0.025 / 4.0) - exact(b)).abs().max(2e-6);
        let (found, exact): (f64, &dyn Fn(f64) -> f64) = match sight {
            Sight::Sky { direction, .. } => (deflection(angle, direction), &|b| 2.0 * elliptic_k(2.0 / b) - PI),
            // A ray that passes through sweeps 2 (b / q) K(b / q).
            Sight::FarSky { direction, .. } => (direction.y.atan2(direction.x) + angle, &|b| b * elliptic_k(b / 2.0)),
            _ => panic!("{sight:?}"),
        };
        assert_eq!(matches!(sight, Sight::FarSky { .. }), b < 2.0);
        let miss = (found - exact(b) + PI).rem_euclid(TAU) - PI;
        assert!(miss.abs() <= slack(exact), "at {b}: {found} against {}", exact(b));
    }
}

#[test]
fn the_lensing_width_is_the_papers() {
    // It is the distance over which a mouth widens while its wall turns from the cylinder's direction to 45 degrees.
    let geometry = Geometry::of(&scene("hole.kind=Wormhole hole.wormhole.lensing_width=2.5 hole.wormhole.length=4"));
    let Optics::Wormhole(throat) = geometry.optics else { panic!("no wormhole") };
    let (girth, _) = (0..)
        .map(|step| throat.girth_at(2.0 + 1e-4 * f64::from(step)))
        .find(|(_, slope)| *slope >= 0.5f64.sqrt())
        .unwrap();
    assert!((girth - 6.0 - 2.5).abs() < 1e-3, "{girth}");
}

#[test]
fn hard_wormholes_hold_within_a_quarter_pixel() {
    for settings in [
        "",
        "lensing.integrator=Rk45",
        "hole.wormhole.lensing_width=0.05 hole.wormhole.length=0",
        "hole.wormhole.lensing_width=20 hole.wormhole.length=30 camera.distance=90",
        "camera.distance=10000 camera.fov_deg=0.2",
        "camera.distance=3 hole.wormhole.length=10 camera.fov_deg=120 camera.yaw_deg=35",
        "camera.distance=3 camera.travel=20 camera.yaw_deg=170 camera.fov_deg=90",
        "camera.distance=1 camera.travel=1 hole.wormhole.length=0 camera.fov_deg=150",
        "hole.wormhole.shape=Ellis camera.distance=8 camera.fov_deg=130",
        "camera.projection=Orthographic",
    ] {
        assert_within_a_quarter_pixel(&format!("hole.kind=Wormhole {settings}"), UVec2::new(640, 360), 150);
    }
}

#[test]
fn each_integrator_converges_at_its_order() {
    for (integrator, key, step, order) in [
        ("Euler", "euler_step", 0.04, 1.0),
        ("Leapfrog", "leapfrog_step", 0.1, 2.0),
        ("Rk4", "rk4_step", 0.5, 4.0),
        ("Auto", "auto_step_scale", 2.0, 4.0),
    ] {
        assert_order(
            &format!("hole.kind=Wormhole camera.distance=15 camera.fov_deg=50 lensing.integrator={integrator}"),
            key,
            step,
            order,
        );
    }
}

#[test]
fn the_picture_is_continuous_through_the_throat() {
    let settings = "hole.kind=Wormhole hole.wormhole.length=4 camera.distance=10 camera.yaw_deg=25 sky.source=Grid far_sky.source=Grid far_sky.yaw_deg=70";
    let at = |along: f64| Light::of(&scene(&format!("{settings} camera.travel={}", 10.0 - along)), 128, 72);
    for along in [2.0, 0.0, -2.0] {
        let frames = [3e-3, 1e-3, -1e-3, -3e-3].map(|offset| at(along + offset));
        let [before, across, after] = [0, 1, 2].map(|index| frames[index].distance_to(&frames[index + 1]));
        assert!(across < 1.2 * before.max(after) && across < 0.01, "at {along}: {before}, {across} and {after}");
        assert!(frames[0].distance_to(&at(along - 1.0)) > 0.1, "at {along}");
    }
}

#[test]
fn the_far_sky_is_not_mirrored() {
    let sky = "camera.fov_deg=90 sky.source=Grid far_sky.source=Grid";
    let plain = Light::of(&scene(&format!("{LEVEL} {sky} hole.kind=None sky.roll_deg=20")), 128, 72);
    let through = Light::of(
        &scene(&format!("{LEVEL} {sky} hole.kind=Wormhole camera.travel=10000 far_sky.roll_deg=20")),
        128,
        72,
    );
    assert!(plain.distance_to(&through) < 0.01, "{}", plain.distance_to(&through));
}

#[test]
fn each_side_keeps_its_sky_and_its_spheres_when_no_ray_passes_through() {
    // They are black, since a sphere's pattern is carried through the throat, and so faces the other way beyond it.
    let unlit = "objects.first.brightness=0 objects.second.brightness=0";
    let spheres = "objects.count=2 objects.first.radius=3 objects.second.radius=5 objects.second.distance=-50 objects.second.azimuth_deg=10";
    for travel in [0, 62] {
        let base = format!(
            "{LEVEL} hole.kind=Wormhole sky.source=Grid far_sky.source=Grid far_sky.roll_deg=30 camera.travel={travel} {spheres} {unlit}"
        );
        let light = |settings: &str| Light::of(&scene(&format!("{base} {settings}")), 96, 54);
        let nearly_gone = light("lensing.strength=0.0002");
        for settings in ["lensing.strength=0", "lensing.strength=0 lensing.model=ScreenWarp lensing.horizon_size=0.05"]
        {
            assert!(
                nearly_gone.distance_to(&light(settings)) < 0.03,
                "{travel} {settings}: {}",
                nearly_gone.distance_to(&light(settings))
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn any_wormhole_holds_within_a_quarter_pixel(
        (radius, length, log_width) in (1.0..10.0, 0.0..10.0, -3.0..2.5f64),
        (travel, yaw, fov) in (0.0..60.0, -180.0..180.0, 40.0..130.0),
    ) {
        let settings = format!(
            "hole.kind=Wormhole hole.wormhole.throat_radius={radius} hole.wormhole.length={length} hole.wormhole.lensing_width={} \
             camera.distance=30 camera.travel={travel} camera.yaw_deg={yaw} camera.fov_deg={fov}",
            log_width.exp(),
        );
        assert_within_a_quarter_pixel(&settings, UVec2::new(640, 360), 80);
    }
}
