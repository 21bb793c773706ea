//! What a stack's passes are given.

use super::palette::Palette;
use super::particles::Swarm;
use super::stars::StarImages;
use super::{Backdrops, Gpu, Tile};
use crate::scene::{Lensing, Scene};

/// What a stack draws with.
pub struct Tools<'a> {
    pub gpu: &'a Gpu,
    pub palette: &'a Palette,
    pub backdrops: &'a Backdrops,
    pub star_images: &'a StarImages,
    pub swarm: Option<&'a Swarm>,
    /// About what share of it is drawn.
    pub particle_share: f32,
}

/// What a stack draws.
#[derive(Clone, Copy)]
pub struct Shot<'a> {
    pub scene: &'a Scene,
    /// The scene's own, or that of the right side of its split view.
    pub lensing: &'a Lensing,
    pub tile: Tile,
    pub sample: u32,
    /// Dots are anti-aliased as they are, so they are drawn again only for another moment.
    pub has_moved: bool,
    /// How many of the tile's columns, from the left, are to hold this stack's light.
    pub own_columns: u32,
}
