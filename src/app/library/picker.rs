//! The top of the side bar: a quick list of the presets, and the ways to find others.

use super::Library;
use crate::app::command::{Action, Command};
use crate::app::theme;
use crate::scene::Workspace;

/// `open_name` is the open document's. Returns what was chosen, if anything.
pub fn show_picker(ui: &mut egui::Ui, library: &mut Library, workspace: Workspace, open_name: &str) -> Option<Action> {
    let mut chosen = None;
    theme::caption(ui, "Preset");
    let open = library.presets().find(|preset| preset.name == open_name);
    let list = egui::ComboBox::from_id_salt("presets").width(ui.available_width()).height(520.0).truncate();
    let list = list.selected_text(open.map_or(open_name, |preset| &preset.title)).show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for preset in library.presets().filter(|preset| preset.is_for(workspace)) {
            if ui.selectable_label(preset.name == open_name, &preset.title).on_hover_text(&preset.summary).clicked() {
                chosen = Some(preset.action());
            }
        }
    });
    if list.response.accessible_name("Preset").clicked() {
        library.refresh();
    }
    let size = egui::vec2((ui.available_width() - ui.spacing().item_spacing.x) / 2.0, 22.0).floor();
    ui.horizontal(|ui| {
        for (command, label) in [(Command::Gallery, "Gallery…"), (Command::Surprise, Command::Surprise.label())] {
            if command.offer(ui, |ui: &mut egui::Ui| ui.add_sized(size, egui::Button::new(label).truncate())) {
                chosen = Some(Action::Run(command));
            }
        }
    });
    chosen
}
