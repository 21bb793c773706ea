//! Where particles are drawn, and how brightly, through the real shaders.

use ergosphere::physics::{Geometry, path};
use ergosphere::render::particles::ParticleImage;
use ergosphere::render::{Renderer, View};
use ergosphere::scene::Scene;
use glam::{DQuat, DVec2, DVec3, UVec2};

use crate::support::{GPU, scene};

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

/// By the f64 tracer: how a point's ray misses `goal` at its closest, and the angle that it has swept by then.
fn miss(geometry: &Geometry, goal: DVec3, point: DVec2) -> (DVec3, f64) {
    let path = path(geometry, geometry.direction_through(point, SIZE), 2.0 * goal.length());
    let passes = path.windows(2).scan(0.0, |swept, ends| {
        let chord = ends[1] - ends[0];
        *swept += ends[0].cross(ends[1]).length().atan2(ends[0].dot(ends[1]));
        Some((ends[0] + chord * ((goal - ends[0]).dot(chord) / chord.length_squared()).clamp(0.0, 1.0) - goal, *swept))
    });
    passes.min_by(|a, b| a.0.length().total_cmp(&b.0.length())).unwrap()
}

/// The exact image nearest to `point` and its sweep, by Gauss-Newton steps that are halved until they help.
fn exact_image(geometry: &Geometry, goal: DVec3, mut point: DVec2) -> Option<(DVec2, f64)> {
    for _ in 0..60 {
        let (gap, sweep) = miss(geometry, goal, point);
        if gap.length() < 3e-4 * goal.length() {
            return Some((point, sweep));
        }
        let [x, y] = [DVec2::X, DVec2::Y].map(|axis| (miss(geometry, goal, point + 1e-5 * axis).0 - gap) / 1e-5);
        let normal = glam::DMat2::from_cols_array(&[x.dot(x), x.dot(y), x.dot(y), y.dot(y)]);
        let step = -(normal.inverse() * DVec2::new(x.dot(gap), y.dot(gap))).clamp_length_max(2.0);
        point = (0..12)
            .map(|halvings| point + step / f64::from(1 << halvings))
            .find(|&trial| miss(geometry, goal, trial).0.length() < gap.length())?;
    }
    None
}

/// The share of a swarm whose two images both lie within `pixels` of distinct exact ones.
fn share_within(settings: &str, pixels: f64) -> f64 {
    let scene =
        scene(&format!("particles.count=300 camera.distance=40 camera.fov_deg=70 camera.azimuth_deg=30 {settings}"));
    let geometry = Geometry::of(&scene);
    let particles = images(&scene);
    let errors = particles.iter().map(|(position, images)| {
        images.map(|image| {
            let drawn = image?.point.as_dvec2();
            let (exact, sweep) = exact_image(&geometry, *position, drawn)?;
            Some((exact.distance(drawn), sweep, exact))
        })
    });
    let errors: Vec<_> = errors.collect();
    for k in 0..2 {
        eprintln!(
            "{settings} image {k}: missing {} unpolished {} far {} of {}",
            particles.iter().filter(|p| p.1[k].is_none()).count(),
            errors.iter().filter(|e| e[k].is_none()).count(),
            errors.iter().filter(|e| e[k].is_some_and(|e| e.0 > pixels)).count(),
            errors.len()
        ); // DEBUG
    }
    for k in 0..2 { let mut h=[0;16]; for p in &particles { if let Some(i)=p.1[k] { h[(i.light.x as usize).min(15)]+=1; } } eprintln!("   {h:?}"); } // DEBUG
    let holds = |pair: &&[_; 2]| matches!(pair, [Some((first, near, a)), Some((second, far, b))] if pixels >= f64::max(*first, *second) && DVec2::distance(*a, *b) > 0.01);
    if std::env::var("D").is_ok() && settings.contains("0.9") { for (e,p) in errors.iter().zip(&particles) { if !holds(&e) { let q=p.0; eprintln!("F r {:.1} az {:.0} el {:.0}  {:.1?}", q.length(), q.y.atan2(q.x).to_degrees(), (q.z/q.length()).asin().to_degrees(), e.map(|e| e.map(|e| (e.0,e.1,e.2.x-640.0,360.0-e.2.y)))); } } } // DEBUG
    errors.iter().filter(holds).count() as f64 / particles.len() as f64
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
