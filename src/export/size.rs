//! The size of an exported image.

use std::fmt;
use std::str::FromStr;

use glam::UVec2;

use crate::scene::{Camera, Projection};

/// A width and a height in pixels, each within the limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImageSize(UVec2);

/// The text is not a size that can be rendered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a size is WIDTHxHEIGHT, such as 1920x1080, with each side from 1 to {}", ImageSize::LARGEST_SIDE)]
pub struct SizeError;

impl ImageSize {
    pub const LARGEST_SIDE: u32 = 16384;

    pub fn new(width: u32, height: u32) -> Result<Self, SizeError> {
        let fits = [width, height].iter().all(|side| (1..=Self::LARGEST_SIDE).contains(side));
        fits.then_some(Self(UVec2::new(width, height))).ok_or(SizeError)
    }

    /// The size that suits a camera. A whole cube is six files if it `is_split`, and an unfolded cross if not.
    pub fn usual_for(camera: &Camera, is_split: bool) -> Self {
        Self(match camera.projection {
            Projection::Perspective | Projection::Orthographic => UVec2::new(1920, 1080),
            Projection::Equirectangular => UVec2::new(4096, 2048),
            Projection::Fisheye => UVec2::splat(2048),
            Projection::Cubemap if camera.is_whole_cube() && !is_split => UVec2::new(2048, 1536),
            Projection::Cubemap => UVec2::splat(1024),
        })
    }

    /// The size of this height that has a panorama's shape, with a whole cube as a cross. Any other camera keeps it.
    pub fn shaped_for(self, camera: &Camera) -> Self {
        let Some(aspect) = camera.aspect() else { return self };
        let height = f64::from(self.0.y).min(f64::from(Self::LARGEST_SIDE) / aspect);
        Self(UVec2::new((aspect * height).round() as u32, height as u32))
    }

    pub fn pixels(self) -> UVec2 {
        self.0
    }
}

impl FromStr for ImageSize {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (width, height) = text.split_once(['x', 'X', '×']).ok_or(SizeError)?;
        let side = |text: &str| text.trim().parse().map_err(|_| SizeError);
        Self::new(side(width)?, side(height)?)
    }
}

impl fmt::Display for ImageSize {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.0.x, self.0.y)
    }
}
