//! The running mean of a tile's samples.

use glam::UVec2;

use super::particles::ParticleLayer;
use super::{Gpu, Groups, Kernel, Recorder, size_of_target, uniform};

uniform! {
    struct Accumulation {
        last: UVec2,
        weight: f32,
        particle_unit_light: f32,
    }
}

/// The layers of one sample, from back to front.
pub struct Layers<'a> {
    pub sky: &'a wgpu::TextureView,
    pub disk: &'a wgpu::TextureView,
    pub volume: Option<&'a wgpu::TextureView>,
    pub particles: Option<&'a ParticleLayer>,
}

impl<'a> Layers<'a> {
    pub fn textures(self) -> impl Iterator<Item = &'a wgpu::TextureView> {
        [self.sky, self.disk].into_iter().chain(self.volume).chain(self.particles.map(|layer| &layer.units))
    }
}

/// A mean of linear light.
struct Mean {
    /// That of one sample, in half floats.
    first: wgpu::TextureView,
    /// Those of more take turns in 32-bit floats, so that thousands of samples still add up. They are made when needed.
    later: [Option<wgpu::TextureView>; 2],
    latest: wgpu::TextureView,
}

impl Mean {
    fn new(gpu: &Gpu, size: UVec2) -> Self {
        let first = gpu.target("mean", size, wgpu::TextureFormat::Rgba16Float);
        Self { latest: first.clone(), first, later: [None, None] }
    }

    /// Makes room for the mean up to `sample`, and returns the one before it.
    fn advance(&mut self, gpu: &Gpu, sample: u32) -> wgpu::TextureView {
        let make = || gpu.target("mean", size_of_target(&self.first), wgpu::TextureFormat::Rgba32Float);
        let next = if sample == 0 { &self.first } else { self.later[sample as usize % 2].get_or_insert_with(make) };
        std::mem::replace(&mut self.latest, next.clone())
    }
}

pub struct Accumulator {
    /// Of all the light, and then of the disk's, the sky's and the particles' shares if they are kept.
    means: Vec<Mean>,
    /// The mean of each block of 4x4 texels, which the bloom starts from.
    pub(super) block_means: wgpu::TextureView,
    /// Leaves the sky out. The mean's alpha is then the share of the sky that is hidden.
    pub is_transparent: bool,
    /// Stands in for the particles where there are none, since every texture must be bound to something.
    no_units: wgpu::TextureView,
}

impl Accumulator {
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        use wgpu::TextureFormat::{Rgba16Float, Rgba32Uint};
        Self {
            means: vec![Mean::new(gpu, size)],
            block_means: gpu.target("block means", size.map(|side| side.div_ceil(4)), Rgba16Float),
            is_transparent: false,
            no_units: gpu.target("stand-in", UVec2::ONE, Rgba32Uint),
        }
    }

    /// In half floats after one sample, and in 32-bit ones after more.
    pub fn mean(&self) -> &wgpu::TextureView {
        &self.means[0].latest
    }

    /// Also keeps the means of the disk, the sky and the particles apart. Call it before sample 0.
    pub fn keep_parts(&mut self, gpu: &Gpu) {
        let size = size_of_target(self.mean());
        self.means.resize_with(4, || Mean::new(gpu, size));
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = &wgpu::TextureView> {
        self.means[1..].iter().map(|mean| &mean.latest)
    }

    /// Sample 0 starts a new mean. Texels beyond `last` are left out.
    pub fn add(&mut self, recorder: &mut Recorder<'_>, layers: &Layers<'_>, sample: u32, last: UVec2) {
        let accumulation = recorder.upload(&Accumulation {
            last,
            weight: 1.0 / (sample + 1) as f32,
            particle_unit_light: layers.particles.map_or(0.0, |layer| layer.unit_light),
        });
        for (part, mean) in (0u32..).zip(&mut self.means) {
            let history = mean.advance(recorder.gpu, sample);
            let kernel = Kernel::new("accumulate", if sample == 0 { "start_mean" } else { "add_to_mean" })
                .with("PART", part)
                .with("IS_TRANSPARENT", self.is_transparent)
                .with("HAS_VOLUME", layers.volume.is_some())
                .with("HAS_PARTICLES", layers.particles.is_some());
            recorder.dispatch(
                &kernel,
                &[
                    ("accumulation", &accumulation),
                    ("sky_light", layers.sky),
                    ("disk_light", layers.disk),
                    ("volume_light", layers.volume.unwrap_or(layers.sky)),
                    ("particle_units", layers.particles.map_or(&self.no_units, |layer| &layer.units)),
                    ("history", &history),
                    ("mean", &mean.latest),
                    ("first_mean", &mean.latest),
                    ("block_means", &self.block_means),
                ],
                Groups::in_rows(last / 4 + 1),
            );
        }
    }
}
