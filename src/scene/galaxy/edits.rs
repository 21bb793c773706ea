//! Changes made to a map by hand.

use std::collections::HashSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::MOST_HOMES;
use crate::scene::Structured;

/// A star's identity, which outlasts its place in the list of stars.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum StarId {
    /// A generated star: its galaxy, and its number there.
    Star(u32, u32),
    /// A star added by hand.
    Added(u32),
}

impl StarId {
    /// A number that no other identity has.
    pub fn serial(self) -> u64 {
        match self {
            Self::Star(galaxy, index) => u64::from(galaxy) << 32 | u64::from(index),
            Self::Added(number) => u64::MAX - u64::from(number),
        }
    }
}

impl fmt::Display for StarId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}

/// A star that is stored whole, and so survives any change of the other settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PinnedStar {
    pub id: StarId,
    pub name: String,
    /// In light years.
    pub position: [f64; 3],
    pub galaxy: u32,
    pub temperature_k: u32,
}

/// Changes made to a map by hand.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Edits {
    /// Added, moved, renamed and pinned stars. Each stands in for the generated star of the same identity.
    pub pinned: Vec<PinnedStar>,
    pub deleted: Vec<StarId>,
    pub added_lanes: Vec<(StarId, StarId)>,
    pub cut_lanes: Vec<(StarId, StarId)>,
    /// The first homes. The generator adds others if `galaxy.homes` asks for more.
    pub homes: Vec<StarId>,
}

impl Edits {
    /// The number of separate changes.
    pub fn count(&self) -> usize {
        self.pinned.len() + self.deleted.len() + self.added_lanes.len() + self.cut_lanes.len() + self.homes.len()
    }
}

impl Structured for Edits {
    const ALLOWED: &'static str = "edits whose pinned stars each have an id and a name of their own, coordinates \
        within 1e12 ly and a temperature from 1000 to 100000 K, with no lane from a star to itself, and with at \
        most 64 homes, all different";

    fn is_valid(&self) -> bool {
        let (mut ids, mut names, mut homes) = (HashSet::new(), HashSet::new(), HashSet::new());
        let stars_are_valid = self.pinned.iter().all(|star| {
            ids.insert(star.id)
                && !star.name.trim().is_empty()
                && names.insert(star.name.to_lowercase())
                && star.position.iter().all(|coordinate| coordinate.abs() <= 1e12)
                && (1000..=100_000).contains(&star.temperature_k)
        });
        stars_are_valid
            && self.added_lanes.iter().chain(&self.cut_lanes).all(|(from, to)| from != to)
            && self.homes.len() <= MOST_HOMES as usize
            && self.homes.iter().all(|home| homes.insert(home))
    }
}
