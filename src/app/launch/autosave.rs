//! Keeping a copy of the unsaved scene on disk, from a thread that sleeps between edits.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::recovery::{Fault, Origin, Slot};
use crate::app::Document;
use crate::scene::Scene;

/// The least time between two writes, and so about the most work that a kill can take.
const INTERVAL: Duration = Duration::from_secs(1);

/// A document as it was at one moment.
pub struct Snapshot {
    origin: Origin,
    /// Holds the scene as its stored one, so that what counts as an edit is decided in one place.
    reference: Document,
}

impl Snapshot {
    pub fn of(document: &Document) -> Self {
        Self { origin: Origin::of(document), reference: Document::opened(document.scene.clone(), None) }
    }

    pub fn matches(&mut self, document: &mut Document) -> bool {
        // The scene is lent, since a frozen map is too large to copy in every frame.
        std::mem::swap(&mut self.reference.scene, &mut document.scene);
        let is_edited = self.reference.is_modified();
        std::mem::swap(&mut self.reference.scene, &mut document.scene);
        !is_edited && self.origin == Origin::of(document)
    }
}

enum Order {
    Write(Origin, Box<Scene>),
    /// Go on in this slot, whose scene has been restored.
    Adopt(Slot),
    Discard,
}

pub struct Autosave {
    /// What the disk holds, or soon will.
    kept: Option<Snapshot>,
    next_write: Instant,
    writer: Option<(mpsc::Sender<Order>, JoinHandle<()>)>,
    faults: mpsc::Receiver<String>,
}

impl Autosave {
    pub fn new(context: &egui::Context, root: Option<PathBuf>) -> Self {
        let ((orders, inbox), (report, faults)) = (mpsc::channel(), mpsc::channel());
        let context = context.clone();
        let thread = std::thread::spawn(move || {
            carry_out(&inbox, root.as_deref(), |fault| {
                _ = report.send(format!("Autosave is not working, so save your changes soon: {fault}"));
                context.request_repaint();
            })
        });
        Self { kept: None, next_write: Instant::now(), writer: Some((orders, thread)), faults }
    }

    /// Call it after frames. Returns how soon to call it again, if an edit has to wait for its turn.
    pub fn follow(&mut self, document: &mut Document) -> Option<Duration> {
        if !document.is_modified() {
            self.discard();
        } else if !self.holds(document) {
            match self.next_write.checked_duration_since(Instant::now()) {
                None => self.write(document),
                wait => return wait,
            }
        }
        None
    }

    pub fn holds(&mut self, document: &mut Document) -> bool {
        self.kept.as_mut().is_some_and(|kept| kept.matches(document))
    }

    pub fn write(&mut self, document: &Document) {
        (self.kept, self.next_write) = (Some(Snapshot::of(document)), Instant::now() + INTERVAL);
        self.send(Order::Write(Origin::of(document), Box::new(document.scene.clone())));
    }

    /// Takes over the slot that `document` was restored from.
    pub fn adopt(&mut self, slot: Slot, document: &Document) {
        self.kept = Some(Snapshot::of(document));
        self.send(Order::Adopt(slot));
    }

    pub fn discard(&mut self) {
        if self.kept.take().is_some() {
            self.send(Order::Discard);
        }
    }

    /// Why writing has begun to fail.
    pub fn take_fault(&self) -> Option<String> {
        self.faults.try_recv().ok()
    }

    fn send(&self, order: Order) {
        if let Some((orders, _)) = &self.writer {
            _ = orders.send(order);
        }
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        if let Some((orders, thread)) = self.writer.take() {
            drop(orders);
            _ = thread.join();
        }
    }
}

fn carry_out(inbox: &mpsc::Receiver<Order>, root: Option<&Path>, report: impl Fn(Fault)) {
    let (mut slot, mut was_failing) = (None, false);
    while let Ok(first) = inbox.recv() {
        let mut orders = std::iter::once(first).chain(inbox.try_iter()).peekable();
        while let Some(order) = orders.next() {
            match order {
                // A slow disk writes only the newest scene.
                Order::Write(..) if matches!(orders.peek(), Some(Order::Write(..))) => {}
                Order::Write(origin, scene) => {
                    let fault = write(&mut slot, root, &origin, &scene).err();
                    if !std::mem::replace(&mut was_failing, fault.is_some()) {
                        fault.into_iter().for_each(&report);
                    }
                }
                Order::Adopt(adopted) => slot.replace(adopted).into_iter().for_each(Slot::discard),
                Order::Discard => slot.take().into_iter().for_each(Slot::discard),
            }
        }
    }
}

/// The slot is made at the first edit, so that merely opening a scene writes nothing.
fn write(slot: &mut Option<Slot>, root: Option<&Path>, origin: &Origin, scene: &Scene) -> Result<(), Fault> {
    let root = root.ok_or("there is no home folder")?;
    // Its folder may have been cleaned away since.
    let usable = slot.take().filter(Slot::exists).map_or_else(|| Slot::create(root), Ok);
    slot.insert(usable.map_err(|error| format!("cannot write in {}: {error}", root.display()))?).write(origin, scene)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn autosave_in(root: &Path) -> Autosave {
        Autosave::new(&egui::Context::default(), Some(root.into()))
    }

    fn edited() -> Document {
        let mut document = Document::opened(Scene::default(), None);
        document.scene.add_turntable();
        document.scene.apply_keyframes();
        document
    }

    #[test]
    fn playing_is_no_edit_and_writes_nothing() {
        let (root, mut document) = (tempfile::tempdir().unwrap(), edited());
        let (mut autosave, written) = (autosave_in(root.path()), document.scene.clone());
        assert_eq!(autosave.follow(&mut document), None);
        document.scene = document.scene.at(1.5);
        assert_ne!(document.scene.camera, written.camera);
        assert!(autosave.holds(&mut document) && autosave.follow(&mut document).is_none());
        document.scene.hole.mass = 3.0;
        assert!(!autosave.holds(&mut document));
        drop(autosave);
        let slot = Slot::abandoned(root.path()).next().unwrap();
        assert_eq!(slot.read().unwrap().scene, written);
    }

    #[test]
    fn a_scene_without_changes_leaves_nothing_behind() {
        let (root, mut document) = (tempfile::tempdir().unwrap(), edited());
        let mut autosave = autosave_in(root.path());
        autosave.follow(&mut document);
        autosave.follow(&mut Document::opened(Scene::default(), None));
        drop(autosave);
        assert_eq!(std::fs::read_dir(root.path()).unwrap().count(), 0);
    }

    #[test]
    fn a_folder_that_cannot_be_written_is_reported_once() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut autosave = autosave_in(&file.path().join("recovery"));
        autosave.write(&edited());
        let fault = autosave.faults.recv().unwrap();
        assert!(fault.contains("Autosave is not working") && fault.contains("recovery"), "{fault}");
        autosave.write(&edited());
        let faults = std::mem::replace(&mut autosave.faults, mpsc::channel().1);
        drop(autosave);
        assert_eq!(faults.iter().count(), 0);
    }
}
