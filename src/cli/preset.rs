//! `ergosphere preset`.

use std::path::PathBuf;

use super::{Failure, SceneArguments, print, reference};
use crate::assets::open_scene;
use crate::scene::{Parameter, Scene, ShippedPreset};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the shipped presets.
    List,
    /// List every key with its default, range, unit and help.
    Keys {
        /// Print the manual's page of parameters.
        #[arg(long)]
        markdown: bool,
    },
    /// Print a whole scene as RON.
    Show(SceneArguments),
    /// Check preset files, and say what is wrong with each that fails.
    Check {
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
    },
}

pub fn run(command: &Command) -> Result<(), Failure> {
    match command {
        Command::List => {
            let width = ShippedPreset::all().map(|preset| preset.name.len()).max().unwrap_or(0);
            let line =
                |preset: ShippedPreset| format!("{:width$}  {}: {}\n", preset.name, preset.title, preset.summary);
            print(&ShippedPreset::all().map(line).collect::<String>())
        }
        Command::Keys { markdown: true } => print(&reference::page()),
        Command::Keys { markdown: false } => {
            print(&Scene::default().parameters().iter().map(describe).collect::<String>())
        }
        Command::Show(scene) => print(&scene.load()?.to_ron(None)),
        Command::Check { files } => check(files),
    }
}

fn describe(parameter: &Parameter<'_>) -> String {
    format!("{} = {}  ({})\n    {}\n", parameter.key, parameter.text(), takes(parameter), parameter.help)
}

/// The values that a parameter takes, with their unit.
pub fn takes(parameter: &Parameter<'_>) -> String {
    match parameter.control.unit {
        "" => parameter.allowed(),
        unit => format!("{}, in {unit}", parameter.allowed()),
    }
}

fn check(files: &[PathBuf]) -> Result<(), Failure> {
    let mut faults = Vec::new();
    for file in files {
        match open_scene(file) {
            Ok(_) => eprintln!("{}: ok", file.display()),
            Err(error) => faults.push(error.to_string()),
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(Failure::BadInput(faults.join("\nerror: "))) }
}
