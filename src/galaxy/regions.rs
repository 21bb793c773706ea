//! Named regions. They grow along the candidate lanes, so they follow the arms, and no lane setting changes them.

use glam::DVec3;
use rayon::prelude::*;

use super::lanes::Candidate;
use super::names::Namer;
use super::network::{Network, UNREACHED};
use super::random::{Key, Stream};
use super::{Star, nearest};
use crate::scene::Galaxy;

const KINDS: [&str; 12] =
    ["Reach", "Expanse", "March", "Verge", "Drift", "Deep", "Shoals", "Veil", "Frontier", "Dominion", "Rift", "Crown"];
/// The regions' seats are found among at most this many of a galaxy's stars.
const MOST_SAMPLES: usize = 2000;

/// A named part of a galaxy.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Region {
    pub name: String,
    pub galaxy: u32,
    /// The star from which it grew, near its middle.
    pub seat: u32,
}

/// The regions, and for each star the number of its own. Both are empty if the settings ask for none.
pub fn divide(settings: &Galaxy, stars: &[Star], candidates: &[Candidate], namer: &Namer) -> (Vec<Region>, Vec<u32>) {
    if settings.regions == 0 {
        return Default::default();
    }
    let key = Key::new(settings.seed, Stream::Regions);
    let mut regions = Vec::new();
    let mut first = 0;
    for members in stars.chunk_by(|a, b| a.galaxy == b.galaxy) {
        let galaxy = members[0].galaxy;
        for (number, seat) in (0..).zip(seats(members, settings.regions as usize, key)) {
            let serial = u64::from(settings.count + number * settings.count + galaxy);
            let kind = KINDS[key.with(serial).random().below(KINDS.len())];
            regions.push(Region { name: format!("{} {kind}", namer.place(serial)), galaxy, seat: first + seat });
        }
        first += members.len() as u32;
    }
    let is_inner = |[a, b]: &[u32; 2]| settings.count == 1 || stars[*a as usize].galaxy == stars[*b as usize].galaxy;
    let network = Network::new(stars.len(), candidates.iter().map(|candidate| candidate.lane).filter(is_inner));
    let mut region_of = network.nearest_source(&regions.iter().map(|region| region.seat).collect::<Vec<_>>());
    // A part that is joined to its galaxy only through another goes to the nearest seat.
    region_of.par_iter_mut().zip(stars).filter(|(region, _)| **region == UNREACHED).for_each(|(region, star)| {
        let start = regions.partition_point(|region| region.galaxy < star.galaxy);
        let own = regions[start..].iter().take_while(|region| region.galaxy == star.galaxy);
        *region = (start + nearest(own.map(|region| stars[region.seat as usize].position), star.position)) as u32;
    });
    (regions, region_of)
}

/// Up to `count` different stars, evenly spread through a galaxy by Lloyd's algorithm.
fn seats(stars: &[Star], count: usize, key: Key) -> Vec<u32> {
    // Sampled by identity, so that an edit to one star seldom changes the regions.
    let luck = |star: &Star| key.with(star.id.serial()).bits();
    let cut = (u64::MAX / stars.len().next_power_of_two() as u64).saturating_mul(MOST_SAMPLES as u64);
    let mut sample: Vec<(u64, u32)> = stars.iter().map(luck).zip(0..).filter(|&(luck, _)| luck <= cut).collect();
    sample.sort_unstable();
    let positions: Vec<DVec3> = sample.iter().map(|&(_, star)| stars[star as usize].position).collect();
    // Each starts as the remotest of a few stars, which gives separate clumps a region each.
    let mut centres: Vec<DVec3> = Vec::new();
    for few in positions.chunks((positions.len() / count).clamp(1, 10)).take(count) {
        let room =
            |place: &DVec3| centres.iter().map(|centre| centre.distance_squared(*place)).fold(f64::MAX, f64::min);
        centres.extend(few.iter().copied().max_by(|a, b| room(a).total_cmp(&room(b))));
    }
    for _ in 0..8 {
        let mut sums = vec![(DVec3::ZERO, 0.0); centres.len()];
        for &position in &positions {
            let (sum, members) = &mut sums[nearest(centres.iter().copied(), position)];
            (*sum, *members) = (*sum + position, *members + 1.0);
        }
        for (centre, (sum, members)) in centres.iter_mut().zip(sums).filter(|(_, (_, members))| *members > 0.0) {
            *centre = sum / members;
        }
    }
    let mut free = positions;
    let take = |centre: DVec3| {
        let seat = nearest(free.iter().copied(), centre);
        free[seat] = DVec3::INFINITY;
        sample[seat].1
    };
    centres.into_iter().map(take).collect()
}
