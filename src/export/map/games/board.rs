//! What both games need of a map: that it is flat, that no star hides another, and that it has homes.

use std::collections::HashMap;

use glam::{DVec2, I64Vec2};

use crate::export::map::writing::Writing;
use crate::galaxy::layout::counted;
use crate::jobs::Cancelled;

/// The stars seen from above, in light years from their middle, with x right and y up.
pub fn flattened(writing: &Writing<'_>) -> Vec<DVec2> {
    let stars = writing.map.stars();
    if stars.iter().any(|star| star.position.z != 0.0) {
        writing.note("The game's map is flat, so this one is flattened from above, and its lanes may cross.");
    }
    let points = stars.iter().map(|star| star.position.truncate());
    let middle = points.clone().fold(DVec2::MAX, DVec2::min).midpoint(points.clone().fold(DVec2::MIN, DVec2::max));
    // A galaxy keeps its own centre, unless it lies well to one side of it.
    let is_lopsided = reach(points.clone().map(|point| point - middle)) < 0.8 * reach(points.clone());
    points.map(|point| if is_lopsided { point - middle } else { point }).collect()
}

/// How far the furthest point is from the origin.
pub fn reach(points: impl IntoIterator<Item = DVec2>) -> f64 {
    points.into_iter().map(DVec2::length).fold(0.0, f64::max)
}

/// Moves each point that is within `gap` of an earlier one to the nearest free place within `bound` of the origin.
pub fn spread(points: &mut [DVec2], gap: f64, bound: f64, writing: &Writing<'_>) -> Result<(), Cancelled> {
    /// The turn from each seed of a sunflower to the next.
    const GOLDEN_TURN: DVec2 = DVec2::new(-0.737_368_878_078_319_7, 0.675_490_294_261_523_8);
    let mut cells: HashMap<I64Vec2, Vec<DVec2>> = HashMap::new();
    let cell_of = |point: DVec2| (point / gap).floor().as_i64vec2();
    let (count, mut moved) = (points.len(), 0);
    for (done, point) in points.iter_mut().enumerate() {
        writing.progress.report(done as f32 / count as f32)?;
        let is_free = |place: DVec2| {
            let around = (0..9).filter_map(|near| cells.get(&(cell_of(place) + I64Vec2::new(near % 3, near / 3) - 1)));
            place.length() <= bound && around.flatten().all(|other| other.distance(place) >= gap)
        };
        let (start, mut heading, mut tries) = (*point, DVec2::X, 0.0_f64);
        while !is_free(*point) {
            (heading, tries) = (GOLDEN_TURN.rotate(heading), tries + 1.0);
            // The strides lengthen, so that even a heap of thousands is soon left behind.
            *point = start + heading * (0.3 * gap * tries.powf(0.7)).min(2.0 * bound * (tries * 0.618).fract() + gap);
        }
        moved += usize::from(tries > 0.0);
        cells.entry(cell_of(*point)).or_default().push(*point);
    }
    if moved > 0 {
        writing.note(format!(
            "To keep them apart on the game's map, {} moved aside, so lanes may cross.",
            counted(moved, "star")
        ));
    }
    Ok(())
}

/// The map's homes, or some that are chosen now if it has none.
pub fn homes(writing: &Writing<'_>) -> Result<Vec<u32>, Cancelled> {
    const STARS_PER_HOME: usize = 70;
    let mut homes = writing.map.homes.clone();
    if homes.is_empty() {
        let count = (writing.map.stars().len() / STARS_PER_HOME).clamp(2, 30) as u32;
        homes = writing.map.suggest_homes(&writing.export.atlas.settings, count, writing.progress)?;
        writing
            .note(format!("The map has no homes, so the mod has {} of its own; galaxy.homes sets them.", homes.len()));
    }
    Ok(homes.iter().map(|home| home.star).collect())
}
