//! PNG, of 8 or 16 bits, with the preset in a text chunk.

use std::io::{self, Read, Write};

use glam::UVec2;
use png::text_metadata::ITXtChunk;

use super::STAMP_KEYWORD;
use crate::assets::PRESET_KEYWORD;
use crate::export::{ImageFormat, ImageOptions};
use crate::scene::{Scene, Workspace};

/// All that comes before the pixels.
pub struct Header<'a> {
    pub size: UVec2,
    pub is_deep: bool,
    pub has_alpha: bool,
    pub preset: Option<&'a Scene>,
    pub stamp: Option<&'a str>,
}

impl Header<'_> {
    pub fn write<W: Write>(&self, writer: W) -> io::Result<png::Writer<W>> {
        let mut encoder = png::Encoder::new(writer, self.size.x, self.size.y);
        encoder.set_color(if self.has_alpha { png::ColorType::Rgba } else { png::ColorType::Rgb });
        encoder.set_depth(if self.is_deep { png::BitDepth::Sixteen } else { png::BitDepth::Eight });
        encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        // Dither leaves little for a slower setting to gain.
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        if let Some(scene) = self.preset {
            let mut chunk = ITXtChunk::new(PRESET_KEYWORD, scene.to_public_ron());
            chunk.compressed = true;
            writer.write_text_chunk(&chunk)?;
        }
        if let Some(stamp) = self.stamp {
            writer.write_text_chunk(&ITXtChunk::new(STAMP_KEYWORD, stamp))?;
        }
        Ok(writer)
    }
}

pub fn encode(
    writer: impl Write,
    texels: &mut dyn Read,
    options: &ImageOptions,
    scene: &Scene,
    stamp: Option<&str>,
) -> io::Result<()> {
    const CHUNK_BYTES: usize = 1 << 18;
    let (size, is_deep) = (options.still.size.pixels(), options.format == ImageFormat::DeepPng);
    let preset = options.carries_preset.then(|| Scene { workspace: Workspace::BlackHole, ..scene.at(scene.time) });
    let header = Header { size, is_deep, has_alpha: options.is_transparent, preset: preset.as_ref(), stamp };
    let mut writer = header.write(writer)?;
    let mut stream = writer.stream_writer_with_size(CHUNK_BYTES)?;
    let mut row = vec![0; options.row_bytes()];
    for _ in 0..size.y {
        texels.read_exact(&mut row)?;
        if is_deep {
            row.as_chunks_mut().0.iter_mut().for_each(|sample| *sample = u16::from_le_bytes(*sample).to_be_bytes());
        }
        stream.write_all(match (options.is_transparent, is_deep) {
            (true, _) => &row,
            (false, false) => without_alpha::<3>(&mut row),
            (false, true) => without_alpha::<6>(&mut row),
        })?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

/// Packs the colours of a row of RGBA texels at its start, and returns them.
fn without_alpha<const COLOUR_BYTES: usize>(row: &mut [u8]) -> &[u8] {
    let texel_bytes = COLOUR_BYTES / 3 * 4;
    let width = row.len() / texel_bytes;
    for x in 0..width {
        row.copy_within(x * texel_bytes..x * texel_bytes + COLOUR_BYTES, x * COLOUR_BYTES);
    }
    &row[..width * COLOUR_BYTES]
}
