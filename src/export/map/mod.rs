//! Star maps to files. `docs/map-formats.md` describes each format.

mod document;
mod folder;
mod format;
mod games;
mod glb;
mod graphml;
mod picture;
mod svg;
mod tables;
mod target;
mod writing;
mod xml;

pub use format::MapFormat;
pub use picture::{Poster, render_map};
pub use target::MapTarget;

use self::target::Place;
use self::writing::Writing;
use super::ExportError;
use crate::assets::MapAssets;
use crate::galaxy::layout::Atlas;
use crate::galaxy::self_contained;
use crate::jobs::{Cancelled, Progress};
use crate::render::Gpu;
use crate::scene::{Scene, Workspace};

/// Why a map was not exported. Whatever existed is then as it was.
#[derive(Debug, thiserror::Error)]
pub enum MapExportError {
    #[error("{} cannot hold this map: {reason}", format.label())]
    Unfit { format: MapFormat, reason: String },
    #[error(transparent)]
    Export(#[from] ExportError),
}

impl From<Cancelled> for MapExportError {
    fn from(cancelled: Cancelled) -> Self {
        Self::Export(cancelled.into())
    }
}

/// A map, with all that any format needs.
#[derive(Clone, Copy)]
pub struct MapExport<'a> {
    /// The scene that made the map. Pictures take their view and layers from it.
    pub scene: &'a Scene,
    pub atlas: &'a Atlas,
    /// What the scene's files held when the map was made.
    pub assets: &'a MapAssets,
    pub poster: &'a Poster,
    /// The device for a PNG. Without one, that format opens its own.
    pub gpu: Option<&'a Gpu>,
}

/// Writes a map, and returns a sentence for each thing that the format changed or left out.
pub fn write_map(
    target: MapTarget,
    export: &MapExport<'_>,
    progress: &Progress,
) -> Result<Vec<String>, MapExportError> {
    let MapTarget { format, place } = target;
    format.check(export.atlas)?;
    progress.report(0.0)?;
    let writing = Writing::new(export, progress);
    let written = match place {
        Place::File(file) if format == MapFormat::Png => {
            let picture = picture::render(&writing)?;
            let preset = Scene {
                workspace: Workspace::Galaxy,
                galaxy: self_contained(&export.scene.galaxy, export.assets),
                ..export.scene.clone()
            };
            file.commit(|out| {
                picture.write_png(out, export.poster.carries_preset.then_some(&preset)).and_then(|()| writing.finish())
            })
        }
        Place::File(file) => {
            let folder = file.folder().to_owned();
            file.commit(|out| {
                match format {
                    MapFormat::Json => document::write_json(out, &writing, &folder),
                    MapFormat::Ron => document::write_ron(out, &writing, &folder),
                    MapFormat::Csv => tables::write_stars(out, &writing),
                    MapFormat::CsvLanes => tables::write_lanes(out, &writing),
                    MapFormat::Graphml => graphml::write(out, &writing),
                    MapFormat::Glb => glb::write(out, &writing),
                    MapFormat::Svg => svg::write(out, &writing),
                    MapFormat::Png | MapFormat::Stellaris | MapFormat::PaintAGalaxy | MapFormat::EndlessSky => {
                        unreachable!("{format:?} is not streamed to one file")
                    }
                }?;
                writing.finish()
            })
        }
        Place::Folder(folder) => {
            let files = games::files(format, folder.name(), &writing)?;
            progress.report(1.0)?;
            folder.commit(&files)
        }
    };
    // A cancellation comes through the writers as a failure to write.
    written.map_err(|error| progress.check().map_or_else(ExportError::from, |()| error))?;
    Ok(writing.into_notes())
}
