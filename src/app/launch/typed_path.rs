//! Typing a path, where the desktop has no file dialog.

use std::path::{Path, PathBuf};
use std::sync::mpsc;

use crate::app::dialogs::NativeDialogs;
use crate::app::{FileDialogs, FileKind, theme};

/// The desktop's dialogs, or the [`PathPrompt`] if they cannot open.
pub struct DialogsOrPrompt {
    context: egui::Context,
    questions: mpsc::Sender<Question>,
}

impl DialogsOrPrompt {
    /// Waits for the user, on the task's thread.
    fn prompt(&self, title: &str, reason: String, saves: Option<FileKind>, text: &str) -> Option<PathBuf> {
        let (reply, answer) = mpsc::channel();
        let (title, text) = (title.into(), text.into());
        self.questions
            .send(Question { title, reason, saves, text, objection: None, is_announced: false, reply })
            .ok()?;
        self.context.request_repaint();
        answer.recv().ok()
    }
}

impl FileDialogs for DialogsOrPrompt {
    fn open(&self, title: &str, kind: FileKind) -> Result<Option<PathBuf>, String> {
        NativeDialogs.open(title, kind).or_else(|reason| Ok(self.prompt(title, reason, None, "")))
    }

    fn save(&self, title: &str, kind: FileKind, suggested_name: &str) -> Result<Option<PathBuf>, String> {
        let chosen = NativeDialogs.save(title, kind, suggested_name);
        chosen.or_else(|reason| Ok(self.prompt(title, reason, Some(kind), suggested_name)))
    }
}

/// The window's side: it shows the tasks' questions, one at a time.
pub struct PathPrompt {
    questions: mpsc::Receiver<Question>,
    shown: Option<Question>,
    /// Where a relative path starts: the last answer's folder, and at first the current one.
    folder: PathBuf,
}

impl PathPrompt {
    pub fn new(context: &egui::Context) -> (Self, DialogsOrPrompt) {
        let (sender, questions) = mpsc::channel();
        let prompt = Self { questions, shown: None, folder: std::env::current_dir().unwrap_or_default() };
        (prompt, DialogsOrPrompt { context: context.clone(), questions: sender })
    }

    pub fn show(&mut self, context: &egui::Context) {
        self.shown = self.shown.take().or_else(|| self.questions.try_recv().ok());
        let Some(question) = &mut self.shown else { return };
        let modal =
            theme::sheet(context, egui::Id::unique("typed path")).show(context, |ui| question.show(ui, &self.folder));
        if let Some(path) = &modal.inner {
            self.folder = path.parent().unwrap_or(path).into();
            _ = question.reply.send(path.clone());
        }
        if modal.inner.is_some() || modal.should_close() {
            self.shown = None;
            context.request_repaint();
        }
        // The keys were meant for the path, and not for the workbench's shortcuts.
        use egui::Event::{Copy, Cut, Key, Paste};
        context.input_mut(|input| input.events.retain(|event| !matches!(event, Key { .. } | Copy | Cut | Paste(_))));
    }
}

#[derive(Debug, PartialEq)]
enum Objection {
    Refused(String),
    /// Asking for the same path again replaces the file.
    WouldReplace(PathBuf),
}

/// Dropping it cancels.
struct Question {
    title: String,
    /// Why no dialog opened.
    reason: String,
    /// The kind of file to write, or `None` to choose one that exists.
    saves: Option<FileKind>,
    text: String,
    objection: Option<Objection>,
    is_announced: bool,
    reply: mpsc::Sender<PathBuf>,
}

impl Question {
    fn show(&mut self, ui: &mut egui::Ui, folder: &Path) -> Option<PathBuf> {
        ui.set_width(460.0);
        ui.heading(&self.title);
        ui.weak(&self.reason);
        ui.add_space(8.0);
        let label = ui.label(format!("Type a path, from {} or in full:", folder.display()));
        let is_entered = self.show_field(ui, label.id);
        let action = match &self.objection {
            Some(Objection::WouldReplace(path)) => {
                ui.colored_label(theme::ACCENT, format!("{} exists. Replace it?", path.display()));
                "Replace"
            }
            Some(Objection::Refused(reason)) => {
                ui.colored_label(theme::ERROR, reason);
                self.verb()
            }
            None => self.verb(),
        };
        ui.add_space(8.0);
        let buttons = |ui: &mut egui::Ui| {
            let is_clicked = ui.add(theme::primary_button(action)).clicked();
            if ui.button("Cancel").clicked() {
                ui.close();
            }
            is_clicked
        };
        let is_clicked = egui::Sides::new().show(ui, |_| (), buttons).1;
        if is_clicked || is_entered {
            ui.ctx().request_repaint();
            return self.submit(folder);
        }
        None
    }

