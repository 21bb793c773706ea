//! The cases that time the viewport's frames and the particles.

use std::time::Duration;

use glam::DVec2;

use super::{Bench, Case, median_time};
use crate::cli::Failure;
use crate::cli::render::renderer_for;
use crate::physics::{Flow, Geometry, ROUND};
use crate::render::particles::{Effort, Swarm};
use crate::render::{Lens, LensMap, Recorder, Tile, View};
use crate::scene::{Gravity, ParticleIntegrator, Scene};

pub fn cases() -> Vec<Case> {
    vec![
        Case::new("trace", "A full retrace of the lens map", Bench::time_trace),
        Case::new("frame-moving", "A whole displayed frame while the inclination changes", |bench| {
            bench.time_frames(tilt)
        }),
        Case::new("frame-still", "A whole displayed frame with the camera at rest and the disk turning", |bench| {
            bench.time_frames(|_, _| ())
        }),
        Case::new("frame-orbit", "A whole displayed frame while the azimuth changes", |bench| {
            bench.time_frames(|scene, round| scene.camera.azimuth_deg += 0.5 * f64::from(round))
        }),
        Case::new("frame-volume", "A moving frame of a disk of thickness 0.1", |bench| {
            bench.time_frames(|scene, round| {
                scene.disk.thickness = 0.1;
                tilt(scene, round);
            })
        }),
        Case::new(
            "particles-step",
            "One Leapfrog step of a million particles in the Paczynski-Wiita potential, with its share of the births",
            |bench| bench.time_steps(Gravity::PaczynskiWiita, ParticleIntegrator::Leapfrog),
        ),
        Case::new("particles-step-kerr", "The same with Kerr gravity and Rk4", |bench| {
            bench.time_steps(Gravity::Kerr, ParticleIntegrator::Rk4)
        }),
        Case::new("particles-frame", "A moving frame with 100,000 lensed particles", |bench| {
            bench.time_frames(|scene, round| {
                scene.particles.count = 100_000;
                tilt(scene, round);
            })
        }),
    ]
}

impl Bench {
    fn time_trace(&mut self) -> Result<Duration, Failure> {
        let (gpu, tile) = (self.gpu()?, Tile::whole(self.size));
        let map = LensMap::new(&gpu, tile);
        median_time(|round| {
            let mut scene = self.scene.clone();
            tilt(&mut scene, round);
            let mut recorder = Recorder::new(&gpu);
            map.trace(&mut recorder, &Lens::new(&scene.lensing, &Geometry::of(&scene), tile, DVec2::ZERO));
            recorder.submit();
            Ok(gpu.wait()?)
        })
    }

    /// Each step is a pass of its own, waited for. A sample is the mean over one round, so that it includes the births.
    fn time_steps(&mut self, gravity: Gravity, integrator: ParticleIntegrator) -> Result<Duration, Failure> {
        let (gpu, mut scene) = (self.gpu()?, self.scene.clone());
        let particles = &mut scene.particles;
        (particles.count, particles.motion.gravity, particles.motion.integrator) = (1_000_000, gravity, integrator);
        // A short life fills the flow sooner, and only adds births.
        particles.emitter.lifetime = 128.0 * particles.motion.time_step;
        let seconds_per_step = Flow::of(&scene, &Geometry::of(&scene)).clock.steps_per_second.recip();
        let mut swarm = Swarm::new(&gpu, scene.particles.count);
        let round_time = median_time(|_| {
            (0..ROUND).try_for_each(|_| {
                scene.time += seconds_per_step;
                swarm.advance(&gpu, &scene, Effort::COMPLETE);
                Ok(gpu.wait()?)
            })
        });
        Ok(round_time? / ROUND as u32)
    }

    fn time_frames(&mut self, change: fn(&mut Scene, u32)) -> Result<Duration, Failure> {
        let gpu = self.gpu()?;
        let (mut renderer, mut view) = (renderer_for(&gpu, &self.scene)?, View::new(&gpu, self.size));
        median_time(|round| {
            let mut scene = self.scene.clone();
            scene.time += f64::from(round) / 60.0;
            change(&mut scene, round);
            renderer.draw(&mut view, &scene, 0);
            Ok(gpu.wait()?)
        })
    }
}

/// Gives each round an inclination of its own, within half a degree of the scene's.
fn tilt(scene: &mut Scene, round: u32) {
    let inclination_deg = &mut scene.camera.inclination_deg;
    *inclination_deg += 0.05 * f64::from(round % 11) * (90.0 - *inclination_deg).signum();
}
