//! `ergosphere galaxy`.

use std::path::PathBuf;

use super::progress::with_bar;
use super::{Failure, SceneArguments};
use crate::assets::MapAssets;
use crate::export::ImageSize;
use crate::export::map::{MapExport, MapExportError, MapFormat, MapTarget, Poster, write_map};
use crate::galaxy::layout::Atlas;
use crate::galaxy::{MapError, StarMap};
use crate::render::Gpu;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneArguments,
    /// A file to write, ending in .json, .ron, .csv, .lanes.csv, .graphml, .glb, .svg or .png, or a game's mod folder.
    /// Give it more than once for several.
    #[arg(short, long = "output", value_name = "FILE", required = true)]
    outputs: Vec<PathBuf>,
    /// The format of the outputs whose extensions name none.
    #[arg(long, value_name = "NAME", ignore_case = true)]
    format: Option<MapFormat>,
    /// Width and height of a PNG or an SVG, in pixels.
    #[arg(long, value_name = "WxH", default_value = "1920x1080")]
    size: ImageSize,
    /// From 1 to 8. More makes a picture's lettering and lines finer, so that more stars are named.
    #[arg(long, value_name = "N", default_value = "1", value_parser = detail)]
    detail: f32,
    /// The title over a picture's legend. Without it, the galaxy's name.
    #[arg(long, value_name = "TEXT", conflicts_with = "no_legend")]
    title: Option<String>,
    /// Fill a picture with the map, as the viewport does, and leave out the title and the legend.
    #[arg(long)]
    no_legend: bool,
    /// Leave the preset out of a PNG, which then no longer opens as its scene.
    #[arg(long)]
    no_preset: bool,
}

fn detail(text: &str) -> Result<f32, String> {
    let range = Poster::DETAILS;
    let detail = text.parse().ok().filter(|detail| range.contains(detail));
    detail.ok_or_else(|| format!("give a number from {} to {}", range.start(), range.end()))
}

impl From<MapError> for Failure {
    fn from(error: MapError) -> Self {
        Self::BadInput(error.to_string())
    }
}

impl From<MapExportError> for Failure {
    fn from(error: MapExportError) -> Self {
        match error {
            MapExportError::Export(error) => error.into(),
            MapExportError::Unfit { .. } => Self::BadInput(error.to_string()),
        }
    }
}

/// The format of each output. `--format` must apply to at least one.
fn formats(Arguments { outputs, format: chosen, .. }: &Arguments) -> Result<Vec<MapFormat>, Failure> {
    let refuse = |path: &PathBuf, reason: &str| Failure::BadInput(format!("cannot write {}: {reason}", path.display()));
    let format_of = |path| match (MapFormat::of_path(path), *chosen) {
        (Some(named), Some(chosen)) if named.extensions() == chosen.extensions() => Ok(chosen),
        (named, chosen) => named.or(chosen).ok_or(()),
    };
    let unknown = "end its name in .json, .ron, .csv, .graphml, .glb, .svg or .png, or give --format";
    let formats = outputs.iter().map(|path| format_of(path.as_path()).map_err(|()| refuse(path, unknown)));
    let formats: Vec<MapFormat> = formats.collect::<Result<_, _>>()?;
    match chosen {
        Some(chosen) if !formats.contains(chosen) => Err(refuse(&outputs[0], "its extension and --format disagree")),
        _ => Ok(formats),
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let scene = arguments.scene.load()?;
    let formats = formats(arguments)?;
    let outputs = &arguments.outputs;
    if let Some((_, twice)) = outputs.iter().enumerate().find(|(index, path)| outputs[..*index].contains(path)) {
        return Err(Failure::BadInput(format!("cannot write {}: it is named twice", twice.display())));
    }
    let targets = arguments.outputs.iter().zip(&formats).map(|(path, &format)| MapTarget::open(path, format));
    let targets: Vec<MapTarget> = targets.collect::<Result<_, _>>()?;
    let settings = &scene.galaxy;
    let assets = MapAssets::load(settings).map_err(MapError::from)?;
    let map = with_bar("Generating", |progress| StarMap::generate(settings, &assets, progress))?;
    for notice in &map.notices {
        eprintln!("note: {notice}");
    }
    let atlas = Atlas::new(settings.clone(), map);
    // Whatever can be foreseen to stop one output stops them all, before the first is written.
    formats.iter().try_for_each(|format| format.check(&atlas))?;
    let gpu = formats.iter().any(|format| format.needs_gpu()).then(Gpu::headless).transpose()?;

    let poster = Poster {
        size: arguments.size,
        detail: arguments.detail,
        has_legend: !arguments.no_legend,
        carries_preset: !arguments.no_preset,
        title: arguments.title.clone().unwrap_or_default(),
    };
    let export = MapExport { scene: &scene, atlas: &atlas, assets: &assets, poster: &poster, gpu: gpu.as_ref() };
    for (target, path) in targets.into_iter().zip(&arguments.outputs) {
        for note in with_bar("Writing", |progress| write_map(target, &export, progress))? {
            eprintln!("note: {}: {note}", path.display());
        }
    }
    Ok(())
}
