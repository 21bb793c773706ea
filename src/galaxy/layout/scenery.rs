//! What pictures of a map need that does not depend on the view. It is made once, beside the map.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use rayon::prelude::*;

use crate::galaxy::random::{Key, Stream};
use crate::galaxy::shapes::{Appearance, Draw, Form};
use crate::galaxy::{Island, Star, StarMap};
use crate::scene::Galaxy;

/// A galaxy's rasters reach this many radii from its centre.
pub const RASTER_REACH: f64 = 1.25;
/// The width and height of a picture of density.
pub const DENSITY_SIDE: usize = 256;

/// A piece of a region's border.
#[derive(Clone, Copy)]
pub struct Border {
    pub ends: [DVec3; 2],
    pub region: u32,
}

pub struct Scenery {
    /// Square pictures, one under another, of the density of each disc: sharp, then soft. 1 is typical.
    pub densities: Vec<[f32; 2]>,
    /// For each galaxy, its appearance and the number of its picture.
    pub(super) looks: Vec<(Appearance, usize)>,
    pub(super) borders: Vec<Border>,
    /// For each star, a number from 0 to 1 that is low for a bright one.
    pub(super) faintness: Vec<f32>,
    /// The lanes' typical length in light years.
    pub(super) lane_length: f64,
}

impl Scenery {
    pub fn new(map: &StarMap, settings: &Galaxy) -> Self {
        let key = Key::new(settings.seed, Stream::Scenery);
        let mut discs: Vec<&Arc<dyn Form>> = Vec::new();
        let mut looks = Vec::new();
        for Island { form, .. } in &map.islands {
            let appearance = form.appearance();
            let picture = discs.iter().position(|known| Arc::ptr_eq(known, form)).unwrap_or(discs.len());
            discs.extend((appearance.disc > 0.0 && picture == discs.len()).then_some(form));
            looks.push((appearance, picture));
        }
        let samples = 240_000 / (discs.len() as u32).clamp(1, 3) / settings.fold();
        let densities =
            || discs.par_iter().flat_map_iter(|form| density(&***form, samples, settings.fold(), key)).collect();
        let galaxies = map.stars().chunk_by(|a, b| a.galaxy == b.galaxy).scan(0, |first, stars| {
            *first += stars.len();
            Some((stars, map.region_of.get(*first - stars.len()..*first)?))
        });
        let galaxies: Vec<_> = galaxies.collect();
        let borders = || galaxies.par_iter().flat_map_iter(|(stars, regions)| borders(map, stars, regions)).collect();
        let (densities, borders) = rayon::join(densities, borders);

        // A hot star is the likelier to be among the bright ones.
        let faintness = |star: &Star| {
            let (luck, heat) = (key.with(star.id.serial()).unit() as f32, star.temperature_k as f32 / 3500.0);
            luck / (luck + (1.0 - luck) * heat)
        };
        let lengths = map.lanes.iter().step_by(1 + map.lanes.len() / 1000).map(|&lane| map.length(lane));
        let mut lengths: Vec<f64> = lengths.collect();
        lengths.sort_by(f64::total_cmp);
        let lane_length = lengths.get(lengths.len() / 2).copied().unwrap_or_default();
        Self { densities, looks, borders, faintness: map.stars().par_iter().map(faintness).collect(), lane_length }
    }
}

/// The cell under a point given in radii, in a raster of this side.
fn cell_of(point: DVec2, side: usize) -> Option<usize> {
    let cell = (point / RASTER_REACH + 1.0) / 2.0 * side as f64;
    (cell.min_element() >= 0.0 && cell.max_element() < side as f64).then(|| cell.y as usize * side + cell.x as usize)
}

/// The shape as it would be with countless stars and no spacing.
fn density(form: &dyn Form, samples: u32, fold: u32, key: Key) -> Vec<[f32; 2]> {
    let place = |index: u32| form.sample(Draw::first(index, samples), &mut key.with(index).random()).truncate();
    let places: Vec<DVec2> = (0..samples).into_par_iter().with_min_len(4096).map(place).collect();
    let mut sharp = vec![0.0; DENSITY_SIDE * DENSITY_SIDE];
    for turn in (0..fold).map(|copy| crate::galaxy::random::heading(f64::from(copy) / f64::from(fold))) {
        places
            .iter()
            .filter_map(|&place| cell_of(turn.rotate(place), DENSITY_SIDE))
            .for_each(|cell| sharp[cell] += 1.0);
    }
    blur(&mut sharp, DENSITY_SIDE, 1);
    let mut soft = sharp.clone();
    blur(&mut soft, DENSITY_SIDE, 7);
    // Typical is what the median star has round it.
    let mut seen: Vec<f32> =
        places.iter().step_by(37).filter_map(|&place| Some(sharp[cell_of(place, DENSITY_SIDE)?])).collect();
    seen.sort_by(f32::total_cmp);
    let typical = seen[seen.len() / 2];
    sharp
        .iter()
        .zip(soft)
        .map(|(sharp, soft)| [sharp / typical, soft / typical].map(|density| density.clamp(0.0, 100.0)))
        .collect()
}

