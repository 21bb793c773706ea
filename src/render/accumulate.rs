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

pub struct Accumulator {
    /// Linear light, in 32-bit floats so that thousands of samples still add up.
    pub mean: wgpu::TextureView,
    /// The mean of each block of 4x4 texels, which the bloom starts from.
    pub(super) block_means: wgpu::TextureView,
    /// Made on the second sample, since a view in motion never needs it.
    spare: Option<wgpu::TextureView>,
    /// Leaves the sky out. The mean's alpha is then the share of the sky that is hidden.
    pub is_transparent: bool,
    /// The disk's, the sky's and the particles' shares of the mean, each with its spare, if they are kept.
    parts: Vec<(wgpu::TextureView, Option<wgpu::TextureView>)>,
    no_units: wgpu::TextureView,
}

fn mean_target(gpu: &Gpu, size: UVec2) -> wgpu::TextureView {
    gpu.target("mean", size, wgpu::TextureFormat::Rgba32Float)
}

impl Accumulator {
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        Self {
            mean: mean_target(gpu, size),
            block_means: gpu.target("block means", size.map(|side| side.div_ceil(4)), wgpu::TextureFormat::Rgba16Float),
            spare: None,
            is_transparent: false,
            parts: Vec::new(),
            no_units: gpu.target("no units", UVec2::ONE, wgpu::TextureFormat::Rgba32Uint),
        }
    }

    /// Also keeps the means of the disk, the sky and the particles apart. Call it before sample 0.
    pub fn keep_parts(&mut self, gpu: &Gpu) {
        self.parts.resize_with(3, || (mean_target(gpu, size_of_target(&self.mean)), None));
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = &wgpu::TextureView> {
        self.parts.iter().map(|(mean, _)| mean)
    }

    /// Sample 0 starts a new mean. Texels beyond `last` are left out.
    pub fn add(&mut self, recorder: &mut Recorder<'_>, layers: &Layers<'_>, sample: u32, last: UVec2) {
        let size = size_of_target(&self.mean);
        let accumulation = recorder.upload(&Accumulation {
            last,
            weight: 1.0 / (sample + 1) as f32,
            particle_unit_light: layers.particles.map_or(0.0, |layer| layer.unit_light),
        });
        let parts = self.parts.iter_mut().map(|(mean, spare)| (mean, spare));
        for (part, (mean, spare)) in (0u32..).zip([(&mut self.mean, &mut self.spare)].into_iter().chain(parts)) {
            if sample > 0 {
                std::mem::swap(mean, spare.get_or_insert_with(|| mean_target(recorder.gpu, size)));
            }
            let kernel = Kernel::new("accumulate", "accumulate")
                .with("PART", part)
                .with("IS_TRANSPARENT", self.is_transparent)
                .with("HAS_HISTORY", sample > 0)
                .with("HAS_VOLUME", layers.volume.is_some())
                .with("HAS_PARTICLES", layers.particles.is_some());
            // A texture that this variant does not read must still be bound to something.
            recorder.dispatch(
                &kernel,
                &[
                    ("accumulation", &accumulation),
                    ("sky_light", layers.sky),
                    ("disk_light", layers.disk),
                    ("volume_light", layers.volume.unwrap_or(layers.sky)),
                    ("particle_units", layers.particles.map_or(&self.no_units, |layer| &layer.units)),
                    ("history", spare.as_ref().unwrap_or(layers.sky)),
                    ("mean", &*mean),
                    ("block_means", &self.block_means),
                ],
                Groups::covering(last / 4 + 1),
            );
        }
    }
}
