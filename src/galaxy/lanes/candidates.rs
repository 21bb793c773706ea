//! The lanes that a map could have, and those among them that hold it together.
//!
//! Every candidate is an edge of the Gabriel graph: no third star lies in the ball that has it as a diameter. On a
//! flat map such edges never cross, and none runs along the hull. The same rule serves in 3D.

use glam::DVec3;
use rayon::prelude::*;

use super::tree::{Point, Tree};
use crate::galaxy::{Lane, Star};
use crate::jobs::{Cancelled, Progress};

/// A star has candidates only to this many of its nearest, which keeps them from reaching across gaps.
const NEIGHBOURS: usize = 8;
const NONE: u32 = u32::MAX;

/// A lane that a map could have.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub lane: Lane,
    pub length: f32,
    /// Part of the shortest set of candidates that connects every star.
    pub needed: bool,
}

/// The candidates, ordered by their ends.
pub fn candidates(stars: &[Star], tree: &Tree, progress: &Progress) -> Result<Vec<Candidate>, Cancelled> {
    let numbers = || (0..stars.len() as u32).into_par_iter().with_min_len(512);
    let open: Vec<[u32; NEIGHBOURS]> = numbers()
        .map(|star| if progress.check().is_ok() { open_neighbours(star, stars, tree) } else { [NONE; NEIGHBOURS] })
        .collect();
    progress.check()?;
    let candidate = |from: u32, to: u32, needed| Candidate {
        lane: [from.min(to), from.max(to)],
        length: stars[from as usize].position.distance(stars[to as usize].position) as f32,
        needed,
    };
    let from_star = |from: u32| {
        let open = &open;
        let is_new = move |&to: &u32| from < to || !open[to as usize].contains(&from);
        open[from as usize]
            .into_iter()
            .filter(|&to| to != NONE)
            .filter(is_new)
            .map(move |to| candidate(from, to, false))
    };
    let mut candidates: Vec<Candidate> = numbers().flat_map_iter(from_star).collect();
    drop(open);
    let mut groups = mark_shortest_forest(&mut candidates, stars.len());
    while groups.count > 1 {
        progress.check()?;
        let bridges = shortest_bridges(stars, tree, &mut groups);
        candidates.extend(bridges.into_iter().filter(|&lane| groups.join(lane)).map(|[a, b]| candidate(a, b, true)));
    }
    candidates.par_sort_unstable_by_key(|candidate| u64::from(candidate.lane[0]) << 32 | u64::from(candidate.lane[1]));
    Ok(candidates)
}

/// Those of a star's nearest, in its own galaxy, that no other star stands in the way of.
fn open_neighbours(star: u32, stars: &[Star], tree: &Tree) -> [u32; NEIGHBOURS] {
    let own = &stars[star as usize];
    let mut offsets = [DVec3::ZERO; NEIGHBOURS];
    let mut open = [NONE; NEIGHBOURS];
    for (rank, other) in tree.nearest::<NEIGHBOURS>(star, own.position).enumerate() {
        let offset = stars[other as usize].position - own.position;
        offsets[rank] = offset;
        // Only a nearer star can be in the ball. From there the lane spans a right angle or more; a little less is
        // enough here, so that rounding cannot let both diagonals of a square through.
        let is_in_the_way = |&third: &DVec3| {
            let cosine = third.dot(third - offset);
            cosine * cosine.abs() < 0.001 * third.length_squared() * (third - offset).length_squared()
        };
        if stars[other as usize].galaxy == own.galaxy && !offsets[..rank].iter().any(is_in_the_way) {
            open[rank] = other;
        }
    }
    open
}

/// Borůvka's algorithm: each group of stars takes its shortest candidate to another, until none has any.
fn mark_shortest_forest(candidates: &mut [Candidate], stars: usize) -> Groups {
    let mut groups = Groups::new(stars);
    // Each candidate's length above its number, and the groups at its ends. Positive floats sort as their bits do.
    let link =
        |(number, candidate): (u64, &Candidate)| (u64::from(candidate.length.to_bits()) << 32 | number, candidate.lane);
    let mut links: Vec<(u64, Lane)> = (0..).zip(&*candidates).map(link).collect();
    let mut shortest = vec![u64::MAX; stars];
    while !links.is_empty() {
        for &(key, ends) in &links {
            ends.into_iter().for_each(|group| shortest[group as usize] = shortest[group as usize].min(key));
        }
        for key in shortest.iter_mut().filter(|key| **key != u64::MAX) {
            let candidate = &mut candidates[std::mem::replace(key, u64::MAX) as u32 as usize];
            candidate.needed |= groups.join(candidate.lane);
        }
        links.retain_mut(|(_, ends)| {
            *ends = ends.map(|group| groups.find(group));
            ends[0] != ends[1]
        });
    }
    groups
}

/// A further round, beyond the candidates: the shortest lane out of each group but the largest, shortest first.
fn shortest_bridges(stars: &[Star], tree: &Tree, groups: &mut Groups) -> Vec<Lane> {
    let group_of: Vec<u32> = (0..stars.len() as u32).map(|star| groups.find(star)).collect();
    let largest = group_of.iter().copied().max_by_key(|&group| groups.sizes[group as usize]);
    let shared = |a: u32, b: u32| if a == b { a } else { NONE };
    let of_leaf =
        |points: &[Point]| points.iter().map(|point| group_of[point.star as usize]).reduce(shared).unwrap_or(NONE);
    let group_of_node = tree.summarise(of_leaf, shared);

    let mut members: Vec<(u32, u32)> =
        group_of.iter().copied().zip(0..).filter(|&(group, _)| Some(group) != largest).collect();
    members.par_sort_unstable();
    let shortest_out = |members: &[(u32, u32)]| {
        let (mut reach, mut best) = (f64::INFINITY, (f64::INFINITY, [NONE; 2]));
        for &(group, star) in members {
            let is_own = |node: usize| group_of_node[node] == group;
            tree.search(stars[star as usize].position, &mut reach, &is_own, &mut |point, square, reach| {
                let found = (square, [star.min(point.star), star.max(point.star)]);
                if group_of[point.star as usize] != group && found < best {
                    (best, *reach) = (found, square);
                }
            });
        }
        (best.0.to_bits(), best.1)
    };
    let mut bridges: Vec<(u64, Lane)> = members.par_chunk_by(|a, b| a.0 == b.0).map(shortest_out).collect();
    bridges.sort_unstable();
    bridges.into_iter().map(|(_, lane)| lane).collect()
}

/// Which stars are connected so far: a disjoint-set forest.
pub struct Groups {
    parents: Vec<u32>,
    sizes: Vec<u32>,
    pub count: usize,
}

impl Groups {
    pub fn new(stars: usize) -> Self {
        Self { parents: (0..stars as u32).collect(), sizes: vec![1; stars], count: stars }
    }

    fn find(&mut self, mut star: u32) -> u32 {
        while self.parents[star as usize] != star {
            let grandparent = self.parents[self.parents[star as usize] as usize];
            self.parents[star as usize] = grandparent;
            star = grandparent;
        }
        star
    }

    /// Connects the ends of a lane, and tells whether they were apart.
    pub fn join(&mut self, lane: Lane) -> bool {
        let [a, b] = lane.map(|star| self.find(star) as usize);
        if a != b {
            let (small, large) = if self.sizes[a] < self.sizes[b] { (a, b) } else { (b, a) };
            self.parents[small] = large as u32;
            self.sizes[large] += self.sizes[small];
            self.count -= 1;
        }
        a != b
    }
}
