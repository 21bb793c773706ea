//! The open scene, and the file that it came from.

use std::path::{Path, PathBuf};

use crate::assets::is_plain_preset;
use crate::scene::{Scene, ShippedPreset};

pub struct Document {
    pub scene: Scene,
    /// The stem of the file or shipped preset that it came from.
    name: String,
    /// Where saving writes. A picture or a star map that the scene came from is never that.
    file: Option<PathBuf>,
    stored: Scene,
}

impl Document {
    /// A scene as it came from `source`, which is a file or a shipped preset's name.
    pub fn opened(scene: Scene, source: Option<&Path>) -> Self {
        Self {
            name: source.and_then(Path::file_stem).map_or("untitled".into(), |stem| stem.to_string_lossy().into()),
            file: source.filter(|path| is_plain_preset(path)).and_then(|path| std::path::absolute(path).ok()),
            stored: scene.clone(),
            scene,
        }
    }

    pub fn shipped(preset: ShippedPreset) -> Self {
        Self { name: preset.name.into(), ..Self::opened(preset.scene(), None) }
    }

    /// Records that `saved` is now in `file`. The open scene may since have been edited further.
    pub fn mark_saved(&mut self, saved: Scene, file: &Path) {
        let open_scene = std::mem::take(&mut self.scene);
        *self = Self { scene: open_scene, ..Self::opened(saved, Some(file)) };
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// Looking around is no edit. The open scene's keyframes must have been applied.
    pub fn is_modified(&mut self) -> bool {
        look_as(&mut self.stored, &self.scene);
        self.stored != self.scene
    }
}

/// Gives `scene` all of `other` that is only a way of looking: the time, the workspace, and the map's pan and zoom.
pub fn look_as(scene: &mut Scene, other: &Scene) {
    (scene.time, scene.workspace) = (other.time, other.workspace);
    let (view, seen) = (&mut scene.galaxy.view, &other.galaxy.view);
    (view.zoom, view.centre_x, view.centre_y, view.centre_z) = (seen.zoom, seen.centre_x, seen.centre_y, seen.centre_z);
    scene.apply_keyframes();
}
