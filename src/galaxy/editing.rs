//! Editing by hand: the changes that a user can make, and what becomes of them on a map.

use glam::DVec3;

use super::lanes::{Groups, Tree};
use super::names::Namer;
use super::universe::settled;
use super::{Lane, Roster, Star, StarMap};
use crate::scene::{Edits, Galaxy, MOST_HOMES, PinnedStar, StarId};

/// A frozen map of more stars would make a preset that is slow to open.
pub const MOST_FROZEN_STARS: usize = 100_000;
const SUNLIKE_K: u32 = 5770;

/// A change to a map. Stars are given by their places in its list.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Add(DVec3),
    Move(u32, DVec3),
    Rename(u32, String),
    Delete(u32),
    Pin(u32),
    /// Hands a star back to the generator.
    Unpin(u32),
    /// Adds the lane, or cuts it if it is there.
    ToggleLane(u32, u32),
    /// Makes the star a home, or no longer one. The other homes stay where they are.
    ToggleHome(u32),
    /// Pins every star.
    Freeze,
}

/// An edit that was refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum EditError {
    #[error("a star needs a name")]
    EmptyName,
    #[error("another star is already called {0}")]
    NameTaken(String),
    #[error("a lane needs two different stars")]
    LaneToItself,
    #[error("lanes are off; turn them on to edit them")]
    LanesOff,
    #[error("a map can have at most {MOST_HOMES} homes")]
    TooManyHomes,
    #[error("a star added by hand has no generated place to go back to; delete it instead")]
    NotGenerated,
    #[error("a map of more than {MOST_FROZEN_STARS} stars cannot be frozen")]
    TooLargeToFreeze,
    #[error("that is too far from the map for a star")]
    TooFar,
}

fn stored(star: &Star) -> PinnedStar {
    let Star { id, galaxy, temperature_k, .. } = *star;
    PinnedStar { id, name: star.name.clone(), position: star.position.to_array(), galaxy, temperature_k }
}

fn pin<'a>(edits: &'a mut Edits, star: &Star) -> &'a mut PinnedStar {
    let place = edits.pinned.iter().position(|pinned| pinned.id == star.id).unwrap_or_else(|| {
        edits.pinned.push(stored(star));
        edits.pinned.len() - 1
    });
    &mut edits.pinned[place]
}

