//! Maps as mods for games.

mod board;
mod endless_sky;
mod stellaris;

use self::stellaris::Profile;
use super::MapFormat;
use super::folder::{FolderFiles, FolderPlan};
use super::writing::Writing;
use crate::jobs::Cancelled;

pub fn plan(format: MapFormat) -> FolderPlan {
    if format == MapFormat::EndlessSky { endless_sky::PLAN } else { stellaris::PLAN }
}

pub fn most_stars(format: MapFormat) -> usize {
    if format == MapFormat::EndlessSky { endless_sky::MOST_SYSTEMS } else { stellaris::MOST_SYSTEMS }
}

/// The texts of a mod called `name`.
pub fn files(format: MapFormat, name: &str, writing: &Writing<'_>) -> Result<FolderFiles, Cancelled> {
    let names = writing.map.stars().iter().map(|star| star.name.as_str());
    writing.note_names(names.filter(|name| !name.is_ascii()), "The game's font may lack letters beyond ASCII");
    match format {
        MapFormat::EndlessSky => endless_sky::files(name, writing),
        MapFormat::PaintAGalaxy => stellaris::files(name, Profile::PaintAGalaxy, writing),
        _ => stellaris::files(name, Profile::Plain, writing),
    }
}
