//! Where an export goes.

use std::path::Path;

use super::folder::PendingFolder;
use super::{MapExportError, MapFormat, games};
use crate::export::{ExportError, PendingFile};
use crate::scene::{Scene, read_at_most};

/// A file or a folder that appears whole or not at all. Opening it before the work starts reports a bad path early.
pub struct MapTarget {
    pub(super) format: MapFormat,
    pub(super) place: Place,
}

pub(super) enum Place {
    File(PendingFile),
    Folder(PendingFolder),
}

impl MapTarget {
    pub fn open(path: &Path, format: MapFormat) -> Result<Self, MapExportError> {
        if format.is_folder() {
            return Ok(Self { format, place: Place::Folder(PendingFolder::open(path, games::plan(format))?) });
        }
        let file = PendingFile::open(path)?;
        // Presets end in .ron too, and one that is replaced by its own map is lost.
        if format == MapFormat::Ron && is_preset(path) {
            let reason = "it is a preset; give the map another name".into();
            return Err(ExportError::BadPath { path: path.into(), reason }.into());
        }
        Ok(Self { format, place: Place::File(file) })
    }
}

fn is_preset(path: &Path) -> bool {
    let bytes = read_at_most(path, 64).ok().flatten();
    bytes.is_some_and(|bytes| Scene::from_ron(&encoding_rs::UTF_8.decode(&bytes).0, Path::new(".")).is_ok())
}
