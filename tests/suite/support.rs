//! What several test modules need.

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use ergosphere::physics::Waypoint;
use ergosphere::render::{Gpu, Renderer, View};
use ergosphere::scene::{Scene, Value};
use glam::{DVec3, UVec2, Vec3};
use proptest::prelude::*;

/// One device for all tests, so that each shader is compiled once.
pub static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().unwrap());

/// The default scene, changed by `KEY=VALUE` words.
pub fn scene(settings: &str) -> Scene {
    let mut scene = Scene::default();
    settings.split_whitespace().for_each(|setting| scene.set(setting).unwrap());
    scene
}

/// A frame in linear light, before bloom.
pub struct Light {
    pub size: UVec2,
    pub pixels: Vec<Vec3>,
}

impl Light {
    pub fn of(scene: &Scene, width: u32, height: u32) -> Self {
        Self::drawn_by(&mut Renderer::new(&GPU), scene, width, height)
    }

    pub fn drawn_by(renderer: &mut Renderer, scene: &Scene, width: u32, height: u32) -> Self {
        let size = UVec2::new(width, height);
        let mut view = View::new(&GPU, size);
        renderer.draw(&mut view, scene, 0);
        let texels: Vec<[f32; 4]> = view.canvas.read_light(&GPU).unwrap();
        Self { size, pixels: texels.iter().map(|texel| Vec3::from_slice(texel)).collect() }
    }

    pub fn at(&self, x: u32, y: u32) -> Vec3 {
        self.pixels[(y * self.size.x + x) as usize]
    }

    /// Each pixel's centre and luminance.
    pub fn luminances(&self) -> impl Iterator<Item = (glam::Vec2, f32)> {
        (0..).zip(&self.pixels).map(|(index, pixel)| {
            (UVec2::new(index % self.size.x, index / self.size.x).as_vec2() + 0.5, luminance(*pixel))
        })
    }

    pub fn flux(&self) -> f32 {
        self.flux_where(|_| true)
    }

    pub fn flux_where(&self, counts: impl Fn(glam::Vec2) -> bool) -> f32 {
        self.luminances().filter(|(centre, _)| counts(*centre)).map(|(_, luminance)| f64::from(luminance)).sum::<f64>()
            as f32
    }

    /// The summed difference from another frame, as a share of this one's flux.
    pub fn distance_to(&self, other: &Self) -> f32 {
        self.pixels.iter().zip(&other.pixels).map(|(a, b)| luminance((a - b).abs())).sum::<f32>()
            / self.flux().max(1e-9)
    }
}

pub fn luminance(light: Vec3) -> f32 {
    light.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

/// The shortest step from `goal` to a path.
pub fn closest_gap(path: &[Waypoint], goal: DVec3) -> Option<DVec3> {
    let gaps = path.array_windows().map(|[from, to]| {
        let (start, chord) = (from.position - goal, to.position - from.position);
        start + chord * (-start.dot(chord) / chord.length_squared()).clamp(0.0, 1.0)
    });
    gaps.min_by(|a, b| a.length().total_cmp(&b.length()))
}

/// A property test that runs the same cases every time.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = prop::test_runner::RngSeed::Fixed(2027);
    ProptestConfig { cases, rng_seed, failure_persistence: None, max_shrink_iters: 0, ..Default::default() }
}

/// Any valid scene that names no file. Each value is its default, an end of its range, or anywhere between.
pub fn any_scene() -> impl Strategy<Value = Scene> {
    let count = Scene::default().parameters().len();
    let share =
        prop_oneof![3 => Just(None), 1 => Just(Some(0.0)), 1 => Just(Some(1.0)), 3 => (0.0..1.0).prop_map(Some)];
    prop::collection::vec(share, count).prop_map(|shares: Vec<Option<f64>>| {
        let mut scene = Scene::default();
        for (parameter, share) in scene.parameters().into_iter().zip(shares) {
            let Some(share) = share else { continue };
            let (least, most) = parameter.control.range.into_inner();
            let spread = match parameter.control.logarithmic && least > 0.0 {
                true => least * (most / least).powf(share),
                false => least * (1.0 - share) + most * share,
            };
            let number = spread.clamp(least, most);
            match parameter.value {
                Value::Real(value) => *value = number,
                Value::OptionalReal(value) => *value = Some(number),
                Value::Count(value) => *value = number as u32,
                Value::Flag(value) => *value = share > 0.5,
                Value::Choice(value) => value.choose((share * 0.999 * value.variants().len() as f64) as usize),
                Value::File(_) | Value::Data(_) => {}
            }
        }
        scene
    })
}

/// Where in its folder the binary keeps what it would keep in the home folder.
pub const OWN_FILES: &str = "own-files";

/// What the binary did.
#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The binary, in `folder`, without a display, and away from the user's own files.
pub fn binary(folder: &Path) -> Command {
    binary_under(&[], folder)
}

/// The [`binary`], started by another program that takes it after these arguments.
pub fn binary_under(starter: &[&str], folder: &Path) -> Command {
    let words = [starter, &[env!("CARGO_BIN_EXE_ergosphere")]].concat();
    let mut command = Command::new(words[0]);
    let own_files = std::path::absolute(folder.join(OWN_FILES)).unwrap();
    command.args(&words[1..]).envs(["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"].map(|key| (key, &own_files)));
    command.current_dir(folder).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

pub fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// Runs the binary with arguments that hold no spaces.
pub fn run(folder: &Path, arguments: &str) -> Run {
    finish(binary(folder).args(arguments.split_whitespace()))
}

/// The mean difference of two pictures' channels, out of 255.
pub fn difference(a: &[u8], b: &[u8]) -> f64 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}
