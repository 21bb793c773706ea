//! The bar along the top: menus, workspace tabs and the export buttons.

use std::path::PathBuf;

use super::command::{Action, Command, Status};
use super::theme;

/// Returns what was chosen, if anything.
pub fn show(ui: &mut egui::Ui, recent: &[PathBuf], mut status_of: impl FnMut(Command) -> Status) -> Option<Action> {
    let (mut chosen, mut file) = (None, None);
    let mut offer = |ui: &mut egui::Ui, command: Command, button: egui::Button<'_>| {
        if command.offer(ui, button) {
            chosen = Some(command);
        }
    };
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding = egui::vec2(7.0, 4.0);
        for &(title, groups) in Command::MENUS {
            ui.menu_button(title, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.spacing_mut().button_padding.x = 7.0;
                ui.set_min_width(230.0);
                for (index, group) in groups.iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    for &command in *group {
                        let status = status_of(command);
                        let button = egui::Button::new(command.label()).selected(status == Status::On);
                        let button = button.shortcut_text(command.keys(ui.ctx()));
                        ui.add_enabled_ui(status != Status::Unavailable, |ui| offer(ui, command, button));
                        if command == Command::Open {
                            file = show_recent(ui, recent);
                        }
                    }
                }
            });
        }
        ui.spacing_mut().button_padding.x = 14.0;
        ui.add_space((ui.max_rect().center().x - 85.0 - ui.cursor().left()).max(8.0));
        for command in [Command::ShowBlackHole, Command::ShowGalaxy] {
            offer(ui, command, egui::Button::selectable(status_of(command) == Status::On, command.label()));
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            offer(ui, Command::ExportImage, theme::primary_button(Command::ExportImage.label()));
            let is_map = status_of(Command::ShowGalaxy) == Status::On;
            let other = if is_map { Command::ExportMap } else { Command::ExportClip };
            offer(ui, other, egui::Button::new(other.label()));
        });
    });
    chosen.map(Action::Run).or(file.map(Action::OpenFile))
}

fn show_recent(ui: &mut egui::Ui, recent: &[PathBuf]) -> Option<PathBuf> {
    let mut chosen = None;
    ui.menu_button("Open recent", |ui| {
        for path in recent {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
                chosen = Some(path.clone());
            }
        }
        if recent.is_empty() {
            ui.weak("Nothing yet");
        }
    });
    chosen
}
