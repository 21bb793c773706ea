//! Scenes on their way in and out: files, drops and the clipboard, and what each finished task asks for.

use std::path::{Path, PathBuf};

use super::{Departure, Workbench};
use crate::app::command::Command;
use crate::app::file_watch::FileWatch;
use crate::app::tasks::{Outcome, TaskResult};
use crate::app::{Document, FileKind, theme};
use crate::assets::open_scene;
use crate::export::write_preset;
use crate::scene::{Scene, Value};

const OPENING: &str = "Opening a preset";
const SAVING: &str = "Saving the preset";

fn opened(path: PathBuf) -> TaskResult {
    Ok(Outcome::Opened(Box::new(open_scene(&path)?), path))
}

impl Workbench {
    pub(super) fn open_file(&mut self, path: PathBuf) {
        self.tasks.start(OPENING, |_, _| opened(path));
    }

    pub(super) fn choose_and_open(&mut self) {
        self.tasks.start(OPENING, |dialogs, _| {
            dialogs.open("Open a preset", FileKind::SCENE)?.map_or(Ok(Outcome::Nothing), opened)
        });
    }

    pub(super) fn choose_file_for(&mut self, key: String, label: &'static str) {
        self.tasks.start("Choosing a file", move |dialogs, _| {
            Ok(dialogs.open(label, FileKind::ANY)?.map_or(Outcome::Nothing, |path| Outcome::FileChosen(key, path)))
        });
    }

