//! `ergosphere bench`: wall time of the same code that the workbench runs, with the adapter's work waited for.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::ValueEnum;
use glam::{DVec2, UVec2};

use super::galaxy::{crowded, standard_galaxy};
use super::render::renderer_for;
use super::{Failure, Settings, print};
use crate::assets::MapAssets;
use crate::export::ImageSize;
use crate::galaxy::{MapError, StarMap, place};
use crate::jobs::Progress;
use crate::physics::{Flow, Geometry, ROUND};
use crate::render::particles::{Effort, Swarm};
use crate::render::{Gpu, Lens, LensMap, Recorder, Tile, View};
use crate::scene::{Galaxy, Scene};
use crate::scene::{Gravity, ParticleIntegrator};

#[derive(clap::Args)]
pub struct Arguments {
    /// What to time. Without any, everything.
    #[arg(value_name = "CASE")]
    cases: Vec<Case>,
    /// Print the figures as JSON.
    #[arg(long)]
    json: bool,
    /// Width and height of the frames, in pixels.
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    size: ImageSize,
    /// Time this scene, in place of the default look at spin 0.9, distance 30, inclination 80 and field of view 53.
    #[arg(long, value_name = "PRESET")]
    preset: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Clone, Copy, ValueEnum)]
enum Case {
    /// A full retrace of the lens map.
    Trace,
    /// A whole displayed frame while the inclination changes.
    FrameMoving,
    /// A whole displayed frame with the camera at rest and the disk turning.
    FrameStill,
    /// A moving frame of a disk of thickness 0.1.
    FrameVolume,
    /// One Leapfrog step of a million particles in the Paczynski-Wiita potential, with its share of the births.
    ParticlesStep,
    /// The same with Kerr gravity and Rk4.
    ParticlesStepKerr,
    /// A moving frame with 100,000 lensed particles.
    ParticlesFrame,
    /// Placing a million stars in a flat spiral, of which they fill 15%.
    #[value(name = "galaxy-place-2d")]
    GalaxyPlace2d,
    /// The same in a slab.
    #[value(name = "galaxy-place-3d")]
    GalaxyPlace3d,
    /// That flat map whole, with lanes, names, classes, regions and chokepoints.
    GalaxyFull,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let preset = arguments.preset.as_deref().map(Scene::load_named).transpose()?;
    let scene = arguments.settings.apply_to(preset.unwrap_or_else(standard_scene))?;
    let cases = if arguments.cases.is_empty() { Case::value_variants() } else { &arguments.cases };

    let mut bench = Bench { scene, size: arguments.size.pixels(), gpu: None };
    let mut figures = serde_json::Map::new();
    for &case in cases {
        let name = case.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default();
        let median_ms = (bench.time(case)?.as_secs_f64() * 1e6).round() / 1e3;
        if !arguments.json {
            print(&format!("{name:18} {median_ms:10.2} ms\n"))?;
        }
        figures.insert(name, serde_json::json!({ "median_ms": median_ms }));
    }
    let adapter = bench.gpu.map_or("none needed".into(), |gpu| gpu.name());
    match arguments.json {
        true => print(&format!("{}\n", serde_json::json!({ "adapter": adapter, "cases": figures }))),
        false => print(&format!("adapter: {adapter}\n")),
    }
}

fn standard_scene() -> Scene {
    let mut scene = Scene { galaxy: standard_galaxy(), ..Scene::default() };
    scene.hole.spin = 0.9;
    (scene.camera.distance, scene.camera.inclination_deg, scene.camera.fov_deg) = (30.0, 80.0, 53.0);
    scene
}

struct Bench {
    scene: Scene,
    size: UVec2,
    /// Opened by the first case that needs it.
    gpu: Option<Gpu>,
}

impl Bench {
    fn time(&mut self, case: Case) -> Result<Duration, Failure> {
        match case {
            Case::GalaxyPlace2d => self.time_map(true, place),
            Case::GalaxyPlace3d => self.time_map(false, place),
            Case::GalaxyFull => self.time_map(true, StarMap::generate),
            Case::ParticlesStep => self.time_steps(Gravity::PaczynskiWiita, ParticleIntegrator::Leapfrog),
            Case::ParticlesStepKerr => self.time_steps(Gravity::Kerr, ParticleIntegrator::Rk4),
            Case::ParticlesFrame => self.time_frames(|scene, round| {
                scene.particles.count = 100_000;
                tilt(scene, round);
            }),
            Case::Trace => self.time_trace(),
            Case::FrameMoving => self.time_frames(tilt),
            Case::FrameStill => self.time_frames(|_, _| ()),
            Case::FrameVolume => self.time_frames(|scene, round| {
                scene.disk.thickness = 0.1;
                tilt(scene, round);
            }),
        }
    }

    fn gpu(&mut self) -> Result<Gpu, Failure> {
        let gpu = self.gpu.take().map_or_else(Gpu::headless, Ok)?;
        Ok(self.gpu.insert(gpu).clone())
    }

    fn time_map<T>(
        &self,
        is_flat: bool,
        make: fn(&Galaxy, &MapAssets, &Progress) -> Result<T, MapError>,
    ) -> Result<Duration, Failure> {
        let settings = crowded(&self.scene.galaxy, is_flat);
        let assets = MapAssets::load(&settings).map_err(MapError::from)?;
        median_time(|_| Ok(make(&settings, &assets, &Progress::default()).map(drop)?))
    }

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

/// Runs a warm-up round, and then at least 5 rounds over at least 2 seconds.
fn median_time(mut run_round: impl FnMut(u32) -> Result<(), Failure>) -> Result<Duration, Failure> {
    run_round(0)?;
    let mut times = Vec::new();
    while times.len() < 5 || times.iter().sum::<Duration>() < Duration::from_secs(2) {
        let start = Instant::now();
        run_round(times.len() as u32 + 1)?;
        times.push(start.elapsed());
    }
    times.sort();
    Ok(times[times.len() / 2])
}
