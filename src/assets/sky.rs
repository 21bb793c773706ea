//! A sky picture as a cube map, which has no seam and no pinch at the poles.

use std::path::Path;

use glam::{Vec2, Vec3, Vec3A};
use rayon::prelude::*;

use super::AssetError;
use super::panorama::{Panorama, pack, unpack};
use crate::jobs::{Cancelled, Progress};

/// Faces this wide keep the detail of a 16k panorama.
const LARGEST_SIDE: usize = 4096;
const DECODING_SHARE: f32 = 0.5;

/// Why there is no sky picture.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SkyError {
    #[error("a picture is asked for, but `{key}` names no file")]
    Unnamed { key: &'static str },
    #[error("the galaxy cannot be the sky: {0}")]
    Galaxy(String),
    #[error(transparent)]
    Unusable(#[from] AssetError),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// The six faces at one size, in the order +x, -x, +y, -y, +z, -z, as RGB9E5.
pub struct CubeLevel {
    pub side: u32,
    pub texels: Vec<u32>,
}

/// All mip levels, from the largest.
pub struct SkyCube {
    pub levels: Vec<CubeLevel>,
}

impl SkyCube {
    pub fn black() -> Self {
        Self { levels: vec![CubeLevel { side: 1, texels: vec![0; 6] }] }
    }

    pub fn load(path: &Path, progress: &Progress) -> Result<Self, SkyError> {
        let panorama = Panorama::read(path, progress, DECODING_SHARE);
        progress.check()?;
        resample(&panorama.map_err(|reason| AssetError::new("sky image", path, reason))?, progress)
    }

    /// A cube whose faces are `side` texels wide, a power of two. `light_from` is given directions of any length.
    pub fn painted(
        side: usize,
        light_from: impl Fn(Vec3) -> Vec3 + Sync,
        progress: &Progress,
    ) -> Result<Self, SkyError> {
        Ok(Self::averaged(side, 1, |direction| light_from(direction).into(), progress)?)
    }

    /// Each texel is the mean of `taps` by `taps` directions.
    fn averaged(
        side: usize,
        taps: usize,
        light_from: impl Fn(Vec3) -> Vec3A + Sync,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        const BAND_ROWS: usize = 8;
        let (tap_width, tap_weight) = (2.0 / (side * taps) as f32, 1.0 / (taps * taps) as f32);
        let mut texels = vec![0; 6 * side * side];
        for (face, texels) in texels.chunks_mut(side * side).enumerate() {
            progress.report(DECODING_SHARE + (1.0 - DECODING_SHARE) * face as f32 / 6.0)?;
            let mean_at = |x: usize, y: usize| {
                let (corner, mut sum) = (Vec2::new((x * taps) as f32, (y * taps) as f32) + 0.5, Vec3A::ZERO);
                for i in 0..taps {
                    for j in 0..taps {
                        let place = (corner + Vec2::new(i as f32, j as f32)) * tap_width - 1.0;
                        sum += light_from(direction_on(face, place));
                    }
                }
                sum * tap_weight
            };
            // A face's rows may run down a panorama's columns, so they are filled several at a time.
            texels.par_chunks_mut(BAND_ROWS * side).enumerate().for_each(|(band, rows)| {
                for x in 0..side {
                    for y in 0..BAND_ROWS.min(side) {
                        rows[y * side + x] = pack(mean_at(x, band * BAND_ROWS + y));
                    }
                }
            });
        }

        let mut levels = vec![CubeLevel { side: side as u32, texels }];
        while let Some(larger) = levels.last().filter(|level| level.side > 1) {
            levels.push(halve(larger));
        }
        Ok(Self { levels })
    }
}

/// The direction of a point of a face, where both coordinates run from -1 to 1.
fn direction_on(face: usize, Vec2 { x: s, y: t }: Vec2) -> Vec3 {
    match face {
        0 => Vec3::new(1.0, -t, -s),
        1 => Vec3::new(-1.0, -t, s),
        2 => Vec3::new(s, 1.0, t),
        3 => Vec3::new(s, -1.0, -t),
        4 => Vec3::new(s, -t, 1.0),
        _ => Vec3::new(-s, -t, -1.0),
    }
}

fn resample(panorama: &Panorama, progress: &Progress) -> Result<SkyCube, SkyError> {
    // A quarter of the width keeps the pixel count. Small pictures get twice that, which resampling blurs less.
    let quarter = panorama.width.div_ceil(4).next_power_of_two();
    let side = (2 * quarter).clamp(16, LARGEST_SIDE / 2).max(quarter).min(LARGEST_SIDE);
    Ok(SkyCube::averaged(side, quarter.div_ceil(side), |direction| panorama.light_from(direction), progress)?)
}

fn halve(larger: &CubeLevel) -> CubeLevel {
    let side = larger.side as usize / 2;
    let mut texels = vec![0; 6 * side * side];
    texels.par_chunks_mut(side).zip(larger.texels.par_chunks(4 * side)).for_each(|(row, two_rows)| {
        for (x, texel) in row.iter_mut().enumerate() {
            *texel = pack(
                [0, 1, 2 * side, 2 * side + 1].map(|offset| unpack(two_rows[2 * x + offset])).iter().sum::<Vec3A>()
                    / 4.0,
            );
        }
    });
    CubeLevel { side: side as u32, texels }
}
