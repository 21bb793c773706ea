//! Every format, read back by parsers that are not the writers'.

mod data;
mod drawings;
mod games;
mod safety;
mod schema;

use std::path::{Path, PathBuf};

use ergosphere::export::map::{MapExport, MapExportError, MapFormat, MapTarget, Poster, write_map};
use ergosphere::galaxy::layout::Atlas;
use ergosphere::scene::{PinnedStar, StarId};
use proptest::prelude::*;

use super::*;
use crate::support::{GPU, seeded};

const AWKWARD_NAMES: [&str; 16] = [
    "=1+1",
    "+cmd",
    "-2",
    "@SUM(A1)",
    "'Aumakua",
    "1E5",
    "Smith, \"Red\" & <Sons>",
    "]]><!--",
    "織女 Ærø النسر",
    "two\nlines",
    "two\tlines",
    "bell\u{7}\0\u{ffff}",
    "back\\slash\\",
    "`both` \"marks\"",
    "# } = { $KEY$ [Root]",
    "Sol",
];

/// A map, and a folder to export it into.
pub struct Exporter {
    scene: Scene,
    atlas: Atlas,
    assets: MapAssets,
    poster: Poster,
    folder: tempfile::TempDir,
}

impl Exporter {
    pub fn of(settings: &Galaxy) -> Self {
        Self {
            scene: Scene { galaxy: settings.clone(), ..Scene::default() },
            atlas: Atlas::new(settings.clone(), map_of(settings)),
            assets: MapAssets::load(settings).expect("the files are there"),
            poster: Poster { size: "640x400".parse().expect("it is a size"), ..Poster::default() },
            folder: tempfile::tempdir().expect("there is a folder for tests"),
        }
    }

    /// A map with a star added by hand for each name.
    fn with_names(changes: &str, names: &[impl AsRef<str>]) -> Self {
        let mut settings = settings(changes);
        settings.edits.pinned.extend((0..).zip(names).map(|(number, name)| PinnedStar {
            id: StarId::Added(number),
            name: name.as_ref().into(),
            position: [-20_000.0 + 700.0 * f64::from(number), -40_000.0 + 5000.0 * f64::from(number), 0.0],
            galaxy: 0,
            temperature_k: 5770,
        }));
        Self::of(&settings)
    }

    fn map(&self) -> &StarMap {
        &self.atlas.map
    }

    /// The id of the star with this name.
    fn id_of(&self, name: &str) -> usize {
        self.map().stars().iter().position(|star| star.name == name).expect("the star is on the map")
    }

    fn path(&self, format: MapFormat) -> PathBuf {
        self.folder.path().join(format.name())
    }

    fn write_to(&self, target: MapTarget, progress: &Progress) -> Result<Vec<String>, MapExportError> {
        let Self { scene, atlas, assets, poster, .. } = self;
        write_map(target, &MapExport { scene, atlas, assets, poster, gpu: Some(&GPU) }, progress)
    }

    fn try_write(&self, format: MapFormat) -> Result<Vec<String>, MapExportError> {
        self.write_to(MapTarget::open(&self.path(format), format)?, &Progress::default())
    }

    /// The path, and the notes as one text.
    pub fn write(&self, format: MapFormat) -> (PathBuf, String) {
        (self.path(format), self.try_write(format).unwrap_or_else(|error| panic!("{error}")).join("\n"))
    }

    /// The file's text, and the notes.
    fn text(&self, format: MapFormat) -> (String, String) {
        let (path, notes) = self.write(format);
        (read(&path), notes)
    }
}

fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// What the formats that hold no control characters make of a name.
fn blanked(name: &str) -> String {
    name.replace(|letter: char| letter.is_control() || letter == '\u{ffff}', " ")
}

/// Names, mostly of the characters that mean something in some format.
fn any_names() -> impl Strategy<Value = Vec<String>> {
    let name = "[-=+@'\"`,;&<>#\\\\{} \t\r\n\u{1}é織a1]{0,5}[-\"`\\\\a1]";
    prop::collection::btree_set(name, 1..12).prop_map(Vec::from_iter)
}
