//! The sheet of shortcuts and gestures.

use super::command::Command;
use super::theme;

const GESTURES: [(&str, &[(&str, &str)]); 3] = [
    (
        "On a parameter",
        &[
            ("Type a value", "Click the number"),
            ("Reset", "Double-click, Backspace"),
            ("Lock", "L"),
            ("Add a keyframe", "I"),
            ("Next, adjust", "Tab, arrows"),
        ],
    ),
    (
        "At the black hole",
        &[
            ("Orbit, look", "Drag, arrows"),
            ("Move in, out", "Wheel, Page Up, Down"),
            ("Fly, roll", "W A S D, Q E"),
            ("Rise, sink", "Space, Shift"),
            ("Inspect a ray", "Click, Shift+arrows"),
        ],
    ),
    (
        "On the map",
        &[
            ("Pan", "Drag, arrows"),
            ("Orbit", "Right-drag, Shift+arrows"),
            ("Zoom", "Wheel, Page Up, Down"),
            ("Use the tool", "Click, F6 then Enter"),
            ("Fly to a star", "Double-click"),
            ("Delete a star", "Delete"),
        ],
    ),
];

/// Returns whether to close.
pub fn show(context: &egui::Context) -> bool {
    let room = context.content_rect().size() - egui::vec2(70.0, 110.0);
    let modal = theme::sheet(context, egui::Id::unique("help")).show(context, |ui| {
        ui.set_width(room.x.min(880.0));
        let title = |ui: &mut egui::Ui| ui.heading(Command::Help.label());
        let is_closed = egui::Sides::new().show(ui, title, |ui| ui.button("Close").clicked()).1;
        egui::ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(28.0, 2.0);
            ui.columns_const(|[first, second, third]| {
                let (before, after) = Command::MENUS.split_at(2);
                before.iter().for_each(|menu| show_menu(first, menu));
                after.iter().for_each(|menu| show_menu(second, menu));
                for (title, gestures) in GESTURES {
                    theme::caption(third, title);
                    gestures.iter().for_each(|(name, how)| _ = line(third, name, how));
                }
            });
        });
        is_closed
    });
    modal.inner || modal.should_close()
}

fn show_menu(ui: &mut egui::Ui, (title, groups): &(&str, &[&[Command]])) {
    theme::caption(ui, title);
    for command in groups.concat().into_iter().filter(|command| !command.shortcuts().is_empty()) {
        let keys: Vec<_> = command.shortcuts().iter().map(|keys| ui.ctx().format_shortcut(keys)).collect();
        line(ui, command.label().trim_end_matches('…'), &keys.join(", ")).on_hover_text(command.help());
    }
}

fn line(ui: &mut egui::Ui, name: &str, how: &str) -> egui::Response {
    let how = egui::RichText::new(how).color(theme::ACCENT);
    egui::Sides::new().spacing(6.0).shrink_left().truncate().show(ui, |ui| ui.label(name), |ui| ui.label(how)).0
}
