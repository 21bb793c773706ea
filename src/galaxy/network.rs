//! The lanes as a graph: neighbours, jumps, routes and chokepoints.

use super::{Lane, Star};

/// Marks a star that no route reaches.
pub const UNREACHED: u32 = u32::MAX;

/// Each star's neighbours.
pub struct Network {
    starts: Vec<u32>,
    neighbours: Vec<u32>,
}

impl Network {
    pub fn new(stars: usize, lanes: impl Iterator<Item = Lane> + Clone) -> Self {
        let mut starts = vec![0u32; stars + 1];
        lanes.clone().flatten().for_each(|star| starts[star as usize] += 1);
        (1..=stars).for_each(|star| starts[star] += starts[star - 1]);
        let mut neighbours = vec![0; starts[stars] as usize];
        for [a, b] in lanes {
            for (from, to) in [(a, b), (b, a)] {
                starts[from as usize] -= 1;
                neighbours[starts[from as usize] as usize] = to;
            }
        }
        Self { starts, neighbours }
    }

    pub fn star_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn neighbours(&self, star: u32) -> &[u32] {
        &self.neighbours[self.starts[star as usize] as usize..self.starts[star as usize + 1] as usize]
    }

    /// Spreads out from `sources`, and returns each star's jumps from the nearest. `step` is told of every lane, as
    /// (from, to, whether it is the first to get there), that ends a route of the fewest jumps.
    pub fn flood(&self, sources: &[u32], step: impl FnMut(usize, usize, bool)) -> Vec<u32> {
        self.flood_to(None, sources, step)
    }

    /// A flood that goes no further once it has every route of the fewest jumps to `goal`.
    fn flood_to(&self, goal: Option<u32>, sources: &[u32], mut step: impl FnMut(usize, usize, bool)) -> Vec<u32> {
        let mut jumps = vec![UNREACHED; self.star_count()];
        let mut queue = Vec::with_capacity(self.star_count());
        queue.extend_from_slice(sources);
        sources.iter().for_each(|&source| jumps[source as usize] = 0);
        let mut done = 0;
        while let Some(&from) = queue.get(done).filter(|&&from| Some(from) != goal) {
            done += 1;
            let onward = jumps[from as usize] + 1;
            for &to in self.neighbours(from) {
                let known = jumps[to as usize];
                if known == UNREACHED {
                    jumps[to as usize] = onward;
                    queue.push(to);
                }
                if known >= onward {
                    step(from as usize, to as usize, known == UNREACHED);
                }
            }
        }
        jumps
    }

    /// For each star, which of `sources` is the fewest jumps away, or [`UNREACHED`].
    pub fn nearest_source(&self, sources: &[u32]) -> Vec<u32> {
        let mut owners = vec![UNREACHED; self.star_count()];
        (0..).zip(sources).for_each(|(number, &source)| owners[source as usize] = number);
        self.flood(sources, |from, to, is_first| {
            if is_first {
                owners[to] = owners[from];
            }
        });
        owners
    }

    /// The shortest of the routes with the fewest jumps, both ends included.
    pub fn route(&self, stars: &[Star], start: u32, end: u32) -> Option<Vec<u32>> {
        // For each star, the length of the best route from the end, and the next star on it.
        let mut best = vec![(0.0, end); stars.len()];
        let jumps = self.flood_to(Some(start), &[end], |from, to, is_first| {
            let length = best[from].0 + stars[from].position.distance(stars[to].position);
            if is_first || length < best[to].0 {
                best[to] = (length, from as u32);
            }
        });
        let onward = |&star: &u32| (star != end).then(|| best[star as usize].1);
        (jumps[start as usize] != UNREACHED).then(|| std::iter::successors(Some(start), onward).collect())
    }

    /// The stars whose loss would cut at least `least` others off from the largest part left (after Tarjan).
    pub fn chokepoints(&self, least: u32) -> Vec<u32> {
        struct Visit {
            star: u32,
            next_neighbour: u32,
            /// The earliest star that this one's subtree has a lane to.
            earliest: u32,
            /// The total and the largest of the subtrees that hang on this star alone.
            hanging: [u32; 2],
        }
        let mut order = vec![UNREACHED; self.star_count()];
        let (mut visited, mut chokepoints) = (0, Vec::new());
        let (mut path, mut cuts): (Vec<Visit>, Vec<(u32, [u32; 2])>) = (Vec::new(), Vec::new());
        for root in 0..self.star_count() as u32 {
            let first = visited;
            let mut entering = (order[root as usize] == UNREACHED).then_some(root);
            loop {
                if let Some(star) = entering.take() {
                    order[star as usize] = visited;
                    path.push(Visit { star, next_neighbour: 0, earliest: visited, hanging: [0; 2] });
                    visited += 1;
                }
                let Some(visit) = path.last_mut() else { break };
                if let Some(&next) = self.neighbours(visit.star).get(visit.next_neighbour as usize) {
                    visit.next_neighbour += 1;
                    visit.earliest = visit.earliest.min(order[next as usize]);
                    entering = (order[next as usize] == UNREACHED).then_some(next);
                    continue;
                }
                let Visit { star, earliest, hanging, .. } = *visit;
                path.pop();
                cuts.extend((hanging[0] >= least).then_some((star, hanging)));
                if let Some(parent) = path.last_mut() {
                    parent.earliest = parent.earliest.min(earliest);
                    if earliest >= order[parent.star as usize] {
                        let size = visited - order[star as usize];
                        parent.hanging = [parent.hanging[0] + size, parent.hanging[1].max(size)];
                    }
                }
            }
            for (star, [hanging, largest]) in cuts.drain(..) {
                let others = visited - first - 1;
                chokepoints.extend((others - largest.max(others - hanging) >= least).then_some(star));
            }
        }
        chokepoints.sort_unstable();
        chokepoints
    }
}
