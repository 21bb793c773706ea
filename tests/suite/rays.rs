//! The real tracing shaders against independent rays.

use std::path::Path;

use ergosphere::export::look_through_lens;
use ergosphere::physics::{Fate, Geometry, trace_point};
use ergosphere::render::{Sight, Tile};
use ergosphere::scene::Scene;
use exr::prelude::{FlatSamples, read_first_flat_layer_from_file};
use glam::{DQuat, DVec2, DVec3, UVec2};
use proptest::prelude::*;

use crate::support::{GPU, run, scene, seeded};

const REFERENCE_SCENES: [&str; 6] =
    ["down-the-axis", "heavy-and-strong", "kerr", "near-extremal-close", "retrograde-from-below", "schwarzschild"];

/// Where a ray ends, in the terms of the passes.
#[derive(Clone, Copy, Debug)]
struct Landing {
    fate: u32,
    order: u32,
    /// The sky direction, or the position on the disk.
    place: DVec3,
    redshift: f64,
}

impl Landing {
    /// From fate, order, sky x, y and z, radius, azimuth and redshift.
    fn from_columns(columns: &[f64]) -> Self {
        let on_disk = (columns[5] * DVec2::from_angle(columns[6])).extend(0.0);
        Self {
            fate: columns[0] as u32,
            order: columns[1] as u32,
            place: DVec3::from_slice(&columns[2..]) + on_disk,
            redshift: columns[7],
        }
    }

    fn from_sight(sight: Sight) -> Self {
        match sight {
            Sight::Sky { direction, shift } => Self { fate: 0, order: 0, place: direction, redshift: shift },
            Sight::FarSky { direction, shift } => Self { fate: 3, order: 0, place: direction, redshift: shift },
            Sight::Horizon => Self { fate: 1, order: 0, place: DVec3::ZERO, redshift: 0.0 },
            Sight::Disk { order, position, redshift, .. } => {
                Self { fate: 2, order, place: position.extend(0.0), redshift }
            }
        }
    }

    fn matches(&self, wanted: &Self, tolerance: f64) -> bool {
        (self.fate, self.order) == (wanted.fate, wanted.order)
            && self.place.distance(wanted.place) <= tolerance
            && (self.redshift - wanted.redshift).abs() <= 0.01 * wanted.redshift
    }
}

struct Reference {
    arguments: String,
    /// Pixel, landing and tolerance.
    rays: Vec<(UVec2, Landing, f64)>,
}

/// Rays from an integration of Hamilton's equations. The first line holds the command-line arguments.
fn reference(name: &str) -> Reference {
    let text =
        std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/reference/{name}.csv")))
            .unwrap();
    let rays = text.lines().skip(2).map(|line| {
        let columns: Vec<f64> = line.split(',').map(|cell| cell.parse().unwrap()).collect();
        (UVec2::new(columns[0] as u32, columns[1] as u32), Landing::from_columns(&columns[2..]), columns[10])
    });
    Reference { arguments: text.lines().next().unwrap().replace('#', ""), rays: rays.collect() }
}

/// By the f64 tracer.
fn exact_sight(geometry: &Geometry, point: DVec2, size: UVec2) -> Sight {
    let Some(ray) = trace_point(geometry, point, size) else { return Sight::Horizon };
    match (ray.first_hit(geometry), ray.fate) {
        (Some((order, at)), _) => Sight::Disk {
            order: order as u32,
            position: at.position,
            redshift: at.redshift,
            delay: at.travel_time - geometry.camera_radius,
        },
        (None, Fate::Sky { direction, shift }) => Sight::Sky { direction, shift },
        (None, Fate::FarSky { direction, shift }) => Sight::FarSky { direction, shift },
        (None, Fate::Horizon) => Sight::Horizon,
    }
}

#[test]
fn the_f64_tracer_agrees_with_the_reference_rays() {
    for name in REFERENCE_SCENES {
        let reference = reference(name);
        let scene = scene(&reference.arguments.replace("--size 1280x720", "").replace("--set", ""));
        let geometry = Geometry::of(&scene);
        for (pixel, wanted, tolerance) in reference.rays {
            let mut found = Landing::from_sight(exact_sight(&geometry, pixel.as_dvec2() + 0.5, UVec2::new(1280, 720)));
            found.place = DQuat::from_rotation_z(scene.camera.azimuth_deg.to_radians()) * found.place;
            if found.fate == 2 {
                found.place *= geometry.unit;
                assert!((found.redshift - wanted.redshift).abs() < 1e-6, "{name} {pixel}: {found:?} {wanted:?}");
            }
            assert!(
                Landing { redshift: wanted.redshift, ..found }.matches(&wanted, tolerance / 100.0),
                "{name} {pixel}: {found:?} {wanted:?}"
            );
        }
    }
}

