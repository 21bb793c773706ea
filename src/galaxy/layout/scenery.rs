//! What pictures of a map need that does not depend on the view. It is made once, beside the map.

use std::sync::Arc;

use glam::DVec2;
use rayon::prelude::*;

use super::borders::{Border, borders};
use super::patches::Patches;
use super::raster::{blur, cell_of};
use crate::galaxy::random::{Key, Stream, heading};
use crate::galaxy::shapes::{Appearance, Draw, Form};
use crate::galaxy::{Island, Lane, StarMap};
use crate::scene::Galaxy;

/// The width and height of a picture of density.
pub const DENSITY_SIDE: usize = 256;

pub struct Scenery {
    /// Square pictures, one under another, of the density of each disc: sharp, then soft. 1 is typical.
    pub densities: Vec<[f32; 2]>,
    /// For each galaxy, its appearance and the number of its picture.
    pub(super) looks: Vec<(Appearance, usize)>,
    pub(super) borders: Vec<Border>,
    pub(super) patches: Patches,
    pub(super) gateways: Vec<Lane>,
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
        let (densities, borders) = rayon::join(densities, || borders(map));

        let lengths = map.lanes.iter().step_by(1 + map.lanes.len() / 1000).map(|&lane| map.length(lane));
        let mut lengths: Vec<f64> = lengths.collect();
        lengths.sort_by(f64::total_cmp);
        let lane_length = lengths.get(lengths.len() / 2).copied().unwrap_or_default();
        Self {
            densities,
            looks,
            borders,
            patches: Patches::new(map, key),
            gateways: map.gateways().collect(),
            lane_length,
        }
    }
}

/// The shape as it would be with countless stars and no spacing.
fn density(form: &dyn Form, samples: u32, fold: u32, key: Key) -> Vec<[f32; 2]> {
    let place = |index: u32| form.sample(Draw::first(index, samples), &mut key.with(index).random()).truncate();
    let places: Vec<DVec2> = (0..samples).into_par_iter().with_min_len(4096).map(place).collect();
    let mut sharp = vec![0.0; DENSITY_SIDE * DENSITY_SIDE];
    for turn in (0..fold).map(|copy| heading(f64::from(copy) / f64::from(fold))) {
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
