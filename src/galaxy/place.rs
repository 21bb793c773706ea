//! Places one galaxy's stars: exactly as many as asked for, and never closer than the spacing.
//!
//! The work goes in rounds. Every star that still lacks a place draws one, and these are taken in a fixed order, so
//! the threads' timing cannot matter. A star that keeps failing is pushed outwards, then out of its arm, and at last
//! takes any free place in the shape's body.

use glam::{DVec2, DVec3};
use rayon::prelude::*;

use super::fit::clearance;
use super::random::{Key, heading};
use super::shapes::{Draw, Form};
use super::spacing::SpacingGrid;
use crate::jobs::{Cancelled, Progress};
use crate::scene::Galaxy;

const MOST_ROUNDS: u32 = 400;
/// The push of the first rounds; after them it is 1.
const PUSHES: [f64; 9] = [0.0, 0.0, 0.01, 0.03, 0.08, 0.16, 0.3, 0.5, 0.75];
/// The rounds over which stars come to stray freely. After them, any place will do.
const STRAYING_ROUNDS: std::ops::Range<u32> = 5..20;
/// Fewer stars than this are not worth sorting or sharing between threads.
const BATCH: usize = 2048;

/// Why placement stopped.
pub enum Stop {
    NoRoom,
    Cancelled,
}

impl From<Cancelled> for Stop {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// A galaxy's stars in its own frame, in light years, by their numbers.
pub struct Placed {
    pub positions: Vec<DVec3>,
    /// How many found no room in the shape proper.
    pub crowded_out: usize,
}

#[derive(Clone, Copy, Default)]
struct Try {
    position: DVec3,
    index: u32,
    /// How many stars within the form's shy reach this one puts up with.
    tolerance: u16,
    /// Which part of the galaxy it falls in.
    tile: u16,
}

/// Places the stars of one galaxy.
pub struct Placer<'a> {
    form: &'a dyn Form,
    key: Key,
    progress: &'a Progress,
    stars: u32,
    fold: u32,
    scale: DVec3,
    spacing: f64,
    clearance: f64,
    shy_reach: f64,
}

impl<'a> Placer<'a> {
    pub fn new(settings: &Galaxy, form: &'a dyn Form, spacing: f64, key: Key, progress: &'a Progress) -> Self {
        let clearance = clearance(spacing, settings.radius);
        let scale = form.scale(settings.radius, settings.thickness);
        let shy_reach = clearance * form.shyness().map_or(1.0, |(reach, _)| reach);
        Self { form, key, progress, stars: settings.stars, fold: settings.fold(), scale, spacing, clearance, shy_reach }
    }

    fn empty_grid(&self, stars: usize) -> SpacingGrid {
        SpacingGrid::new(stars, self.scale, self.shy_reach)
    }

    /// Places every star. On a symmetric map, each run of `fold` numbers is one star and its copies.
    pub fn place(&self) -> Result<Placed, Stop> {
        let mut grid = self.empty_grid(self.stars as usize);
        let sets = self.stars / self.fold;
        // Stars too few for a full set gather at the centre, where they favour nobody.
        let spare = self.stars % self.fold;
        let ring = if spare > 1 { 0.501 * self.clearance / heading(0.5 / f64::from(spare)).y } else { 0.0 };
        if ring > self.scale.x {
            return Err(Stop::NoRoom);
        }
        for number in 0..spare {
            grid.insert((heading(f64::from(number) / f64::from(spare)) * ring).extend(0.0), sets * self.fold + number);
        }
        let crowded_out = self.fill(&mut grid, (0..sets).collect(), self.fold, self.key)?;
        let mut positions = vec![DVec3::ZERO; self.stars as usize];
        grid.entries().iter().for_each(|entry| positions[entry.index as usize] = entry.position);
        Ok(Placed { positions, crowded_out })
    }

    /// Gives the `pinned` places priority: the stars too close to one move, and all others stay where they are.
    /// Stars that `is_absent` names are not on the map, and need no room.
    pub fn make_way(&self, placed: &mut Placed, pinned: &[DVec3], is_absent: impl Fn(u32) -> bool) -> Result<(), Stop> {
        let nearby = pinned.iter().filter(|position| position.abs().cmple(self.scale + self.clearance).all());
        let mut grid = self.empty_grid(self.stars as usize + nearby.clone().count());
        nearby.for_each(|&position| grid.insert(position, u32::MAX));
        if grid.entries().is_empty() {
            return Ok(());
        }
        // Halfway between the two, so that rounding neither breaks the spacing nor evicts a pinned star's neighbours.
        let too_close = ((self.spacing + self.clearance) / 2.0).powi(2);
        let (evicted, staying): (Vec<u32>, Vec<u32>) = (0..self.stars)
            .filter(|&index| !is_absent(index))
            .partition(|&index| grid.any_near(placed.positions[index as usize], 0, |square, _| square < too_close));
        if !evicted.is_empty() {
            staying.into_iter().for_each(|index| grid.insert(placed.positions[index as usize], index));
            let settled = grid.entries().len();
            self.fill(&mut grid, evicted, 1, self.key.with(u32::MAX))?;
            grid.entries()[settled..].iter().for_each(|entry| placed.positions[entry.index as usize] = entry.position);
        }
        Ok(())
    }

