//! The cases that time the making of a star map.

use std::f64::consts::PI;
use std::time::Duration;

use super::{Bench, Case, median_time};
use crate::assets::MapAssets;
use crate::cli::Failure;
use crate::galaxy::layout::Atlas;
use crate::galaxy::{MapError, StarMap, place};
use crate::jobs::Progress;
use crate::scene::{Galaxy, Shape};

pub fn cases() -> Vec<Case> {
    vec![
        Case::new("galaxy-place-2d", "Placing a million stars in a flat spiral, of which they fill 15%", |bench| {
            time_map(bench, true, place)
        }),
        Case::new("galaxy-place-3d", "The same in a slab", |bench| time_map(bench, false, place)),
        Case::new("galaxy-full", "That flat map whole, with lanes, names, classes, regions and chokepoints", |bench| {
            time_map(bench, true, StarMap::generate)
        }),
    ]
}

fn time_map<T>(
    bench: &Bench,
    is_flat: bool,
    make: fn(&Galaxy, &MapAssets, &Progress) -> Result<T, MapError>,
) -> Result<Duration, Failure> {
    let settings = crowded(&bench.scene.galaxy, is_flat);
    let assets = MapAssets::load(&settings).map_err(MapError::from)?;
    median_time(|_| Ok(make(&settings, &assets, &Progress::default()).map(drop)?))
}

/// A finished map, for the cases that time its use.
pub fn generated(settings: &Galaxy) -> Result<(Atlas, MapAssets), MapError> {
    let assets = MapAssets::load(settings)?;
    Ok((Atlas::new(settings.clone(), StarMap::generate(settings, &assets, &Progress::default())?), assets))
}

/// The benchmarks' galaxy: a million stars in four arms.
pub fn standard_galaxy() -> Galaxy {
    Galaxy { shape: Shape::Spiral, stars: 1_000_000, arms: 4, ..Galaxy::default() }
}

/// A galaxy made flat or deep. Unless it has a spacing of its own, balls of that diameter fill 15% of its disc or slab.
fn crowded(galaxy: &Galaxy, is_flat: bool) -> Galaxy {
    const FILL: f64 = 0.15;
    const DEPTH_IN_RADII: f64 = 0.1;
    let area_per_star = FILL * PI * galaxy.radius * galaxy.radius / f64::from(galaxy.stars);
    let deep = if galaxy.is_flat() { DEPTH_IN_RADII * galaxy.radius } else { galaxy.thickness };
    let (thickness, spacing) = match is_flat {
        true => (0.0, (4.0 / PI * area_per_star).sqrt()),
        false => (deep, (6.0 / PI * area_per_star * deep).cbrt()),
    };
    Galaxy { thickness, min_spacing: galaxy.min_spacing.or(Some(spacing)), ..galaxy.clone() }
}
