//! The light models of a black hole.

use std::f64::consts::PI;

use ergosphere::physics::{RealSizes, deflection_curves};
use ergosphere::render::Sight;
use glam::{DVec2, DVec3, UVec2};
use proptest::prelude::*;

use super::{assert_order, deflection, sights, sweep};
use crate::rays::{assert_within_a_quarter_pixel, compare, typical_error};
use crate::support::{Light, scene, seeded};

/// The coefficients of 1/b and 1/b^2. The pulls' follow from their refractive indices, whose squares begin
/// 1 + 2/r + 2/r^2 and 1 + 2/r + 6/r^2.
const SERIES: [(&str, f64, f64); 3] =
    [("Relativity", 4.0, 15.0 * PI / 4.0), ("Newtonian", 2.0, PI), ("PaczynskiWiita", 2.0, 3.0 * PI)];

#[test]
fn weak_deflection_follows_each_models_series() {
    for (model, first, second) in SERIES {
        for (angle, sight) in sweep(&format!("lensing.model={model} camera.distance=10000"), 0.03).into_iter().skip(200)
        {
            let Sight::Sky { direction, .. } = sight else { panic!("{model}: {sight:?}") };
            let b = 1e4 * angle.sin();
            let share = deflection(angle, direction) / (first / b + second / (b * b));
            assert!((share - 1.0).abs() < 0.002, "{model} at {b}: {share}");
        }
    }
}

#[test]
fn each_shadow_has_its_closed_form_radius() {
    // A pull's is r exp(-potential), at the black sphere for Newton and at the photon orbit r = 4 for the other.
    for (model, radius) in
        [("Relativity", 27f64.sqrt()), ("Newtonian", 2.0 * 0.5f64.exp()), ("PaczynskiWiita", 4.0 * 0.5f64.exp())]
    {
        let row = sweep(&format!("lensing.model={model} camera.distance=2000"), 8.0 / 2000.0);
        let black = row.iter().filter(|(_, sight)| *sight == Sight::Horizon).count();
        assert!((black as f64 - 50.0 * radius).abs() <= 0.6, "{model}: {black} pixels");
    }
}

#[test]
fn the_pulls_hold_within_a_quarter_pixel() {
    for model in ["Newtonian", "PaczynskiWiita"] {
        for settings in [
            "",
            "lensing.integrator=Rk45",
            "lensing.integrator=Rk4 lensing.march_step=0.25",
            "camera.distance=2000 camera.fov_deg=0.8 camera.inclination_deg=60",
            "lensing.strength=0.4 disk.inner_radius=2.5 camera.distance=12 camera.fov_deg=90",
        ] {
            assert_within_a_quarter_pixel(&format!("lensing.model={model} {settings}"), UVec2::new(640, 360), 150);
        }
    }
}

#[test]
fn paczynski_wiita_is_stable_down_to_its_horizon() {
    // From there the sky is a small circle overhead.
    for (distance, fov_deg) in [(3.0, 120.0), (2.4, 40.0), (2.2, 4.0), (2.13, 0.3)] {
        let settings = format!(
            "lensing.model=PaczynskiWiita camera.distance={distance} camera.yaw_deg=180 camera.fov_deg={fov_deg} disk.inner_radius=2.05"
        );
        assert_within_a_quarter_pixel(&settings, UVec2::new(320, 180), 60);
        for integrator in ["Euler", "Leapfrog", "Rk4", "Rk45"] {
            let rays = compare(&scene(&format!("{settings} lensing.integrator={integrator}")), UVec2::new(96, 54), 30);
            let is_finite = |sight: &Sight| !format!("{sight:?}").contains("NaN");
            let agreeing = rays
                .iter()
                .filter(|(found, exact, _)| (*found == Sight::Horizon) == (*exact == Sight::Horizon))
                .count();
            assert!(rays.iter().all(|(found, ..)| is_finite(found)), "{integrator} at {distance}");
            assert!(
                integrator == "Euler" || 10 * agreeing >= 8 * rays.len(),
                "{integrator} at {distance}: {agreeing} of {}",
                rays.len()
            );
        }
    }
}

