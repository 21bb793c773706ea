//! Where particles are drawn, and how brightly, through the real shaders.

use ergosphere::physics::{Geometry, trace_point};
use ergosphere::render::particles::ParticleImage;
use ergosphere::render::{Renderer, View};
use ergosphere::scene::Scene;
use glam::{DQuat, DVec2, DVec3, UVec2};

use crate::support::{GPU, Light, closest_gap, run, scene};

const SIZE: UVec2 = UVec2::new(1280, 720);

/// Each living particle's position in the geometry's frame and units, with its primary and secondary images.
fn images(scene: &Scene) -> Vec<(DVec3, [Option<ParticleImage>; 2])> {
    let (mut renderer, mut view) = (Renderer::new(&GPU), View::new(&GPU, SIZE));
    renderer.draw(&mut view, scene, 0);
    let census = renderer.swarm().unwrap().start_census(&GPU).wait().unwrap();
    let images = view.canvas.particles().unwrap().read_images(&GPU).unwrap();
    let lens_from_world = DQuat::from_rotation_z(-scene.camera.azimuth_deg.to_radians());
    let living = census.particles.iter().enumerate().filter(|(_, particle)| particle.age.is_some());
    let images_of = |slot: usize| [0, 1].map(|image| images.get(image).and_then(|row| row[slot]));
    living
        .map(|(slot, particle)| (lens_from_world * particle.position / Geometry::of(scene).unit, images_of(slot)))
        .collect()
}

/// By the f64 tracer: how a point's ray misses `goal` at its closest.
fn miss(geometry: &Geometry, goal: DVec3, point: DVec2) -> DVec3 {
    closest_gap(&trace_point(geometry, point, SIZE).unwrap().path, goal).unwrap()
}

/// The exact image nearest to `point`, by Gauss-Newton steps that are halved until they help.
fn exact_image(geometry: &Geometry, goal: DVec3, mut point: DVec2) -> Option<DVec2> {
    for _ in 0..60 {
        let gap = miss(geometry, goal, point);
        if gap.length() < 3e-4 * goal.length() {
            return Some(point);
        }
        let [x, y] = [DVec2::X, DVec2::Y].map(|axis| (miss(geometry, goal, point + 1e-5 * axis) - gap) / 1e-5);
        let normal = glam::DMat2::from_cols_array(&[x.dot(x), x.dot(y), x.dot(y), y.dot(y)]);
        let step = -(normal.inverse() * DVec2::new(x.dot(gap), y.dot(gap))).clamp_length_max(2.0);
        let mut trials = (0..12).map(|halvings| point + step / f64::from(1 << halvings));
        point = trials.find(|&trial| miss(geometry, goal, trial).length() < gap.length())?;
    }
    None
}

/// The share of a swarm whose two images both lie within `pixels` of distinct exact ones.
fn share_within(settings: &str, pixels: f64) -> f64 {
    let scene =
        scene(&format!("particles.count=1000 camera.distance=40 camera.fov_deg=70 camera.azimuth_deg=30 {settings}"));
    let geometry = Geometry::of(&scene);
    let particles = images(&scene);
    let holds = |(position, images): &&(DVec3, [Option<ParticleImage>; 2])| {
        let exact = images.map(|image| {
            let drawn = image?.point.as_dvec2();
            exact_image(&geometry, *position, drawn).filter(|exact| exact.distance(drawn) <= pixels)
        });
        matches!(exact, [Some(first), Some(second)] if first.distance(second) > pixels)
    };
    particles.iter().filter(holds).count() as f64 / particles.len() as f64
}

#[test]
fn both_images_lie_where_the_exact_rays_put_them() {
    let mut shares = Vec::new();
    for (spin, pixels) in [(0.0, 1.0), (0.9, 2.0)] {
        for swarm in [
            "",
            "particles.emitter.shape=Sphere",
            "camera.inclination_deg=30",
            "camera.projection=Orthographic lensing.strength=1.5",
        ] {
            shares.push(share_within(&format!("hole.spin={spin} {swarm}"), pixels));
        }
    }
    assert!(shares.iter().all(|&share| share >= 0.95), "{shares:?}");
}

const ALONE: &str = "sky.source=Black disk.brightness=0 particles.colour=White";

#[test]
fn without_lensing_a_particle_is_where_plain_perspective_puts_it() {
    for (projection, is_perspective) in [("Perspective", true), ("Orthographic", false)] {
        let view =
            format!("camera.projection={projection} camera.distance=60 camera.fov_deg=50 camera.inclination_deg=90");
        let particles = images(&scene(&format!(
            "{ALONE} {view} disk.enabled=false lensing.strength=0 particles.count=2000 particles.emitter.shape=Sphere"
        )));
        let mut hidden = 0;
        for (position, [primary, secondary]) in particles {
            let depth = if is_perspective { 60.0 - position.x } else { 60.0 };
            let offset = DVec2::new(position.y, -position.z) / depth;
            // The black sphere has radius 1.8.
            let behind_sphere = position.x < 0.0 && offset.length() < 1.75 / 60.0;
            hidden += usize::from(behind_sphere);
            assert!(secondary.is_none() && !(behind_sphere && primary.is_some()), "{position}");
            if offset.length() > 1.85 / 60.0 {
                let expected = DVec2::new(640.0, 360.0) + offset * 360.0 / 25f64.to_radians().tan();
                assert!(primary.unwrap().point.as_dvec2().distance(expected) < 0.5, "{projection}: {position}");
            }
        }
        assert!(hidden > 3);
    }
}

