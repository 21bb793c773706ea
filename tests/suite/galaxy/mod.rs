//! The star map. Its guarantees are checked by brute force, with none of the generator's own code.

mod command_line;
mod editing;
mod exports;
mod files;
mod guarantees;
mod pictures;
mod playing;
mod statistics;
mod workspace;

use ergosphere::assets::MapAssets;
use ergosphere::galaxy::{Lane, MapError, StarMap};
use ergosphere::jobs::Progress;
use ergosphere::scene::{Galaxy, Scene};

/// The default settings with changes, given as `key=value` without the leading `galaxy.`, between blanks.
fn settings(changes: &str) -> Galaxy {
    let mut scene = Scene::default();
    changes.split_whitespace().for_each(|change| scene.set(&format!("galaxy.{change}")).expect(change));
    scene.galaxy
}

fn try_map(settings: &Galaxy) -> Result<StarMap, MapError> {
    StarMap::generate(settings, &MapAssets::load(settings)?, &Progress::default())
}

fn map_of(settings: &Galaxy) -> StarMap {
    try_map(settings).unwrap_or_else(|error| panic!("{error}"))
}

fn map(changes: &str) -> StarMap {
    map_of(&settings(changes))
}

fn pairs<T>(items: &[T]) -> impl Iterator<Item = (&T, &T)> {
    items.iter().enumerate().flat_map(|(place, first)| items[..place].iter().map(move |second| (first, second)))
}

fn closest_pair(map: &StarMap) -> f64 {
    pairs(map.stars()).map(|(a, b)| a.position.distance(b.position)).fold(f64::INFINITY, f64::min)
}

/// The jumps from `start` to each star, by relaxing the lanes until nothing changes.
fn jumps(stars: usize, lanes: &[Lane], start: u32) -> Vec<u32> {
    let mut jumps = vec![u32::MAX; stars];
    jumps[start as usize] = 0;
    loop {
        let before = jumps.clone();
        for &[a, b] in lanes.iter().chain(lanes.iter().rev()) {
            let most = jumps[a as usize].min(jumps[b as usize]).saturating_add(1);
            [a, b].into_iter().for_each(|star| jumps[star as usize] = jumps[star as usize].min(most));
        }
        if jumps == before {
            return jumps;
        }
    }
}

fn is_connected(map: &StarMap) -> bool {
    !jumps(map.stars().len(), &map.lanes, 0).contains(&u32::MAX)
}

/// Whether two lanes cross, or one runs through a star that is not its end.
fn lanes_cross(map: &StarMap) -> bool {
    let ends = |lane: &Lane| lane.map(|star| map.stars()[star as usize].position.truncate());
    let segments: Vec<_> = map.lanes.iter().map(ends).collect();
    let side = |[a, b]: [glam::DVec2; 2], point: glam::DVec2| (b - a).perp_dot(point - a);
    let straddles = |line, [c, d]: [glam::DVec2; 2]| side(line, c) * side(line, d) < 0.0;
    let holds = |[a, b]: [glam::DVec2; 2], point| side([a, b], point) == 0.0 && (a - point).dot(b - point) < 0.0;
    pairs(&segments).any(|(&p, &q)| straddles(p, q) && straddles(q, p))
        || segments.iter().any(|&line| map.stars().iter().any(|star| holds(line, star.position.truncate())))
}

fn length(map: &StarMap, [a, b]: Lane) -> f64 {
    map.stars()[a as usize].position.distance(map.stars()[b as usize].position)
}
