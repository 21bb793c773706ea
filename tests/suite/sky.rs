//! Stars and sky pictures, through the real shaders.

use std::path::Path;
use std::sync::Arc;

use ergosphere::assets::{SkyCube, SkyError};
use ergosphere::jobs::Progress;
use ergosphere::physics::blackbody;
use ergosphere::render::{Renderer, Side, SkyStar, Slot};
use ergosphere::scene::Scene;
use exr::prelude::{Compression, Encoding, Image, SpecificChannels, WritableImage, f16};
use glam::{DVec3, Vec2, Vec3};
use image::{DynamicImage, ImageFormat, Rgb, Rgb32FImage};

use crate::support::{GPU, Light, scene};

const STARS_ALONE: &str = "disk.enabled=false particles.count=0 sky.milky_way=0 camera.inclination_deg=90";

/// A renderer whose sky has one star, this many radians to the right of and above the point behind the hole.
fn one_star(scene: &Scene, right: f64, up: f64) -> Renderer {
    let direction = (Side::Near.sky_from_lens(scene) * DVec3::new(-1.0, right, up).normalize()).as_vec3();
    let mut renderer = Renderer::new(&GPU);
    renderer.backdrops.set_stars(
        Side::Near,
        scene.sky.seed,
        vec![SkyStar { direction, flux: 100.0, temperature_k: 6000.0 }],
    );
    renderer
}

#[test]
fn a_lensed_star_brightens_by_the_point_lens_magnification() {
    let lensed = scene(&format!("{STARS_ALONE} hole.spin=0 camera.distance=10000 camera.fov_deg=20"));
    let mut straight = lensed.clone();
    straight.lensing.strength = 0.0;
    let einstein_angle = (4.0f64 / 10_000.0).sqrt();
    for u in [0.3f64, 0.6, 1.0, 2.0] {
        let mut renderer = one_star(&lensed, 0.8 * u * einstein_angle, 0.6 * u * einstein_angle);
        let [with_lens, without] =
            [&lensed, &straight].map(|scene| Light::drawn_by(&mut renderer, scene, 720, 720).flux());
        let expected = (u * u + 2.0) / (u * (u * u + 4.0).sqrt());
        assert!(
            (f64::from(with_lens / without) / expected - 1.0).abs() < 0.05,
            "u = {u}: {} against {expected}",
            with_lens / without
        );
    }
}

#[test]
fn stars_in_one_place_add_up() {
    let scene = scene(&format!("{STARS_ALONE} lensing.strength=0"));
    let direction = (Side::Near.sky_from_lens(&scene) * DVec3::new(-1.0, 0.2, 0.1).normalize()).as_vec3();
    let mut renderer = Renderer::new(&GPU);
    let [one, many] = [1, 900].map(|count| {
        let star = SkyStar { direction, flux: 100.0, temperature_k: 6000.0 };
        renderer.backdrops.set_stars(Side::Near, scene.sky.seed, vec![star; count]);
        Light::drawn_by(&mut renderer, &scene, 320, 180).flux()
    });
    assert!((many / one / 900.0 - 1.0).abs() < 0.002, "{one} and {many}");
}

#[test]
fn a_star_keeps_its_flux_as_the_camera_creeps() {
    for settings in ["lensing.strength=0 hole.mass=0.1", "hole.spin=0.9 camera.fov_deg=70"] {
        let mut scene = scene(&format!("{STARS_ALONE} {settings}"));
        let mut renderer = one_star(&scene, 0.2, 0.13);
        // Two cells' worth of steps, each a fraction of a pixel.
        let fluxes: Vec<f32> = (0..40)
            .map(|_| {
                scene.camera.azimuth_deg += 0.013;
                scene.camera.inclination_deg += 0.005;
                scene.camera.roll_deg += 0.03;
                Light::drawn_by(&mut renderer, &scene, 640, 360).flux()
            })
            .collect();
        let (least, most) =
            fluxes.iter().fold((f32::MAX, 0f32), |(least, most), &flux| (least.min(flux), most.max(flux)));
        assert!(least > 0.0 && most / least < 1.05, "{settings}: {fluxes:?}");
    }
}

