//! Where each shape would like its stars. Spacing is not their concern.
//!
//! A form works in a space of its own: x and y lie in the unit disc and z within ±1, and [`Form::scale`] stretches
//! that to light years.

mod discs;
mod grids;
mod round;

use std::f64::consts::PI;

use glam::{DVec2, DVec3};

use super::MapError;
use super::random::{Key, Random};
use crate::assets::MapAssets;
use crate::scene::{Galaxy, Shape};

pub use grids::sector_grid_corner;

/// One try at a place for one star.
#[derive(Clone, Copy)]
pub struct Draw {
    /// The star's number in its galaxy.
    pub index: u32,
    /// The number of stars that are drawn.
    pub count: u32,
    /// How far a star that found no room moves outwards: 0 at first, and 1 for anywhere up to the rim.
    pub push: f64,
    /// How far it may leave its arm or cluster, from 0 to 1.
    pub stray: f64,
}

impl Draw {
    /// The first try, which follows the shape exactly.
    pub fn first(index: u32, count: u32) -> Self {
        Self { index, count, push: 0.0, stray: 0.0 }
    }

    /// The star's rank from 0 to 1, for shares that must be exact.
    fn quantile(self) -> f64 {
        (f64::from(self.index) + 0.5) / f64::from(self.count)
    }

    /// A number from 0 to 1 that is evenly spread over the stars and does not depend on their count.
    fn role(self) -> f64 {
        f64::from(self.index.wrapping_add(1).wrapping_mul(0x9e37_79b9)) / 4_294_967_296.0
    }

    /// Moves a distance from the centre towards the rim, evenly by area.
    fn outwards(self, distance: f64, random: &mut Random) -> f64 {
        let square = distance * distance;
        (square + self.push * random.unit() * (1.0 - square)).sqrt()
    }

    /// A height in a disc: near its middle, until that proves crowded.
    fn height(self, random: &mut Random) -> f64 {
        if self.push > 0.0 { random.signed() } else { random.bell() }
    }
}

/// The space that [`Form::anywhere`] fills.
#[derive(Clone, Copy)]
pub struct Body {
    /// Its volume over its depth, or its area when flat, in square radii.
    pub area: f64,
    /// Roughly how much of it the shape covers while nothing is crowded.
    pub covered: f64,
}

/// A smooth ellipsoid of old stars, in radii.
#[derive(Clone, Copy)]
pub struct Bulge {
    pub centre: DVec3,
    pub semi_axes: DVec3,
    pub brightness: f64,
}

/// What a photograph of a shape shows besides its stars.
#[derive(Default)]
pub struct Appearance {
    pub bulges: Vec<Bulge>,
    /// The brightness of the disc of young stars and dust, which round shapes lack.
    pub disc: f64,
    /// How far, in turns, the disc's clouds are dragged round between the centre and the rim.
    pub swirl: f64,
}

/// A shape with its parameters.
pub trait Form: Send + Sync {
    /// A place for a star.
    fn sample(&self, draw: Draw, random: &mut Random) -> DVec3;

    /// The last resort of a star that found no room: a place drawn evenly from the whole body.
    fn anywhere(&self, _: Draw, random: &mut Random) -> DVec3 {
        random.in_disc().extend(random.signed())
    }

    fn body(&self) -> Body;

    fn appearance(&self) -> Appearance;

    /// Half the width and length of what it covers.
    fn footprint(&self) -> DVec2 {
        DVec2::ONE
    }

    /// The half depth in radii of a shape that is round in 3D. Others are as deep as the map's thickness.
    fn roundness(&self) -> Option<f64> {
        None
    }

    /// How far round a star, in spacings, others are less likely, and by how much.
    fn shyness(&self) -> Option<(f64, f64)> {
        None
    }

    /// Light years for each unit of the form's space.
    fn scale(&self, radius: f64, thickness: f64) -> DVec3 {
        let round = self.roundness().filter(|_| thickness > 0.0);
        DVec3::new(radius, radius, round.map_or(thickness / 2.0, |half_depth| half_depth * radius))
    }
}

/// The area of the unit disc if `flat`, and else the unit ball's volume over its depth.
fn ball_area(flat: bool) -> f64 {
    if flat { PI } else { PI * 2.0 / 3.0 }
}

/// Builds one galaxy's form. `key` decides whatever is random in the shape itself.
pub fn form(
    shape: Shape,
    arms: u32,
    settings: &Galaxy,
    assets: &MapAssets,
    key: Key,
) -> Result<Box<dyn Form>, MapError> {
    let flat = settings.is_flat();
    Ok(match shape {
        Shape::Spiral => Box::new(discs::SpiralForm::new(arms, &settings.spiral, None)),
        Shape::Barred => Box::new(discs::SpiralForm::new(arms, &settings.spiral, Some(&settings.bar))),
        Shape::Ring => Box::new(settings.ring.clone()),
        Shape::WeightedGrid => Box::new(settings.weighted_grid.clone()),
        Shape::Cluster => Box::new(round::ClusterForm::new(&settings.cluster, flat)),
        Shape::Ellipsoid => Box::new(round::EllipsoidForm { settings: settings.ellipsoid.clone(), flat }),
        Shape::MultiCluster => Box::new(round::GroupForm::new(&settings.multi_cluster, flat, key)),
        Shape::Sectors => Box::new(grids::SectorsForm::new(&settings.sectors, settings.stars, key)?),
        Shape::Image => Box::new(grids::PictureForm::new(&settings.image, assets.picture.as_ref())?),
    })
}
