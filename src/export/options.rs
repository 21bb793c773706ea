//! What an exported image is to be.

use std::path::Path;

use super::{ExportError, ImageSize};
use crate::scene::{Camera, Projection};

/// The size and quality of a still.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Still {
    pub size: ImageSize,
    /// Rays to each pixel.
    pub samples: u32,
}

impl Still {
    pub const DEFAULT_SAMPLES: u32 = 8;
    pub const MOST_SAMPLES: u32 = 4096;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageFormat {
    Png,
    /// A PNG of 16 bits to a channel.
    DeepPng,
    Jpeg,
    /// Linear light in half floats.
    Exr,
}

impl ImageFormat {
    /// The format that a file's name promises.
    pub fn of_path(path: &Path) -> Option<Self> {
        [Self::Png, Self::Jpeg, Self::Exr].into_iter().find(|format| has_extension(path, format.extensions()))
    }

    /// The usual one first.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Png | Self::DeepPng => &["png"],
            Self::Jpeg => &["jpg", "jpeg"],
            Self::Exr => &["exr"],
        }
    }
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|given| extensions.iter().any(|extension| given.eq_ignore_ascii_case(extension)))
}

/// All that decides an exported image besides the scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ImageOptions {
    pub still: Still,
    pub format: ImageFormat,
    /// Leaves the sky out, and gives the image alpha.
    pub is_transparent: bool,
    /// Adds the layers of [`Renderer::LAYERS`](crate::render::Renderer::LAYERS) to an EXR.
    pub has_layers: bool,
    /// Whether a PNG opens as the scene that made it.
    pub carries_preset: bool,
    /// From 1 to 100.
    pub jpeg_quality: u8,
    /// The samples are spread over this long from the scene's time, which blurs motion.
    pub shutter_seconds: f64,
}

impl ImageOptions {
    pub const DEFAULT_JPEG_QUALITY: u8 = 92;

    /// An opaque, sharp image, which carries its preset if it is a PNG.
    pub fn new(still: Still, format: ImageFormat) -> Self {
        Self {
            still,
            format,
            is_transparent: false,
            has_layers: false,
            carries_preset: true,
            jpeg_quality: Self::DEFAULT_JPEG_QUALITY,
            shutter_seconds: 0.0,
        }
    }

    /// Refuses options that do not go together.
    pub fn check(&self) -> Result<(), ExportError> {
        let refusal = if self.is_transparent && self.format == ImageFormat::Jpeg {
            "a JPEG cannot be transparent; use PNG or EXR"
        } else if self.has_layers && self.format != ImageFormat::Exr {
            "only an EXR can hold layers"
        } else if self.shutter_seconds > 0.0 && self.still.samples < 2 {
            "motion blur needs at least 2 samples"
        } else {
            return Ok(());
        };
        Err(ExportError::Refused(refusal.into()))
    }

    /// The same for a still from this camera.
    pub fn check_for(&self, camera: &Camera) -> Result<(), ExportError> {
        let size = self.still.size;
        if camera.projection == Projection::Cubemap && size.pixels().x != size.pixels().y {
            return Err(ExportError::Refused(format!(
                "the size is that of a cube's face, so it must be square, and not {size}"
            )));
        }
        self.check()
    }

    /// The texels that the encoder takes. Each has four channels, whether or not the file keeps alpha.
    pub(super) fn texel_format(&self) -> wgpu::TextureFormat {
        match self.format {
            ImageFormat::Png | ImageFormat::Jpeg => wgpu::TextureFormat::Rgba8Unorm,
            ImageFormat::DeepPng => wgpu::TextureFormat::Rgba16Uint,
            ImageFormat::Exr => wgpu::TextureFormat::Rgba16Float,
        }
    }

    /// The image, and then its layers.
    pub(super) fn planes(&self) -> usize {
        1 + if self.has_layers { crate::render::Renderer::LAYERS.len() } else { 0 }
    }

    /// The bytes of a row of one plane.
    pub(super) fn row_bytes(&self) -> usize {
        let texel_bytes = if self.texel_format() == wgpu::TextureFormat::Rgba8Unorm { 4 } else { 8 };
        texel_bytes * self.still.size.pixels().x as usize
    }
}
