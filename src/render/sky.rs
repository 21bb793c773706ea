//! The diffuse sky's pass: the Milky Way, a picture or a grid.

use glam::{DMat3, DVec3, Mat3, Vec2, Vec3};

use super::lens_map::{CELL, FAR_SIDE, LensMap};
use super::palette::{Palette, seed_offset, white_gain};
use super::{Groups, Kernel, Named, Recorder, size_of_target, uniform};
use crate::scene::{HoleKind, Scene, Sky, SkySource};

uniform! {
    pub struct SkyUniform {
        sky_from_lens: Mat3,
        gain: Vec3,
        blur: f32,
        dust_axis: Vec3,
        seed_offset: Vec2,
        line_pixels: f32,
        milky_way: f32,
        nebula: f32,
        side: u32,
    }
}

/// One of a wormhole's two skies. Every other lens has only the near one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Near,
    Far,
}

impl Side {
    /// The sides that a scene shows.
    pub fn of(scene: &Scene) -> &'static [Self] {
        if scene.hole.kind == HoleKind::Wormhole { &[Self::Near, Self::Far] } else { &[Self::Near] }
    }

    pub fn sky(self, scene: &Scene) -> &Sky {
        if self == Self::Far { &scene.far_sky } else { &scene.sky }
    }

    /// The same seed gives each side stars and clouds of its own.
    pub(super) fn seed(self, scene: &Scene) -> u32 {
        self.sky(scene).seed.wrapping_add(if self == Self::Far { 7919 } else { 0 })
    }

    pub(super) fn flag(self) -> u32 {
        if self == Self::Far { FAR_SIDE } else { 0 }
    }

    /// Turns the lens map's directions, which have the camera at azimuth 0, into the sky's frame.
    /// There +x is the middle of the sky, +y is to the left of it and +z is up.
    pub fn sky_from_lens(self, scene: &Scene) -> DMat3 {
        let angle = |degrees: f64| (degrees % 360.0).to_radians();
        let turned = |yaw: f64, pitch: f64, roll: f64| {
            DMat3::from_rotation_z(angle(yaw))
                * DMat3::from_rotation_y(-angle(pitch))
                * DMat3::from_rotation_x(-angle(roll))
        };
        let sky = self.sky(scene);
        let mut world_from_sky = turned(180.0 + sky.yaw_deg, sky.pitch_deg, sky.roll_deg);
        if sky.source == SkySource::Stars {
            // Lying in the disk's plane, the Milky Way would hide behind it.
            world_from_sky *= turned(0.0, -6.0, if self == Self::Far { -38.0 } else { 24.0 }) * turned(-28.0, 0.0, 0.0);
        }
        // A ray comes out of a wormhole at the bearing at which it went in, so the far side's angles run the other way.
        let mirror = DMat3::from_diagonal(DVec3::new(if self == Self::Far { -1.0 } else { 1.0 }, 1.0, 1.0));
        world_from_sky.transpose() * mirror * DMat3::from_rotation_z(angle(scene.camera.azimuth_deg))
    }
}

impl SkyUniform {
    /// `height` is the picture's nominal one, in pixels.
    pub fn new(scene: &Scene, side: Side, dust_axis: Vec3, height: f32, blur: f32) -> Self {
        const MILKY_WAY_LUMINANCE: f64 = 0.04;
        const NEBULA_LUMINANCE: f64 = 0.06;
        let sky = side.sky(scene);
        Self {
            sky_from_lens: side.sky_from_lens(scene).as_mat3(),
            gain: (sky.brightness * white_gain()).as_vec3(),
            blur,
            dust_axis,
            seed_offset: seed_offset(side.seed(scene)),
            line_pixels: (height / 600.0).max(1.0),
            milky_way: (MILKY_WAY_LUMINANCE * sky.milky_way) as f32,
            nebula: if sky.source == SkySource::Stars { (NEBULA_LUMINANCE * sky.nebula) as f32 } else { 0.0 },
            side: side.flag(),
        }
    }
}

/// One side's diffuse sky.
#[derive(PartialEq)]
pub struct DiffuseSky {
    pub source: SkySource,
    pub uniform: SkyUniform,
    pub image: wgpu::TextureView,
    /// The chart of [`SkySource::Stars`].
    pub milky_way: Option<wgpu::TextureView>,
}

impl DiffuseSky {
    /// Fills that side's pixels of `light`.
    pub fn shade(&self, recorder: &mut Recorder<'_>, palette: &Palette, map: &LensMap, light: &wgpu::TextureView) {
        let uniform = recorder.upload(&self.uniform);
        let kernel = |entry_point| {
            Kernel::new("sky", entry_point)
                .with("SOURCE", self.source as u32)
                .with("HAS_NEBULA", self.uniform.nebula > 0.0)
        };
        let own: [Named<'_>; 4] = [
            ("sky", &uniform),
            ("sky_image", &self.image),
            ("milky_way_chart", self.milky_way.as_ref().unwrap_or(&map.edge_light)),
            ("sky_light", light),
        ];
        let resources = palette.and(&[&own[..], &map.resources()].concat());
        recorder.dispatch(&kernel("shade_smooth_cells"), &resources, Groups::in_rows(size_of_target(light) / CELL));
        map.rough_cells.dispatch(recorder, &kernel("shade_rough_cells"), &resources, 4);
    }
}