/// Three box filters each way, which are close to a Gaussian.
fn blur(raster: &mut [f32], side: usize, radius: usize) {
    let mut blurred = vec![0.0; raster.len()];
    for pass in 0..6 {
        // Down the columns, a whole row at a time.
        let mut sums = vec![0.0; side];
        for row in 0..side + radius {
            for (from, sign) in [(row, 1.0), (row.wrapping_sub(2 * radius + 1), -1.0)] {
                let line = raster.chunks_exact(side).nth(from).unwrap_or_default();
                sums.iter_mut().zip(line).for_each(|(sum, value)| *sum += value * (sign / (2 * radius + 1) as f32));
            }
            if let Some(row) = row.checked_sub(radius) {
                blurred[row * side..][..side].copy_from_slice(&sums);
            }
        }
        if pass % 3 == 2 {
            (0..side).for_each(|y| (0..side).for_each(|x| raster[x * side + y] = blurred[y * side + x]));
        } else {
            raster.copy_from_slice(&blurred);
        }
    }
}

/// Outlines, in a galaxy's plane, the space round each region's stars. In a ball, regions lie over one another, and
/// have no outline.
fn borders(map: &StarMap, stars: &[Star], region_of: &[u32]) -> Vec<Border> {
    const NOBODY: u32 = u32::MAX;
    /// Above a half, so that neighbours' borders run side by side.
    const LEVEL: f32 = 0.56;
    let island = &map.islands[stars[0].galaxy as usize];
    if island.extent.z > 0.3 * island.extent.x {
        return Vec::new();
    }
    let side = (176.0 / (map.islands.len() as f64).powf(0.25)) as usize;
    let mut owners = vec![NOBODY; side * side];
    for (star, &region) in stars.iter().zip(region_of) {
        if let Some(cell) = cell_of(island.local(star.position).truncate() / island.extent.x, side) {
            owners[cell] = region;
        }
    }
    // Straight and diagonal steps take turns, which grows each star into an octagon.
    for step in 0..(1.3 * side as f64 / (stars.len() as f64).sqrt()).clamp(3.0, side as f64 / 14.0 + 1.0) as usize {
        let before = owners.clone();
        let reach = [1, side, side - 1, side + 1];
        for cell in (side + 1..side * side - side - 1).filter(|&cell| before[cell] == NOBODY) {
            let mut around =
                reach[..2 + step % 2 * 2].iter().flat_map(|step| [before[cell - step], before[cell + step]]);
            owners[cell] = around.find(|&owner| owner != NOBODY).unwrap_or(NOBODY);
        }
    }

    let on_map = |cell: DVec2| {
        let point = ((cell + 0.5) / side as f64 * 2.0 - 1.0) * RASTER_REACH * island.extent.x;
        island.centre + island.map_from_galaxy * point.extend(0.0)
    };
    let mut borders = Vec::new();
    for (region, _) in (0..).zip(&map.regions).filter(|(_, region)| region.galaxy == stars[0].galaxy) {
        let mut inside: Vec<f32> = owners.iter().map(|&owner| f32::from(owner == region)).collect();
        blur(&mut inside, side, 1 + side / 100);
        // Marching squares.
        for (x, y) in (0..side - 1).flat_map(|y| (0..side - 1).map(move |x| (x, y))) {
            let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
            let heights = corners.map(|(x, y)| inside[y * side + x] - LEVEL);
            let crossings = (0..4).filter(|&edge| (heights[edge] > 0.0) != (heights[(edge + 1) % 4] > 0.0));
            let mut crossings = crossings.map(|edge| {
                let [from, to] =
                    [edge, (edge + 1) % 4].map(|corner| DVec2::new(corners[corner].0 as f64, corners[corner].1 as f64));
                on_map(from.lerp(to, (heights[edge] / (heights[edge] - heights[(edge + 1) % 4])).into()))
            });
            while let (Some(from), Some(to)) = (crossings.next(), crossings.next()) {
                borders.push(Border { ends: [from, to], region });
            }
        }
    }
    borders
}
