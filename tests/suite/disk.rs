//! The disk and the jets, through the real shaders.

use std::assert_matches;

use ergosphere::physics::{DiskProfile, Fate, Geometry, TracedRay, blackbody, trace_point};
use glam::{DVec2, DVec3, Vec2};

use crate::support::{Light, luminance, scene};

fn alone(settings: &str) -> ergosphere::scene::Scene {
    scene(&format!("sky.source=Black particles.count=0 {settings}"))
}

#[test]
fn the_gas_shows_a_blackbody_of_its_shifted_temperature() {
    for settings in ["", "disk.temperature_k=30000 hole.spin=-0.5", "disk.temperature_k=3000 disk.inner_radius=2.2"] {
        let scene = alone(&format!(
            "disk.turbulence=0 disk.edge_softness=0 disk.opacity=1 camera.inclination_deg=55 {settings}"
        ));
        let (geometry, light) = (Geometry::of(&scene), Light::of(&scene, 480, 270));
        let profile = DiskProfile::of(&geometry, 8192);
        let mut gains = Vec::new();
        for (x, y) in (0..480).step_by(9).flat_map(|x| (0..270).step_by(9).map(move |y| (x, y))) {
            let ray_at = |offset: DVec2| {
                trace_point(&geometry, DVec2::new(x.into(), y.into()) + 0.5 + offset, light.size).unwrap()
            };
            let ray = ray_at(DVec2::ZERO);
            // A pixel on the edge of any image, seen or hidden, is the mean of several rays.
            let outline = |ray: &TracedRay| {
                let zones = ray
                    .crossings
                    .iter()
                    .map(|at| [geometry.inner_radius, geometry.outer_radius].map(|edge| at.position.length() < edge));
                (ray.fate == Fate::Horizon, zones.collect::<Vec<_>>())
            };
            if [DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y]
                .iter()
                .any(|&offset| outline(&ray_at(offset)) != outline(&ray))
            {
                continue;
            }
            let Some((0, hit)) = ray.first_hit(&geometry) else { continue };
            let radius = hit.position.length();
            let share = profile.temperatures[profile.radii.partition_point(|&entry| entry < radius)];
            let seen_k = hit.redshift * scene.disk.temperature_k * share;
            if radius > 1.15 * geometry.inner_radius
                && radius < 0.95 * geometry.outer_radius
                && seen_k > 0.45 * scene.disk.temperature_k
            {
                let pixel = light.at(x, y);
                assert!(
                    (pixel / luminance(pixel)).as_dvec3().abs_diff_eq(blackbody::colour(seen_k), 0.02),
                    "{settings}: {seen_k} K at {x}, {y}, radius {radius}: {} against {}",
                    pixel / luminance(pixel),
                    blackbody::colour(seen_k)
                );
                gains.push(f64::from(luminance(pixel)) / blackbody::xyz(seen_k).y);
            }
        }
        assert!(
            gains.len() > 60 && gains.iter().all(|gain| (gain / gains[0] - 1.0).abs() < 0.03),
            "{settings}: {gains:?}"
        );
    }
}

#[test]
fn beaming_and_colour_shift_are_separate() {
    let sides = |settings: &str| {
        let light = Light::of(&alone(&format!("hole.spin=0 disk.turbulence=0 {settings}")), 320, 180);
        let (left, right) = (light.at(100, 90), light.at(219, 90));
        (luminance(left) / luminance(right), (left.z / left.x) / (right.z / right.x))
    };
    let is_even = |ratio: f32| (ratio - 1.0).abs() < 0.02;
    assert_matches!(sides(""), (brightness, blueness) if brightness > 5.0 && blueness > 2.0);
    assert_matches!(sides("disk.beaming=0"), (brightness, blueness) if is_even(brightness) && blueness > 2.0);
    assert_matches!(sides("disk.colour_shift=0"), (brightness, blueness) if brightness > 5.0 && is_even(blueness));
    assert_matches!(sides("lensing.strength=0"), (brightness, _) if brightness > 5.0);
}

#[test]
fn the_pattern_turns_loops_and_never_winds_up() {
    for look in
        ["", "disk.style=Gradient", "disk.style=Checker", "disk.thickness=0.1", "disk.enabled=false jets.enabled=true"]
    {
        let at = |time: f64| Light::of(&alone(&format!("animation.loop_seconds=20 time={time} {look}")), 160, 90);
        let start = at(0.0);
        assert!(start.distance_to(&at(1.0)) > 0.05, "{look}");
        assert!(start.distance_to(&at(19.999)) < 0.01, "{look}");
        assert!(at(7.0).distance_to(&at(900_000_007.0)) < 0.001, "{look}");
    }
}

const FROM_ABOVE: &str =
    "hole.spin=0 lensing.strength=0 camera.inclination_deg=0 camera.distance=2000 camera.fov_deg=1.146";

/// Luminance around a circle of the disk, seen [`FROM_ABOVE`] at 10 pixels to a unit, anticlockwise from +x.
fn around(light: &Light, radius: f32) -> Vec<f32> {
    let points = (0..720).map(|step| 200.0 + 10.0 * radius * Vec2::from_angle((90.0 - step as f32 / 2.0).to_radians()));
    points.map(|point| luminance(light.at(point.x as u32, point.y as u32))).collect()
}

