//! Unsaved scenes on disk. Each has a folder of its own, which the workbench that holds it keeps locked.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::app::Document;
use crate::assets::open_scene;
use crate::export::PendingFile;
use crate::scene::{Scene, ShippedPreset};

const LOCK: &str = "lock";
/// An ordinary preset, whose first line is a comment that holds its [`Origin`].
const SCENE: &str = "scene.ron";
/// Exists from a scene's restoring until its next change.
const RESTORED: &str = "restored";

pub type Fault = Box<dyn Error + Send + Sync>;

/// What a document knows besides its scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    pub name: String,
    pub file: Option<PathBuf>,
}

impl Origin {
    pub fn of(document: &Document) -> Self {
        // JSON holds only Unicode. Without its file, saving the restored scene asks for one.
        let file = document.file().filter(|path| path.to_str().is_some());
        Self { name: document.name().into(), file: file.map(Path::to_path_buf) }
    }
}

/// The place of one unsaved scene. The lock ends with the process, however that ends.
pub struct Slot {
    folder: PathBuf,
    lock: File,
}

impl Slot {
    pub fn create(root: &Path) -> io::Result<Self> {
        fs::create_dir_all(root)?;
        let folder = tempfile::Builder::new().prefix("scene-").tempdir_in(root)?;
        let lock = File::create(folder.path().join(LOCK))?;
        lock.try_lock()?;
        Ok(Self { folder: folder.keep(), lock })
    }

    /// The slots that hold a scene and that no running workbench has, newest first. Each is locked as it is reached.
    pub fn abandoned(root: &Path) -> impl Iterator<Item = Self> + use<> {
        let folders = fs::read_dir(root).into_iter().flatten().flatten().map(|entry| entry.path());
        let dated = |folder: PathBuf| Some((folder.join(SCENE).metadata().ok()?.modified().ok()?, folder));
        let mut folders: Vec<_> = folders.filter_map(dated).collect();
        folders.sort();
        folders.into_iter().rev().filter_map(|(_, folder)| {
            let lock = File::create(folder.join(LOCK)).ok()?;
            (lock.try_lock().is_ok() && folder.join(SCENE).exists()).then_some(Self { folder, lock })
        })
    }

    pub fn exists(&self) -> bool {
        self.folder.exists()
    }

    pub fn scene_file(&self) -> PathBuf {
        self.folder.join(SCENE)
    }

    pub fn write(&self, origin: &Origin, scene: &Scene) -> Result<(), Fault> {
        let text = format!("// {}\n{}", serde_json::to_string(origin)?, scene.to_ron(None));
        PendingFile::open(&self.scene_file())?.commit(|file| file.write_all(text.as_bytes()))?;
        _ = fs::remove_file(self.folder.join(RESTORED));
        Ok(())
    }

    pub fn origin(&self) -> Origin {
        let line = File::open(self.scene_file()).ok().and_then(|file| BufReader::new(file).lines().next()?.ok());
        let origin = line.and_then(|line| serde_json::from_str(line.strip_prefix("//")?).ok());
        origin.unwrap_or_else(|| Origin { name: "untitled".into(), file: None })
    }

    pub fn read(&self) -> Result<Document, Fault> {
        Ok(self.reopen(Scene::load(&self.scene_file())?))
    }

    /// The scene as an edit of what it came from, so that it counts as unsaved and is saved to the same file.
    pub fn reopen(&self, scene: Scene) -> Document {
        let Origin { name, file } = self.origin();
        let mut document = match (file, ShippedPreset::all().find(|preset| preset.name == name)) {
            (Some(file), _) => Document::opened(open_scene(&file).unwrap_or_default(), Some(&file)),
            (None, Some(preset)) => Document::shipped(preset),
            // No such file exists, so the document takes only the name.
            (None, None) => Document::opened(Scene::default(), Some(&self.folder.join(format!("{name}.unsaved")))),
        };
        document.scene = scene;
        document
    }

    pub fn mark_restored(&self) -> io::Result<()> {
        File::create(self.folder.join(RESTORED)).map(drop)
    }

    /// Whether the last workbench ended between restoring this scene and changing it. The scene may be why.
    pub fn is_suspect(&self) -> bool {
        self.folder.join(RESTORED).exists()
    }

    /// The scene goes while the lock is held, so that nobody restores it. A failure leaves only something to offer.
    pub fn discard(self) {
        _ = fs::remove_file(self.scene_file());
        drop(self.lock);
        _ = fs::remove_dir_all(self.folder);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keep(root: &Path, name: &str, file: Option<PathBuf>) -> (Slot, Scene) {
        let (slot, mut scene) = (Slot::create(root).unwrap(), Scene::default());
        scene.hole.mass = 2.5;
        slot.write(&Origin { name: name.into(), file }, &scene).unwrap();
        (slot, scene)
    }

    #[test]
    fn a_slot_is_only_ever_one_workbenchs() {
        let root = tempfile::tempdir().unwrap();
        let (first, second) = (keep(root.path(), "first", None).0, keep(root.path(), "second", None).0);
        assert_eq!(Slot::abandoned(root.path()).count(), 0);
        drop(first);
        let taken: Vec<Slot> = Slot::abandoned(root.path()).collect();
        assert!(taken.iter().map(|slot| slot.origin().name).eq(["first"]));
        assert_eq!(Slot::abandoned(root.path()).count(), 0);
        taken.into_iter().for_each(Slot::discard);
        assert_eq!((fs::read_dir(root.path()).unwrap().count(), second.origin().name.as_str()), (1, "second"));
    }

    #[test]
    fn a_scene_comes_back_unsaved_with_its_name_and_file() {
        let root = tempfile::tempdir().unwrap();
        let (file, gone) = (root.path().join("é \"a\".ron"), root.path().join("gone.ron"));
        fs::write(&file, "()").unwrap();
        let cases = [
            ("é \"a\"", Some(&file), Some(&*file)),
            ("gone", Some(&gone), None),
            ("m87", None, None),
            ("v1.2", None, None),
        ];
        for (name, written, restored) in cases {
            let (slot, scene) = keep(root.path(), name, written.cloned());
            let mut document = slot.read().unwrap();
            assert_eq!((document.name(), document.file(), &document.scene), (name, restored, &scene));
            assert!(document.is_modified());
        }
    }

    #[test]
    fn a_restored_scene_is_suspect_until_it_changes() {
        let root = tempfile::tempdir().unwrap();
        let (slot, scene) = keep(root.path(), "a", None);
        assert!(!slot.is_suspect());
        slot.mark_restored().unwrap();
        assert!(slot.is_suspect());
        slot.write(&slot.origin(), &scene).unwrap();
        assert!(!slot.is_suspect());
    }
}