#[test]
fn each_marcher_converges_at_its_order() {
    for model in ["Newtonian", "PaczynskiWiita"] {
        for (integrator, key, step, order) in [
            ("Euler", "march_step", 0.4, 1.0),
            ("Leapfrog", "march_step", 1.0, 2.0),
            ("Rk4", "march_step", 8.0, 4.0),
            ("Auto", "auto_step_scale", 2.0, 6.0),
        ] {
            assert_order(
                &format!("lensing.model={model} lensing.integrator={integrator} camera.distance=36"),
                key,
                step,
                order,
            );
        }
        let errors = [1e-3, 1e-6].map(|tolerance| {
            typical_error(&format!(
                "lensing.model={model} lensing.integrator=Rk45 lensing.rk45_tolerance={tolerance} camera.distance=36"
            ))
        });
        assert!(errors[0] > 3.0 * errors[1], "{model}: {errors:?}");
    }
}

#[test]
fn euler_is_the_classic_fixed_distance_marcher() {
    let row = sweep("lensing.model=Newtonian lensing.integrator=Euler lensing.march_step=2 camera.distance=30", 0.5);
    for (angle, sight) in row.into_iter().skip(130).step_by(20) {
        let (mut position, mut direction) = (DVec2::new(30.0, 0.0), DVec2::new(-angle.cos(), angle.sin()));
        while position.length() < 1e5 {
            // The product marches within radius 40, and is exact beyond.
            let step = if position.length() <= 40.04 { 2.0 } else { 1e-3 * position.length() };
            direction = (direction - step * position / position.length().powi(3)).normalize();
            position += step * direction;
        }
        let Sight::Sky { direction: found, .. } = sight else { panic!("{sight:?}") };
        assert!(found.truncate().distance(direction) < 3e-5, "{angle}: {found} against {direction}");
    }
}

#[test]
fn rays_are_straight_at_strength_0_in_every_model_and_lens() {
    let models =
        ["Relativity", "PaczynskiWiita", "Newtonian", "ScreenWarp"].map(|model| format!("lensing.model={model}"));
    let others = [
        "hole.kind=Wormhole",
        "hole.kind=WarpBubble",
        "hole.kind=None",
        "lensing.model=Newtonian lensing.integrator=Euler",
    ];
    for settings in models.iter().map(String::as_str).chain(others) {
        for (angle, sight) in sweep(&format!("lensing.strength=0 {settings}"), 0.6).into_iter().skip(80) {
            let Sight::Sky { direction, shift } = sight else { panic!("{settings}: {sight:?}") };
            assert!(
                direction.distance(DVec3::new(-angle.cos(), angle.sin(), 0.0)) < 1e-4,
                "{settings}: {angle} {direction}"
            );
            assert!((shift - 1.0).abs() < 1e-4, "{settings}");
        }
    }
}

#[test]
fn a_screen_warp_samples_towards_its_centre_and_mirrors_at_the_border() {
    let black = |row: &[(f64, Sight)]| row.iter().filter(|(_, sight)| *sight == Sight::Horizon).count();
    let rows = ["", "lensing.severity=3", "lensing.horizon_size=2"]
        .map(|settings| sweep(&format!("lensing.model=ScreenWarp {settings}"), 0.6));
    assert_eq!(black(&rows[0]), black(&rows[1]));
    assert_eq!(black(&rows[2]), (2.0 * 27f64.sqrt() / 42.0 / 0.6f64.tan() * 400.0).round() as usize);

    let sampled = |row: &[(f64, Sight)], x: usize| match row[x].1 {
        Sight::Sky { direction, .. } => direction.y.atan2(-direction.x),
        sight => panic!("{sight:?}"),
    };
    for x in 150..400 {
        assert!(sampled(&rows[1], x) < sampled(&rows[0], x) || x < 170, "{x}");
        assert!(sampled(&rows[0], x) < rows[0][x].0);
    }
    // Next to the circle the pull is many screens long.
    let near: Vec<f64> = (black(&rows[1])..150).map(|x| sampled(&rows[1], x)).collect();
    assert!(near.iter().all(|angle| angle.abs() <= 0.6001));
    assert!(near.windows(3).any(|three| three[1] < three[0] && three[1] < three[2] && three[1] < -0.55));
    assert_within_a_quarter_pixel(
        "lensing.model=ScreenWarp camera.yaw_deg=10 camera.roll_deg=20",
        UVec2::new(640, 360),
        200,
    );
}