#[test]
fn a_star_stays_round_beside_the_einstein_ring() {
    let scene = scene(&format!("{STARS_ALONE} hole.spin=0 camera.distance=400 camera.fov_deg=30"));
    let light = Light::drawn_by(&mut one_star(&scene, 0.005, 0.0), &scene, 640, 360);
    // Each image is stretched 20-fold along the ring, which here is vertical.
    let right: Vec<(Vec2, f32)> = light.luminances().filter(|(centre, _)| centre.x > 350.0).collect();
    let flux: f32 = right.iter().map(|(_, luminance)| luminance).sum();
    let middle = right.iter().map(|(centre, luminance)| centre * luminance).sum::<Vec2>() / flux;
    let spread = right.iter().map(|(centre, luminance)| (centre - middle).powf(2.0) * luminance).sum::<Vec2>() / flux;
    assert!(
        (middle.y - 180.0).abs() < 0.25 && spread.y < 1.0 && (spread.y / spread.x - 1.0).abs() < 0.1,
        "{middle} {spread}"
    );
}

#[test]
fn the_seed_picks_the_sky() {
    let [first, again, other] =
        [1, 1, 2].map(|seed| Light::of(&scene(&format!("disk.enabled=false sky.seed={seed}")), 160, 90));
    assert!(first.distance_to(&again) < 1e-3 && first.distance_to(&other) > 0.2);
}

/// Grey, with a red mark to the right of the middle and a green one above it.
fn marked_sky() -> Rgb32FImage {
    Rgb32FImage::from_fn(256, 128, |x, y| match (x, y) {
        (140..156, 56..72) => Rgb([1.0, 0.0, 0.0]),
        (120..136, 36..52) => Rgb([0.0, 1.0, 0.0]),
        _ => Rgb([0.5; 3]),
    })
}

fn load(path: &Path) -> Result<Renderer, SkyError> {
    let mut sky = scene("sky.source=Image").sky;
    sky.image = Some(path.into());
    let mut renderer = Renderer::new(&GPU);
    renderer.backdrops.set(
        Slot::Sky(Side::Near),
        Some(&Arc::new(SkyCube::load(sky.image.as_ref().unwrap(), &Progress::default())?.into())),
    );
    Ok(renderer)
}

fn plain_view(settings: &str) -> Scene {
    scene(&format!(
        "{STARS_ALONE} sky.source=Image lensing.strength=0 hole.mass=0.1 camera.distance=10000 camera.fov_deg=90 {settings}"
    ))
}

fn write_exr(path: &Path, picture: &Rgb32FImage, compression: Compression, half: bool) {
    let size = (picture.width() as usize, picture.height() as usize);
    let encoding = Encoding { compression, ..if half { Encoding::SMALL_LOSSLESS } else { Encoding::FAST_LOSSLESS } };
    let pixel = |at: exr::math::Vec2<usize>| picture.get_pixel(at.x() as u32, at.y() as u32).0;
    if half {
        let channels = SpecificChannels::rgb(|at| <(f16, f16, f16)>::from(pixel(at).map(f16::from_f32)));
        Image::from_encoded_channels(size, encoding, channels).write().to_file(path).unwrap();
    } else {
        let channels = SpecificChannels::rgb(|at| <(f32, f32, f32)>::from(pixel(at)));
        Image::from_encoded_channels(size, encoding, channels).write().to_file(path).unwrap();
    }
}

#[test]
fn a_marked_picture_is_the_right_way_round_in_every_format() {
    let folder = tempfile::tempdir().unwrap();
    // The name is no guide to the format.
    let path = folder.path().join("sky.jpg");
    let floats = DynamicImage::from(marked_sky());
    let srgb_grey = blackbody::linear_from_srgb(0.5) as f32;
    let save = |picture: DynamicImage, format| picture.save_with_format(&path, format).unwrap();
    let formats: [(&str, &dyn Fn(), f32); 7] = [
        ("half ZIP", &|| write_exr(&path, &marked_sky(), Compression::ZIP16, true), 0.5),
        ("half PIZ", &|| write_exr(&path, &marked_sky(), Compression::PIZ, true), 0.5),
        ("float tiled", &|| write_exr(&path, &marked_sky(), Compression::ZIP1, false), 0.5),
        ("Radiance", &|| save(floats.clone(), ImageFormat::Hdr), 0.5),
        ("PNG 8", &|| save(floats.to_rgba8().into(), ImageFormat::Png), srgb_grey),
        ("PNG 16", &|| save(floats.to_rgb16().into(), ImageFormat::Png), srgb_grey),
        ("JPEG", &|| save(floats.to_rgb8().into(), ImageFormat::Jpeg), srgb_grey),
    ];
    for (name, write, grey) in formats {
        write();
        let light = Light::drawn_by(&mut load(&path).unwrap(), &plain_view(""), 200, 200);
        let expected = [
            ((153, 100), Vec3::X),
            ((100, 47), Vec3::Y),
            ((47, 100), Vec3::splat(grey)),
            ((100, 153), Vec3::splat(grey)),
        ];
        for ((x, y), colour) in expected {
            assert!(light.at(x, y).abs_diff_eq(colour, 0.03), "{name} at {x}, {y}: {}", light.at(x, y));
        }
    }
}