    fn verb(&self) -> &'static str {
        if self.saves.is_some() { "Save" } else { "Open" }
    }

    /// Returns whether Enter was pressed in it. A key that is held down does not go on to replace a file.
    fn show_field(&mut self, ui: &mut egui::Ui, label: egui::Id) -> bool {
        let mut field =
            egui::TextEdit::singleline(&mut self.text).desired_width(f32::INFINITY).return_key(None).show(ui);
        let response = field.response.response.clone().labelled_by(label);
        if response.changed() {
            self.objection = None;
        }
        if !self.is_announced && response.has_focus() {
            eprintln!("note: {}: the window asks for a path. {}", self.title, self.reason);
            self.is_announced = true;
        } else if !self.is_announced {
            // Typing replaces the suggested name.
            field.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&field.galley)));
            field.state.store(ui.ctx(), response.id);
            response.request_focus();
            ui.ctx().request_repaint();
        }
        let is_enter = |event: &egui::Event| {
            matches!(event, egui::Event::Key { key: egui::Key::Enter, pressed: true, repeat: false, .. })
        };
        response.has_focus() && ui.input(|input| input.events.iter().any(is_enter))
    }

    fn submit(&mut self, folder: &Path) -> Option<PathBuf> {
        match resolve(&self.text, folder, self.saves) {
            Ok(path) => return Some(path),
            Err(Objection::WouldReplace(path)) if self.objection == Some(Objection::WouldReplace(path.clone())) => {
                return Some(path);
            }
            Err(objection) => self.objection = Some(objection),
        }
        None
    }
}

fn resolve(text: &str, folder: &Path, saves: Option<FileKind>) -> Result<PathBuf, Objection> {
    // File managers copy a path in quotes.
    let typed = Path::new(text.trim().trim_matches('"'));
    let path = match (typed.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => folder.join(typed),
    };
    let refuse = |path: &Path, fault: &str| Err(Objection::Refused(format!("{} {fault}.", path.display())));
    let names_folder = |path: &Path| refuse(path, "is a folder. Add the name of a file");
    let Some(kind) = saves else {
        return match path.metadata() {
            Ok(found) if found.is_dir() => names_folder(&path),
            Ok(_) => Ok(path),
            Err(error) => refuse(&path, &format!("cannot be opened: {error}")),
        };
    };
    if typed.file_name().is_none() || path.is_dir() && !kind.is_any() {
        return names_folder(&path);
    }
    let path = if kind.is_any() { path } else { kind.complete(&path) };
    match path.parent() {
        Some(parent) if !parent.is_dir() => refuse(parent, "is not a folder that exists"),
        _ if path.exists() => Err(Objection::WouldReplace(path)),
        _ => Ok(path),
    }
}

#[cfg(test)]
mod tests {
    use std::assert_matches;

    use egui_kittest::Harness;
    use egui_kittest::kittest::Queryable;

    use super::*;

    #[test]
    fn a_path_is_taken_as_people_type_it() {
        let root = tempfile::tempdir().unwrap();
        let (folder, preset) = (root.path(), Some(FileKind::PRESET));
        assert_eq!(resolve(" \"é 1.5\" ", folder, preset), Ok(folder.join("é 1.5.ron")));
        assert_eq!(resolve(folder.join("a.RON").to_str().unwrap(), Path::new("."), preset), Ok(folder.join("a.RON")));
        for (text, saves, phrase) in
            [("", preset, "a folder"), ("no/a", preset, "exists"), ("a", None, "cannot be opened")]
        {
            let refusal = resolve(text, folder, saves);
            assert_matches!(&refusal, Err(Objection::Refused(reason)) if reason.contains(phrase));
        }
    }

    #[test]
    fn it_says_why_asks_before_replacing_and_can_be_cancelled() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("old.ron"), "()").unwrap();
        for (last_key, answer) in [(egui::Key::Enter, Some(folder.path().join("old.ron"))), (egui::Key::Escape, None)] {
            let (mut prompt, dialogs) = PathPrompt::new(&egui::Context::default());
            prompt.folder = folder.path().into();
            let task = std::thread::spawn(move || {
                dialogs.prompt("Save", "No dialog.".into(), Some(FileKind::PRESET), "new.ron")
            });
            prompt.shown = prompt.questions.recv().ok();
            let mut harness = Harness::new_ui_state(|ui, prompt: &mut PathPrompt| prompt.show(ui.ctx()), prompt);
            harness.run_steps(4);
            harness.get_by_label("No dialog.");
            harness.event(egui::Event::Text("old".into()));
            harness.key_press(egui::Key::Enter);
            harness.run_steps(4);
            harness.get_by_label_contains("old.ron exists. Replace it?");
            harness.key_press(last_key);
            harness.run_steps(4);
            assert!(harness.state().shown.is_none());
            assert_eq!(task.join().unwrap(), answer);
        }
    }
}
