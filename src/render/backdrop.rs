//! The pictures and stars that come from outside the scene, on the device.

use std::sync::Arc;

use glam::{UVec2, Vec3};

use super::gpu::texture_descriptor;
use super::palette::Palette;
use super::{Gpu, Named, Side, SkyStar, StarCatalogue};
use crate::assets::SkyCube;
use crate::scene::{Scene, SkySource};

/// What covers a sky or a sphere.
pub struct Backdrop {
    pub cube: SkyCube,
    pub stars: Vec<SkyStar>,
    /// For a galaxy's glow, the axis of its disc of dust, or 0 if it has none.
    pub dust_axis: Vec3,
}

impl From<SkyCube> for Backdrop {
    fn from(cube: SkyCube) -> Self {
        Self { cube, stars: Vec::new(), dust_axis: Vec3::ZERO }
    }
}

/// A place for a [`Backdrop`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Sky(Side),
    Sphere(usize),
}

impl Slot {
    pub const ALL: [Self; 6] = [
        Self::Sky(Side::Near),
        Self::Sky(Side::Far),
        Self::Sphere(0),
        Self::Sphere(1),
        Self::Sphere(2),
        Self::Sphere(3),
    ];

    fn index(self) -> usize {
        match self {
            Self::Sky(side) => side as usize,
            Self::Sphere(index) => 2 + index,
        }
    }
}

/// A [`Backdrop`] on a device.
#[derive(Clone)]
pub struct UploadedBackdrop {
    pub source: Arc<Backdrop>,
    image: wgpu::TextureView,
    stars: Option<StarCatalogue>,
}

impl UploadedBackdrop {
    /// This takes a while for a large picture.
    pub fn new(gpu: &Gpu, source: Arc<Backdrop>) -> Self {
        let stars = (!source.stars.is_empty()).then(|| StarCatalogue::new(gpu, source.stars.clone()));
        Self { image: upload(gpu, &source.cube), stars, source }
    }
}

pub struct Backdrops {
    gpu: Gpu,
    black: wgpu::TextureView,
    slots: [Option<UploadedBackdrop>; Slot::ALL.len()],
    /// For each side, the stars of [`SkySource::Stars`] with the seed that they stand for.
    scattered: [Option<(u32, StarCatalogue)>; 2],
}

impl Backdrops {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            black: upload(gpu, &SkyCube::black()),
            slots: Default::default(),
            scattered: [None, None],
        }
    }

    /// A slot is black while it has none.
    pub fn set(&mut self, slot: Slot, backdrop: Option<&Arc<Backdrop>>) {
        if self.slots[slot.index()].as_ref().map(|held| Arc::as_ptr(&held.source)) != backdrop.map(Arc::as_ptr) {
            self.set_uploaded(slot, backdrop.map(|backdrop| UploadedBackdrop::new(&self.gpu, Arc::clone(backdrop))));
        }
    }

    pub fn set_uploaded(&mut self, slot: Slot, backdrop: Option<UploadedBackdrop>) {
        self.slots[slot.index()] = backdrop;
    }

    /// Sets the stars that a side shows for this seed, in place of the scattered ones.
    pub fn set_stars(&mut self, side: Side, seed: u32, stars: Vec<SkyStar>) {
        self.scattered[side as usize] = Some((seed, StarCatalogue::new(&self.gpu, stars)));
    }

    /// Scatters the stars that the scene's skies need.
    pub(super) fn prepare(&mut self, scene: &Scene) {
        for &side in Side::of(scene) {
            let (sky, seed) = (side.sky(scene), side.seed(scene));
            let is_stale = self.scattered[side as usize].as_ref().is_none_or(|(known, _)| *known != seed);
            if sky.source == SkySource::Stars && is_stale {
                // The adapter paints this while the first frame's pipelines compile.
                Palette::of(&self.gpu).milky_way(&self.gpu, seed);
            }
            if sky.source == SkySource::Stars && sky.stars * sky.brightness > 0.0 && is_stale {
                self.set_stars(side, seed, SkyStar::scatter(seed, true));
            }
        }
    }

    pub(super) fn image(&self, slot: Slot) -> &wgpu::TextureView {
        self.slots[slot.index()].as_ref().map_or(&self.black, |held| &held.image)
    }

    pub(super) fn dust_axis(&self, side: Side) -> Vec3 {
        self.slots[Slot::Sky(side).index()].as_ref().map_or(Vec3::ZERO, |held| held.source.dust_axis)
    }

    pub(super) fn stars(&self, side: Side, source: SkySource) -> Option<&StarCatalogue> {
        match source {
            SkySource::Stars => self.scattered[side as usize].as_ref().map(|(_, catalogue)| catalogue),
            SkySource::Galaxy => self.slots[Slot::Sky(side).index()].as_ref()?.stars.as_ref(),
            SkySource::Image | SkySource::Grid | SkySource::Black => None,
        }
    }

    /// What `shaders/shared/surfaces.wgsl` needs.
    pub(super) fn sphere_pictures(&self) -> [Named<'_>; 4] {
        let names = ["first_picture", "second_picture", "third_picture", "fourth_picture"];
        std::array::from_fn(|index| (names[index], self.image(Slot::Sphere(index)) as _))
    }
}

/// Puts a sky picture on the device, less any levels that are too large for it.
fn upload(gpu: &Gpu, cube: &SkyCube) -> wgpu::TextureView {
    let largest_side = gpu.device.limits().max_texture_dimension_2d;
    let levels: Vec<_> = cube.levels.iter().filter(|level| level.side <= largest_side).collect();
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    let format = wgpu::TextureFormat::Rgb9e5Ufloat;
    let texture = gpu.device.create_texture(&texture_descriptor(
        "sky",
        UVec2::splat(levels[0].side),
        6,
        levels.len() as u32,
        format,
        usage,
    ));
    for (mip_level, level) in (0..).zip(levels) {
        // A face at a time, so that the staging copy stays small.
        for (z, face) in (0..).zip(level.texels.chunks(level.side.pow(2) as usize)) {
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo {
                    mip_level,
                    origin: wgpu::Origin3d { x: 0, y: 0, z },
                    ..texture.as_image_copy()
                },
                bytemuck::cast_slice(face),
                wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * level.side), rows_per_image: None },
                wgpu::Extent3d { width: level.side, height: level.side, depth_or_array_layers: 1 },
            );
            gpu.queue.submit([]);
        }
    }
    texture.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(wgpu::TextureViewDimension::Cube),
        ..Default::default()
    })
}