#[test]
fn the_passes_hold_every_reference_ray() {
    let folder = tempfile::tempdir().unwrap();
    for name in REFERENCE_SCENES {
        let reference = reference(name);
        assert_eq!(run(folder.path(), &format!("render {} --passes passes.exr", reference.arguments)).code, 0);
        let image = read_first_flat_layer_from_file(folder.path().join("passes.exr")).unwrap();
        let channels =
            ["lens.fate", "lens.order", "sky.x", "sky.y", "sky.z", "disk.radius", "disk.azimuth", "disk.redshift"].map(
                |name| {
                    let channel =
                        image.layer_data.channel_data.list.iter().find(|channel| channel.name == *name).unwrap();
                    let FlatSamples::F32(samples) = &channel.sample_data else { panic!("{name} is not f32") };
                    samples
                },
            );
        for (pixel, wanted, tolerance) in reference.rays {
            let found =
                Landing::from_columns(&channels.map(|samples| f64::from(samples[(pixel.y * 1280 + pixel.x) as usize])));
            assert!(found.matches(&wanted, tolerance), "{name} {pixel}: {found:?} {wanted:?}");
        }
    }
}

/// For rays spread over the image and crowded around its centre: the shader's sight, the exact one, and how far the
/// exact one moves in a pixel. Rays within a quarter of a pixel of a change of fate or order are left out.
pub fn compare(scene: &Scene, size: UVec2, count: u32) -> Vec<(Sight, Sight, f64)> {
    compare_on_grid(scene, size, count, 1)
}

fn compare_on_grid(scene: &Scene, size: UVec2, count: u32, spacing: u32) -> Vec<(Sight, Sight, f64)> {
    let geometry = Geometry::of(scene);
    let sights = look_through_lens(&GPU, scene, Tile::whole(size)).unwrap();
    let compared = (0..count).filter_map(|index| {
        let spread = (f64::from(index) * DVec2::new(0.754_877_666, 0.569_840_291)).fract() - 0.5;
        let pixel =
            ((0.5 + spread * [1.0, 0.5, 0.25][index as usize % 3]) * size.as_dvec2()).as_uvec2() / spacing * spacing;
        let sight_at = |offset: DVec2| exact_sight(&geometry, pixel.as_dvec2() + 0.5 + offset, size);
        let exact = Landing::from_sight(sight_at(DVec2::ZERO));
        let around = [DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y].map(|way| Landing::from_sight(sight_at(way / 4.0)));
        let is_clear = around.iter().all(|near| (near.fate, near.order) == (exact.fate, exact.order));
        let per_pixel = 4.0 * around[..2].iter().map(|near| near.place.distance(exact.place)).fold(0.0, f64::max);
        is_clear.then(|| (sights[(pixel.y * size.x + pixel.x) as usize], sight_at(DVec2::ZERO), per_pixel))
    });
    compared.collect()
}

pub fn assert_within_a_quarter_pixel(settings: &str, size: UVec2, count: u32) {
    let rays = compare(&scene(settings), size, count);
    assert!(2 * rays.len() >= count as usize, "{settings}: only {} rays are clear of edges", rays.len());
    for (found, exact, per_pixel) in rays {
        let holds = Landing::from_sight(found).matches(&Landing::from_sight(exact), per_pixel / 4.0);
        assert!(holds, "{settings} at {size}: {found:?} against {exact:?}, which moves {per_pixel} in a pixel");
    }
}

#[test]
fn hard_scenes_hold_within_a_quarter_pixel() {
    let scenes = [
        ("camera.distance=1000 camera.fov_deg=1.5", 1280, 720),
        ("camera.distance=10000 camera.fov_deg=0.1 hole.spin=-0.999", 1280, 720),
        ("camera.distance=10000 camera.fov_deg=60 hole.mass=0.1", 640, 360),
        ("camera.inclination_deg=90", 1280, 720),
        ("camera.inclination_deg=89.9 camera.distance=300 camera.fov_deg=6", 1280, 720),
        ("camera.inclination_deg=0", 333, 777),
        ("camera.inclination_deg=180 hole.spin=0.999", 641, 359),
        ("camera.distance=3 camera.fov_deg=120", 1280, 720),
        ("camera.distance=3 camera.fov_deg=150 hole.spin=0 disk.inner_radius=2.2", 1280, 720),
        ("camera.distance=1.3 camera.fov_deg=170 hole.spin=0.999 camera.inclination_deg=85", 1280, 720),
        ("lensing.strength=0", 1001, 563),
        ("lensing.strength=0 camera.distance=2000 camera.fov_deg=0.5", 1280, 720),
        ("lensing.strength=0.4 hole.spin=0.99", 1280, 720),
        ("disk.enabled=false camera.roll_deg=33", 1280, 720),
        ("disk.outer_radius=500 camera.distance=50 camera.fov_deg=90", 1280, 720),
        ("hole.spin=0.998 camera.fov_deg=22", 3001, 701),
        ("camera.fov_deg=0.5", 1, 1),
        ("", 37, 23),
    ];
    for (settings, width, height) in scenes {
        assert_within_a_quarter_pixel(settings, UVec2::new(width, height), 400);
    }
}

