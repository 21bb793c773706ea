//! Leaving the open scene, for another or for good, without losing anything.

use super::Workbench;
use crate::app::command::Command;
use crate::app::{Document, unsaved};

/// A step that would discard the open scene.
pub enum Departure {
    Open(Box<Document>),
    /// Waits for the exports, and then becomes `Quit`.
    QuitAfterExports,
    Quit,
}

impl Workbench {
    /// Carries out the waiting departure once nothing would be lost, asking the user until then.
    pub(super) fn settle_departure(&mut self) {
        let context = &self.context.clone();
        let is_closing = context.input(|input| input.viewport().close_requested()) && !self.may_quit;
        if is_closing && (self.document.is_modified() || self.tasks.is_working()) {
            context.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            self.departure = Some(Departure::QuitAfterExports);
        }
        if matches!(self.departure, Some(Departure::QuitAfterExports)) {
            match if self.tasks.is_working() { unsaved::ask_to_abandon(context) } else { Some(true) } {
                Some(true) => self.departure = Some(Departure::Quit),
                Some(false) => return self.departure = None,
                None => return,
            }
        }
        if self.departure.is_some() && self.document.is_modified() {
            match unsaved::ask(context, self.document.name()) {
                Some(unsaved::Answer::Discard) => {}
                Some(unsaved::Answer::Save) => return self.run(Command::Save),
                Some(unsaved::Answer::Cancel) => return self.departure = None,
                None => return,
            }
        }
        match self.departure.take() {
            Some(Departure::Open(document)) => {
                self.history.open(&mut self.document, *document);
                self.follow_new_document();
            }
            Some(Departure::Quit | Departure::QuitAfterExports) => {
                self.may_quit = true;
                context.send_viewport_cmd(egui::ViewportCommand::Close);
            }
            None => {}
        }
    }
}
