//! The point stars of the sky, and their arrangement for quick search by direction.

use std::f32::consts::TAU;

use glam::{UVec2, Vec2, Vec3};
use half::f16;
use rand_core::SeedableRng;

use super::noise::unit_random;
use super::{Gpu, uniform};

const TABLE_WIDTH: usize = 1024;
/// How many of the brightest stars go in the coarse tier, which is searched even where the sky is squeezed.
const BRIGHT_STARS: usize = 1000;

/// A point of light at infinity.
#[derive(Clone, Copy, Debug)]
pub struct SkyStar {
    /// In the sky's frame.
    pub direction: Vec3,
    /// 1 is just visible in the default view.
    pub flux: f32,
    pub temperature_k: f32,
}

const SCATTERED: u32 = 50_000;

impl SkyStar {
    /// The flux of a scattered star, where rank 0 is the brightest.
    pub fn scattered_flux(rank: u32) -> f32 {
        /// The number of stars brighter than a flux falls as this power of it, as in the real sky.
        const SLOPE: f32 = 1.12;
        ((rank as f32 + 12.0) / SCATTERED as f32).powf(-1.0 / SLOPE)
    }

    /// A made-up sky, from the brightest star. With a band, the faint ones crowd towards z = 0.
    pub fn scatter(seed: u32, has_band: bool) -> Vec<Self> {
        let mut random = rand_pcg::Pcg32::seed_from_u64(seed.into());
        let mut next = || unit_random(&mut random);
        let stars = (0..SCATTERED).map(|rank| {
            let flux = Self::scattered_flux(rank);
            let in_band = next() < 0.25 + 0.4 / flux.sqrt() && has_band;
            let height = if in_band {
                0.09 * (1.0 - next()).ln().max(-10.0) * (next() - 0.5).signum()
            } else {
                2.0 * next() - 1.0
            };
            let direction = (Vec2::from_angle(TAU * next()) * (1.0 - height * height).sqrt()).extend(height);
            // Bright stars are cool giants and hot dwarfs in about equal numbers.
            let temperature_k = 3300.0 * 2f32.powf(2.3 * next() * (0.35 + 0.65 * next()));
            Self { direction, flux, temperature_k }
        });
        stars.collect()
    }
}

uniform! {
    /// See `shaders/stars.wgsl`.
    pub struct Tier {
        side: u32,
        first_bin: u32,
        widest: f32,
        stride: u32,
    }
}

const BRIGHT: Tier = Tier { side: 16, first_bin: 0, widest: 0.5, stride: 1 };
const FAINT: Tier = Tier { side: 96, first_bin: BRIGHT.side.pow(3), widest: 0.1, stride: 2 };

/// Stars on the device, sorted into the bins of a cubic grid around the unit sphere.
#[derive(Clone, PartialEq)]
pub struct StarCatalogue {
    pub(super) stars: wgpu::TextureView,
    pub(super) bins: wgpu::TextureView,
}

impl StarCatalogue {
    pub(super) const TIERS: [Tier; 2] = [BRIGHT, FAINT];

    pub fn new(gpu: &Gpu, mut stars: Vec<SkyStar>) -> Self {
        stars.sort_by(|a, b| b.flux.total_cmp(&a.flux));
        let binned = stars.iter().enumerate().map(|(rank, star)| {
            let tier = if rank < BRIGHT_STARS { BRIGHT } else { FAINT };
            let bin =
                ((0.5 + 0.5 * star.direction) * tier.side as f32).as_uvec3().map(|index| index.min(tier.side - 1));
            let [flux, temperature_k] =
                [star.flux, star.temperature_k].map(|value| u32::from(f16::from_f32(value).min(f16::MAX).to_bits()));
            let [x, y, z] = star.direction.to_array().map(f32::to_bits);
            (tier.first_bin + (bin.z * tier.side + bin.y) * tier.side + bin.x, [x, y, z, flux | temperature_k << 16])
        });
        let mut binned: Vec<(u32, [u32; 4])> = binned.collect();
        binned.sort_unstable();

        let mut first_stars = Vec::new();
        for (index, (bin, _)) in (0u32..).zip(&binned) {
            first_stars.resize(*bin as usize + 1, index);
        }
        first_stars.resize((FAINT.first_bin + FAINT.side.pow(3) + 1) as usize, binned.len() as u32);
        Self {
            stars: wrapped_table(
                gpu,
                wgpu::TextureFormat::Rgba32Uint,
                binned.into_iter().map(|(_, texel)| texel).collect(),
            ),
            bins: wrapped_table(gpu, wgpu::TextureFormat::R32Uint, first_stars),
        }
    }
}

/// A list as rows of a texture, which software adapters read many times faster than a buffer.
fn wrapped_table<T: bytemuck::Pod>(gpu: &Gpu, format: wgpu::TextureFormat, mut texels: Vec<T>) -> wgpu::TextureView {
    let rows = texels.len() / TABLE_WIDTH + 1;
    texels.resize(rows * TABLE_WIDTH, T::zeroed());
    gpu.table("stars", UVec2::new(TABLE_WIDTH as u32, rows as u32), 1, format, &texels)
}
