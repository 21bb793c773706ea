//! The command line.

mod adapters;
mod animate;
mod bench;
mod failure;
mod galaxy;
mod image;
mod preset;
mod progress;
mod reference;
mod render;
mod skyboxes;

use std::path::PathBuf;

use clap::{Args, CommandFactory, Parser, Subcommand};

pub use failure::Failure;

use crate::assets::open_scene;
use crate::render::Gpu;
use crate::scene::Scene;

/// A workbench for exact, lensed black holes and playable galaxy maps. Without a command, it opens its window.
#[derive(Parser)]
#[command(version, override_usage = "ergosphere [OPTIONS] [PRESET]\n       ergosphere <COMMAND>")]
pub struct Cli {
    #[command(flatten)]
    pub scene: SceneArguments,
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    graphics: adapters::Choice,
}

impl Cli {
    /// Checks what the parser cannot, and settles the adapter.
    pub fn prepare(&self) -> Result<(), Failure> {
        if self.command.is_some() && (self.scene.preset.is_some() || !self.scene.settings.assignments.is_empty()) {
            return Err(Failure::BadInput("a preset and --set go after the command".into()));
        }
        self.graphics.settle()
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Render the black hole to a PNG, a JPEG or an EXR.
    Render(render::Arguments),
    /// Render a clip of the black hole, as numbered frames, an MP4 or a GIF.
    Animate(animate::Arguments),
    /// Generate a star map, and write it as data, a picture or a game's mod.
    Galaxy(galaxy::Arguments),
    /// Render the star map as a skybox from each home, or from other stars.
    Skyboxes(skyboxes::Arguments),
    /// List, show and check presets and their keys.
    #[command(subcommand)]
    Preset(preset::Command),
    /// Time the renderer, the generator and the exports.
    Bench(bench::Arguments),
    /// List the graphics adapters, and mark the one that is used.
    Adapters,
    /// Print a script that completes commands and flags in a shell.
    Completions { shell: clap_complete::Shell },
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        let work = || match self {
            Self::Render(arguments) => render::run(&arguments),
            Self::Animate(arguments) => animate::run(&arguments),
            Self::Galaxy(arguments) => galaxy::run(&arguments),
            Self::Skyboxes(arguments) => skyboxes::run(&arguments),
            Self::Preset(command) => preset::run(&command),
            Self::Bench(arguments) => bench::run(&arguments),
            Self::Adapters => adapters::list(),
            Self::Completions { shell } => print_completions(shell),
        };
        Gpu::catch_collapse(work, |cause| Err(cause.into()))
    }
}

fn print_completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), env!("CARGO_PKG_NAME"), &mut script);
    print(&String::from_utf8_lossy(&script))
}

/// A preset with changes.
#[derive(Args)]
pub struct SceneArguments {
    /// A preset file, a shipped preset's name, or an exported PNG or star map. Without it, the default scene.
    pub preset: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Args)]
struct Settings {
    /// Change one parameter, such as hole.spin=0.5. `ergosphere preset keys` lists them.
    #[arg(long = "set", value_name = "KEY=VALUE")]
    assignments: Vec<String>,
}

impl Settings {
    fn apply_to(&self, mut scene: Scene) -> Result<Scene, Failure> {
        for assignment in &self.assignments {
            scene.set(assignment).map_err(|error| Failure::BadInput(format!("--set: {error}")))?;
        }
        scene.apply_keyframes();
        Ok(scene)
    }
}

impl SceneArguments {
    /// The preset as it is stored.
    pub fn load_unchanged(&self) -> Result<Scene, Failure> {
        Ok(self.preset.as_deref().map(open_scene).transpose()?.unwrap_or_default())
    }

    /// Applies every `--set` to a scene, and then its keyframes.
    pub fn change(&self, scene: Scene) -> Result<Scene, Failure> {
        self.settings.apply_to(scene)
    }

    pub fn load(&self) -> Result<Scene, Failure> {
        self.change(self.load_unchanged()?)
    }
}

fn note(notice: impl std::fmt::Display) {
    eprintln!("note: {notice}");
}

/// Writes to standard output. A reader that stops early, such as `head`, is no failure.
fn print(text: &str) -> Result<(), Failure> {
    match std::io::Write::write_all(&mut std::io::stdout(), text.as_bytes()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Failure::Other(format!("standard output: {error}")))
        }
        _ => Ok(()),
    }
}