    /// Opens the first of the files that were dropped on the window, and says so while they hover over `area`.
    pub(super) fn take_drop(&mut self, ui: &mut egui::Ui, area: egui::Rect) {
        if ui.input(|input| !input.raw.hovered_files.is_empty()) {
            let hint = "Drop a preset, an exported PNG or a star map to open it";
            theme::overlay(ui, area, egui::Align2::CENTER_CENTER, hint, theme::TEXT);
        }
        if let Some(path) = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
            self.open_file(path);
        }
    }

    pub(super) fn save(&mut self, known_file: Option<PathBuf>) {
        let (scene, name) = (self.scene().clone(), self.document.name().to_owned());
        self.tasks.start(SAVING, move |dialogs, _| {
            let file = if known_file.is_some() {
                known_file
            } else {
                dialogs.choose_target("Save the preset", FileKind::PRESET, &name)?
            };
            let Some(path) = file else { return Ok(Outcome::Nothing) };
            write_preset(&scene, &path)?;
            Ok(Outcome::Saved(Box::new(scene), path))
        });
    }

    pub(super) fn add_preset(&mut self, name: String) {
        let add = self.library.adding(self.scene().clone(), name);
        self.tasks.start(SAVING, |_, _| add());
    }

    /// Watches the document's file, and reads it again when another program changes it.
    pub(super) fn follow_file(&mut self) {
        if self.watch.as_ref().map(FileWatch::file) != self.document.file() {
            self.watch = self.document.file().map(|file| FileWatch::start(&self.context, file));
        }
        // A save of our own ends by starting another watch.
        if !self.tasks.is_running(SAVING) && self.watch.as_ref().is_some_and(FileWatch::has_changed) {
            self.reload(false);
        }
    }

    pub(super) fn reload(&mut self, is_asked_for: bool) {
        let Some(file) = self.document.file().map(Path::to_path_buf) else { return };
        self.tasks.start(OPENING, move |_, _| {
            Ok(Outcome::Reread { scene: Box::new(Scene::load(&file)?), file, is_asked_for })
        });
    }

    fn take_reread(&mut self, scene: Scene, file: &Path, is_asked_for: bool) {
        let name = file.file_name().unwrap_or_default().display();
        let had_changes = self.document.is_modified();
        // From now on the open scene is measured against the file as it is, even after an undo.
        self.document.mark_saved(scene.clone(), file);
        self.is_title_stale = true;
        if had_changes && self.document.is_modified() && !is_asked_for {
            let news = format!("{name} has changed on disk, and you have unsaved changes.");
            return self.notices.offer(news, Command::Reload);
        }
        let mut reread = Document::opened(scene, Some(file));
        reread.scene.workspace = self.scene().workspace;
        self.history.open(&mut self.document, reread);
        self.follow_new_document();
        self.notices.tell(format!("Reloaded {name}. {} takes it back.", Command::Undo.keys(&self.context)));
    }

    pub(super) fn copy_scene(&mut self) {
        let scene = self.scene().clone();
        self.tasks.start("Copying the scene", move |_, _| Ok(Outcome::CopiedText(scene.to_ron(None), "the scene")));
    }

    pub(super) fn copy_command_line(&mut self) {
        /// Linux refuses a longer argument.
        const MOST_BYTES: usize = 128 * 1024;
        let (scene, name) = (self.scene().clone(), self.document.name().to_owned());
        let file = self.document.file().map(Path::to_path_buf);
        self.tasks.start("Copying the command", move |_, _| match scene.to_command_line(&name, file.as_deref()) {
            line if line.len() < MOST_BYTES => Ok(Outcome::CopiedText(line, "the command line")),
            _ => {
                Err("The map's edits do not fit on a command line. Save the scene, and the command will name its file."
                    .into())
            }
        });
    }

    /// Reads text that is pasted outside any text field as a scene.
    pub(super) fn take_paste(&mut self) {
        let pasted = |event: &egui::Event| if let egui::Event::Paste(text) = event { Some(text.clone()) } else { None };
        let text = self.context.input(|input| input.events.iter().find_map(pasted));
        let Some(text) = text.filter(|_| !self.context.text_edit_focused()) else { return };
        let folder = self.document.file().and_then(Path::parent).unwrap_or(Path::new(".")).to_owned();
        self.tasks.start("Pasting a scene", move |_, _| {
            let scene = Scene::from_ron(&text, &folder);
            Ok(Outcome::Pasted(Box::new(scene.map_err(|fault| format!("The clipboard holds no scene: {fault}"))?)))
        });
    }

    pub(super) fn finish_tasks(&mut self) {
        for result in self.tasks.take_finished() {
            match result {
                Ok(outcome) => self.take_outcome(outcome),
                Err(error) => {
                    // The window stays open, or nobody would learn that the export failed.
                    self.departure.take_if(|departure| matches!(departure, Departure::QuitAfterExports));
                    self.notices.report(error);
                }
            }
        }
        if let Err(error) = self.gpu.check() {
            self.notices.report(error);
        }
    }

    fn take_outcome(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Nothing => {}
            Outcome::Opened(scene, path) => {
                self.library.remember(&path);
                self.offer(Document::opened(*scene, Some(&path)));
            }
            Outcome::Reread { scene, file, is_asked_for } => {
                // Another document may have been opened meanwhile.
                if self.document.file() == Some(&file) {
                    self.take_reread(*scene, &file, is_asked_for);
                }
            }
            Outcome::Saved(scene, path) => {
                if self.shows_gallery() {
                    self.gallery.workspace = scene.workspace;
                    self.library.refresh();
                }
                self.document.mark_saved(*scene, &path);
                self.watch = self.document.file().map(|file| FileWatch::start(&self.context, file));
                self.is_title_stale = true;
                self.library.remember(&path);
                self.notices.withdraw_offers();
                self.notices.tell(format!("Saved {}", path.display()));
            }
            Outcome::Pasted(scene) => {
                self.end_step();
                self.document.scene = *scene;
                self.timeline.is_open |= self.scene().animation.is_keyed();
                self.follow_new_scene();
                self.notices.tell(format!("Pasted a scene. {} takes it back.", Command::Undo.keys(&self.context)));
            }
            Outcome::Copied(image) => {
                self.notices.tell(format!("Copied {} × {} pixels to the clipboard", image.width(), image.height()));
                self.context.copy_image(image);
            }
            Outcome::CopiedText(text, what) => {
                self.notices.tell(format!("Copied {what} to the clipboard"));
                self.context.copy_text(text);
            }
            Outcome::Told(news) => self.notices.tell(news),
            Outcome::Exported(path) => self.notices.tell(format!("Exported {}", path.display())),
            Outcome::FileChosen(key, path) => {
                self.end_step();
                if let Ok(Value::File(file)) = self.document.scene.parameter(&key).map(|parameter| parameter.value) {
                    *file = Some(path);
                }
                self.black_hole.reload();
                self.galaxy.reload();
            }
        }
    }
}
