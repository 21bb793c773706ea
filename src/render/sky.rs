//! The sky's pass: the Milky Way, a picture or a grid, with the stars' dots.

use glam::{Mat3, Vec2, Vec3};

use super::lens_map::{CELL, LensMap};
use super::palette::{seed_offset, white_gain};
use super::shot::{Shot, Tools};
use super::stars::Starfield;
use super::tile::{footprint_scale, jitter};
use super::{Gpu, Groups, Kernel, Named, Recorder, Side, Slot, StarCatalogue, uniform};
use crate::physics::Geometry;
use crate::scene::{Scene, SkySource};

uniform! {
    struct SkyUniform {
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

impl SkyUniform {
    /// `height` is the picture's nominal one, in pixels.
    fn new(scene: &Scene, side: Side, dust_axis: Vec3, height: f32, blur: f32) -> Self {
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

/// All that a side's sky depends on besides the lens.
#[derive(PartialEq)]
struct SideOfSky {
    source: SkySource,
    uniform: SkyUniform,
    image: wgpu::TextureView,
    /// The chart of [`SkySource::Stars`].
    milky_way: Option<wgpu::TextureView>,
    stars: Option<(StarCatalogue, Starfield)>,
}

impl SideOfSky {
    fn new(tools: &Tools<'_>, Shot { scene, sample, .. }: Shot<'_>, side: Side, height: f32) -> Self {
        let (source, starfield) = (side.sky(scene).source, Starfield::new(scene, side, height, jitter(sample)));
        let catalogue = tools.backdrops.stars(side, source).filter(|_| starfield.gain > 0.0);
        Self {
            source,
            uniform: SkyUniform::new(scene, side, tools.backdrops.dust_axis(side), height, footprint_scale(sample)),
            image: tools.backdrops.image(Slot::Sky(side)).clone(),
            milky_way: (source == SkySource::Stars).then(|| tools.palette.milky_way(tools.gpu, side.seed(scene))),
            stars: catalogue.map(|catalogue| (catalogue.clone(), starfield)),
        }
    }
}

/// The sky's light, and in alpha whether the lens hides it.
pub struct SkyLayer {
    pub light: wgpu::TextureView,
    /// For each cell, where its chain of glints starts.
    first_glints: wgpu::Buffer,
    shaded: Vec<SideOfSky>,
}

impl SkyLayer {
    pub fn new(gpu: &Gpu, map: &LensMap) -> Self {
        Self {
            light: map.new_layer(gpu, "sky"),
            first_glints: gpu.storage("first glints", 4 * u64::from((map.padded_size() / CELL).element_product())),
            shaded: Vec::new(),
        }
    }

    /// Makes the next call of [`Self::shade`] draw, even if the sky has not changed.
    pub fn forget(&mut self) {
        self.shaded.clear();
    }

    pub fn shade(
        &mut self,
        recorder: &mut Recorder<'_>,
        tools: &Tools<'_>,
        shot: Shot<'_>,
        (map, geometry): (&LensMap, &Geometry),
    ) {
        let height = geometry.eye.nominal_height(shot.tile.image_size) as f32;
        let sides: Vec<_> =
            Side::of(shot.scene).iter().map(|&side| SideOfSky::new(tools, shot, side, height)).collect();
        if self.shaded == sides {
            return;
        }
        let stars = sides.iter().filter_map(|side| side.stars.as_ref());
        tools.star_images.find(recorder, tools.palette, (map, &self.first_glints), stars);
        for side in &sides {
            let uniform = recorder.upload(&side.uniform);
            let kernel = |entry_point| {
                Kernel::new("sky", entry_point)
                    .with("SOURCE", side.source as u32)
                    .with("HAS_NEBULA", side.uniform.nebula > 0.0)
            };
            let own: [Named<'_>; 6] = [
                ("sky", &uniform),
                ("sky_image", &side.image),
                ("milky_way_chart", side.milky_way.as_ref().unwrap_or(&map.edge_light)),
                ("glints", &tools.star_images.glints),
                ("first_glints", &self.first_glints),
                ("sky_light", &self.light),
            ];
            let resources = tools.palette.and(&[&own[..], &map.resources()].concat());
            recorder.dispatch(&kernel("shade_smooth_cells"), &resources, Groups::in_rows(map.padded_size() / CELL));
            map.rough_cells.dispatch(recorder, &kernel("shade_rough_cells"), &resources, 4);
        }
        self.shaded = sides;
    }
}
