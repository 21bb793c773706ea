//! Player starts: far apart in jumps, and each with about as much room as the others.

use super::Roster;
use super::network::{Network, UNREACHED};
use super::random::{Key, Random, Stream};
use crate::jobs::{Cancelled, Progress};
use crate::scene::{Galaxy, StarId};

/// Stars within this many jumps of a home count as nearby.
pub const NEARBY_JUMPS: u32 = 3;
/// A larger map is first balanced on a coarse copy with about this many cells.
const COARSE_CELLS: usize = 800;
/// How many stars one search visits.
const VISITS: usize = 2_400_000;
/// The largest territory over the smallest, at which no further search is made.
const FAIR_ENOUGH: f64 = 1.42;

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
    weights: Option<&'a [u32]>,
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
            let weight = self.weights.map_or(1, |weights| weights[star]);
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

    /// Moves all but the first `fixed` homes about by simulated annealing, and keeps the best arrangement seen.
    fn balance(&self, homes: &mut [u32], fixed: usize, search: Search, random: &mut Random) -> Result<(), Cancelled> {
        let steps = (search.visits / self.network.star_count()).clamp(8, 400 * homes.len());
        let mut table = self.table(homes);
        let mut cost = cost_of(&table, search.aloofness);
        let (mut best_cost, mut trial) = (cost, homes.to_vec());
        for step in 0..steps {
            self.progress.check()?;
            let movable = fixed..homes.len();
            let mover = match random.below(4) {
                0 => movable.min_by_key(|&home| table[home].territory).unwrap_or(fixed),
                _ => fixed + random.below(movable.len()),
            };
            let (old, mut new) = (trial[mover], trial[mover]);
            if search.heat > 0.0 && random.below(6) == 0 {
                new = random.below(self.network.star_count()) as u32;
            }
            // A walk that does not turn straight back gets further.
            let mut previous = new;
            for _ in 0..1 << random.below(if search.heat > 0.0 { 4 } else { 7 }) {
                let neighbours = self.network.neighbours(new);
                let onward = neighbours
                    .iter()
                    .cycle()
                    .skip(random.below(neighbours.len()))
                    .take(2)
                    .find(|&&next| next != previous);
                (previous, new) = (new, onward.copied().unwrap_or(previous));
            }
            if trial.contains(&new) {
                continue;
            }
            trial[mover] = new;
            let new_table = self.table(&trial);
            let new_cost = cost_of(&new_table, search.aloofness);
            let cooled = 1.0 - step as f64 / steps as f64;
            if new_cost > cost - search.heat * cooled * cooled * libm::log(1.0 - random.unit()) {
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

/// One run of annealing.
#[derive(Clone, Copy)]
struct Search {
    /// How many stars it may visit in all, which bounds its time.
    visits: usize,
    /// How much worse a step may be at first. At 0, homes only creep downhill.
    heat: f64,
    /// How much the distance between homes counts against their fairness.
    aloofness: f64,
}

fn closest_rivals(table: &[Home]) -> u32 {
    table.iter().filter_map(|home| home.jumps_to_rival).min().unwrap_or(1)
}

fn ratio(table: &[Home], most: fn(&Home) -> u32, least: fn(&Home) -> u32) -> f64 {
    f64::from(table.iter().map(most).max().unwrap_or(1)) / f64::from(table.iter().map(least).min().unwrap_or(1))
}

/// The largest territory over the smallest in the worst case, whoever gets the contested stars.
fn unfairness(table: &[Home]) -> f64 {
    ratio(table, |home| home.territory + home.contested, |home| home.territory)
}

fn cost_of(table: &[Home], aloofness: f64) -> f64 {
    let territories = libm::log(unfairness(table) / FAIR_ENOUGH) + 0.05;
    let room = libm::log(ratio(table, |home| home.nearby + 2, |home| home.nearby + 2));
    // Unlike the ratio, the scatter rewards progress by any home.
    let shares = || table.iter().map(|home| f64::from(home.territory));
    let total: f64 = shares().sum();
    let scatter = shares().map(|share| (share - total / table.len() as f64).abs()).sum::<f64>() / total;
    let distance = libm::log(closest_rivals(table).into());
    0.5 * territories + 2.0 * territories.max(0.0) + 1.5 * scatter + aloofness * (0.5 * room - distance)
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
    if fixed == count {
        return Ok(board.table(&homes));
    }
    if fixed == 0
        && let Some(table) =
            symmetric(&board, roster, settings.fold(), (VISITS / 4 / stars).clamp(8, 500), &mut random)?
    {
        return Ok(table);
    }
    let coarse = (stars > 2 * COARSE_CELLS).then(|| coarsen(network, &homes, &mut random));
    let mut best: Option<Vec<Home>> = None;
    // Fairness comes first: until it is reached, each further search gives up some of the distance between homes.
    for aloofness in [0.8, 0.7, 0.55, 0.4, 0.3, 0.2, 0.12, 0.06].into_iter().take(1 + 2 * VISITS / stars) {
        let search = Search { visits: VISITS, heat: 0.15, aloofness };
        homes.truncate(fixed);
        if let Some((capitals, network, weights)) = &coarse {
            let coarse = Board { network, weights: Some(weights), progress };
            let mut cells: Vec<u32> = (0..fixed as u32).collect();
            coarse.spread(&mut cells, count, &mut random)?;
            coarse.balance(
                &mut cells,
                fixed,
                Search { visits: (80 * stars).clamp(VISITS / 3, 2 * VISITS), ..search },
                &mut random,
            )?;
            homes = cells.iter().map(|&cell| capitals[cell as usize]).collect();
            board.balance(&mut homes, fixed, Search { visits: VISITS / 2, heat: 0.0, aloofness }, &mut random)?;
        } else {
            board.spread(&mut homes, count, &mut random)?;
            board.balance(&mut homes, fixed, search, &mut random)?;
        }
        let table = board.table(&homes);
        if unfairness(&table) <= FAIR_ENOUGH {
            return Ok(table);
        }
        best = best.filter(|best| unfairness(best) <= unfairness(&table)).or(Some(table));
    }
    Ok(best.unwrap_or_default())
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
