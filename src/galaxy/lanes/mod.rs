//! Lanes: always connected, and never crossing on a flat map.

mod candidates;
mod tree;

use rayon::prelude::*;

pub use candidates::{Candidate, Groups, candidates};
pub use tree::Tree;

use super::random::{Key, Stream};
use super::{Lane, Roster};
use crate::scene::{Galaxy, StarId};

/// The automatic preferred length, in median candidates.
const PREFERRED_MEDIANS: f32 = 1.5;

/// Chooses the lanes: those that connectivity needs, and a share of the short ones. They are ordered by their ends,
/// and come with the preferred length that held in the last galaxy.
pub fn choose(candidates: &[Candidate], roster: &Roster, tree: &Tree, settings: &Galaxy) -> (Vec<Lane>, f64) {
    let stars = &roster.stars;
    let galaxy_of = |candidate: &Candidate| stars[candidate.lane[0] as usize].galaxy;
    // The stars decide the lanes. Were the seed to do so too, it would change the lanes of a frozen map.
    let key = Key::new(0, Stream::Lanes);
    let fold = settings.fold();
    // A lane's luck follows its stars' identities, so an edit elsewhere does not change it. Copies share theirs.
    let identity = |star: u32| match stars[star as usize].id {
        StarId::Star(galaxy, index) => StarId::Star(galaxy, index / fold).serial(),
        added => added.serial(),
    };

    let (mut lanes, mut preferred) = (Vec::new(), settings.radius);
    for candidates in candidates.chunk_by(|a, b| galaxy_of(a) == galaxy_of(b)) {
        preferred = settings.lanes.preferred_length.unwrap_or_else(|| automatic_length(candidates));
        let is_chosen = |candidate: &&Candidate| {
            let [a, b] = candidate.lane.map(identity);
            let shortness = (2.0 - f64::from(candidate.length) / preferred).min(1.0);
            candidate.needed || key.with(a.min(b)).with(a.max(b)).unit() < settings.lanes.density * shortness
        };
        lanes.par_extend(candidates.par_iter().with_min_len(1 << 13).filter(is_chosen).map(|candidate| candidate.lane));
    }
    if fold > 1 {
        add_copies(&mut lanes, tree, roster, fold);
    }
    (lanes, preferred)
}

/// Rounded, so that moving one star seldom changes it.
fn automatic_length(candidates: &[Candidate]) -> f64 {
    let mut lengths: Vec<f32> = candidates.iter().map(|candidate| candidate.length).collect();
    let median = *lengths.select_nth_unstable_by(candidates.len() / 2, f32::total_cmp).1;
    super::random::two_digits((PREFERRED_MEDIANS * median).into(), f64::round)
}

/// Adds each lane's turned copies, unless a star without copies stands in their way.
fn add_copies(lanes: &mut Vec<Lane>, tree: &Tree, roster: &Roster, fold: u32) {
    let copies = |&[from, to]: &Lane| {
        (1..fold).filter_map(move |turns| {
            let [a, b] = [roster.turned(from, turns, fold)?, roster.turned(to, turns, fold)?];
            Some([a.min(b), a.max(b)])
        })
    };
    let is_open = |lane: &Lane| {
        let [a, b] = lane.map(|star| roster.stars[star as usize].position);
        let mut is_open = true;
        let mut reach = 0.2501 * a.distance_squared(b);
        tree.search(a.midpoint(b), &mut reach, &|_| false, &mut |point, _, _| is_open &= lane.contains(&point.star));
        is_open
    };
    // Nearly every copy is there already.
    let missing: Vec<Lane> = lanes
        .par_iter()
        .flat_map_iter(copies)
        .filter(|lane| lanes.binary_search(lane).is_err())
        .filter(is_open)
        .collect();
    lanes.extend(missing);
    lanes.par_sort_unstable();
    lanes.dedup();
}
