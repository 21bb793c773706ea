//! The cases that time the making of a star map.

use std::time::Duration;

use super::{Bench, Case, median_time};
use crate::assets::MapAssets;
use crate::cli::Failure;
use crate::cli::galaxy::crowded;
use crate::galaxy::{MapError, StarMap, place};
use crate::jobs::Progress;
use crate::scene::Galaxy;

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
