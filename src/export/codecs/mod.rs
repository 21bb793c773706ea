//! Image files, written a row at a time from a stream of texels.

pub mod exr;
mod jpeg;
pub mod png;

use std::io::{self, Read, Seek, Write};
use std::path::Path;

use super::{ImageFormat, ImageOptions};
use crate::assets::png_text;
use crate::scene::Scene;

/// The name of the PNG text chunk or EXR attribute that says which frame of which clip a file is.
const STAMP_KEYWORD: &str = "ergosphere-frame";

/// Writes one image of `scene`, and reads no further than its last texel.
pub fn encode(
    writer: impl Write + Seek,
    texels: &mut dyn Read,
    options: &ImageOptions,
    scene: &Scene,
    stamp: Option<&str>,
) -> io::Result<()> {
    match options.format {
        ImageFormat::Png | ImageFormat::DeepPng => png::encode(writer, texels, options, scene, stamp),
        ImageFormat::Jpeg => jpeg::encode(writer, texels, options),
        ImageFormat::Exr => exr::encode(writer, texels, options, stamp),
    }
}

/// The stamp that a file was written with, if it is readable and has one.
pub fn stamp_of(path: &Path, format: ImageFormat) -> Option<String> {
    match format {
        ImageFormat::Png | ImageFormat::DeepPng => png_text(path, STAMP_KEYWORD).ok()?,
        ImageFormat::Jpeg => None,
        ImageFormat::Exr => exr::stamp_of(path),
    }
}
