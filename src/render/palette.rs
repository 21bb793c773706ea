//! The tables that every scene shades with, made once for a device: blackbody colours, noise, the disk's filaments
//! and the Milky Way.

use std::sync::{Arc, Mutex, PoisonError};

use glam::{DVec2, DVec4, UVec2, Vec2, Vec4};

use super::noise::{NOISE_TEXELS, noise_levels};
use super::{Gpu, Groups, Kernel, Named, Recorder, size_of_target, uniform};
use crate::physics::blackbody;

/// Pictures and painted colours are frequency-shifted as if lit by a blackbody this hot.
pub const WHITE_TEMPERATURE_K: f64 = 6500.0;

uniform! {
    struct Painting {
        size: UVec2,
        seed_offset: Vec2,
        halvings: f32,
    }
}

/// Its WGSL side is `shaders/shared/palette.wgsl`.
pub struct Palette {
    blackbody: wgpu::TextureView,
    pub noise: wgpu::TextureView,
    filaments: wgpu::TextureView,
    /// The charts of the latest seeds.
    milky_ways: Mutex<Vec<(u32, wgpu::TextureView)>>,
    pub clamping: wgpu::Sampler,
    pub repeating: wgpu::Sampler,
}

/// Where a seed's patterns begin in the noise.
pub fn seed_offset(seed: u32) -> Vec2 {
    (f64::from(seed) * DVec2::new(0.732_050_808, 0.414_213_562)).fract().as_vec2()
}

impl Palette {
    pub fn of(gpu: &Gpu) -> Arc<Self> {
        Arc::clone(gpu.pipelines.palette.get_or_init(|| Arc::new(Self::new(gpu))))
    }

    fn new(gpu: &Gpu) -> Self {
        let (noise_size, format) = (UVec2::splat(NOISE_TEXELS as u32), wgpu::TextureFormat::Rgba8Unorm);
        let noise = gpu.table("noise", noise_size, NOISE_TEXELS.ilog2() + 1, format, &noise_levels());
        let mut palette = Self {
            blackbody: curve(gpu, "blackbody", blackbody_entries()),
            filaments: noise.clone(),
            noise,
            milky_ways: Mutex::default(),
            clamping: gpu.sampler(wgpu::AddressMode::ClampToEdge),
            repeating: gpu.sampler(wgpu::AddressMode::Repeat),
        };
        palette.filaments = palette.filament_table(gpu);
        palette
    }

    /// See `shaders/shared/filament_table.wgsl`.
    fn filament_table(&self, gpu: &Gpu) -> wgpu::TextureView {
        // Rows whose length is a power of two would all fall in the same sets of a processor's cache.
        let patterns = self.painted_atlas(gpu, "filaments", UVec2::new(1000, 3000), wgpu::TextureFormat::Rgba8Unorm, 0);
        let size = size_of_target(&patterns) - 1;
        let gathered = gpu.target("filaments", size, wgpu::TextureFormat::Rg32Uint);
        let mut recorder = Recorder::new(gpu);
        recorder.dispatch(
            &Kernel::new("filaments", "gather"),
            &[("patterns", &patterns), ("gathered", &gathered)],
            Groups::in_rows(size.with_x(size.x.div_ceil(16))),
        );
        recorder.submit();
        gathered
    }

    /// A table whose levels are each painted by `shaders/SHADER.wgsl`. See `shaders/shared/atlas.wgsl`.
    fn painted_atlas(
        &self,
        gpu: &Gpu,
        shader: &'static str,
        size: UVec2,
        format: wgpu::TextureFormat,
        seed: u32,
    ) -> wgpu::TextureView {
        let levels = size.min_element().ilog2() + 1;
        let atlas = gpu.target(shader, UVec2::new(size.x + levels + 1, size.y + size.y / 2 + 2), format);
        let mut recorder = Recorder::new(gpu);
        for level in 0..levels {
            let painting = recorder.upload(&Painting { size, seed_offset: seed_offset(seed), halvings: level as f32 });
            let resources = self.and(&[("painting", &painting), ("painted", &atlas)]);
            recorder.dispatch(&Kernel::new(shader, "paint"), &resources, Groups::covering((size >> level) + 1));
        }
        recorder.submit();
        atlas
    }

    /// See `shaders/shared/starlight.wgsl`.
    pub fn milky_way(&self, gpu: &Gpu, seed: u32) -> wgpu::TextureView {
        /// A wormhole's two skies, and the two that they were before.
        const KEPT: usize = 4;
        let mut charts = self.milky_ways.lock().unwrap_or_else(PoisonError::into_inner);
        let known = charts.iter().position(|(known, _)| *known == seed).map(|index| charts.remove(index).1);
        let chart = known.unwrap_or_else(|| {
            self.painted_atlas(gpu, "milky_way", UVec2::new(5000, 512), wgpu::TextureFormat::Rgba16Float, seed)
        });
        charts.insert(0, (seed, chart.clone()));
        charts.truncate(KEPT);
        chart
    }

    /// `others`, with the palette's own resources added.
    pub fn and<'a>(&'a self, others: &[Named<'a>]) -> Vec<Named<'a>> {
        let own: [Named<'a>; 5] = [
            ("blackbody_table", &self.blackbody),
            ("noise_table", &self.noise),
            ("filament_table", &self.filaments),
            ("clamping", &self.clamping),
            ("repeating", &self.repeating),
        ];
        [&own, others].concat()
    }
}

/// The gain that turns a blackbody of [`WHITE_TEMPERATURE_K`] into plain white.
pub fn white_gain() -> glam::DVec3 {
    1.0 / (blackbody::colour(WHITE_TEMPERATURE_K) * blackbody::xyz(WHITE_TEMPERATURE_K).y)
}

/// A one-row texture with so many entries, evenly from the first of `points` to the last, that the nearest will do.
/// That is quicker to read than a blend of two. See `entry_at` in `shaders/shared/maths.wgsl`.
pub fn curve(gpu: &Gpu, label: &str, points: impl Iterator<Item = DVec4>) -> wgpu::TextureView {
    const ENTRIES: usize = 4096;
    let points: Vec<Vec4> = points.map(|point| point.as_vec4()).collect();
    let entry = |index: usize| {
        let place = index as f32 / (ENTRIES - 1) as f32 * (points.len() - 1) as f32;
        let before = (place as usize).min(points.len() - 2);
        points[before].lerp(points[before + 1], place - before as f32)
    };
    let entries: Vec<Vec4> = (0..ENTRIES).map(entry).collect();
    gpu.table(label, UVec2::new(ENTRIES as u32, 1), 1, wgpu::TextureFormat::Rgba32Float, &entries)
}

/// Entries by T / (T + 5000 K). Planck's law at 555 nm is divided out, which leaves a gentle curve.
fn blackbody_entries() -> impl Iterator<Item = DVec4> {
    const ENTRIES: u32 = 512;
    const MIDDLE_TEMPERATURE_K: f64 = 5000.0;
    const COOLEST_K: f64 = 500.0;
    (0..ENTRIES).map(|index| {
        let share = (f64::from(index) / f64::from(ENTRIES - 1)).min(0.9999);
        let temperature_k = (MIDDLE_TEMPERATURE_K * share / (1.0 - share)).max(COOLEST_K);
        let excess = blackbody::xyz(temperature_k).y * (blackbody::GREEN_TEMPERATURE_K / temperature_k).exp_m1();
        blackbody::colour(temperature_k).extend(excess)
    })
}
