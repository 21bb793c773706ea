//! Anti-aliasing, bloom, tiles, and frames that hold up at any setting.

use ergosphere::export::{ImageSize, Still, render_still};
use ergosphere::jobs::Progress;
use ergosphere::render::{Canvas, Renderer, Tile, View, star_reach};
use ergosphere::scene::{Scene, ShippedPreset, Value, Workspace};
use glam::{UVec2, Vec2};
use half::f16;
use proptest::prelude::*;

use crate::support::{GPU, Light, any_scene, difference, scene, seeded};

fn still(scene: &Scene, width: u32, height: u32, samples: u32) -> Vec<u8> {
    let still = Still { size: ImageSize::new(width, height).unwrap(), samples };
    render_still(&mut Renderer::new(&GPU), scene, still, &Progress::default()).unwrap().pixels.into_flattened()
}

#[test]
fn the_photon_ring_is_unbroken_at_one_sample() {
    // The ring is a third of a pixel wide here.
    let scene = scene(
        "sky.source=Black particles.count=0 hole.spin=0 disk.turbulence=0 disk.beaming=0 camera.inclination_deg=80 camera.distance=1000 camera.fov_deg=2",
    );
    let light = Light::of(&scene, 640, 360);
    let radius = 27f32.sqrt() / 1000.0 * 180.0 / 1f32.to_radians().tan();
    let arcs: Vec<f32> = (15..45)
        .map(|arc| {
            let is_on_arc = |offset: Vec2| {
                (offset.length() - radius).abs() < 2.5 && (-offset.to_angle().to_degrees() / 3.0) as i32 == arc
            };
            light.flux_where(|centre| is_on_arc(centre - Vec2::new(320.0, 180.0)))
        })
        .collect();
    let mean = arcs.iter().sum::<f32>() / arcs.len() as f32;
    assert!(mean > 0.0 && arcs.iter().all(|&flux| flux > 0.5 * mean), "{arcs:?}");
}

#[test]
fn more_samples_come_closer_to_the_converged_picture() {
    let scene = scene("disk.style=Checker disk.edge_softness=0 sky.source=Grid particles.count=0");
    let converged = still(&scene, 160, 90, 128);
    let errors = [1, 4, 16].map(|samples| difference(&still(&scene, 160, 90, samples), &converged));
    assert!(errors[0] > 1.5 * errors[1] && errors[1] > 1.5 * errors[2], "{errors:?}");
}

#[test]
fn bloom_conserves_light_and_ignores_the_resolution() {
    let scene = scene("sky.source=Black particles.count=0 camera.distance=400 disk.turbulence=0");
    let spreads = [(480, 270), (999, 563), (1920, 1080)].map(|size| {
        let mut view = View::new(&GPU, size.into());
        Renderer::new(&GPU).draw(&mut view, &scene, 0);
        let sharp: f32 = view.canvas.read_light(&GPU).unwrap().iter().map(|texel| texel[1]).sum();
        let glow = GPU.read::<[f16; 4]>(view.bloom.glow()).unwrap();
        let width = view.bloom.glow().texture().width();
        let beyond = |height_share: f32| {
            let centre = UVec2::from(size).as_vec2() / 8.0;
            let is_beyond = |index: u32| {
                (UVec2::new(index % width, index / width).as_vec2() + 0.5).distance(centre)
                    >= 2.0 * centre.y * height_share
            };
            (0..)
                .zip(&glow)
                .filter(|(index, _)| is_beyond(*index))
                .map(|(_, texel)| 16.0 * texel[1].to_f32())
                .sum::<f32>()
                / sharp
        };
        assert!(
            (beyond(0.0) / view.bloom.share() - 1.0).abs() < 0.02,
            "{size:?}: {} of {}",
            beyond(0.0),
            view.bloom.share()
        );
        beyond(0.15)
    });
    assert!(spreads.iter().all(|spread| (spread / spreads[0] - 1.0).abs() < 0.1), "{spreads:?}");
}

