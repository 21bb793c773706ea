//! The list of stars: generated and pinned ones together, named and classed.

use std::collections::HashMap;

use glam::DVec3;
use rayon::prelude::*;

use super::classes::{Temperatures, class_of};
use super::names::Namer;
use super::random::{Key, Stream};
use super::universe::{Placement, pinned_position};
use crate::scene::{Galaxy, StarId};

const ABSENT: u32 = u32::MAX;

/// A star of a map.
#[derive(Clone, Debug, PartialEq)]
pub struct Star {
    pub id: StarId,
    pub name: String,
    /// In light years; z is the thin axis.
    pub position: DVec3,
    pub galaxy: u32,
    pub temperature_k: u32,
    pub pinned: bool,
}

impl Star {
    /// The letter of its spectral class.
    pub fn class(&self) -> char {
        class_of(self.temperature_k)
    }
}

/// The stars, galaxy by galaxy, with neighbours on the map mostly close in the list.
pub struct Roster {
    pub stars: Vec<Star>,
    stars_per_galaxy: u32,
    /// For each galaxy and star number, its place in the list.
    generated: Vec<u32>,
    pinned: HashMap<StarId, u32>,
}

impl Roster {
    pub(super) fn new(settings: &Galaxy, placement: &Placement, namer: &Namer) -> Self {
        let edits = &settings.edits;
        let per_galaxy = settings.stars;
        let slots = (per_galaxy * settings.count) as usize;
        let mut roster =
            Self { stars: Vec::new(), stars_per_galaxy: per_galaxy, generated: vec![0; slots], pinned: HashMap::new() };
        for id in edits.pinned.iter().map(|star| star.id).chain(edits.deleted.iter().copied()) {
            if let Some(slot) = roster.slot(id) {
                roster.generated[slot] = ABSENT;
            }
        }

        // Sources are the generated stars' slots, followed by the pinned stars.
        let whereabouts = |source: usize| match source.checked_sub(slots).map(|pinned| &edits.pinned[pinned]) {
            Some(star) => (star.galaxy.min(settings.count - 1), pinned_position(star.position, settings)),
            None => {
                let galaxy = source as u32 / per_galaxy;
                (galaxy, placement.positions[galaxy as usize][(source as u32 % per_galaxy) as usize])
            }
        };
        let is_present = |&source: &usize| roster.generated.get(source) != Some(&ABSENT);
        let sort_key = |source: usize| {
            let (galaxy, position) = whereabouts(source);
            let island = &placement.islands[galaxy as usize];
            u64::from(galaxy) << 54 | z_order((position - island.centre) / island.reach) << 30 | source as u64
        };
        let sources = (0..slots + edits.pinned.len()).into_par_iter().with_min_len(1 << 12);
        let mut order: Vec<u64> = sources.filter(is_present).map(sort_key).collect();
        order.par_sort_unstable();

        let temperatures = Temperatures::new(settings.catalogue.class_mix);
        let class_key = Key::new(settings.seed, Stream::Classes);
        let star = |key: &u64| {
            let source = (key & ((1 << 30) - 1)) as usize;
            let (galaxy, position) = whereabouts(source);
            if let Some(star) = source.checked_sub(slots).map(|pinned| &edits.pinned[pinned]) {
                let (name, temperature_k) = (star.name.clone(), star.temperature_k);
                return Star { id: star.id, name, position, galaxy, temperature_k, pinned: true };
            }
            let index = source as u32 % per_galaxy;
            Star {
                id: StarId::Star(galaxy, index),
                name: namer.star(u64::from(index * settings.count + galaxy)),
                position,
                galaxy,
                temperature_k: temperatures.draw(class_key.with(galaxy).with(index / settings.fold())),
                pinned: false,
            }
        };
        let stars: Vec<Star> = order.par_iter().with_min_len(1 << 10).map(star).collect();
        for (place, star) in (0..).zip(&stars) {
            match roster.slot(star.id) {
                Some(slot) => roster.generated[slot] = place,
                None => _ = roster.pinned.insert(star.id, place),
            }
        }
        Self { stars, ..roster }
    }

    /// Where a generated star comes among all that the settings ask for, if they ask for it.
    pub(super) fn slot(&self, id: StarId) -> Option<usize> {
        let StarId::Star(galaxy, index) = id else { return None };
        let slot = u64::from(galaxy) * u64::from(self.stars_per_galaxy) + u64::from(index);
        (index < self.stars_per_galaxy && slot < self.generated.len() as u64).then_some(slot as usize)
    }

    /// The place in the list of the star with this identity.
    pub fn find(&self, id: StarId) -> Option<u32> {
        match self.slot(id) {
            Some(slot) => Some(self.generated[slot]).filter(|&place| place != ABSENT),
            None => self.pinned.get(&id).copied(),
        }
    }

    /// The copy of a star that lies `turns` steps round a map that repeats `fold` times.
    pub(super) fn turned(&self, star: u32, turns: u32, fold: u32) -> Option<u32> {
        let StarId::Star(galaxy, index) = self.stars[star as usize].id else { return None };
        if index >= self.stars_per_galaxy - self.stars_per_galaxy % fold {
            // A lone spare star is at the centre, and so is its own copy.
            return (self.stars_per_galaxy % fold == 1).then_some(star);
        }
        self.find(StarId::Star(galaxy, index - index % fold + (index + turns) % fold))
    }
}

/// 24 bits of the Z-order curve through the square from -1 to 1.
fn z_order(point: DVec3) -> u64 {
    let spread = |coordinate: f64| {
        let mut bits = (((coordinate + 1.0) * 2048.0) as u64).min(4095);
        for (shift, mask) in [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)] {
            bits = (bits | bits << shift) & mask;
        }
        bits
    };
    spread(point.x) | spread(point.y) << 1
}
