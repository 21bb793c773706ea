//! Spheres along the bent rays.

use std::f64::consts::PI;

use ergosphere::physics::{Ending, Inspection};
use glam::Vec2;

use super::LEVEL;
use crate::support::{Light, scene};

const SIDE: u32 = 200;

fn star(settings: &str) -> Light {
    let sphere = "objects.count=1 objects.first.inclination_deg=90 sky.source=Black far_sky.source=Black";
    Light::of(&scene(&format!("{LEVEL} {sphere} {settings}")), SIDE, SIDE)
}

/// The distances of the lit pixels from the picture's middle, in order.
fn lit_radii(light: &Light) -> Vec<f64> {
    let lit = light.luminances().filter(|(_, luminance)| *luminance > 0.05);
    let mut radii: Vec<f64> = lit.map(|(centre, _)| centre.distance(Vec2::splat(SIDE as f32 / 2.0)).into()).collect();
    radii.sort_by(f64::total_cmp);
    radii
}

fn pixels(angle: f64, fov_deg: f64) -> f64 {
    angle.tan() / (fov_deg / 2.0).to_radians().tan() * f64::from(SIDE) / 2.0
}

#[test]
fn a_star_right_behind_the_hole_makes_an_einstein_ring() {
    // Between equal distances D, the ring's angle t solves 2 t = deflection(t D).
    for (model, first, second) in [("Relativity", 4.0, 15.0 * PI / 4.0), ("Newtonian", 2.0, PI)] {
        let angle = (0..40).fold(0.02, |angle: f64, _| {
            (angle * (first / (5e3 * angle) + second / (5e3 * angle).powi(2)) / 2.0).sqrt()
        });
        let radii = lit_radii(&star(&format!(
            "lensing.model={model} camera.distance=5000 camera.fov_deg=3 objects.first.distance=5000 objects.first.radius=10"
        )));
        let ring: Vec<f64> = radii.into_iter().filter(|&radius| radius > 20.0).collect();
        let mean = ring.iter().sum::<f64>() / ring.len() as f64;
        assert!((mean - pixels(angle, 3.0)).abs() < 0.2, "{model}: {mean} against {}", pixels(angle, 3.0));
        // It is whole, and as wide as the star would be unlensed, over two.
        let area = 2.0 * PI * mean * pixels(10.0 / 1e4, 3.0);
        assert!((ring.len() as f64 / area - 1.0).abs() < 0.05, "{model}: {} pixels against {area}", ring.len());
    }
}

#[test]
fn a_star_in_front_hides_the_hole_and_is_hardly_lensed() {
    let radii = lit_radii(&star(
        "camera.distance=1000 camera.fov_deg=2 objects.first.azimuth_deg=0 objects.first.distance=500 objects.first.radius=5",
    ));
    assert!(
        radii[0] < 1.0 && (radii.len() as f64 / (PI * pixels(0.01, 2.0).powi(2)) - 1.0).abs() < 0.01,
        "{}",
        radii.len()
    );
}

#[test]
fn a_star_behind_the_camera_shows_as_a_ring_of_light_turned_right_round() {
    // Light is deflected by 180 degrees at an impact parameter of 5.357 (Holz and Wheeler 2002).
    let radii = lit_radii(&star(
        "camera.distance=1000 camera.fov_deg=0.7 objects.first.azimuth_deg=0 objects.first.distance=2000 objects.first.radius=300",
    ));
    let middle = radii[radii.len() / 2];
    assert!(
        radii.len() > 200 && (middle - pixels(5.357e-3 * 0.998f64.sqrt(), 0.7)).abs() < 0.3,
        "{} at {middle}",
        radii.len()
    );
}

#[test]
fn a_sphere_close_to_the_hole_is_redshifted() {
    // Luminance is that of a blackbody at g T.
    let brightest = |distance: f64| {
        let settings = format!(
            "objects.first.azimuth_deg=0 objects.first.distance={distance} objects.first.radius=0.2 objects.first.surface=Checker"
        );
        star(&format!("{settings} camera.fov_deg=1")).luminances().map(|(_, luminance)| luminance).fold(0.0, f32::max)
    };
    let radiance = |radius: f64| {
        ergosphere::physics::blackbody::xyz(6500.0 * ((1.0 - 2.0 / (radius + 0.2)) / (1.0 - 2.0 / 42.0)).sqrt()).y
    };
    let share = f64::from(brightest(3.0) / brightest(10.0)) / (radiance(3.0) / radiance(10.0));
    assert!((share - 1.0).abs() < 0.05, "{share}");
}

