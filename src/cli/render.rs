//! `ergosphere render`.

use std::path::PathBuf;

use super::progress::with_bar;
use super::{Failure, SceneArguments};
use crate::export::{ExportError, ImageSize, PendingFile, Skies, Still, write_passes, write_still};
use crate::physics::notices;
use crate::render::{Gpu, Renderer};
use crate::scene::Scene;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneArguments,
    /// The PNG to write.
    #[arg(short, long, value_name = "FILE", required_unless_present = "passes")]
    output: Option<PathBuf>,
    /// Width and height in pixels.
    #[arg(long, value_name = "WxH", default_value = "1920x1080")]
    size: ImageSize,
    /// Rays to each pixel.
    #[arg(long, value_name = "N", default_value_t = Still::DEFAULT_SAMPLES)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(Still::MOST_SAMPLES)))]
    samples: u32,
    /// Write the lens map as an EXR: each ray's fate, sky direction and place on the disk.
    #[arg(long, value_name = "FILE.exr")]
    passes: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let scene = arguments.scene.load()?;
    let open =
        |path: &Option<PathBuf>, extension| path.as_ref().map(|path| PendingFile::open_as(path, extension)).transpose();
    let (image_file, passes_file) = (open(&arguments.output, "png")?, open(&arguments.passes, "exr")?);
    for notice in notices(&scene) {
        eprintln!("note: {notice}");
    }

    let gpu = Gpu::headless()?;
    if let Some(file) = image_file {
        let mut renderer = renderer_for(&gpu, &scene)?;
        let still = Still { size: arguments.size, samples: arguments.samples };
        with_bar("Rendering", |progress| write_still(&mut renderer, &scene, still, file, progress))?;
    }
    if let Some(file) = passes_file {
        with_bar("Tracing", |progress| write_passes(&gpu, &scene, arguments.size, file, progress))?;
    }
    Ok(())
}

/// A renderer that holds the scene's sky image.
pub fn renderer_for(gpu: &Gpu, scene: &Scene) -> Result<Renderer, ExportError> {
    Ok(with_bar("Loading the sky", |progress| Skies::load(scene, progress))?.renderer(gpu))
}
