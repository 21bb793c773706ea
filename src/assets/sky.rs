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
        let lights_from = |directions: &[Vec3]| directions.iter().map(|&way| light_from(way).into()).collect();
        Ok(Self::averaged(side, 1, lights_from, progress)?)
    }

    /// Each texel is the mean of `taps` by `taps` directions.
    fn averaged(
        side: usize,
        taps: usize,
        lights_from: impl Fn(&[Vec3]) -> Vec<Vec3A> + Sync,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let middle_of = |tap: usize| (tap as f32 + 0.5) * (2.0 / (side * taps) as f32) - 1.0;
        let mut texels = vec![0; 6 * side * side];
        for (face, texels) in texels.chunks_mut(side * side).enumerate() {
            progress.report(DECODING_SHARE + (1.0 - DECODING_SHARE) * face as f32 / 6.0)?;
            texels.par_chunks_mut(side).enumerate().for_each(|(y, row)| {
                let mut sums = vec![Vec3A::ZERO; side];
                for (i, j) in (0..taps).flat_map(|i| (0..taps).map(move |j| (i, j))) {
                    let place = |x: usize| Vec2::new(middle_of(x * taps + i), middle_of(y * taps + j));
                    let directions: Vec<Vec3> = (0..side).map(|x| direction_on(face, place(x))).collect();
                    sums.iter_mut().zip(lights_from(&directions)).for_each(|(sum, light)| *sum += light);
                }
                row.iter_mut().zip(sums).for_each(|(texel, sum)| *texel = pack(sum / (taps * taps) as f32));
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
    Ok(SkyCube::averaged(side, quarter.div_ceil(side), |directions| panorama.lights_from(directions), progress)?)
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