#[test]
fn the_sky_turns_as_its_controls_say() {
    let folder = tempfile::tempdir().unwrap();
    write_exr(&folder.path().join("sky.exr"), &marked_sky(), Compression::RLE, true);
    let mut renderer = load(&folder.path().join("sky.exr")).unwrap();
    let red_marks = [
        ("sky.yaw_deg=56", (47, 100)),
        ("sky.roll_deg=90", (100, 47)),
        ("camera.roll_deg=90", (100, 47)),
        ("sky.pitch_deg=30", (161, 42)),
        ("camera.azimuth_deg=-56", (47, 100)),
    ];
    for (setting, (x, y)) in red_marks {
        assert!(
            Light::drawn_by(&mut renderer, &plain_view(setting), 200, 200).at(x, y).abs_diff_eq(Vec3::X, 0.03),
            "{setting}"
        );
    }
}

#[test]
fn a_smooth_picture_has_no_seam_or_pinch_and_bad_texels_stay_put() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sky.exr");
    // Each channel is linear in the direction.
    let mut picture = Rgb32FImage::from_fn(256, 128, |x, y| {
        let (across, down) =
            ((x as f32 + 0.5) / 128.0 * std::f32::consts::PI, (y as f32 + 0.5) / 128.0 * std::f32::consts::PI);
        Rgb((2.0 + (Vec2::from_angle(across) * down.sin()).extend(down.cos())).into())
    });
    picture.put_pixel(128, 50, Rgb([f32::NAN; 3]));
    picture.put_pixel(110, 70, Rgb([f32::INFINITY; 3]));
    write_exr(&path, &picture, Compression::ZIP16, false);
    let mut renderer = load(&path).unwrap();
    let mut flawed_pixels = |settings: &str| {
        let light = Light::drawn_by(&mut renderer, &plain_view(settings), 100, 100);
        let is_sound = |pixel: &&Vec3| ((*pixel - 2.0).length() - 1.0).abs() < 0.03;
        light.pixels.len() - light.pixels.iter().filter(is_sound).count()
    };
    for settings in ["camera.azimuth_deg=180", "camera.inclination_deg=0", "camera.inclination_deg=180"] {
        assert_eq!(flawed_pixels(settings), 0, "{settings}");
    }
    assert!((2..40).contains(&flawed_pixels("")));
}

#[test]
fn a_cut_off_picture_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("half-there.exr");
    write_exr(&path, &marked_sky(), Compression::Uncompressed, true);
    std::fs::OpenOptions::new().write(true).open(&path).unwrap().set_len(50_000).unwrap();
    assert!(load(&path).err().unwrap().to_string().contains("half-there.exr"));
}

#[test]
fn a_camera_near_the_hole_sees_the_sky_blueshifted() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("white.exr");
    write_exr(&path, &Rgb32FImage::from_pixel(8, 4, Rgb([1.0; 3])), Compression::RLE, true);
    let near = plain_view("lensing.strength=1 hole.mass=1 hole.spin=0 camera.distance=4 camera.fov_deg=160");
    let seen = Light::drawn_by(&mut load(&path).unwrap(), &near, 64, 64).at(1, 1).as_dvec3();
    let radiance = |temperature_k: f64| blackbody::colour(temperature_k) * blackbody::xyz(temperature_k).y;
    let expected = radiance(6500.0 / (1.0 - 2.0 / 4.0f64).sqrt()) / radiance(6500.0);
    assert!((seen / expected).abs_diff_eq(DVec3::ONE, 0.01), "{seen} against {expected}");
}
