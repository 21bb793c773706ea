//! Player starts: far apart in jumps, and each with about as much room as the others.

use super::Roster;
use super::network::{Network, UNREACHED};
use super::random::{Key, Random, Stream};
use crate::jobs::{Cancelled, Progress};
use crate::scene::{Galaxy, StarId};

/// Stars within this many jumps of a home count as nearby.
pub const NEARBY_JUMPS: u32 = 3;
/// A larger map is first balanced on a coarse copy with about this many cells.
const COARSE_CELLS: usize = 1200;
/// How many stars the search may visit in all, which bounds its time.
const VISITS: usize = 4_000_000;

/// A player's start, with its line of the fairness table.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Home {
    pub star: u32,
    /// The stars that are fewer jumps from this home than from any other, itself included.
    pub territory: u32,
    /// The stars that are as near to another home as to this one.
    pub contested: u32,
    /// The stars of its territory within [`NEARBY_JUMPS`], itself left out.
    pub nearby: u32,
    /// The jumps to the nearest other home, if a route leads to one.
    pub jumps_to_rival: Option<u32>,
}

/// A network whose nodes may each stand for several stars.
struct Board<'a> {
    network: &'a Network,
    weights: Option<Vec<u32>>,
    progress: &'a Progress,
}

impl Board<'_> {
    fn table(&self, homes: &[u32]) -> Vec<Home> {
        // For each star, a bit for every home that is nearest to it.
        let mut claims = vec![0u64; self.network.star_count()];
        homes.iter().enumerate().for_each(|(number, &home)| claims[home as usize] = 1 << number);
        let jumps = self.network.flood(homes, |from, to, _| claims[to] |= claims[from]);
        let mut table: Vec<Home> = homes.iter().map(|&star| Home { star, ..Home::default() }).collect();
        let meet = |home: &mut Home, jumps: u32| {
            home.jumps_to_rival = Some(home.jumps_to_rival.map_or(jumps, |known| known.min(jumps)));
        };
        for (star, (&claim, &distance)) in claims.iter().zip(&jumps).enumerate() {
            let weight = self.weights.as_ref().map_or(1, |weights| weights[star]);
            if claim.is_power_of_two() {
                let home = &mut table[claim.trailing_zeros() as usize];
                home.territory += weight;
                home.nearby += u32::from((1..=NEARBY_JUMPS).contains(&distance));
                for &next in self.network.neighbours(star as u32).iter().filter(|&&next| claims[next as usize] != claim)
                {
                    meet(home, distance + 1 + jumps[next as usize]);
                }
                continue;
            }
            let mut claimants = claim;
            while claimants != 0 {
                let home = &mut table[claimants.trailing_zeros() as usize];
                home.contested += weight;
                meet(home, 2 * distance);
                claimants &= claimants - 1;
            }
        }
        table
    }

    /// Adds homes up to `count`, each as many jumps as can be from those before it.
    fn spread(&self, homes: &mut Vec<u32>, count: usize, random: &mut Random) -> Result<(), Cancelled> {
        while homes.len() < count {
            self.progress.check()?;
            let start = [random.below(self.network.star_count()) as u32];
            let jumps = self.network.flood(if homes.is_empty() { &start } else { homes }, |_, _, _| ());
            homes.extend((0..jumps.len() as u32).max_by_key(|&star| jumps[star as usize]));
        }
        Ok(())
    }

    /// Moves all but the first `fixed` homes about by simulated annealing, and keeps the fairest arrangement seen.
    fn balance(
        &self,
        homes: &mut [u32],
        fixed: usize,
        steps: usize,
        heat: f64,
        random: &mut Random,
    ) -> Result<(), Cancelled> {
        let mut table = self.table(homes);
        let widest = f64::from(closest_rivals(&table));
        let mut cost = unfairness(&table, widest);
        let (mut best_cost, mut trial) = (cost, homes.to_vec());
        for step in 0..if fixed < homes.len() { steps } else { 0 } {
            self.progress.check()?;
            let movable = fixed..homes.len();
            let mover = match random.below(4) {
                0 => movable.min_by_key(|&home| table[home].territory).unwrap_or(fixed),
                _ => fixed + random.below(movable.len()),
            };
            let (old, mut new) = (trial[mover], trial[mover]);
            if heat > 0.0 && random.below(8) == 0 {
                new = random.below(self.network.star_count()) as u32;
            }
            for _ in 0..1 << random.below(5) {
                let neighbours = self.network.neighbours(new);
                new = neighbours.get(random.below(neighbours.len())).copied().unwrap_or(new);
            }
            if trial.contains(&new) {
                continue;
            }
            trial[mover] = new;
            let new_table = self.table(&trial);
            let new_cost = unfairness(&new_table, widest);
            let cooled = 1.0 - step as f64 / steps as f64;
            if new_cost > cost - heat * cooled * cooled * libm::log(1.0 - random.unit()) {
                trial[mover] = old;
                continue;
            }
            (table, cost) = (new_table, new_cost);
            if cost < best_cost {
                best_cost = cost;
                homes.copy_from_slice(&trial);
            }
        }
        Ok(())
    }
}

fn closest_rivals(table: &[Home]) -> u32 {
    table.iter().filter_map(|home| home.jumps_to_rival).min().unwrap_or(1)
}