#[test]
fn a_row_in_the_disks_plane_is_captured_only_by_the_hole() {
    let size = UVec2::new(401, 41);
    for settings in ["", "hole.spin=-0.95", "lensing.model=PaczynskiWiita lensing.integrator=Rk45"] {
        let edge_on = format!("camera.inclination_deg=90 camera.fov_deg=5 {settings}");
        // So far out, this disk does not hide the hole. Its plane is still an event for the rays.
        let scene = scene(&format!("{edge_on} disk.inner_radius=900 disk.outer_radius=1000"));
        let (geometry, sights) = (Geometry::of(&scene), look_through_lens(&GPU, &scene, Tile::whole(size)).unwrap());
        for x in 0..size.x {
            let exact = exact_sight(&geometry, DVec2::new(f64::from(x) + 0.5, 20.5), size);
            assert_eq!(
                sights[(20 * size.x + x) as usize] == Sight::Horizon,
                exact == Sight::Horizon,
                "{settings}: {x}"
            );
        }
    }
}

#[test]
fn no_coarse_step_carries_a_ray_through_the_black_sphere() {
    for integrator in ["Euler", "Leapfrog", "Rk4"] {
        let marcher = format!("lensing.model=Newtonian lensing.integrator={integrator} lensing.march_step=2");
        // The view lies within the sphere's own, unlensed outline.
        let scene = scene(&format!("{marcher} disk.enabled=false camera.distance=30 camera.fov_deg=4"));
        let sights = look_through_lens(&GPU, &scene, Tile::whole(UVec2::splat(64))).unwrap();
        assert!(sights.iter().all(|&sight| sight == Sight::Horizon), "{integrator}");
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_geometry_holds_within_a_quarter_pixel(
        (spin, mass, strength) in (-0.999..=0.999, 0.3..3.0, prop_oneof![Just(1.0), 0.0..3.0]),
        (log_distance, inclination, framing) in (1.0..7.0f64, 0.0..=180.0, 6.0..40.0f64),
        (inner, width) in (1.0..12.0f64, 1.2..8.0),
        size in (200u32..1400, 200u32..800),
    ) {
        let unit: f64 = mass * f64::max(strength, 1.0);
        let fov = (2.0 * (framing / log_distance.exp()).atan()).to_degrees().min(170.0);
        let settings = format!(
            "hole.spin={spin} hole.mass={mass} lensing.strength={strength} camera.distance={} camera.inclination_deg={inclination} \
             camera.fov_deg={fov} disk.inner_radius={} disk.outer_radius={}",
            unit * log_distance.exp(), unit * inner, unit * inner * width,
        );
        assert_within_a_quarter_pixel(&settings, size.into(), 200);
    }
}

#[test]
fn light_delays_match_the_integrated_time() {
    for settings in [
        "",
        "camera.distance=5000 camera.fov_deg=0.3 hole.spin=0",
        "camera.distance=4 camera.fov_deg=120 hole.spin=0.9",
        "lensing.strength=0",
    ] {
        let mut compared = 0;
        for pair in compare(&scene(settings), UVec2::new(640, 360), 300) {
            if let (Sight::Disk { delay: found, .. }, Sight::Disk { delay: exact, .. }, _) = pair {
                assert!((found - exact).abs() < 0.05, "{settings}: {found} against {exact}");
                compared += 1;
            }
        }
        assert!(compared > 30, "{settings}");
    }
}

/// The median error in pixels, at every eighth pixel, where no ray is interpolated.
pub fn typical_error(settings: &str) -> f64 {
    let rays = compare_on_grid(&scene(&format!("disk.enabled=false {settings}")), UVec2::new(640, 360), 150, 8);
    let sky = rays.iter().filter(|(_, exact, _)| matches!(exact, Sight::Sky { .. } | Sight::FarSky { .. }));
    let mut errors: Vec<f64> = sky
        .map(|&(found, exact, per_pixel)| {
            Landing::from_sight(found).place.distance(Landing::from_sight(exact).place) / per_pixel
        })
        .collect();
    errors.sort_by(f64::total_cmp);
    errors[errors.len() / 2]
}

#[test]
fn each_integrator_converges_at_its_order() {
    let methods = [
        ("Euler", "euler_step", 0.02, 1.0),
        ("Leapfrog", "leapfrog_step", 0.1, 2.0),
        ("Rk4", "rk4_step", 0.4, 4.0),
        ("Auto", "auto_step_scale", 1.3, 6.0),
    ];
    for (integrator, key, step, order) in methods {
        let [coarse, fine] = [step, step / 2.0]
            .map(|step| typical_error(&format!("lensing.integrator={integrator} lensing.{key}={step}")));
        assert!(((coarse / fine).log2() - order).abs() < 0.15 * order, "{integrator}: {coarse} and {fine}");
    }
}

#[test]
fn rk45_follows_its_tolerance() {
    let errors = [1e-2, 1e-4, 1e-6]
        .map(|tolerance| typical_error(&format!("lensing.integrator=Rk45 lensing.rk45_tolerance={tolerance}")));
    assert!(errors[0] > 3.0 * errors[1] && errors[1] > 3.0 * errors[2], "{errors:?}");
}

#[test]
fn the_fourth_and_fifth_order_methods_are_exact_at_their_defaults() {
    for integrator in ["Rk4", "Rk45"] {
        assert_within_a_quarter_pixel(&format!("lensing.integrator={integrator}"), UVec2::new(1280, 720), 400);
    }
}
