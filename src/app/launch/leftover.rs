//! The unsaved scene that an earlier workbench left behind: whether to restore it at once, or else the question.

use std::path::Path;

use super::autosave::Snapshot;
use super::recovery::Slot;
use crate::app::{Document, Workbench, theme};

pub enum Verdict {
    Restore(Box<Document>),
    Discard,
    /// It stays on disk for the next start.
    Later,
}

pub struct Leftover {
    slot: Slot,
    document: Document,
    /// The workbench was started on nothing else.
    is_wanted: bool,
    is_suspect: bool,
    /// What the workbench will hold if the user's wish to restore goes through.
    awaited: Option<Snapshot>,
}

impl Leftover {
    /// The newest one of the document that the workbench was started on, or else the newest of all.
    /// One that cannot be read is left where it is, and `news` says so.
    pub fn find(root: &Path, started_on: &mut Document, is_restart: bool, news: &mut Vec<String>) -> Option<Self> {
        let is_plain = !started_on.is_modified();
        let wants_any =
            is_restart || is_plain && started_on.name() == Document::opened(Default::default(), None).name();
        let is_wanted = |slot: &Slot| {
            let origin = slot.origin();
            wants_any
                || is_plain && (origin.name.as_str(), origin.file.as_deref()) == (started_on.name(), started_on.file())
        };
        let wanted = Slot::abandoned(root).filter(is_wanted);
        wanted.chain(Slot::abandoned(root).filter(|slot| !is_wanted(slot))).find_map(|slot| {
            let read = slot.read().inspect_err(|fault| news.push(format!("Cannot recover {fault}")));
            let (is_wanted, is_suspect) = (is_wanted(&slot), slot.is_suspect());
            Some(Self { document: read.ok()?, slot, is_wanted, is_suspect, awaited: None })
        })
    }

    /// Only once, and only if the attempt can be recorded first: the scene may crash the workbench.
    pub fn may_restore_unasked(&self) -> bool {
        self.is_wanted && !self.is_suspect && self.slot.mark_restored().is_ok()
    }

    pub fn into_parts(self) -> (Slot, Document) {
        (self.slot, self.document)
    }

    /// Whether the user asked to restore it, and the workbench now has it.
    pub fn is_open_in(&mut self, workbench: &mut Workbench) -> bool {
        self.awaited.as_mut().is_some_and(|awaited| awaited.matches(workbench.document()))
    }

    /// The question floats over the viewport, and does not stop the user from working.
    pub fn ask(&mut self, context: &egui::Context) -> Option<Verdict> {
        let area = egui::Area::new(egui::Id::unique("leftover")).anchor(egui::Align2::CENTER_TOP, [0.0, 72.0]);
        let frame = egui::Frame::popup(&context.global_style()).inner_margin(14);
        area.show(context, |ui| frame.show(ui, |ui| self.show(ui)).inner).inner
    }

    fn show(&mut self, ui: &mut egui::Ui) -> Option<Verdict> {
        ui.set_width(380.0);
        ui.heading(format!("Unsaved changes to {} were kept", self.document.name()));
        if self.is_suspect {
            ui.label("The workbench ended after it last restored them, so they may be the cause. They are a preset:");
            let path = egui::RichText::new(self.slot.scene_file().display().to_string()).small().weak();
            ui.add(egui::Label::new(path).selectable(true));
        } else {
            ui.label("An earlier workbench ended before they were saved.");
        }
        ui.add_space(8.0);
        let discard = |ui: &mut egui::Ui| ui.button("Discard them").clicked().then_some(Verdict::Discard);
        let others = |ui: &mut egui::Ui| {
            let restore = ui.add(theme::primary_button("Restore")).clicked().then(|| self.restore());
            restore.or(ui.button("Later").clicked().then_some(Verdict::Later))
        };
        let (left, right) = egui::Sides::new().show(ui, discard, others);
        left.or(right)
    }

    fn restore(&mut self) -> Verdict {
        // Without the mark, the scene is merely tried once more.
        _ = self.slot.mark_restored();
        self.awaited = Some(Snapshot::of(&self.document));
        Verdict::Restore(Box::new(self.slot.reopen(self.document.scene.clone())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::launch::recovery::Origin;
    use crate::scene::{Scene, ShippedPreset};

    fn shipped(name: &str) -> Document {
        Document::shipped(ShippedPreset::all().find(|preset| preset.name == name).unwrap())
    }

    fn leave(root: &Path, name: &str) -> std::path::PathBuf {
        let slot = Slot::create(root).unwrap();
        slot.write(&Origin::of(&shipped(name)), &Scene::default()).unwrap();
        slot.scene_file()
    }

    /// The name of what a start finds, and whether it is restored unasked.
    fn start(root: &Path, mut document: Document) -> (String, bool) {
        let found = Leftover::find(root, &mut document, false, &mut Vec::new()).unwrap();
        (found.document.name().into(), found.may_restore_unasked())
    }

    #[test]
    fn a_scene_is_restored_unasked_once_and_never_in_place_of_another() {
        let root = tempfile::tempdir().unwrap();
        leave(root.path(), "m87");
        assert_eq!(start(root.path(), shipped("quasar")), ("m87".into(), false));
        assert_eq!(start(root.path(), Document::opened(Scene::default(), None)), ("m87".into(), true));
        assert_eq!(start(root.path(), Document::opened(Scene::default(), None)), ("m87".into(), false));
        leave(root.path(), "ember");
        leave(root.path(), "quasar");
        assert_eq!(start(root.path(), shipped("ember")), ("ember".into(), true));
    }

    #[test]
    fn a_damaged_scene_is_reported_and_left() {
        let (root, mut news) = (tempfile::tempdir().unwrap(), Vec::new());
        let file = leave(root.path(), "m87");
        std::fs::write(&file, "(version: 99)").unwrap();
        assert!(Leftover::find(root.path(), &mut shipped("m87"), false, &mut news).is_none());
        assert!(file.exists() && news.len() == 1 && news[0].contains("newer"), "{news:?}");
    }
}
