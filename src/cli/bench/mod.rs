//! `ergosphere bench`: wall time of the same code that the workbench runs, with the adapter's work waited for.

mod exports;
mod frames;
mod generator;
mod map_views;
mod maps;

use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use clap::builder::{PossibleValue, PossibleValuesParser};
use glam::UVec2;

use super::{Failure, Settings, print};
use crate::assets::open_scene;
use crate::export::ImageSize;
use crate::render::Gpu;
use crate::scene::Scene;

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    [frames::cases(), generator::cases(), map_views::cases(), exports::cases(), maps::cases()]
        .into_iter()
        .flatten()
        .collect()
});

#[derive(clap::Args)]
pub struct Arguments {
    /// What to time. Without any, all but the map views, the large exports and MP4.
    #[arg(value_name = "CASE")]
    #[arg(value_parser = PossibleValuesParser::new(CASES.iter().map(|case| PossibleValue::new(&*case.name).help(&case.help))))]
    cases: Vec<String>,
    /// Time every case. That takes minutes, and needs ffmpeg.
    #[arg(long, conflicts_with = "cases")]
    all: bool,
    /// Print the figures as JSON.
    #[arg(long)]
    json: bool,
    /// Width and height of the viewport's frames, in pixels.
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    size: ImageSize,
    /// Time this scene, in place of the default look at spin 0.9, distance 30, inclination 80 and field of view 53.
    #[arg(long, value_name = "PRESET")]
    preset: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
}

type Timer = dyn Fn(&mut Bench) -> Result<Duration, Failure> + Send + Sync;

/// Something to time.
struct Case {
    name: String,
    help: String,
    /// Left out of a plain run.
    is_optional: bool,
    time: Box<Timer>,
}

impl Case {
    fn new(
        name: impl Into<String>,
        help: impl Into<String>,
        time: impl Fn(&mut Bench) -> Result<Duration, Failure> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), help: help.into(), is_optional: false, time: Box::new(time) }
    }

    fn optional_if(self, is_optional: bool) -> Self {
        Self { is_optional, ..self }
    }
}

/// What the cases share.
struct Bench {
    scene: Scene,
    size: UVec2,
    /// Opened by the first case that needs it.
    gpu: Option<Gpu>,
}

impl Bench {
    fn gpu(&mut self) -> Result<Gpu, Failure> {
        let gpu = self.gpu.take().map_or_else(Gpu::headless, Ok)?;
        Ok(self.gpu.insert(gpu).clone())
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let preset = arguments.preset.as_deref().map(open_scene).transpose()?;
    let scene = arguments.settings.apply_to(preset.unwrap_or_else(standard_scene))?;
    let is_chosen = |case: &&Case| match arguments.cases.is_empty() {
        true => arguments.all || !case.is_optional,
        false => arguments.cases.contains(&case.name),
    };

    let mut bench = Bench { scene, size: arguments.size.pixels(), gpu: None };
    let mut figures = serde_json::Map::new();
    for Case { name, time, .. } in CASES.iter().filter(is_chosen) {
        let median_ms = (time(&mut bench)?.as_secs_f64() * 1e6).round() / 1e3;
        if !arguments.json {
            print(&format!("{name:22} {median_ms:10.2} ms\n"))?;
        }
        figures.insert(name.clone(), serde_json::json!({ "median_ms": median_ms }));
    }
    let adapter = bench.gpu.map_or("none needed".into(), |gpu| gpu.name());
    match arguments.json {
        true => print(&format!("{}\n", serde_json::json!({ "adapter": adapter, "cases": figures }))),
        false => print(&format!("adapter: {adapter}\n")),
    }
}

fn standard_scene() -> Scene {
    let mut scene = Scene { galaxy: generator::standard_galaxy(), ..Scene::default() };
    scene.hole.spin = 0.9;
    (scene.camera.distance, scene.camera.inclination_deg, scene.camera.fov_deg) = (30.0, 80.0, 53.0);
    scene
}

/// A folder for a case's files, which goes when it is dropped.
fn scratch_folder() -> Result<tempfile::TempDir, Failure> {
    tempfile::tempdir().map_err(|error| Failure::Other(format!("cannot make a temporary folder: {error}")))
}

/// Runs a warm-up round, and then at least 5 rounds over at least 2 seconds.
fn median_time(run_round: impl FnMut(u32) -> Result<(), Failure>) -> Result<Duration, Failure> {
    median_of(5, Duration::from_secs(2), run_round)
}

/// Round 0 is the warm-up.
fn median_of(
    fewest_rounds: usize,
    least_time: Duration,
    mut run_round: impl FnMut(u32) -> Result<(), Failure>,
) -> Result<Duration, Failure> {
    run_round(0)?;
    let mut times = Vec::new();
    while times.len() < fewest_rounds || times.iter().sum::<Duration>() < least_time {
        let start = Instant::now();
        run_round(times.len() as u32 + 1)?;
        times.push(start.elapsed());
    }
    times.sort();
    Ok(times[times.len() / 2])
}