#[test]
fn filaments_move_at_the_orbital_speed() {
    let [before, after] =
        [0.0, 0.5].map(|time| Light::of(&alone(&format!("{FROM_ABOVE} animation.speed=12 time={time}")), 400, 400));
    for radius in [8.0f32, 13.0] {
        let (before, after) = (around(&before, radius), around(&after, radius));
        let mismatch =
            |shift: &usize| (0..720).map(|step| (before[step] - after[(step + shift) % 720]).abs()).sum::<f32>();
        let moved_deg = (0..720).min_by(|a, b| mismatch(a).total_cmp(&mismatch(b))).unwrap() as f32 / 2.0;
        assert!(
            (moved_deg - (6.0 * radius.powf(-1.5)).to_degrees()).abs() <= 1.0,
            "{moved_deg} degrees at radius {radius}"
        );
    }
}

#[test]
fn the_pattern_has_no_seam() {
    // The azimuth wraps around along the upper half of the middle column.
    let light = Light::of(&alone(&format!("{FROM_ABOVE} time=3")), 400, 400);
    let step_across =
        |x: u32| (30..130).map(|y| (luminance(light.at(x, y)) - luminance(light.at(x - 1, y))).abs()).sum::<f32>();
    assert!(step_across(200) < 1.5 * step_across(199).max(step_across(201)));
}

#[test]
fn opacity_hides_that_share_of_the_sky() {
    for shape in ["", "disk.thickness=0.05"] {
        let behind_disk = |settings: &str| {
            let scene = alone(&format!(
                "{FROM_ABOVE} sky.source=Stars sky.stars=0 disk.brightness=0 disk.edge_softness=0 {shape} {settings}"
            ));
            around(&Light::of(&scene, 400, 400), 12.0).iter().sum::<f32>()
        };
        let through = behind_disk("disk.opacity=0.6") / behind_disk("disk.enabled=false");
        assert!((through - 0.4).abs() < 0.03, "{shape}: {through}");
    }
}

#[test]
fn a_barely_thick_disk_looks_like_the_thin_one() {
    let plain = "disk.turbulence=0 disk.opacity=1 disk.edge_softness=0 camera.inclination_deg=60";
    let [thin, thick] =
        [0.0, 0.002].map(|thickness| Light::of(&alone(&format!("{plain} disk.thickness={thickness}")), 320, 180));
    assert!(thin.distance_to(&thick) < 0.05, "{}", thin.distance_to(&thick));
}

#[test]
fn a_thick_disk_has_height_when_seen_edge_on() {
    let light = Light::of(
        &alone(&format!(
            "{FROM_ABOVE} camera.inclination_deg=90 disk.thickness=0.2 disk.turbulence=0 disk.edge_softness=0"
        )),
        400,
        400,
    );
    // At radius 18 the surface stands about 3 above the plane.
    assert!(luminance(light.at(100, 200 - 20)) > 0.01 && light.at(100, 200 - 45) == glam::Vec3::ZERO);
}

#[test]
fn the_approaching_jet_outshines_the_other_by_the_doppler_factor() {
    let jets = "disk.enabled=false jets.enabled=true jets.length=2000 jets.speed=0.6 lensing.strength=0 hole.mass=0.5";
    let view = "camera.distance=10000 camera.fov_deg=25 camera.inclination_deg=50 animation.speed=1000";
    // Knots come and go, so the two are compared over a loop, and by surface brightness near the hole.
    let frames = (0..12).map(|step| Light::of(&alone(&format!("{jets} {view} time={}", 5 * step)), 60, 400));
    let totals: DVec3 = frames
        .map(|light| {
            DVec3::new(
                light.flux_where(|at| (175.0..195.0).contains(&at.y)).into(),
                light.flux_where(|at| (205.0..225.0).contains(&at.y)).into(),
                0.0,
            )
        })
        .sum();
    let towards = 0.6 * 50f64.to_radians().cos();
    let expected = ((1.0 + towards) / (1.0 - towards)).powf(2.7);
    assert!((totals.x / totals.y / expected - 1.0).abs() < 0.25, "{} against {expected}", totals.x / totals.y);
}

#[test]
fn light_delay_changes_the_pattern_alone() {
    let both = |settings: &str| {
        [true, false].map(|delay| Light::of(&alone(&format!("{settings} disk.light_delay={delay}")), 160, 90))
    };
    let ([turbulent, instant], [smooth, smooth_instant]) = (both(""), both("disk.turbulence=0"));
    assert!(turbulent.distance_to(&instant) > 0.05 && smooth.distance_to(&smooth_instant) == 0.0);
}

#[test]
fn bodies_thinner_than_a_cell_keep_their_light() {
    let view = "lensing.strength=0 camera.distance=5000 camera.fov_deg=6 camera.roll_deg=33";
    for body in [
        "disk.enabled=false jets.enabled=true jets.length=250 jets.opening_deg=1 camera.inclination_deg=70",
        "disk.thickness=0.01 disk.inner_radius=200 disk.outer_radius=208 disk.turbulence=0 camera.inclination_deg=40",
    ] {
        let [small, large] = [128, 512].map(|side| Light::of(&alone(&format!("{view} {body}")), side, side).flux());
        assert!((16.0 * small / large - 1.0).abs() < 0.1, "{body}: {small} and {large}");
    }
}

#[test]
fn a_narrow_ring_is_even_at_one_sample() {
    let ring =
        "disk.inner_radius=12 disk.outer_radius=13 disk.edge_softness=0 disk.turbulence=0 camera.inclination_deg=87";
    let light = Light::of(&alone(&format!("{ring} camera.roll_deg=4")), 640, 360);
    // The near side, where it passes in front of the shadow and clear of the photon ring.
    let columns: Vec<f32> = (308..345).map(|x| (175..215).map(|y| luminance(light.at(x, y))).sum()).collect();
    assert!(columns.windows(2).all(|pair| (pair[1] / pair[0] - 1.0).abs() < 0.25), "{columns:?}");
}
