//! The point stars' pass.

use glam::{DVec2, Mat3, UVec2, UVec3, Vec2};

use super::lens_map::{ESCAPED, LensMap, QUAD};
use super::palette::Palette;
use super::{Brush, Gpu, Groups, Kernel, Recorder, Side, StarCatalogue, Tile, Vertices, size_of_target, uniform};
use crate::scene::Scene;

uniform! {
    pub struct Starfield {
        sky_from_lens: Mat3,
        target_size: Vec2,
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
    pub fn new(scene: &Scene, side: Side, (tile, height): (Tile, f32), jitter: DVec2) -> Self {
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
            target_size: tile.padded_size().as_vec2(),
            jitter: jitter.as_vec2(),
            gain: UNIT_FLUX * brightness,
            dot_size: dot_size(height),
            least_footprint: LEAST_VIEW / pixels_in_square,
            faintest: FAINTEST * pixels_in_square / brightness.max(1.0),
            fate: ESCAPED | side.flag(),
        }
    }
}

/// The list of the stars' images in a frame.
pub struct StarImages(wgpu::Buffer);

impl StarImages {
    pub fn new(gpu: &Gpu) -> Self {
        const MOST_IMAGES: u64 = 1 << 18;
        Self(gpu.storage("star images", 16 * (MOST_IMAGES + 1)))
    }

    /// Adds the stars to `light`.
    pub fn draw(
        &self,
        recorder: &mut Recorder<'_>,
        palette: &Palette,
        map: &LensMap,
        (catalogue, starfield): (&StarCatalogue, &Starfield),
        light: &wgpu::TextureView,
    ) {
        let starfield = recorder.upload(starfield);
        let resources = palette.and(&[
            ("starfield", &starfield),
            ("node_ends", &map.nodes.ends),
            ("catalogue", &catalogue.stars),
            ("bins", &catalogue.bins),
            ("found", &self.0),
            ("images", &self.0),
        ]);
        recorder.write(&self.0, &[0, 1, 0, 0]);
        for tier in StarCatalogue::TIERS {
            let tier = recorder.upload(&tier);
            recorder.dispatch(
                &Kernel::new("stars", "find_images"),
                &[&resources[..], &[("tier", &tier)]].concat(),
                Groups::in_rows(size_of_target(light) / QUAD),
            );
        }
        recorder.dispatch(&Kernel::new("stars", "shape_dots"), &resources, Groups::Exactly(UVec3::new(1, 1, 32)));
        let dots = Brush { shader: "stars", vertex: "place_dot", fragment: "shade_dot", blend: Brush::ADDITIVE };
        recorder.draw(dots, light, &resources, Vertices::CountedIn(&self.0));
    }
}
