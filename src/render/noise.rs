//! Tiling fractal noise.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4};
use rand_core::{Rng, SeedableRng};
use rayon::prelude::*;

pub const NOISE_TEXELS: usize = 512;

/// A uniform number from 0 up to 1.
pub fn unit_random(random: &mut impl Rng) -> f32 {
    (random.next_u32() >> 8) as f32 / (1 << 24) as f32
}

/// All mip levels of the noise, with -4 to 4 deviations as 0 to 255.
pub fn noise_levels() -> Vec<[u8; 4]> {
    /// How much of one octave's amplitude the next finer keeps. The last two channels are smooth, for warping.
    const PERSISTENCE: [f32; 4] = [0.78, 0.66, 0.55, 0.55];
    let channels: Vec<Vec<f32>> =
        PERSISTENCE.par_iter().enumerate().map(|(seed, &kept)| fractal_noise(seed as u64, kept)).collect();
    let mut level: Vec<Vec4> =
        (0..NOISE_TEXELS.pow(2)).map(|at| Vec4::from(std::array::from_fn(|channel| channels[channel][at]))).collect();
    let mut texels = Vec::new();
    for side in (0..=NOISE_TEXELS.ilog2()).map(|halvings| NOISE_TEXELS >> halvings) {
        texels.extend(
            level.iter().map(|value| (255.0 * (value + 4.0) / 8.0 + 0.5).to_array().map(|channel| channel as u8)),
        );
        let corners = (0..side / 2).flat_map(|y| (0..side / 2).map(move |x| 2 * (y * side + x)));
        level = corners.map(|at| (level[at] + level[at + 1] + level[at + side] + level[at + side + 1]) / 4.0).collect();
    }
    texels
}

/// Octaves of Perlin's gradient noise that tile, scaled to deviation 1.
fn fractal_noise(seed: u64, persistence: f32) -> Vec<f32> {
    let mut random = rand_pcg::Pcg32::seed_from_u64(seed);
    let mut sum = vec![0.0; NOISE_TEXELS.pow(2)];
    let mut amplitude = 1.0;
    // No count divides another, so that the octaves' lattices never line up.
    for cells in [5, 9, 19, 37, 71, 139, 251] {
        let gradients: Vec<Vec2> =
            (0..cells * cells).map(|_| Vec2::from_angle(TAU * unit_random(&mut random))).collect();
        let axis: Vec<(usize, usize, f32, f32)> = (0..NOISE_TEXELS)
            .map(|texel| {
                let place = (texel as f32 + 0.5) * cells as f32 / NOISE_TEXELS as f32;
                let (cell, t) = (place as usize, place.fract());
                (cell, (cell + 1) % cells, t, t * t * t * (10.0 + t * (6.0 * t - 15.0)))
            })
            .collect();
        for (row, &(top, bottom, y, ease_y)) in sum.chunks_mut(NOISE_TEXELS).zip(&axis) {
            for (value, &(left, right, x, ease_x)) in row.iter_mut().zip(&axis) {
                let along = |lattice_row: usize, y: f32| {
                    let near = gradients[lattice_row * cells + left].dot(Vec2::new(x, y));
                    near + ease_x * (gradients[lattice_row * cells + right].dot(Vec2::new(x - 1.0, y)) - near)
                };
                *value += amplitude * (along(top, y) * (1.0 - ease_y) + along(bottom, y - 1.0) * ease_y);
            }
        }
        amplitude *= persistence;
    }
    let deviation = (sum.iter().map(|value| value * value).sum::<f32>() / sum.len() as f32).sqrt();
    sum.iter().map(|value| value / deviation).collect()
}
