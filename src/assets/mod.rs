//! The user's pictures and lists, from file to data.

mod carried;
mod map;
mod panorama;
mod sky;

use std::path::{Path, PathBuf};

pub use carried::{PRESET_KEYWORD, is_plain_preset, open_scene, png_text};
pub use map::{DensityPicture, MapAssets, load_names};
pub use sky::{SkyCube, SkyError};

/// A file that a scene names could not be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("cannot use the {kind} {path}: {reason}")]
pub struct AssetError {
    pub kind: &'static str,
    pub path: PathBuf,
    pub reason: String,
}

impl AssetError {
    fn new(kind: &'static str, path: &Path, reason: impl ToString) -> Self {
        Self { kind, path: path.into(), reason: reason.to_string() }
    }
}

/// Decodes a picture, turned the way its camera recorded.
fn decode_upright(mut decoder: impl image::ImageDecoder) -> image::ImageResult<image::DynamicImage> {
    let orientation = decoder.orientation()?;
    let mut picture = image::DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}
