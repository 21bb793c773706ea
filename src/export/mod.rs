//! Images, clips, maps and presets to files. The window and the command line both come through here.

mod clip;
mod codecs;
mod file;
pub mod map;
mod options;
mod overlap;
mod passes;
mod picture;
pub mod rays;
mod size;
mod skies;
mod skyboxes;
mod still;
mod strips;
mod tiling;

use std::path::{Path, PathBuf};

pub use clip::{Clip, ClipFormat, PendingClip};
pub use file::PendingFile;
pub use options::{ImageFormat, ImageOptions, Still};
pub use passes::{look_through_lens, write_passes};
pub use picture::Picture;
pub use size::{ImageSize, SizeError};
pub use skies::Skies;
pub use skyboxes::{check_skyboxes, skybox_camera, write_skyboxes};
pub use still::{PendingStill, render_rgba, render_still, stream_png};

use crate::assets::SkyError;
use crate::jobs::Cancelled;
use crate::render::GpuError;
use crate::render::particles::TooManyParticles;
use crate::scene::Scene;

/// Why an export did not happen. An existing file is then as it was.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    /// The path was refused before any work began.
    #[error("cannot write {path}: {reason}")]
    BadPath { path: PathBuf, reason: String },
    #[error("writing {path} failed: {source}")]
    Write { path: PathBuf, source: std::io::Error },
    /// Options that cannot be met, refused before any work began.
    #[error("{0}")]
    Refused(String),
    #[error(
        "MP4 needs the program ffmpeg, which is not on the PATH. Install it (on Debian or Ubuntu, \
         `sudo apt install ffmpeg`), or export a GIF or numbered frames"
    )]
    NoFfmpeg,
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error(transparent)]
    Sky(#[from] SkyError),
    #[error(transparent)]
    Particles(#[from] TooManyParticles),
}

impl ExportError {
    fn bad_path(path: &Path, reason: impl ToString) -> Self {
        Self::BadPath { path: path.into(), reason: reason.to_string() }
    }

    /// Whether the user's input is at fault, rather than the machine.
    pub fn is_bad_input(&self) -> bool {
        !matches!(self, Self::Write { .. } | Self::NoFfmpeg | Self::Cancelled(_) | Self::Gpu(_))
    }
}

/// Saves a scene as a preset, with every field written.
pub fn write_preset(scene: &Scene, path: &Path) -> Result<(), ExportError> {
    let file = PendingFile::open(path)?;
    let text = scene.to_ron(Some(file.folder()));
    file.commit(|writer| std::io::Write::write_all(writer, text.as_bytes()))
}
