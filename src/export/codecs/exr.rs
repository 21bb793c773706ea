//! A single-part scan-line EXR of half floats, with ZIP compression.

use std::io::{self, Read, Seek, Write};
use std::path::Path;

use exr::block::writer::ChunksWriter;
use exr::block::{BlockIndex, UncompressedBlock};
use exr::meta::header::Header;
use exr::meta::{BlockDescription, MetaData};
use exr::prelude::{AttributeValue, ChannelDescription, Compression, LineOrder, SampleType, Text};
use glam::UVec2;
use half::f16;
use rayon::prelude::*;

use super::STAMP_KEYWORD;
use crate::export::ImageOptions;
use crate::render::Renderer;

const COMPRESSION: Compression = Compression::ZIP16;

/// A channel's name, and where its samples are among the texels.
struct Channel {
    name: String,
    plane: usize,
    component: usize,
}

/// In the alphabetical order that the format asks for.
fn channels_of(options: &ImageOptions) -> Vec<Channel> {
    let prefixes = [String::new()].into_iter().chain(Renderer::LAYERS.map(|layer| format!("{layer}.")));
    let mut channels = Vec::new();
    for (plane, prefix) in prefixes.take(options.planes()).enumerate() {
        let letters = if plane == 0 && options.is_transparent { "RGBA" } else { "RGB" };
        let channel = |(component, letter)| Channel { name: format!("{prefix}{letter}"), plane, component };
        channels.extend(letters.chars().enumerate().map(channel));
    }
    channels.sort_by(|a, b| a.name.cmp(&b.name));
    channels
}

/// The header of a single-part file.
pub fn scan_line_header(
    size: UVec2,
    channels: impl IntoIterator<Item = ChannelDescription>,
    compression: Compression,
) -> Header {
    let header = Header::new("".into(), (size.x as usize, size.y as usize), channels.into_iter().collect());
    let mut header = header.with_encoding(compression, BlockDescription::ScanLines, LineOrder::Increasing);
    header.own_attributes.layer_name = None;
    header
}

pub fn block_of_rows(first_row: usize, size: (usize, usize)) -> BlockIndex {
    BlockIndex { layer: 0, level: (0, 0).into(), pixel_position: (0, first_row).into(), pixel_size: size.into() }
}

pub fn encode(
    writer: impl Write + Seek,
    texels: &mut dyn Read,
    options: &ImageOptions,
    stamp: Option<&str>,
) -> io::Result<()> {
    let size = options.still.size.pixels();
    let (width, height, planes) = (size.x as usize, size.y as usize, options.planes());
    let channels = channels_of(options);
    let described = channels
        .iter()
        .map(|channel| ChannelDescription::new(channel.name.as_str(), SampleType::F16, channel.name == "A"));
    let mut header = scan_line_header(size, described, COMPRESSION);
    header.own_attributes.other.extend(stamp.map(|stamp| (STAMP_KEYWORD.into(), AttributeValue::Text(stamp.into()))));

    let block_rows = COMPRESSION.scan_lines_per_block();
    let batch_rows = 2 * rayon::current_num_threads().min(16) * block_rows;
    let encoded = exr::block::write(writer, [header].into_iter().collect(), true, |meta, chunks| {
        for top in (0..height).step_by(batch_rows) {
            let mut batch = vec![[f16::ZERO; 4]; batch_rows.min(height - top) * planes * width];
            texels.read_exact(bytemuck::cast_slice_mut(&mut batch))?;
            let compressed = batch.par_chunks(block_rows * planes * width).enumerate().map(|(index, rows)| {
                let first_row = top + index * block_rows;
                let place = block_of_rows(first_row, (width, rows.len() / (planes * width)));
                let block = UncompressedBlock::from_lines(&meta.headers[0].channels, place, |line| {
                    let Channel { plane, component, .. } = channels[line.location.channel];
                    let row = &rows[((line.location.position.y() - first_row) * planes + plane) * width..];
                    line.write_samples(|x| row[x][component]).expect("a line holds a row");
                });
                block.compress_to_chunk(&meta.headers)
            });
            for (index, chunk) in (top / block_rows..).zip(compressed.collect::<Vec<_>>()) {
                chunks.write_chunk(index, chunk?)?;
            }
        }
        Ok(())
    });
    encoded.map_err(io::Error::other)
}

pub fn stamp_of(path: &Path) -> Option<String> {
    let meta = MetaData::read_from_file(path, false).ok()?;
    Some(meta.headers.first()?.own_attributes.other.get(&Text::from(STAMP_KEYWORD))?.to_text().ok()?.to_string())
}
