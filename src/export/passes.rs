//! The lens map as a multi-channel EXR.

use exr::block::UncompressedBlock;
use exr::block::writer::ChunksWriter;
use exr::prelude::{ChannelDescription, Compression, SampleType};
use glam::{DQuat, DVec2};
use rayon::prelude::*;

use super::codecs::exr::{block_of_rows, scan_line_header};
use super::tiling::{Piece, rows_of_pieces};
use super::{ExportError, ImageSize, PendingFile};
use crate::jobs::Progress;
use crate::physics::{Geometry, radians};
use crate::render::{Gpu, GpuError, Lens, LensMap, Recorder, Sight, Tile};
use crate::scene::Scene;

/// In the alphabetical order that the format asks for.
const CHANNELS: [&str; 9] =
    ["disk.azimuth", "disk.radius", "disk.redshift", "lens.fate", "lens.order", "sky.side", "sky.x", "sky.y", "sky.z"];

/// What the rays through a tile's pixel centres meet first, from the lens map that frames are shaded from.
pub fn look_through_lens(gpu: &Gpu, scene: &Scene, tile: Tile) -> Result<Vec<Sight>, GpuError> {
    let geometry = Geometry::of(scene);
    let map = LensMap::new(gpu, tile);
    let mut recorder = Recorder::new(gpu);
    map.trace(&mut recorder, &Lens::new(&scene.lensing, &geometry, tile, DVec2::ZERO));
    recorder.submit();
    map.read(gpu, &geometry)
}

/// Writes the passes, in scene units and world directions.
pub fn write_passes(
    gpu: &Gpu,
    scene: &Scene,
    size: ImageSize,
    file: PendingFile,
    progress: &Progress,
) -> Result<(), ExportError> {
    let size = size.pixels();
    let channels = CHANNELS.map(|name| ChannelDescription::new(name, SampleType::F32, true));
    let header = scan_line_header(size, channels, Compression::RLE);

    // One row of tiles at a time, so that memory does not grow with the height.
    let mut failure = None;
    let written = file.commit(|writer| {
        let encoded = exr::block::write(writer, [header].into_iter().collect(), true, |meta, chunks| {
            for pieces in rows_of_pieces(size, 0) {
                let first_row = pieces[0].kept.origin.y as usize;
                let strip = render_strip(gpu, scene, &pieces, progress).map_err(|error| {
                    failure = Some(error);
                    exr::error::Error::Aborted
                })?;
                let compressed = strip.par_chunks(size.x as usize).enumerate().map(|(index, row)| {
                    let place = block_of_rows(first_row + index, (row.len(), 1));
                    let block = UncompressedBlock::from_lines(&meta.headers[0].channels, place, |line| {
                        let channel = line.location.channel;
                        line.write_samples(|x| row[x][channel]).expect("a line holds a row");
                    });
                    block.compress_to_chunk(&meta.headers)
                });
                for (y, chunk) in (first_row..).zip(compressed.collect::<Vec<_>>()) {
                    chunks.write_chunk(y, chunk?)?;
                }
            }
            Ok(())
        });
        encoded.map_err(std::io::Error::other)
    });
    failure.map_or(written, Err)
}

fn render_strip(gpu: &Gpu, scene: &Scene, pieces: &[Piece], progress: &Progress) -> Result<Vec<[f32; 9]>, ExportError> {
    let Tile { image_size, origin, size } = pieces[0].kept;
    let world_from_lens = DQuat::from_rotation_z(radians(scene.camera.azimuth_deg));
    let unit = Geometry::of(scene).unit;
    let channels = |sight: &Sight| match *sight {
        Sight::Sky { direction, .. } | Sight::FarSky { direction, .. } => {
            let direction = world_from_lens * direction;
            let side = matches!(sight, Sight::FarSky { .. }).into();
            [0.0, 0.0, 0.0, 0.0, 0.0, side, direction.x, direction.y, direction.z]
        }
        Sight::Horizon => [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0],
        Sight::Disk { order, position, redshift, .. } => {
            let position = (world_from_lens * position.extend(0.0)).truncate();
            [position.to_angle(), unit * position.length(), redshift, 2.0, order.into(), 0.0, 0.0, 0.0, 0.0]
        }
    };
    let mut strip = vec![[0.0; 9]; (image_size.x * size.y) as usize];
    for piece in pieces {
        progress.report(origin.y as f32 / image_size.y as f32)?;
        for (start, row) in piece.rows(&look_through_lens(gpu, scene, piece.drawn)?) {
            let pixels = &mut strip[((start.y - origin.y as u32) * image_size.x + start.x) as usize..];
            pixels.iter_mut().zip(row).for_each(|(pixel, sight)| *pixel = channels(sight).map(|value| value as f32));
        }
    }
    Ok(strip)
}
