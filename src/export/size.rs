//! The size of an exported image.

use std::fmt;
use std::str::FromStr;

use glam::UVec2;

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