    /// Finds a place for each of `waiting` and its copies, and returns how many needed the last resort.
    fn fill(&self, grid: &mut SpacingGrid, mut waiting: Vec<u32>, fold: u32, key: Key) -> Result<usize, Stop> {
        let turns: Vec<DVec2> = (0..fold).map(|copy| heading(f64::from(copy) / f64::from(fold))).collect();
        let copies =
            |position: DVec3| turns.iter().map(move |turn| turn.rotate(position.truncate()).extend(position.z));
        let (mut drawn, mut tries, mut blocked) = (Vec::new(), Vec::new(), Vec::new());
        let mut crowded_out = 0;
        for round in 0..MOST_ROUNDS {
            if waiting.is_empty() {
                break;
            }
            self.progress.check()?;
            let before = waiting.len();
            if round == STRAYING_ROUNDS.end {
                crowded_out = before * fold as usize;
            }
            let (key, count) = (key.with(round), self.stars / fold);
            let draw = |&index: &u32| self.draw(index, count, round, key);
            waiting.par_iter().with_min_len(BATCH).map(draw).collect_into_vec(&mut drawn);
            sort_by_tile(&mut drawn, &mut tries);

            // Most failures are against earlier rounds, which all threads can look at together.
            let earlier = grid.entries().len();
            let fails = |attempt: &Try| {
                let next_copy = copies(attempt.position).nth(1);
                next_copy.is_some_and(|copy| copy.distance(attempt.position) < self.clearance)
                    || earlier > 0 && copies(attempt.position).any(|copy| self.is_blocked(grid, copy, attempt, 0))
            };
            tries.par_iter().with_min_len(BATCH).map(fails).collect_into_vec(&mut blocked);
            waiting.clear();
            for (attempt, &blocked) in tries.iter().zip(&blocked) {
                let skipped = if attempt.tolerance == u16::MAX { earlier } else { 0 };
                if blocked || self.is_blocked(grid, attempt.position, attempt, skipped) {
                    waiting.push(attempt.index);
                } else {
                    (attempt.index * fold..)
                        .zip(copies(attempt.position))
                        .for_each(|(index, at)| grid.insert(at, index));
                }
            }

            // Room only shrinks, so give up once the rounds that remain could not finish even at this rate.
            let rate = (before - waiting.len()) as f64 / before as f64;
            if round >= STRAYING_ROUNDS.end && before > 500 && rate * f64::from(MOST_ROUNDS - round) < 4.0 {
                break;
            }
        }
        if waiting.is_empty() { Ok(crowded_out) } else { Err(Stop::NoRoom) }
    }

    fn draw(&self, index: u32, count: u32, round: u32, key: Key) -> Try {
        let mut random = key.with(index).random();
        let push = PUSHES.get(round as usize).copied().unwrap_or(1.0);
        let stray = f64::from(round.saturating_sub(STRAYING_ROUNDS.start)) / STRAYING_ROUNDS.len() as f64;
        let draw = Draw { index, count, push, stray };
        let point =
            if stray < 1.0 { self.form.sample(draw, &mut random) } else { self.form.anywhere(draw, &mut random) };
        // Each neighbour lets a try pass with the chance 1 - penalty, so the number put up with is geometric.
        let tolerance = match self.form.shyness() {
            Some((_, penalty)) if stray < 1.0 => libm::log(1.0 - random.unit()) / libm::log1p(-penalty * (1.0 - stray)),
            _ => f64::MAX,
        };
        let [column, row] = [point.x, point.y].map(|along| (((along + 1.0) * 64.0) as u16).min(127));
        Try { position: point * self.scale, index, tolerance: tolerance as u16, tile: row * 128 + column }
    }

    #[inline]
    fn is_blocked(&self, grid: &SpacingGrid, position: DVec3, attempt: &Try, skipped: usize) -> bool {
        let (forbidden, shunned) = (self.clearance * self.clearance, self.shy_reach * self.shy_reach);
        if attempt.tolerance == u16::MAX {
            return grid.any_near(position, skipped, |square, _| square < forbidden);
        }
        let mut neighbours = 0;
        grid.any_near(position, skipped, |square, _| {
            neighbours += u16::from(square < shunned);
            square < forbidden || neighbours > attempt.tolerance
        })
    }
}

/// A stable counting sort. Neighbours are then tried together, while their part of the grid is in the cache.
fn sort_by_tile(drawn: &mut Vec<Try>, sorted: &mut Vec<Try>) {
    if drawn.len() < 8 * BATCH {
        return std::mem::swap(drawn, sorted);
    }
    let mut starts = vec![0u32; 128 * 128 + 1];
    drawn.iter().for_each(|attempt| starts[usize::from(attempt.tile) + 1] += 1);
    (1..starts.len()).for_each(|tile| starts[tile] += starts[tile - 1]);
    sorted.resize(drawn.len(), Try::default());
    for attempt in drawn.iter() {
        let start = &mut starts[usize::from(attempt.tile)];
        sorted[*start as usize] = *attempt;
        *start += 1;
    }
}
