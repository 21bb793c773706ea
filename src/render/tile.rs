//! Which part of which image a frame draws, and where in each pixel its rays go.

use glam::{DVec2, IVec2, UVec2};

/// A rectangle of a whole image, in pixels from the top left. It may reach beyond the image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    pub image_size: UVec2,
    pub origin: IVec2,
    pub size: UVec2,
}

impl Tile {
    /// A tile that starts at a multiple of this traces the very same rays as the whole image would.
    pub const ALIGNMENT: u32 = 8;

    pub fn whole(image_size: UVec2) -> Self {
        Self { image_size, origin: IVec2::ZERO, size: image_size }
    }

    /// The last of its texels that is not beyond the image's right or bottom border.
    pub(super) fn last_in_image(&self) -> UVec2 {
        self.size.min((self.image_size.as_ivec2() - self.origin).as_uvec2()) - 1
    }

    /// The size of the textures that are filled in whole workgroups.
    pub(super) fn padded_size(&self) -> UVec2 {
        self.size.map(|side| side.next_multiple_of(Self::ALIGNMENT))
    }
}

/// The offset of a sample from the pixel's centre. Sample 0 has none, and the rest fill a tent filter evenly,
/// in opposite pairs so that the picture does not shift as it refines.
pub(super) fn jitter(sample: u32) -> DVec2 {
    /// Roberts's R2 sequence.
    const STRIDE: DVec2 = DVec2::new(0.754_877_666_246_693, 0.569_840_290_998_053);
    const TENT_RADIUS: f64 = 0.85;
    let side = if sample.is_multiple_of(2) { 1.0 } else { -1.0 };
    let uniform = side * (2.0 * (0.5 + f64::from(sample.div_ceil(2)) * STRIDE).fract() - 1.0);
    uniform.map(|value| TENT_RADIUS * (1.0 - (1.0 - value.abs()).sqrt()).copysign(value))
}

/// How much to scale a sample's texture footprints. The jitter of later samples does part of the filtering.
pub(super) fn footprint_scale(sample: u32) -> f32 {
    if sample == 0 { 0.8 } else { 0.4 }
}
