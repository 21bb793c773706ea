//! The arguments that `render` and `animate` share.

use std::path::Path;

use super::Failure;
use crate::export::{ExportError, ImageFormat, ImageOptions, ImageSize, Still};

#[derive(clap::Args)]
pub struct ImageArguments {
    /// Width and height in pixels. Without it 1920x1080, or for a panorama 4096x2048, a dome 2048x2048 and each face of
    /// a cube 1024x1024.
    #[arg(long, value_name = "WxH")]
    pub size: Option<ImageSize>,
    /// Rays to each pixel.
    #[arg(long, value_name = "N", default_value_t = Still::DEFAULT_SAMPLES)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(Still::MOST_SAMPLES)))]
    samples: u32,
    /// Bits to a channel of a PNG: 8, which is the default, or 16.
    #[arg(long, value_name = "BITS")]
    depth: Option<u8>,
    /// Leave the sky out, and write alpha. For PNG and EXR.
    #[arg(long, visible_alias = "alpha")]
    transparent: bool,
    /// Add the disk, the sky, the particles and the bloom to an EXR, as layers that sum to the image.
    #[arg(long)]
    layers: bool,
    /// Leave the preset out of a PNG, which then no longer opens as its scene.
    #[arg(long)]
    no_preset: bool,
}

impl ImageArguments {
    /// `named` is the format that the output's name promises.
    pub fn options(&self, named: ImageFormat, usual_size: ImageSize) -> Result<ImageOptions, Failure> {
        let format = match (named, self.depth) {
            (ImageFormat::Png, Some(16)) => ImageFormat::DeepPng,
            (_, None) | (ImageFormat::Png | ImageFormat::Jpeg, Some(8)) | (ImageFormat::Exr, Some(16)) => named,
            (_, Some(depth)) => {
                return Err(Failure::BadInput(format!(
                    "--depth is {depth}, but a PNG has 8 or 16 bits, a JPEG 8 and an EXR 16"
                )));
            }
        };
        Ok(ImageOptions {
            is_transparent: self.transparent,
            has_layers: self.layers,
            carries_preset: !self.no_preset,
            ..ImageOptions::new(Still { size: self.size.unwrap_or(usual_size), samples: self.samples }, format)
        })
    }
}

/// The format that an image's name promises.
pub fn format_of(path: &Path) -> Result<ImageFormat, ExportError> {
    let reason = "its name must end in .png, .jpg or .exr".into();
    ImageFormat::of_path(path).ok_or(ExportError::BadPath { path: path.into(), reason })
}

/// A parser for a number within a range.
pub fn number_in(range: std::ops::RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("it must be a number from {} to {}", range.start(), range.end()))
    }
}