#[test]
fn each_tone_map_keeps_black_and_rises_with_exposure() {
    for tone_map in ["AgX", "Aces", "Reinhard"] {
        let picture = |settings: &str| {
            still(&scene(&format!("look.tone_map={tone_map} particles.count=0 {settings}")), 96, 54, 1)
        };
        let black = picture("sky.source=Black disk.enabled=false");
        assert!(black.iter().all(|&channel| channel == 0), "{tone_map}");
        let means = [-4, 0, 4, 20].map(|stops| difference(&picture(&format!("look.exposure={stops}")), &black));
        assert!(means.is_sorted() && means[0] > 0.0 && means[3] > 250.0, "{tone_map}: {means:?}");
    }
}

#[test]
fn a_tile_holds_the_same_light_as_the_whole_image() {
    let image_size = UVec2::new(640, 360);
    let whole = Light::of(&Scene::default(), image_size.x, image_size.y);
    let tile = Tile { image_size, origin: glam::IVec2::new(304, 96), size: UVec2::new(200, 200) };
    let mut canvas = Canvas::new(&GPU, tile);
    Renderer::new(&GPU).add_sample(&mut canvas, &Scene::default(), 0);
    let part: Vec<[f32; 4]> = canvas.read_light(&GPU).unwrap();
    let inside = star_reach(image_size) + 8..200 - star_reach(image_size) - 8;
    for (x, y) in inside.clone().flat_map(|x| inside.clone().map(move |y| (x, y))) {
        let (tiled, wanted) =
            (part[(200 * y + x) as usize][1], whole.at(tile.origin.x as u32 + x, tile.origin.y as u32 + y).y);
        assert!((tiled - wanted).abs() <= 0.01 * wanted + 1e-4, "{x}, {y}: {tiled} against {wanted}");
    }
}

#[test]
fn a_tiled_export_is_the_small_picture_only_sharper() {
    let scene = scene("sky.stars=0 particles.count=0");
    let large = image::RgbImage::from_raw(2240, 1260, still(&scene, 2240, 1260, 1)).unwrap();
    assert!(difference(&image::imageops::thumbnail(&large, 560, 315), &still(&scene, 560, 315, 1)) < 1.5);
}

#[test]
fn a_reused_view_never_shows_a_stale_layer() {
    let (mut renderer, mut view) = (Renderer::new(&GPU), View::new(&GPU, UVec2::new(160, 90)));
    let mut changing = Scene::default();
    let changes = "time=1 camera.azimuth_deg=40 sky.seed=5 sky.stars=3 disk.thickness=0.1 disk.thickness=0 disk.outer_radius=9 sky.source=Grid \
                   time=0.5 disk.enabled=false hole.spin=-0.2 sky.source=Black disk.enabled=true hole.spin=0.95 camera.distance=12 \
                   lensing.split.enabled=true lensing.split.divider=0.2 lensing.split.divider=0.8 time=2 lensing.split.enabled=false \
                   objects.count=1 jets.enabled=true camera.roll_deg=50 objects.count=0 lab.false_colour=Error hole.spin=0.3 \
                   lab.false_colour=Off";
    for change in changes.split_whitespace() {
        changing.set(change).unwrap();
        renderer.draw(&mut view, &changing, 0);
        let texels: Vec<[f32; 4]> = view.canvas.read_light(&GPU).unwrap();
        let reused = Light {
            size: UVec2::new(160, 90),
            pixels: texels.iter().map(|texel| glam::Vec3::from_slice(texel)).collect(),
        };
        assert!(Light::of(&changing, 160, 90).distance_to(&reused) < 1e-3, "{change}");
    }
}

#[test]
fn every_shipped_black_hole_is_well_exposed() {
    for preset in ShippedPreset::all().filter(|preset| preset.scene().workspace == Workspace::BlackHole) {
        let picture = still(&preset.scene(), 320, 180, 1);
        let share_above =
            |level: u8| picture.iter().filter(|&&channel| channel > level).count() as f32 / picture.len() as f32;
        assert!(share_above(100) > 0.002 && share_above(253) < 0.05, "{}", preset.name);
    }
}