impl StarMap {
    /// Records an edit in the settings that made this map. A star that is moved, renamed, given a lane or made a
    /// home is pinned too, so that the edit still makes sense under a new seed.
    pub fn edit(&self, settings: &mut Galaxy, edit: Edit) -> Result<(), EditError> {
        let star = |place: u32| &self.stars()[place as usize];
        let on_map = |position: DVec3, settings: &Galaxy| match position.abs().cmple(DVec3::splat(1e12)).all() {
            true => Ok(settled(position, settings).to_array()),
            false => Err(EditError::TooFar),
        };
        match edit {
            Edit::Add(position) => {
                let added = self.new_star(settings, on_map(position, settings)?);
                settings.edits.pinned.push(added);
            }
            Edit::Move(place, to) => pin(&mut settings.edits, star(place)).position = on_map(to, settings)?,
            Edit::Rename(place, name) => {
                let name = name.trim();
                if name.is_empty() {
                    return Err(EditError::EmptyName);
                }
                if self.is_name_taken(&settings.edits, name, Some(star(place).id)) {
                    return Err(EditError::NameTaken(name.into()));
                }
                pin(&mut settings.edits, star(place)).name = name.into();
            }
            Edit::Delete(place) => {
                let (edits, id) = (&mut settings.edits, star(place).id);
                edits.pinned.retain(|pinned| pinned.id != id);
                edits.homes.retain(|&home| home != id);
                edits.added_lanes.retain(|&(from, to)| from != id && to != id);
                edits.cut_lanes.retain(|&(from, to)| from != id && to != id);
                edits.deleted.extend(self.roster.slot(id).filter(|_| !edits.deleted.contains(&id)).map(|_| id));
            }
            Edit::Pin(place) => _ = pin(&mut settings.edits, star(place)),
            Edit::Unpin(place) if matches!(star(place).id, StarId::Added(_)) => return Err(EditError::NotGenerated),
            Edit::Unpin(place) => settings.edits.pinned.retain(|pinned| pinned.id != star(place).id),
            Edit::ToggleLane(from, to) if from == to => return Err(EditError::LaneToItself),
            Edit::ToggleLane(..) if !settings.lanes.enabled => return Err(EditError::LanesOff),
            Edit::ToggleLane(from, to) => {
                let (edits, ends) = (&mut settings.edits, (star(from).id, star(to).id));
                let is_another = |&(a, b): &(StarId, StarId)| (a, b) != ends && (b, a) != ends;
                edits.added_lanes.retain(is_another);
                edits.cut_lanes.retain(is_another);
                if self.network.neighbours(from).contains(&to) {
                    edits.cut_lanes.push(ends);
                } else {
                    edits.added_lanes.push(ends);
                    pin(edits, star(from));
                    pin(edits, star(to));
                }
            }
            Edit::ToggleHome(place) => {
                let mut homes: Vec<u32> =
                    self.homes.iter().map(|home| home.star).filter(|&home| home != place).collect();
                homes.extend((homes.len() == self.homes.len()).then_some(place));
                let lost = settings.edits.homes.iter().copied().filter(|&id| self.roster.find(id).is_none());
                let ids: Vec<StarId> = homes.iter().map(|&home| star(home).id).chain(lost).collect();
                if ids.len() > MOST_HOMES as usize {
                    return Err(EditError::TooManyHomes);
                }
                homes.iter().for_each(|&home| _ = pin(&mut settings.edits, star(home)));
                settings.edits.homes = ids;
                // On a symmetric map the number of homes also shapes the stars, which must stay.
                if !settings.symmetric {
                    settings.homes = homes.len() as u32;
                }
            }
            Edit::Freeze if self.stars().len() > MOST_FROZEN_STARS => return Err(EditError::TooLargeToFreeze),
            Edit::Freeze => {
                settings.edits.pinned = self.stars().iter().map(stored).collect();
                let unlisted =
                    self.homes.iter().map(|home| star(home.star).id).filter(|id| !settings.edits.homes.contains(id));
                let unlisted: Vec<StarId> = unlisted.take(MOST_HOMES as usize - settings.edits.homes.len()).collect();
                settings.edits.homes.extend(unlisted);
            }
        }
        Ok(())
    }

    fn is_name_taken(&self, edits: &Edits, name: &str, except: Option<StarId>) -> bool {
        let lower = name.to_lowercase();
        let is_same = |other: &str| {
            if other.is_ascii() { other.eq_ignore_ascii_case(&lower) } else { other.to_lowercase() == lower }
        };
        let names = self.stars().iter().map(|star| (star.id, &star.name));
        names
            .chain(edits.pinned.iter().map(|star| (star.id, &star.name)))
            .any(|(id, other)| Some(id) != except && is_same(other))
    }

    fn new_star(&self, settings: &Galaxy, position: [f64; 3]) -> PinnedStar {
        let edits = &settings.edits;
        let taken: std::collections::HashSet<StarId> = edits.pinned.iter().map(|star| star.id).collect();
        let id = (0..).map(StarId::Added).find(|id| !taken.contains(id)).expect("numbers outlast stars");
        let namer = Namer::new(settings, &[]);
        let mut names = (u64::from(settings.stars * settings.count)..).map(|number| namer.star(number));
        let name = names.find(|name| !self.is_name_taken(edits, name, None)).expect("names outlast stars");
        let galaxy = self.galaxy_near(position.into()) as u32;
        PinnedStar { id, name, position, galaxy, temperature_k: SUNLIKE_K }
    }
}