#[test]
fn a_sphere_passes_through_a_wormhole_without_a_jump() {
    let settings =
        "hole.kind=Wormhole hole.wormhole.length=3 camera.distance=14 camera.fov_deg=50 objects.first.azimuth_deg=20";
    let flux_at = |distance: f64| star(&format!("{settings} objects.first.distance={distance}")).flux();
    let fluxes: Vec<f32> = (-8..=8).map(|step| flux_at(0.4 * f64::from(step))).collect();
    assert!(
        fluxes[0] > 100.0 && fluxes.windows(3).all(|three| (three[0] * three[2] / three[1].powi(2) - 1.0).abs() < 0.07),
        "{fluxes:?}"
    );
    // The same place, reached by the sphere's own path.
    let travelled = star(&format!("{settings} objects.first.distance=6.8 objects.first.travel=10 time=30"));
    assert!((travelled.flux() / fluxes[0] - 1.0).abs() < 1e-3);
}

#[test]
fn spheres_and_gas_hide_one_another_in_order() {
    let base = "camera.inclination_deg=0 camera.fov_deg=40 sky.source=Black disk.opacity=1 disk.edge_softness=0 disk.turbulence=0 particles.count=0";
    let black_sphere = "objects.count=1 objects.first.brightness=0 objects.first.radius=5 objects.first.distance=16";
    for gas in ["", "disk.thickness=0.05", "disk.enabled=false particles.count=3000"] {
        let flux = |more: &str| Light::of(&scene(&format!("{base} {gas} {more}")), 96, 96).flux();
        let (plain, above) = (flux(""), flux(&format!("{black_sphere} objects.first.inclination_deg=35")));
        let below = flux(&format!("{black_sphere} objects.first.inclination_deg=145"));
        assert!(above < 0.96 * plain && below > 0.985 * plain, "{gas}: {plain}, {above} and {below}");
    }
}

#[test]
fn a_sphere_wears_its_picture_the_right_way_round() {
    let folder = tempfile::tempdir().unwrap();
    // The east is red and the north green.
    let picture = image::RgbImage::from_fn(64, 32, |x, y| {
        image::Rgb([if x >= 32 { 255 } else { 0 }, if y < 16 { 255 } else { 0 }, 40])
    });
    picture.save(folder.path().join("globe.png")).unwrap();
    let sphere =
        "hole.kind=None objects.count=1 objects.first.distance=0 objects.first.radius=12 objects.first.surface=Image";
    let mut scene = scene(&format!("{LEVEL} {sphere} objects.sun_azimuth_deg=0 objects.sun_inclination_deg=90"));
    scene.objects.first.image = Some(folder.path().join("globe.png"));
    let skies = ergosphere::export::Skies::load(&scene, &Default::default()).unwrap();
    let light = Light::drawn_by(&mut skies.renderer(&crate::support::GPU), &scene, 64, 64);
    let (north_east, south_west) = (light.at(40, 24), light.at(24, 40));
    assert!(
        north_east.x > 0.5 && north_east.y > 0.5 && south_west.x < 0.01 && south_west.y < 0.01,
        "{north_east} {south_west}"
    );
}

#[test]
fn the_inspector_meets_the_spheres_that_the_picture_shows() {
    for lens in ["hole.spin=0.9", "hole.kind=Wormhole objects.first.distance=-9 objects.first.azimuth_deg=30"] {
        let scene = scene(&format!(
            "{LEVEL} objects.count=1 objects.first.radius=5 sky.source=Black far_sky.source=Black {lens}"
        ));
        let light = Light::of(&scene, 80, 80);
        let is_met =
            |centre: Vec2| Inspection::of(&scene, centre.as_dvec2(), light.size).unwrap().ending == Ending::Sphere(0);
        let lit = light.luminances().filter(|(_, luminance)| *luminance > 0.05).count();
        let disagreeing =
            light.luminances().filter(|&(centre, luminance)| is_met(centre) != (luminance > 0.05)).count();
        assert!(lit > 20 && 20 * disagreeing <= lit, "{lens}: {disagreeing} of {lit}");
    }
}
