//! The questions that guard unsaved changes and unfinished exports.

use super::theme;

#[derive(Clone, Copy)]
pub enum Answer {
    Save,
    Discard,
    Cancel,
}

pub fn ask(context: &egui::Context, name: &str) -> Option<Answer> {
    let modal = theme::sheet(context, egui::Id::unique("unsaved")).show(context, |ui| {
        ui.set_width(330.0);
        ui.heading(format!("Save the changes to {name}?"));
        ui.add_space(12.0);
        let discard = |ui: &mut egui::Ui| ui.button("Discard changes").clicked().then_some(Answer::Discard);
        let others = |ui: &mut egui::Ui| {
            let save = ui.add(theme::primary_button("Save changes")).clicked().then_some(Answer::Save);
            save.or(ui.button("Cancel").clicked().then_some(Answer::Cancel))
        };
        let (left, right) = egui::Sides::new().show(ui, discard, others);
        left.or(right)
    });
    modal.inner.or(modal.should_close().then_some(Answer::Cancel))
}

/// Whether to quit although an export is running.
pub fn ask_to_abandon(context: &egui::Context) -> Option<bool> {
    let modal = theme::sheet(context, egui::Id::unique("unfinished")).show(context, |ui| {
        ui.set_width(330.0);
        ui.heading("An export is still running");
        ui.weak("If you wait, the window closes when it is done.");
        ui.add_space(12.0);
        let quit = |ui: &mut egui::Ui| ui.button("Stop it and quit").clicked().then_some(true);
        let stay = |ui: &mut egui::Ui| ui.add(theme::primary_button("Keep working")).clicked().then_some(false);
        let (left, right) = egui::Sides::new().show(ui, quit, stay);
        left.or(right)
    });
    modal.inner.or(modal.should_close().then_some(false))
}