#[test]
fn a_screen_warps_wormhole_shows_the_far_sky_sampled_outwards() {
    let row = sweep("lensing.model=ScreenWarp hole.kind=Wormhole", 0.6);
    let inside: Vec<_> = row.iter().take_while(|(_, sight)| matches!(sight, Sight::FarSky { .. })).collect();
    assert_eq!(inside.len(), (6.0 / 42.0 / 0.6f64.tan() * 400.0).round() as usize);
    for (angle, sight) in &inside[..50] {
        let Sight::FarSky { direction, .. } = sight else { unreachable!() };
        assert!(direction.y.asin() > *angle);
    }
    assert!(
        sights("lensing.model=ScreenWarp hole.kind=Wormhole camera.yaw_deg=180", 8, 8)
            .iter()
            .all(|sight| matches!(sight, Sight::Sky { .. }))
    );
}

#[test]
fn every_model_shades_the_same_disk_and_particles_at_strength_0() {
    let light = |model: &str| {
        let settings = "lensing.strength=0 lensing.horizon_size=0.05 hole.spin=0 particles.count=200 sky.source=Black disk.inner_radius=8";
        Light::of(&scene(&format!("{settings} camera.inclination_deg=50 lensing.model={model}")), 160, 90)
    };
    let exact = light("Relativity");
    for model in ["Newtonian", "PaczynskiWiita", "ScreenWarp"] {
        assert!(exact.distance_to(&light(model)) < 0.01, "{model}: {}", exact.distance_to(&light(model)));
    }
}

#[test]
fn the_deflection_curves_follow_the_series() {
    let curves = deflection_curves(&scene("hole.spin=0 hole.mass=2"));
    assert_eq!(
        curves.iter().map(|curve| curve.name).collect::<Vec<_>>(),
        ["Relativity", "Paczynski-Wiita", "Newtonian", "Screen warp"]
    );
    for (curve, (_, first, second)) in [&curves[0], &curves[2], &curves[1]].into_iter().zip(SERIES) {
        let [impact, angle] = *curve.points.last().unwrap();
        assert!(
            (angle / (2.0 * first / impact + 4.0 * second / (impact * impact)) - 1.0).abs() < 0.02,
            "{}",
            curve.name
        );
        assert!(
            curve.points.windows(2).all(|pair| pair[0][0] < pair[1][0] && pair[0][1] > pair[1][1]),
            "{}",
            curve.name
        );
    }
    let edges: Vec<f64> = deflection_curves(&scene("hole.spin=0.9")).iter().map(|curve| curve.points[0][0]).collect();
    assert!((edges[0] - 2.8444).abs() < 0.01 && (edges[1] - 6.8323).abs() < 0.01, "{edges:?}");
}

#[test]
fn sagittarius_a_has_its_published_sizes() {
    // This model has no spin, whatever the slider says.
    let real = RealSizes::of(&scene("lensing.model=Newtonian hole.spin=0.9"));
    assert!((real.shadow_microarcseconds - 53.3).abs() < 0.1, "{real:?}");
    assert!(
        (real.horizon_km / 1.27e7 - 1.0).abs() < 0.001 && (real.isco_period_minutes - 32.6).abs() < 0.05,
        "{real:?}"
    );
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn any_pull_holds_within_a_quarter_pixel(
        model in prop_oneof![Just("Newtonian"), Just("PaczynskiWiita")],
        (strength, log_distance, inclination, framing) in (0.0..2.0f64, 1.6..7.0f64, 0.0..=180.0, 8.0..40.0f64),
    ) {
        let (unit, fov) = (strength.max(1.0), (2.0 * (framing / log_distance.exp()).atan()).to_degrees().min(150.0));
        let settings = format!(
            "lensing.model={model} lensing.strength={strength} camera.distance={} camera.inclination_deg={inclination} camera.fov_deg={fov}",
            unit * log_distance.exp(),
        );
        assert_within_a_quarter_pixel(&settings, UVec2::new(640, 360), 100);
    }
}
