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
/// Stars draw their places in batches of this many, which are shared between the threads.
const BATCH: usize = 8192;
/// Several batches are tried in this many strips across the galaxy, each while its part of the grid is in the cache.
const STRIPS: usize = 256;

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

#[derive(Clone, Copy)]
struct Try {
    position: DVec3,
    index: u32,
    /// How many stars within the form's shy reach this one puts up with.
    tolerance: u16,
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
            .partition(|&index| grid.any_near(placed.positions[index as usize], 0, |square| square < too_close));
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
            let strips = if before > BATCH { STRIPS } else { 1 };
            let draw = |stars: &[u32]| {
                let drawn: Vec<Try> = stars.iter().map(|&index| self.draw(index, count, round, key)).collect();
                Batch::new(&drawn, strips, self.scale.y)
            };
            let batches: Vec<Batch> = waiting.par_chunks(BATCH).map(draw).collect();
            let tries_in = |strip: usize| batches.iter().flat_map(move |batch| batch.strip(strip));

            // Most failures are against earlier rounds, which all threads can look at together.
            let earlier = grid.entries().len();
            let fails = |attempt: &Try| {
                if fold == 1 {
                    return earlier > 0 && self.is_blocked(grid, attempt.position, attempt, 0);
                }
                copies(attempt.position).nth(1).is_some_and(|copy| copy.distance(attempt.position) < self.clearance)
                    || copies(attempt.position).any(|copy| self.is_blocked(grid, copy, attempt, 0))
            };
            let failures = |strip| tries_in(strip).map(fails).collect();
            let blocked: Vec<Vec<bool>> = (0..strips).into_par_iter().map(failures).collect();
            waiting.clear();
            for (attempt, &blocked) in
                blocked.iter().enumerate().flat_map(|(strip, blocked)| tries_in(strip).zip(blocked))
            {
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
        Try { position: point * self.scale, index, tolerance: tolerance as u16 }
    }

    #[inline]
    fn is_blocked(&self, grid: &SpacingGrid, position: DVec3, attempt: &Try, skipped: usize) -> bool {
        let (forbidden, shunned) = (self.clearance * self.clearance, self.shy_reach * self.shy_reach);
        if attempt.tolerance == u16::MAX {
            return grid.any_near(position, skipped, |square| square < forbidden);
        }
        let mut neighbours = 0;
        grid.any_near(position, skipped, |square| {
            neighbours += u16::from(square < shunned);
            square < forbidden || neighbours > attempt.tolerance
        })
    }
}

/// Tries, sorted into strips of y.
struct Batch {
    tries: Vec<Try>,
    starts: Vec<usize>,
}

impl Batch {
    fn new(drawn: &[Try], strips: usize, radius: f64) -> Self {
        let strips_per_ly = strips as f64 / (2.0 * radius);
        let strip_of =
            |attempt: &Try| (((attempt.position.y + radius) * strips_per_ly) as u32 as usize).min(strips - 1);
        let mut starts = vec![0; strips + 1];
        drawn.iter().for_each(|attempt| starts[strip_of(attempt)] += 1);
        (1..=strips).for_each(|strip| starts[strip] += starts[strip - 1]);
        let mut tries = drawn.to_vec();
        for attempt in drawn.iter().rev() {
            let start = &mut starts[strip_of(attempt)];
            *start -= 1;
            tries[*start] = *attempt;
        }
        Self { tries, starts }
    }

    fn strip(&self, strip: usize) -> &[Try] {
        &self.tries[self.starts[strip]..self.starts[strip + 1]]
    }
}
