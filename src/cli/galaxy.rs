//! `ergosphere galaxy`, and the generator's benchmarks.

use std::f64::consts::PI;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::progress::with_bar;
use super::{Failure, SceneArguments};
use crate::assets::MapAssets;
use crate::export::map::{write_map_json, write_map_png};
use crate::export::{ImageSize, PendingFile};
use crate::galaxy::layout::Atlas;
use crate::galaxy::{MapError, StarMap};
use crate::render::Gpu;
use crate::scene::{Galaxy, Shape};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneArguments,
    /// A file to write, ending in .json or .png. Give it more than once for several.
    #[arg(short, long = "output", value_name = "FILE", required = true)]
    outputs: Vec<PathBuf>,
    /// The format of the files whose extensions name none.
    #[arg(long, value_name = "NAME", ignore_case = true)]
    format: Option<Format>,
    /// Width and height of a picture, in pixels.
    #[arg(long, value_name = "WxH", default_value = "1920x1080")]
    size: ImageSize,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// Stars, lanes, homes and regions, with the preset that made them.
    Json,
    /// A picture, as the viewport shows the map.
    Png,
}

impl From<MapError> for Failure {
    fn from(error: MapError) -> Self {
        Self::BadInput(error.to_string())
    }
}

fn format_of(path: &Path, chosen: Option<Format>) -> Result<Format, Failure> {
    let named = path.extension().and_then(|extension| Format::from_str(&extension.to_string_lossy(), true).ok());
    let refuse = |reason| Failure::BadInput(format!("cannot write {}: {reason}", path.display()));
    match (named, chosen) {
        (Some(named), Some(chosen)) if named != chosen => Err(refuse("its extension and --format disagree")),
        _ => named.or(chosen).ok_or_else(|| refuse("end its name in .json or .png, or give --format")),
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let scene = arguments.scene.load()?;
    let (mut documents, mut pictures) = (Vec::new(), Vec::new());
    for path in &arguments.outputs {
        match format_of(path, arguments.format)? {
            Format::Json => documents.push(PendingFile::open(path)?),
            Format::Png => pictures.push(PendingFile::open(path)?),
        }
    }
    let settings = &scene.galaxy;
    let map = with_bar("Generating", |progress| StarMap::generate(settings, &MapAssets::load(settings)?, progress))?;
    for notice in &map.notices {
        eprintln!("note: {notice}");
    }
    for file in documents {
        with_bar("Writing", |progress| write_map_json(file, &scene, &map, progress))?;
    }
    if !pictures.is_empty() {
        let (gpu, atlas) = (Gpu::headless()?, Atlas::new(settings.clone(), map));
        for file in pictures {
            with_bar("Rendering", |progress| write_map_png(&gpu, &atlas, settings, arguments.size, file, progress))?;
        }
    }
    Ok(())
}

/// The benchmarks' galaxy: a million stars in four arms.
pub fn standard_galaxy() -> Galaxy {
    Galaxy { shape: Shape::Spiral, stars: 1_000_000, arms: 4, ..Galaxy::default() }
}

/// A galaxy made flat or deep. Unless it has a spacing of its own, balls of that diameter fill 15% of its disc or slab.
pub fn crowded(galaxy: &Galaxy, is_flat: bool) -> Galaxy {
    const FILL: f64 = 0.15;
    const DEPTH_IN_RADII: f64 = 0.1;
    let area_per_star = FILL * PI * galaxy.radius * galaxy.radius / f64::from(galaxy.stars);
    let deep = if galaxy.is_flat() { DEPTH_IN_RADII * galaxy.radius } else { galaxy.thickness };
    let (thickness, spacing) = match is_flat {
        true => (0.0, (4.0 / PI * area_per_star).sqrt()),
        false => (deep, (6.0 / PI * area_per_star * deep).cbrt()),
    };
    Galaxy { thickness, min_spacing: galaxy.min_spacing.or(Some(spacing)), ..galaxy.clone() }
}
