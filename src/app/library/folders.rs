//! Where the workbench keeps what outlasts it. Nothing is created until there is something to keep.

use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct Folders {
    /// The user's own presets.
    pub presets: PathBuf,
    /// The gallery's pictures, which can be made again.
    pub thumbnails: PathBuf,
    /// The list of recent files.
    pub state: PathBuf,
}

impl Folders {
    /// The platform's usual places, unless the user has no home folder.
    pub fn of_user() -> Option<Self> {
        let folders = directories::ProjectDirs::from("", "", "ergosphere")?;
        Some(Self {
            presets: folders.data_dir().join("presets"),
            thumbnails: folders.cache_dir().join("thumbnails"),
            state: folders.state_dir().unwrap_or(folders.data_local_dir()).into(),
        })
    }

    pub fn inside(root: &Path) -> Self {
        Self { presets: root.join("presets"), thumbnails: root.join("thumbnails"), state: root.join("state") }
    }
}
