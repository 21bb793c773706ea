//! The formats, and which maps each can hold.

use std::path::Path;

use super::{MapExportError, games};
use crate::galaxy::layout::{Atlas, grouped};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MapFormat {
    #[default]
    Json,
    Ron,
    Csv,
    CsvLanes,
    Graphml,
    Glb,
    Svg,
    Png,
    Stellaris,
    PaintAGalaxy,
    EndlessSky,
}

impl MapFormat {
    pub const ALL: [Self; 11] = {
        use MapFormat::*;
        [Json, Ron, Csv, CsvLanes, Graphml, Glb, Svg, Png, Stellaris, PaintAGalaxy, EndlessSky]
    };

    /// The name, the label, the extensions and the summary.
    fn facts(self) -> (&'static str, &'static str, &'static [&'static str], &'static str) {
        match self {
            Self::Json => (
                "json",
                "JSON",
                &["json"],
                "The whole map, with the preset that made it. It opens again here, edits included.",
            ),
            Self::Ron => ("ron", "RON", &["ron"], "The same fields as the JSON, for programs in Rust."),
            Self::Csv => ("csv", "CSV of stars", &["csv"], "A row for each star, for a spreadsheet or a database."),
            Self::CsvLanes => {
                ("csv-lanes", "CSV of lanes", &["csv"], "A row for each lane, with its ends and its length.")
            }
            Self::Graphml => ("graphml", "GraphML", &["graphml"], "The stars and lanes as a graph, for network tools."),
            Self::Glb => ("glb", "glTF", &["glb"], "Coloured points and lines in 3D, for a modeller or a game engine."),
            Self::Svg => {
                ("svg", "SVG", &["svg"], "The view as a drawing with named layers and text that can be edited.")
            }
            Self::Png => {
                ("png", "PNG poster", &["png"], "The view as a picture, with labels, a legend and a scale bar.")
            }
            Self::Stellaris => (
                "stellaris",
                "Stellaris",
                &[],
                "A mod with a static galaxy, for Stellaris's mod folder. It needs no other mod, but has no fallen empires or marauders.",
            ),
            Self::PaintAGalaxy => (
                "paint-a-galaxy",
                "Stellaris with Paint a Galaxy",
                &[],
                "The same for players of the Paint a Galaxy mod, which mends homeworlds and adds fallen empires and marauders.",
            ),
            Self::EndlessSky => (
                "endless-sky",
                "Endless Sky",
                &[],
                "A plugin, for Endless Sky's plugins folder. A link from Sol leads to the map.",
            ),
        }
    }

    /// What `--format` calls it.
    pub fn name(self) -> &'static str {
        self.facts().0
    }

    pub fn label(self) -> &'static str {
        self.facts().1
    }

    /// A folder has none.
    pub fn extensions(self) -> &'static [&'static str] {
        self.facts().2
    }

    pub fn summary(self) -> &'static str {
        self.facts().3
    }

    pub fn is_folder(self) -> bool {
        self.extensions().is_empty()
    }

    pub fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Png)
    }

    pub fn needs_gpu(self) -> bool {
        self == Self::Png
    }

    /// The format that a file's name asks for. A CSV file holds the lanes if the last word of its name is `lanes`.
    pub fn of_path(path: &Path) -> Option<Self> {
        let (stem, extension) = (path.file_stem()?.to_string_lossy(), path.extension()?.to_ascii_lowercase());
        let format =
            Self::ALL.into_iter().find(|format| format.extensions().iter().any(|known| extension == *known))?;
        let last_word = stem.rsplit(|letter: char| !letter.is_alphanumeric()).next()?;
        Some(if format == Self::Csv && last_word.eq_ignore_ascii_case("lanes") { Self::CsvLanes } else { format })
    }

    /// The most stars that it takes, if that is fewer than a map may have.
    pub fn most_stars(self) -> Option<usize> {
        self.is_folder().then(|| games::most_stars(self))
    }

    /// Refuses a map that the format cannot hold.
    pub fn check(self, Atlas { settings, map, .. }: &Atlas) -> Result<(), MapExportError> {
        let stars = map.stars().len();
        let reason = if stars == 0 && (self.is_folder() || self == Self::Glb) {
            "it has no stars".into()
        } else if let Some(most) = self.most_stars().filter(|&most| stars > most) {
            let added = stars.saturating_sub((settings.stars * settings.count) as usize);
            let each = most.saturating_sub(added) / settings.count as usize;
            let remedy = if each > 0 { format!("; galaxy.stars={each} would work") } else { String::new() };
            format!("it has {} stars, and the limit is {}{remedy}", grouped(stars), grouped(most))
        } else if self.is_folder() && !settings.lanes.enabled {
            "ships travel along lanes, which are off; galaxy.lanes.enabled=true would work".into()
        } else {
            return Ok(());
        };
        Err(MapExportError::Unfit { format: self, reason })
    }
}

impl clap::ValueEnum for MapFormat {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        Some(clap::builder::PossibleValue::new(self.name()).help(self.summary()))
    }
}
