//! The glow that a lens scatters around bright light.
//!
//! Its profile is set in shares of the image's height, so it looks the same at any resolution. A panorama's
//! is spread over the whole sphere, so that it has no seams.

use glam::{IVec2, UVec2};

use super::palette::Palette;
use super::{Gpu, Groups, Kernel, Recorder, Tile, size_of_target, uniform};
use crate::physics::Eye;
use crate::scene::{Camera, Projection};

/// Pixels in a texel of the pyramid's first level.
const FIRST_STEP: u32 = 4;

uniform! {
    struct Level {
        weight: f32,
        coarser_weight: f32,
    }
}

/// The share of the scattered light that is spread less than `width`, which is a share of the image's height.
fn scattered_within(width: f32) -> f32 {
    const NARROWEST: f32 = 1.0 / 256.0;
    const WIDEST: f32 = 1.0 / 2.0;
    // Each octave gets less than the one before, as in the glare of a real lens.
    let octaves = ((width / NARROWEST).ln() / (WIDEST / NARROWEST).ln()).clamp(0.0, 1.0);
    1.0 - (1.0 - octaves).powf(1.8)
}

struct PyramidLevel {
    reduced: wgpu::TextureView,
    gathered: wgpu::TextureView,
    weight: f32,
}

/// The blurred light of a whole image.
pub struct Bloom {
    image_size: UVec2,
    /// If so the image is an equirectangular one of its own, which any panorama looks its glow up in.
    is_spherical: bool,
    levels: Vec<PyramidLevel>,
}

impl Bloom {
    /// How many times smaller than the image its miniature is.
    pub const STEP: u32 = FIRST_STEP;

    pub fn new(gpu: &Gpu, image_size: UVec2) -> Self {
        Self::of_shape(gpu, (image_size, false))
    }

    /// Makes it the bloom for a picture of this size from this camera.
    pub fn suit(&mut self, gpu: &Gpu, camera: &Camera, size: UVec2) {
        const WIDEST_SPHERE: u32 = 2048;
        let pixels_around = match camera.projection {
            Projection::Cubemap => 4 * size.y / if camera.aspect() == Some(1.0) { 1 } else { 3 },
            _ => size.x,
        };
        // Each level must be exactly half the one before, or it would not wrap around.
        let width = 1 << pixels_around.clamp(128, WIDEST_SPHERE).ilog2();
        let shape = if camera.sees_all_round() { (UVec2::new(width, width / 2), true) } else { (size, false) };
        if (self.image_size, self.is_spherical) != shape {
            *self = Self::of_shape(gpu, shape);
        }
    }

    /// The size of the equirectangular image that it must be fed, if it is spherical.
    pub fn sphere_size(&self) -> Option<UVec2> {
        self.is_spherical.then_some(self.image_size)
    }

    fn of_shape(gpu: &Gpu, (image_size, is_spherical): (UVec2, bool)) -> Self {
        let share_of_height = if is_spherical { (Eye::USUAL_VIEW / std::f64::consts::PI) as f32 } else { 1.0 };
        let mut levels = Vec::new();
        let mut step = FIRST_STEP;
        loop {
            let width = step as f32 / (share_of_height * image_size.y as f32);
            let [finer, coarser] = [0.5f32.sqrt(), 2f32.sqrt()].map(|factor| scattered_within(factor * width));
            let target =
                |label| gpu.target(label, image_size.map(|side| side.div_ceil(step)), wgpu::TextureFormat::Rgba16Float);
            levels.push(PyramidLevel {
                reduced: target("reduced"),
                gathered: target("gathered"),
                weight: coarser - finer,
            });
            if coarser >= 1.0 {
                return Self { image_size, is_spherical, levels };
            }
            step *= 2;
        }
    }

    /// The share of the scattered light that the glow holds. In a small image, the rest stays within a pixel or two.
    pub fn share(&self) -> f32 {
        self.levels.iter().map(|level| level.weight).sum()
    }

    /// The blurred light, times [`Self::share`].
    pub fn glow(&self) -> &wgpu::TextureView {
        &self.levels[0].gathered
    }

    /// Copies `part` of a tile's block means into its place in the first level.
    pub(super) fn take_in(&self, recorder: &mut Recorder<'_>, block_means: &wgpu::TextureView, tile: Tile, part: Tile) {
        let corner =
            |pixel: IVec2| wgpu::Origin3d { x: pixel.x as u32 / FIRST_STEP, y: pixel.y as u32 / FIRST_STEP, z: 0 };
        let UVec2 { x: width, y: height } = part.size.map(|side| side.div_ceil(FIRST_STEP));
        recorder.encoder().copy_texture_to_texture(
            wgpu::TexelCopyTextureInfo {
                origin: corner(part.origin - tile.origin),
                ..block_means.texture().as_image_copy()
            },
            wgpu::TexelCopyTextureInfo {
                origin: corner(part.origin),
                ..self.levels[0].reduced.texture().as_image_copy()
            },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
    }

    pub(super) fn sampler<'a>(&self, palette: &'a Palette) -> &'a wgpu::Sampler {
        if self.is_spherical { &palette.repeating } else { &palette.clamping }
    }

    /// Blurs the light that has been taken in.
    pub(super) fn spread(&self, recorder: &mut Recorder<'_>, palette: &Palette) {
        let sampler = self.sampler(palette);
        for (finer, level) in self.levels.iter().zip(&self.levels[1..]) {
            recorder.dispatch(
                &Kernel::new("bloom", "halve").with("ON_SPHERE", self.is_spherical),
                &[("source", &finer.reduced), ("filtering", sampler), ("result", &level.reduced)],
                Groups::covering(size_of_target(&level.reduced)),
            );
        }
        let mut coarser = None;
        for level in self.levels.iter().rev() {
            let weights =
                recorder.upload(&Level { weight: level.weight, coarser_weight: f32::from(coarser.is_some()) });
            recorder.dispatch(
                &Kernel::new("bloom", "gather").with("ON_SPHERE", self.is_spherical),
                &[
                    ("level", &weights),
                    ("source", &level.reduced),
                    ("coarser", coarser.unwrap_or(&level.reduced)),
                    ("filtering", sampler),
                    ("result", &level.gathered),
                ],
                Groups::covering(size_of_target(&level.gathered)),
            );
            coarser = Some(&level.gathered);
        }
    }
}
