//! The split view, false colours and guide lines.

use ergosphere::physics::{Ending, Inspection, blackbody};
use ergosphere::render::Legend;
use ergosphere::scene::FalseColour;
use glam::{DVec2, UVec2, Vec3};

use super::LEVEL;
use crate::support::{Light, scene};

#[test]
fn each_side_of_a_split_view_is_that_models_own_picture() {
    let base = "particles.count=0 sky.source=Grid objects.count=1";
    let split = Light::of(&scene(&format!("{base} lensing.split.enabled=true lensing.split.divider=0.4")), 160, 90);
    let [left, right] =
        ["Relativity", "Newtonian"].map(|model| Light::of(&scene(&format!("{base} lensing.model={model}")), 160, 90));
    assert!(left.distance_to(&right) > 0.3);
    for (x, y) in (0..160).filter(|x| !(62..66).contains(x)).flat_map(|x| (0..90).map(move |y| (x, y))) {
        let wanted = if x < 64 { left.at(x, y) } else { right.at(x, y) };
        assert!(split.at(x, y).abs_diff_eq(wanted, 2e-3 * wanted.max_element()), "{x}, {y}");
    }
}

/// The share of the legend's ramp whose colour a pixel has.
fn share_of(quantity: FalseColour, light: Vec3) -> f64 {
    let legend = Legend::of(quantity).unwrap();
    let miss = |share: &f64| {
        Vec3::from(legend.srgb_at(*share).map(|channel| blackbody::linear_from_srgb(channel) as f32)).distance(light)
    };
    (0..=400).map(|step| f64::from(step) / 400.0).min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap()
}

#[test]
fn false_colours_show_each_rays_redshift_and_order() {
    const SIZE: UVec2 = UVec2::new(160, 90);
    let [redshift, order] = ["Redshift", "Order"]
        .map(|name| Light::of(&scene(&format!("lab.false_colour={name} camera.fov_deg=30")), SIZE.x, SIZE.y));
    let mut orders = [0; 2];
    for (x, y) in (3..160).step_by(7).flat_map(|x| (2..90).step_by(5).map(move |y| (x, y))) {
        let ray = Inspection::of(&scene("camera.fov_deg=30"), UVec2::new(x, y).as_dvec2() + 0.5, SIZE).unwrap();
        if let Ending::Disk { order: wanted @ 0..2, .. } = ray.ending {
            let shift = 0.5 * 4f64.powf(share_of(FalseColour::Redshift, redshift.at(x, y)));
            assert!((shift / ray.redshift.unwrap().clamp(0.5, 2.0) - 1.0).abs() < 0.01, "{x}, {y}");
            assert_eq!(4.0 * share_of(FalseColour::Order, order.at(x, y)), wanted as f64, "{x}, {y}");
            orders[wanted] += 1;
        }
    }
    assert!(orders[0] > 50 && orders[1] > 5, "{orders:?}");
}

#[test]
fn halving_eulers_step_doubles_the_steps_and_halves_the_error() {
    let shown = |quantity: FalseColour, settings: &str| {
        let light = Light::of(&scene(&format!("{LEVEL} lab.false_colour={quantity:?} {settings}")), 160, 90);
        let ticks = Legend::of(quantity).unwrap().ticks;
        f64::from(ticks[0]) * f64::from(ticks[4] / ticks[0]).powf(share_of(quantity, light.at(130, 20)))
    };
    let halved = |quantity| {
        [0.04, 0.02].map(|step| shown(quantity, &format!("lensing.integrator=Euler lensing.euler_step={step}")))
    };
    let (steps, errors) = (halved(FalseColour::Steps), halved(FalseColour::Error));
    // The ray sweeps nearly half a turn.
    assert!((steps[1] / steps[0] - 2.0).abs() < 0.06 && (0.8..1.2).contains(&(0.04 * steps[0] / 2.8)), "{steps:?}");
    assert!((errors[0] / errors[1] - 2.0).abs() < 0.3, "{errors:?}");
    assert!(shown(FalseColour::Error, "") < 0.05 && shown(FalseColour::Error, "lensing.model=Newtonian") > 5.0);
}

#[test]
fn the_guides_lie_on_the_shadows_edge_and_the_isco() {
    // Face-on and from afar, the ISCO's first image lies at an impact parameter of about 6.93.
    let base = format!("{LEVEL} camera.inclination_deg=0 camera.distance=10000 camera.fov_deg=0.1 sky.source=Black");
    let pixel = 1e4 * 0.1f64.to_radians() / 200.0;
    for (guide, radius) in [("lab.shadow_outline=true", 27f64.sqrt()), ("lab.isco=true", 6.93)] {
        let light = Light::of(&scene(&format!("{base} {guide}")), 200, 200);
        let is_on_line =
            |centre: glam::Vec2| (centre.as_dvec2().distance(DVec2::splat(100.0)) - radius / pixel).abs() < 1.3;
        let is_further_in = |centre: glam::Vec2| {
            guide.contains("isco") && centre.as_dvec2().distance(DVec2::splat(100.0)) < 5.7 / pixel
        };
        assert!(light.flux_where(is_on_line) > 100.0, "{guide}");
        assert_eq!(light.flux_where(|centre| !is_on_line(centre) && !is_further_in(centre)), 0.0, "{guide}");
    }
}

#[test]
fn the_inspector_reports_the_textbook_figures() {
    // In the equator, a ray of impact parameter b turns where b^2 = r^3 / (r - 2 M).
    let scene = scene(&format!("{LEVEL} hole.mass=2 camera.distance=10000 camera.fov_deg=1 camera.azimuth_deg=90"));
    let ray = Inspection::of(&scene, DVec2::new(130.0, 100.0), UVec2::splat(200)).unwrap();
    let (b, r) = (ray.impact_parameter, ray.closest_approach);
    assert!((b - 1e4 * 0.3 * 0.5f64.to_radians().tan() / 0.9996f64.sqrt()).abs() < 1e-3, "{b}");
    assert!((b * b - r.powi(3) / (r - 4.0)).abs() < 1e-3, "{b} {r}");
    let series: f64 =
        [4.0, 11.781, 42.667, 170.09, 716.8].iter().zip(1..).map(|(term, power)| term * (2.0 / b).powi(power)).sum();
    assert!(
        (ray.deflection.unwrap() - series).abs() < 2e-3
            && (ray.redshift.unwrap() - 0.9996f64.sqrt().recip()).abs() < 1e-9
    );
    assert!(ray.ending == Ending::Sky && ray.camera_position().abs_diff_eq(glam::DVec3::Y * 1e4, 1e-6));
}