/// What the search lowers. `widest` is the least distance between homes that are spread with no regard to room.
fn unfairness(table: &[Home], widest: f64) -> f64 {
    let ratio = |most: fn(&Home) -> u32, least: fn(&Home) -> u32| {
        f64::from(table.iter().map(most).max().unwrap_or(1)) / f64::from(table.iter().map(least).min().unwrap_or(1))
    };
    // The worst case, whoever gets the contested stars.
    let territories = ratio(|home| home.territory + home.contested, |home| home.territory);
    let room = ratio(|home| home.nearby + 2, |home| home.nearby + 2);
    // Unlike the ratio, the scatter rewards progress by any home.
    let mean = table.iter().map(|home| f64::from(home.territory)).sum::<f64>() / table.len() as f64;
    let scatter =
        table.iter().map(|home| (f64::from(home.territory) / mean - 1.0).abs()).sum::<f64>() / table.len() as f64;
    let closeness = libm::log(widest / f64::from(closest_rivals(table)));
    libm::log(territories)
        + 2.0 * (territories - 1.35).clamp(0.0, 0.3)
        + 2.0 * scatter
        + 0.4 * libm::log(room)
        + 0.7 * closeness
}

/// Chooses homes to go with those that are `given`, and draws up their table.
pub fn choose(
    settings: &Galaxy,
    given: &[StarId],
    roster: &Roster,
    network: &Network,
    progress: &Progress,
) -> Result<Vec<Home>, Cancelled> {
    let mut homes: Vec<u32> = given.iter().filter_map(|&id| roster.find(id)).collect();
    let (fixed, stars) = (homes.len(), network.star_count());
    let count = (settings.homes as usize).max(fixed).min(stars);
    if count == 0 {
        return Ok(Vec::new());
    }
    let board = Board { network, weights: None, progress };
    let mut random = Key::new(settings.seed, Stream::Homes).random();
    let steps = |stars: usize, visits: usize| (visits / stars).clamp(8, 500 * count);
    if fixed == 0
        && let Some(table) = symmetric(&board, roster, settings.fold(), steps(stars, VISITS / 8), &mut random)?
    {
        return Ok(table);
    }
    if stars <= 2 * COARSE_CELLS {
        board.spread(&mut homes, count, &mut random)?;
        board.balance(&mut homes, fixed, steps(stars, VISITS), 0.12, &mut random)?;
    } else if fixed < count {
        let (capitals, coarse, weights) = coarsen(network, &homes, &mut random);
        let coarse = Board { network: &coarse, weights: Some(weights), progress };
        let mut cells: Vec<u32> = (0..fixed as u32).collect();
        coarse.spread(&mut cells, count, &mut random)?;
        coarse.balance(
            &mut cells,
            fixed,
            steps(capitals.len(), (100 * stars).clamp(VISITS / 4, VISITS)),
            0.08,
            &mut random,
        )?;
        homes = cells.iter().map(|&cell| capitals[cell as usize]).collect();
        board.balance(&mut homes, fixed, steps(stars, VISITS / 4), 0.0, &mut random)?;
    }
    Ok(board.table(&homes))
}

/// Gathers the stars into cells round random capitals, of which `first` come first.
/// Returns the capitals, which cells touch, and how many stars each has.
fn coarsen(network: &Network, first: &[u32], random: &mut Random) -> (Vec<u32>, Network, Vec<u32>) {
    let stride = network.star_count() / COARSE_CELLS;
    let others = (0..network.star_count() / stride).map(|cell| (cell * stride + random.below(stride)) as u32);
    let capitals: Vec<u32> = first.iter().copied().chain(others.filter(|star| !first.contains(star))).collect();
    let cell_of = network.nearest_source(&capitals);
    let (mut weights, mut borders) = (vec![0; capitals.len()], Vec::new());
    for (star, &cell) in (0..).zip(&cell_of).filter(|&(_, &cell)| cell != UNREACHED) {
        weights[cell as usize] += 1;
        let beyond = network.neighbours(star).iter().map(|&next| cell_of[next as usize]);
        borders.extend(beyond.filter(|&other| other > cell).map(|other| [cell, other]));
    }
    borders.sort_unstable();
    borders.dedup();
    let coarse = Network::new(capitals.len(), borders.into_iter());
    (capitals, coarse, weights)
}

/// On a symmetric map, the best of some stars together with its copies.
fn symmetric(
    board: &Board,
    roster: &Roster,
    fold: u32,
    tries: usize,
    random: &mut Random,
) -> Result<Option<Vec<Home>>, Cancelled> {
    let mut best: Option<(u32, Vec<Home>)> = None;
    for _ in 0..if fold > 1 { tries } else { 0 } {
        board.progress.check()?;
        let star = random.below(roster.stars.len()) as u32;
        let copies: Option<Vec<u32>> = (0..fold).map(|turns| roster.turned(star, turns, fold)).collect();
        let Some(copies) = copies.filter(|copies| copies[0] != copies[1]) else { continue };
        let table = board.table(&copies);
        // Far apart, but not at the end of a blind alley.
        let merit = closest_rivals(&table) * (table[0].nearby.min(12) + 4);
        if best.as_ref().is_none_or(|(most, _)| merit > *most) {
            best = Some((merit, table));
        }
    }
    Ok(best.map(|(_, table)| table))
}
