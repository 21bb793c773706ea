//! The bar along the top: menus, workspace tabs and the export button.

use super::command::Command;
use super::theme;
use crate::scene::Workspace;

/// Returns the command that was chosen, if any.
pub fn show(ui: &mut egui::Ui, workspace: Workspace) -> Option<Command> {
    let mut chosen = None;
    let mut offer = |ui: &mut egui::Ui, command: Command, button: egui::Button<'_>| {
        if ui.add(button).on_hover_text(command.tooltip()).clicked() {
            chosen = Some(command);
        }
    };
    egui::MenuBar::new().ui(ui, |ui| {
        for &(title, groups) in Command::MENUS {
            ui.menu_button(title, |ui| {
                for (index, group) in groups.iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    for &command in *group {
                        let keys = ui.ctx().format_shortcut(&command.shortcut());
                        offer(ui, command, egui::Button::new(command.label()).shortcut_text(keys));
                    }
                }
            });
        }
        ui.spacing_mut().button_padding = egui::vec2(14.0, 4.0);
        ui.add_space((ui.max_rect().center().x - 90.0 - ui.cursor().left()).max(8.0));
        for (command, shown) in
            [(Command::ShowBlackHole, Workspace::BlackHole), (Command::ShowGalaxy, Workspace::Galaxy)]
        {
            offer(ui, command, egui::Button::selectable(workspace == shown, command.label()));
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            offer(ui, Command::ExportImage, theme::primary_button(Command::ExportImage.label()));
            if workspace == Workspace::Galaxy {
                offer(ui, Command::ExportMap, egui::Button::new(Command::ExportMap.label()));
            } else {
                offer(ui, Command::ExportClip, egui::Button::new(Command::ExportClip.label()));
            }
        });
    });
    chosen
}