#[test]
fn the_disk_neither_vanishes_nor_floods_the_frame() {
    for spin in [-0.999, 0.6, 0.999] {
        for settings in [
            "",
            "camera.inclination_deg=0",
            "disk.temperature_k=1500",
            "disk.temperature_k=1500 camera.inclination_deg=0",
        ] {
            let picture =
                still(&scene(&format!("sky.source=Black particles.count=0 hole.spin={spin} {settings}")), 160, 90, 1);
            let lit = picture.chunks(3).filter(|pixel| pixel[0] > 80).count() as f32 / (160.0 * 90.0);
            let left_edge = picture[3 * 160 * 20];
            assert!(lit > 0.01 && left_edge < 20, "spin {spin} {settings}: {lit} lit, and {left_edge} at the edge");
        }
    }
}

fn assert_finite(renderer: &mut Renderer, scene: &Scene) {
    let mut view = View::new(&GPU, UVec2::new(64, 40));
    // More particles only take longer.
    let mut scene = scene.clone();
    scene.particles.count = scene.particles.count.min(200);
    renderer.draw(&mut view, &scene, 0);
    let images = view.canvas.particles().map(|layer| layer.read_images(&GPU).unwrap().concat()).unwrap_or_default();
    assert!(
        images.iter().flatten().all(|image| image.point.is_finite() && image.light.is_finite()),
        "{}",
        scene.to_ron(None)
    );
    // Each layer is read, since the passes after it clamp, which can hide a NaN.
    for (index, layer) in view.canvas.layers().chain([view.bloom.glow()]).enumerate() {
        let texels: Vec<[f16; 4]> = GPU.read(layer).unwrap();
        assert!(
            texels.as_flattened().iter().all(|channel| channel.is_finite()),
            "layer {index} of {}",
            scene.to_ron(None)
        );
    }
}

#[test]
fn no_slider_makes_a_nan_at_either_end() {
    let mut renderer = Renderer::new(&GPU);
    // Each scene, with the sections whose sliders it tries.
    let bases = [
        ("", &[""][..]),
        (
            "disk.thickness=0.1 jets.enabled=true sky.source=Grid",
            &["hole", "lensing", "disk", "jets", "camera", "sky", "animation", "time"],
        ),
        (
            "hole.kind=Wormhole objects.count=1 far_sky.nebula=1",
            &["hole", "lensing", "camera", "objects.first", "far_sky"],
        ),
        ("hole.kind=WarpBubble", &["hole", "lensing", "camera"]),
        ("lensing.model=PaczynskiWiita lensing.integrator=Euler", &["hole", "lensing", "camera"]),
        ("lensing.model=ScreenWarp", &["hole", "lensing", "camera"]),
    ];
    for (mut base, sections) in bases.map(|(settings, sections)| (scene(settings), sections)) {
        for index in 0..base.parameters().len() {
            for is_top in [false, true] {
                let mut scene = base.clone();
                let parameter = scene.parameters().swap_remove(index);
                if !parameter.control.shown || !sections.iter().any(|section| parameter.key.starts_with(section)) {
                    continue;
                }
                let end = if is_top { *parameter.control.range.end() } else { *parameter.control.range.start() };
                match (parameter.workspace(), parameter.value) {
                    (Workspace::BlackHole, Value::Real(number)) => *number = end,
                    (Workspace::BlackHole, Value::OptionalReal(number)) => *number = Some(end),
                    (Workspace::BlackHole, Value::Count(count)) => *count = end as u32,
                    _ => continue,
                }
                assert_finite(&mut renderer, &scene);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_scene_makes_a_nan(scene in any_scene()) {
        assert_finite(&mut Renderer::new(&GPU), &scene);
    }
}
