//! The point stars' pass.

use glam::{DVec2, Mat3, UVec2, UVec3, Vec2};

use super::lens_map::{CELL, ESCAPED, LensMap};
use super::palette::Palette;
use super::{Gpu, Groups, Kernel, Recorder, Side, StarCatalogue, uniform};
use crate::scene::Scene;

uniform! {
    pub struct Starfield {
        sky_from_lens: Mat3,
        jitter: Vec2,
        gain: f32,
        dot_size: f32,
        least_footprint: f32,
        faintest: f32,
        fate: u32,
    }
}

/// The deviation of a faint star's dot, in pixels. Below 0.55 its flux would change as it moves between pixels.
fn dot_size(height: f32) -> f32 {
    (height / 1700.0).hypot(0.4).max(0.55)
}

/// How far, in pixels, a star outside a tile can shine into it.
pub fn star_reach(image_size: UVec2) -> u32 {
    (12.0 * dot_size(image_size.y as f32)).ceil() as u32
}

impl Starfield {
    /// `height` is the picture's nominal one, in pixels.
    pub fn new(scene: &Scene, side: Side, height: f32, jitter: DVec2) -> Self {
        /// Luminance times steradians, for a star of flux 1.
        const UNIT_FLUX: f32 = 2.4e-8;
        /// A square as wide as the image is high counts as no less of the sky than this, in steradians.
        const LEAST_VIEW: f32 = 0.008;
        /// An image is left out where its flux over that same square's steradians is less than this.
        const FAINTEST: f32 = 1.2;
        let brightness = (side.sky(scene).brightness * side.sky(scene).stars) as f32;
        let pixels_in_square = height.powi(2);
        Self {
            sky_from_lens: side.sky_from_lens(scene).as_mat3(),
            jitter: jitter.as_vec2(),
            gain: UNIT_FLUX * brightness,
            dot_size: dot_size(height),
            least_footprint: LEAST_VIEW / pixels_in_square,
            faintest: FAINTEST * pixels_in_square / brightness.max(1.0),
            fate: ESCAPED | side.flag(),
        }
    }
}

/// The stars' images in a frame, and the glints that they leave on the cells. See `shaders/shared/glints.wgsl`.
pub struct StarImages {
    found: wgpu::Buffer,
    pub glints: wgpu::TextureView,
}

impl StarImages {
    pub fn new(gpu: &Gpu) -> Self {
        const MOST_IMAGES: u64 = 1 << 18;
        Self {
            found: gpu.storage("star images", 16 * (MOST_IMAGES + 1)),
            glints: gpu.target("glints", UVec2::splat(1024), wgpu::TextureFormat::Rgba32Uint),
        }
    }

    /// Starts the cells' chains anew, with the dots of these skies.
    pub fn find<'a>(
        &self,
        recorder: &mut Recorder<'_>,
        palette: &Palette,
        (map, first_glints): (&LensMap, &wgpu::Buffer),
        skies: impl Iterator<Item = &'a (StarCatalogue, Starfield)>,
    ) {
        recorder.encoder().clear_buffer(first_glints, 0, None);
        recorder.encoder().clear_buffer(&self.found, 0, Some(8));
        for (catalogue, starfield) in skies {
            let starfield = recorder.upload(starfield);
            let resources = palette.and(&[
                ("starfield", &starfield),
                ("node_ends", &map.nodes.ends),
                ("catalogue", &catalogue.stars),
                ("bins", &catalogue.bins),
                ("found", &self.found),
                ("glints", &self.glints),
                ("first_glints", first_glints),
            ]);
            recorder.encoder().clear_buffer(&self.found, 0, Some(4));
            for tier in StarCatalogue::TIERS {
                let squares = Groups::in_rows(map.padded_size() / (CELL * tier.stride));
                let tier = recorder.upload(&tier);
                recorder.dispatch(
                    &Kernel::new("stars", "find_images"),
                    &[&resources[..], &[("tier", &tier)]].concat(),
                    squares,
                );
            }
            recorder.dispatch(&Kernel::new("stars", "chain_dots"), &resources, Groups::Exactly(UVec3::new(1, 1, 128)));
        }
    }
}