#[test]
fn an_opaque_disk_hides_the_particles_below_it() {
    let settings = "hole.spin=0 camera.inclination_deg=10 camera.distance=200 camera.fov_deg=30 disk.outer_radius=60 disk.opacity=1 disk.edge_softness=0";
    let particles = images(&scene(&format!("{ALONE} {settings} particles.count=500 particles.emitter.shape=Sphere")));
    let beside_the_hole =
        || particles.iter().filter(|(position, _)| position.truncate().length() > 10.0 && position.z.abs() > 0.2);
    let is_lit = |images: &[Option<ParticleImage>; 2]| images[0].unwrap().light.x > 0.0;
    assert!(beside_the_hole().count() > 150);
    assert!(beside_the_hole().all(|(position, images)| position.z > 0.0 || !is_lit(images)));
    assert!(beside_the_hole().filter(|(position, images)| position.z > 0.0 && !is_lit(images)).count() < 10);
}

#[test]
fn the_swarms_light_does_not_depend_on_the_resolution() {
    for look in ["", "particles.trail=20 particles.size=5", "particles.count=40000 particles.emitter.lifetime=100"] {
        let scene = scene(&format!("{ALONE} {look}"));
        let means = [(320, 180), (1000, 563), (1920, 1080)]
            .map(|(width, height)| Light::of(&scene, width, height).flux() / (width * height) as f32);
        assert!(means.iter().all(|mean| (mean / means[2] - 1.0).abs() < 0.03), "{look}: {means:?}");
    }
}

#[test]
fn a_share_of_the_swarm_has_the_light_of_it_all() {
    let (scene, mut renderer) = (scene(&format!("{ALONE} particles.count=20000")), Renderer::new(&GPU));
    let whole = Light::drawn_by(&mut renderer, &scene, 320, 180);
    renderer.particle_share = 0.25;
    let part = Light::drawn_by(&mut renderer, &scene, 320, 180);
    assert!((part.flux() / whole.flux() - 1.0).abs() < 0.1, "{} of {}", part.flux(), whole.flux());
    assert!(whole.distance_to(&part) > 0.2);
}

#[test]
fn thinning_a_large_swarms_faint_images_keeps_their_light() {
    // Seen from above, a ring's secondary images lie just outside the shadow, well apart from the primaries.
    let share_in_secondaries = |count: u32| {
        let ring = "camera.inclination_deg=0 camera.fov_deg=70 hole.spin=0 disk.enabled=false particles.motion.friction=0 particles.emitter.orbit=1";
        let light = Light::of(
            &scene(&format!("{ALONE} {ring} particles.emitter.lifetime=60 particles.count={count}")),
            400,
            400,
        );
        light.flux_where(|centre| centre.distance(glam::Vec2::splat(200.0)) < 60.0) / light.flux()
    };
    let (whole, thinned) = (share_in_secondaries(5000), share_in_secondaries(100_000));
    assert!(whole > 0.0 && (thinned / whole - 1.0).abs() < 0.05, "{whole} and {thinned}");
}

#[test]
fn a_dot_glides_between_pixels_and_between_steps() {
    let lone = "particles.count=1 particles.emitter.spread=0 particles.emitter.orbit=1 particles.motion.friction=0 disk.enabled=false lensing.strength=0";
    let mut scene = scene(&format!(
        "{ALONE} {lone} camera.inclination_deg=0 camera.fov_deg=70 time=30 particles.motion.time_step=2"
    ));
    let frames: Vec<(f32, glam::Vec2)> = (0..24)
        .map(|_| {
            scene.time += 0.02;
            let light = Light::of(&scene, 200, 200);
            (
                light.flux(),
                light.luminances().map(|(centre, luminance)| centre * luminance).sum::<glam::Vec2>() / light.flux(),
            )
        })
        .collect();
    let stride = frames[0].1.distance(frames[1].1);
    assert!((0.05..0.5).contains(&stride));
    for pair in frames.windows(2) {
        assert!(
            (pair[1].0 / pair[0].0 - 1.0).abs() < 0.03 && (pair[0].1.distance(pair[1].1) / stride - 1.0).abs() < 0.2,
            "{pair:?}"
        );
    }
}

#[test]
fn approaching_particles_are_brighter_and_bluer() {
    let light = Light::of(&scene("sky.source=Black disk.enabled=false hole.spin=0"), 320, 180);
    let side = |columns: std::ops::Range<u32>| {
        columns.flat_map(|x| (0..180).map(move |y| (x, y))).map(|(x, y)| light.at(x, y)).sum::<glam::Vec3>()
    };
    let (left, right) = (side(0..130), side(190..320));
    assert!(left.y > 2.0 * right.y && left.z / left.x > 1.5 * right.z / right.x, "{left} {right}");
}

#[test]
fn more_particles_than_the_adapter_holds_are_refused_with_the_limit() {
    let folder = tempfile::tempdir().unwrap();
    let done = run(folder.path(), "render -o out.png --set particles.count=1e8");
    assert!(done.code == 2 && done.stderr.contains("holds at most"), "{done:?}");
}