fn lane_between(roster: &Roster, (from, to): (StarId, StarId)) -> Option<Lane> {
    let (from, to) = (roster.find(from)?, roster.find(to)?);
    Some([from.min(to), from.max(to)])
}

/// Adds and cuts lanes, which stay ordered by their ends.
pub(super) fn apply_to_lanes(edits: &Edits, roster: &Roster, lanes: &mut Vec<Lane>) {
    if edits.added_lanes.is_empty() && edits.cut_lanes.is_empty() {
        return;
    }
    let mut cut: Vec<Lane> = edits.cut_lanes.iter().filter_map(|&ends| lane_between(roster, ends)).collect();
    cut.sort_unstable();
    lanes.retain(|lane| cut.binary_search(lane).is_err());
    lanes.extend(edits.added_lanes.iter().filter_map(|&ends| lane_between(roster, ends)));
    lanes.sort();
    lanes.dedup();
}

/// Describes each edit whose star is not on this map. It stays in the preset, and applies again when the star is back.
pub(super) fn lost(edits: &Edits, roster: &Roster) -> Vec<String> {
    let lanes = |kind: &'static str, lanes: &[(StarId, StarId)]| {
        let lost = lanes.iter().filter(|&&ends| lane_between(roster, ends).is_none());
        lost.map(|(from, to)| format!("the {kind} lane from {from} to {to}")).collect::<Vec<_>>()
    };
    let deletions =
        edits.deleted.iter().filter(|&&id| roster.slot(id).is_none()).map(|id| format!("the deletion of {id}"));
    let homes = edits.homes.iter().filter(|&&id| roster.find(id).is_none()).map(|id| format!("the home at {id}"));
    deletions.chain(homes).chain(lanes("added", &edits.added_lanes)).chain(lanes("cut", &edits.cut_lanes)).collect()
}

/// Says which of a map's guarantees its edits have broken.
pub(super) fn broken_guarantees(
    settings: &Galaxy,
    spacing: f64,
    roster: &Roster,
    tree: &Tree,
    lanes: &[Lane],
) -> Vec<String> {
    let (edits, stars) = (&settings.edits, &roster.stars);
    let mut notices = Vec::new();
    let pinned = edits.pinned.iter().filter_map(|star| roster.find(star.id));
    let position = |star: u32| stars[star as usize].position;
    let is_crowded = |&star: &u32| {
        tree.nearest::<1>(star, position(star)).any(|other| position(other).distance(position(star)) < spacing)
    };
    let mut too_close = pinned.filter(is_crowded);
    if let Some(star) = too_close.next() {
        let (name, count) = (&stars[star as usize].name, 1 + too_close.count());
        notices.push(format!(
            "{count} pinned stars, such as {name}, are closer together than the spacing of {spacing} ly."
        ));
    }
    if settings.lanes.enabled && !edits.cut_lanes.is_empty() {
        let mut groups = Groups::new(stars.len());
        lanes.iter().for_each(|&lane| _ = groups.join(lane));
        notices.extend((groups.count > 1).then(|| format!("Cut lanes split the map into {} parts.", groups.count)));
    }
    if settings.lanes.enabled && settings.is_flat() {
        let ends = |lane: Lane| lane.map(|star| stars[star as usize].position.truncate());
        let straddles = |[a, b]: [glam::DVec2; 2], [c, d]: [glam::DVec2; 2]| {
            (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0
        };
        let crosses = |&added: &Lane| {
            lanes.iter().any(|&lane| straddles(ends(added), ends(lane)) && straddles(ends(lane), ends(added)))
        };
        if let Some(lane) = edits.added_lanes.iter().filter_map(|&ends| lane_between(roster, ends)).find(crosses) {
            let [from, to] = lane.map(|star| &stars[star as usize].name);
            notices.push(format!("The added lane from {from} to {to} crosses another."));
        }
    }
    if settings.fold() > 1 && edits.count() > 0 {
        notices.push("Edits are not repeated round the centre, so the map may no longer be symmetric.".into());
    }
    notices
}
