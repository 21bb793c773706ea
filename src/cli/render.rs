//! `ergosphere render`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use super::image::{ImageArguments, format_of, number_in};
use super::progress::with_bar;
use super::{Failure, SceneArguments, note};
use crate::export::{
    ExportError, ImageFormat, ImageOptions, ImageSize, PendingFile, PendingStill, Skies, stream_png, write_passes,
};
use crate::physics::notices;
use crate::render::{Gpu, Renderer};
use crate::scene::{Animation, Scene};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneArguments,
    /// The image to write, ending in .png, .jpg or .exr. With -, a PNG goes to standard output.
    #[arg(short, long, value_name = "FILE", required_unless_present = "passes")]
    output: Option<PathBuf>,
    #[command(flatten)]
    image: ImageArguments,
    /// The quality of a JPEG, from 1 to 100.
    #[arg(long, value_name = "N", default_value_t = ImageOptions::DEFAULT_JPEG_QUALITY)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=100))]
    quality: u8,
    /// Blur the motion of this many seconds, from the scene's time.
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, value_parser = number_in(0.0..=Animation::LONGEST_LOOP))]
    shutter: f64,
    /// Write the lens map as an EXR: each ray's fate, sky direction and place on the disk.
    #[arg(long, value_name = "FILE.exr")]
    passes: Option<PathBuf>,
}

impl Arguments {
    /// The image's options, and its file unless it goes to standard output.
    fn open_image(&self, scene: &Scene, path: &Path) -> Result<(ImageOptions, Option<PendingStill>), Failure> {
        let refuse = |reason: &str| Failure::from(ExportError::BadPath { path: path.into(), reason: reason.into() });
        let is_piped = path.as_os_str() == "-";
        if is_piped && std::io::stdout().is_terminal() {
            return Err(refuse("standard output is a terminal"));
        }
        if self.passes.as_deref() == Some(path) {
            return Err(refuse("the image and the passes need a file each"));
        }
        let format = if is_piped { ImageFormat::Png } else { format_of(path)? };
        let options = self.image.options(format, ImageSize::usual_for(&scene.camera, !is_piped))?;
        let options = ImageOptions { jpeg_quality: self.quality, shutter_seconds: self.shutter, ..options };
        options.check()?;
        Ok((options, (!is_piped).then(|| PendingStill::open(&scene.camera, &options, path)).transpose()?))
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let scene = arguments.scene.load()?;
    let image = arguments.output.as_deref().map(|path| arguments.open_image(&scene, path)).transpose()?;
    let passes_file = arguments.passes.as_deref().map(|path| PendingFile::open_as(path, "exr")).transpose()?;
    notices(&scene).into_iter().chain(scene.animation.notices()).for_each(note);

    let gpu = Gpu::headless()?;
    if let Some((options, file)) = image {
        let mut renderer = renderer_for(&gpu, &scene)?;
        with_bar("Rendering", |progress| match file {
            Some(file) => file.write(&mut renderer, &scene, progress),
            None => stream_png(&mut renderer, &scene, &options, progress),
        })?;
    }
    if let Some(file) = passes_file {
        let size = arguments.image.size.unwrap_or(ImageSize::usual_for(&scene.camera, false));
        with_bar("Tracing", |progress| write_passes(&gpu, &scene, size, file, progress))?;
    }
    Ok(())
}

/// A renderer that holds the scene's skies.
pub fn renderer_for(gpu: &Gpu, scene: &Scene) -> Result<Renderer, ExportError> {
    Ok(with_bar("Loading the sky", |progress| Skies::load(scene, progress))?.renderer(gpu))
}
