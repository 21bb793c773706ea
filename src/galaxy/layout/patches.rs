//! Finds the stars and lanes in a part of a picture, without looking at those elsewhere.
//!
//! Neighbours on the map are mostly close in the list of stars, so a short run of that list fits in a small box.

use std::ops::Range;

use glam::{DVec3, Vec2};
use rayon::prelude::*;

use super::MapCamera;
use crate::galaxy::random::Key;
use crate::galaxy::{Lane, Star, StarMap, bounds};

const STARS_PER_PATCH: usize = 256;

/// A star with a number from 0 to 1 that is low for a bright one.
#[derive(Clone, Copy)]
pub struct Ranked {
    pub faintness: f32,
    pub star: u32,
}

/// A run of one galaxy's stars.
pub struct Patch {
    pub galaxy: u32,
    /// The brightest first.
    pub stars: Vec<Ranked>,
    /// The part of the map's list of lanes that starts from these stars.
    pub lanes: Range<usize>,
    /// The lowest and highest corner of the stars and of their lanes, gateways aside.
    bounds: [DVec3; 2],
}

pub struct Patches(Vec<Patch>);

impl Patches {
    pub fn new(map: &StarMap, key: Key) -> Self {
        let runs = |Range { start, end }: Range<usize>| {
            (start..end).step_by(STARS_PER_PATCH).map(move |first| first..end.min(first + STARS_PER_PATCH))
        };
        let runs: Vec<Range<usize>> = map.galaxy_spans().flat_map(runs).collect();
        Self(runs.into_par_iter().map(|run| Patch::new(map, run, key)).collect())
    }

    /// The patches that may have something between the lowest and the highest corner of a part of the picture.
    pub fn within(&self, camera: &MapCamera, [low, high]: [Vec2; 2]) -> impl Iterator<Item = &Patch> {
        self.0.iter().filter(move |patch| {
            let [patch_low, patch_high] = camera.project_box(patch.bounds);
            patch_low.cmple(high).all() && patch_high.cmpge(low).all()
        })
    }
}

impl Patch {
    fn new(map: &StarMap, run: Range<usize>, key: Key) -> Self {
        let members = &map.stars()[run.clone()];
        let ranked = |(star, number): (&Star, u32)| Ranked { faintness: faintness(star, key), star: number };
        let mut stars: Vec<Ranked> = members.iter().zip(run.start as u32..).map(ranked).collect();
        stars.sort_unstable_by_key(|ranked| ranked.faintness.to_bits());

        let first_lane = |star: usize| map.lanes.partition_point(|&[from, _]: &Lane| (from as usize) < star);
        let lanes = first_lane(run.start)..first_lane(run.end);
        let inner_lanes = map.lanes[lanes.clone()].iter().filter(|&&lane| !map.is_gateway(lane));
        let touched = members.iter().chain(inner_lanes.map(|&[_, to]| &map.stars()[to as usize]));
        Self { galaxy: members[0].galaxy, stars, lanes, bounds: bounds(touched.map(|star| star.position)) }
    }
}

/// A hot star is the likelier to be among the bright ones.
fn faintness(star: &Star, key: Key) -> f32 {
    let (luck, heat) = (key.with(star.id.serial()).unit() as f32, star.temperature_k as f32 / 3500.0);
    luck / (luck + (1.0 - luck) * heat)
}
