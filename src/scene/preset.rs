//! Scenes as RON text, and the presets that ship inside the binary.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::setting::nearest;
use super::{Field, Parameter, Place, Scene, SettingError, Value, read_at_most};

const MOST_MEGABYTES: u64 = 64;

/// The version of the preset format. It is a field of the file, not a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FormatVersion(u32);

impl FormatVersion {
    pub const CURRENT: Self = Self(1);
}

impl Field for FormatVersion {
    fn collect<'a>(&'a mut self, _: Place, _: &mut Vec<Parameter<'a>>) {}
}

/// A preset that could not be opened.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {fault}")]
pub struct PresetError {
    pub file: String,
    pub fault: PresetFault,
}

/// What is wrong with a preset.
#[derive(Debug, thiserror::Error)]
pub enum PresetFault {
    #[error("{0}")]
    Unreadable(#[from] std::io::Error),
    #[error("no such file or shipped preset; the nearest name is `{0}`, and `ergosphere preset list` lists them all")]
    NotFound(&'static str),
    #[error("a preset may hold at most {MOST_MEGABYTES} MB")]
    TooLarge,
    /// A picture or a map that holds no preset, with the reason.
    #[error("{0}")]
    NotCarried(String),
    #[error("line {line}, column {column}: {message}")]
    Malformed { line: usize, column: usize, message: String },
    #[error("format version {0} is from a newer Ergosphere; this one reads up to version {max}", max = FormatVersion::CURRENT.0)]
    Newer(u32),
    #[error(transparent)]
    Setting(#[from] SettingError),
}

impl From<ron::error::SpannedError> for PresetFault {
    fn from(mut error: ron::error::SpannedError) -> Self {
        const LONGEST_NAME: usize = 80;
        let hint = match &mut error.code {
            ron::Error::NoSuchStructField { expected, found, .. }
            | ron::Error::NoSuchEnumVariant { expected, found, .. } => {
                found.truncate(found.floor_char_boundary(LONGEST_NAME));
                nearest(found, expected.iter().copied())
            }
            _ => None,
        };
        let hint = hint.map(|name| format!(" (the nearest is `{name}`)")).unwrap_or_default();
        Self::Malformed {
            line: error.span.end.line,
            column: error.span.end.col,
            message: format!("{}{hint}", error.code),
        }
    }
}

pub(super) fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}

impl Scene {
    /// The longest text that a preset may have.
    pub const MOST_BYTES: usize = MOST_MEGABYTES as usize * 1_000_000;

    /// Reads and checks a preset's text. Its relative paths start from `folder`.
    pub fn from_ron(text: &str, folder: &Path) -> Result<Self, PresetFault> {
        if text.len() > Self::MOST_BYTES {
            return Err(PresetFault::TooLarge);
        }
        // Text that was pasted or carried can still start with a byte order mark.
        let text = text.trim_start_matches('\u{feff}');
        let mut scene = match ron_options().from_str::<Self>(text) {
            Ok(scene) => scene,
            Err(error) => return Err(version_of(text).and_then(refuse_if_newer).unwrap_or_else(|| error.into())),
        };
        if let Some(fault) = refuse_if_newer(scene.version) {
            return Err(fault);
        }
        scene.version = FormatVersion::CURRENT;
        scene.check()?;
        scene.change_paths(|path| std::path::absolute(folder.join(path)).ok());
        Ok(scene)
    }

    /// The whole scene as RON, with its paths relative to `folder` if one is given.
    pub fn to_ron(&self, folder: Option<&Path>) -> String {
        let mut scene = self.clone();
        if let Some(folder) = folder.and_then(|folder| std::path::absolute(folder.join(".")).ok()) {
            scene.change_paths(|path| pathdiff::diff_paths(path, &folder));
        }
        // RON holds only Unicode. Such a path is then reported as missing, and the rest of the scene is kept.
        scene.change_paths(|path| Some(path.to_string_lossy().as_ref().into()));
        // An item of a list inside a section's section takes one line.
        let layout = ron::ser::PrettyConfig::new().new_line("\n").depth_limit(4);
        ron_options().to_string_pretty(&scene, layout).expect("plain data serialises") + "\n"
    }

    /// The whole scene as RON that can be published: it names each file without its folders.
    pub fn to_public_ron(&self) -> String {
        let mut scene = self.clone();
        scene.change_paths(|path| Some(path.file_name().unwrap_or_default().into()));
        scene.to_ron(None)
    }

    /// Opens a preset file.
    pub fn load(path: &Path) -> Result<Self, PresetError> {
        let read = || {
            let bytes = read_at_most(path, MOST_MEGABYTES)?.ok_or(PresetFault::TooLarge)?;
            Self::from_ron(&encoding_rs::UTF_8.decode(&bytes).0, path.parent().unwrap_or(path))
        };
        read().map_err(|fault| PresetError { file: path.display().to_string(), fault })
    }

    /// Opens what the command line calls PRESET: a file if there is one, or else a shipped preset.
    pub fn load_named(name_or_path: &Path) -> Result<Self, PresetError> {
        let name = name_or_path.to_string_lossy();
        let looks_like_a_name = name_or_path.components().count() == 1 && name_or_path.extension().is_none();
        if name_or_path.is_file() || !looks_like_a_name {
            return Self::load(name_or_path);
        }
        ShippedPreset::all()
            .find(|preset| preset.name.eq_ignore_ascii_case(&name))
            .map(|preset| preset.scene())
            .ok_or_else(|| {
                let nearest = nearest(&name, ShippedPreset::all().map(|preset| preset.name)).unwrap_or_default();
                PresetError { file: name.into_owned(), fault: PresetFault::NotFound(nearest) }
            })
    }

    fn change_paths(&mut self, change: impl Fn(&Path) -> Option<PathBuf>) {
        for parameter in self.parameters() {
            if let Value::File(Some(path)) = parameter.value
                && let Some(changed) = change(path)
            {
                *path = changed;
            }
        }
    }
}

/// Reads the version alone, from a preset whose other fields may be unknown to this release.
fn version_of(text: &str) -> Option<FormatVersion> {
    #[derive(Deserialize)]
    #[serde(rename = "Scene")]
    struct Header {
        version: FormatVersion,
    }
    ron_options().from_str(text).ok().map(|header: Header| header.version)
}

fn refuse_if_newer(version: FormatVersion) -> Option<PresetFault> {
    (version.0 > FormatVersion::CURRENT.0).then_some(PresetFault::Newer(version.0))
}

/// A preset from `presets/`. Its first line is a comment of the form `// Title: summary`.
#[derive(Clone, Copy, Debug)]
pub struct ShippedPreset {
    /// The file's stem, which the command line takes.
    pub name: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    text: &'static str,
}

impl ShippedPreset {
    /// Every shipped preset, in the order of their names.
    pub fn all() -> impl Iterator<Item = Self> {
        static FOLDER: include_dir::Dir<'_> = include_dir::include_dir!("$CARGO_MANIFEST_DIR/presets");
        FOLDER.files().filter_map(|file| {
            let text = file.contents_utf8()?;
            let (title, summary) = text.lines().next()?.strip_prefix("// ")?.split_once(": ")?;
            Some(Self { name: file.path().file_stem()?.to_str()?, title, summary, text })
        })
    }

    pub fn scene(&self) -> Scene {
        Scene::from_ron(self.text, Path::new(".")).expect("the tests open every shipped preset")
    }
}
