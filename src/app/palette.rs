//! The command palette: any command, preset, recent file or parameter, by typing a part of its name.

use egui::{Key, Modifiers, RichText};

use super::command::{Action, Command};
use super::library::Library;
use super::{search, theme};
use crate::scene::Scene;

pub struct Entry {
    label: String,
    /// Its shortcut, or what kind of thing it is.
    note: String,
    help: String,
    action: Action,
}

/// All that the palette offers.
pub fn entries(context: &egui::Context, commands: Vec<Command>, library: &Library, scene: &mut Scene) -> Vec<Entry> {
    let entry = |label: &str, note: &str, help: &str, action| Entry {
        label: label.into(),
        note: note.into(),
        help: help.into(),
        action,
    };
    let commands = commands.into_iter().filter(|&command| command != Command::Palette);
    let commands =
        commands.map(|command| entry(command.label(), &command.keys(context), command.help(), Action::Run(command)));
    let presets = library.presets().map(|preset| entry(&preset.title, "Preset", &preset.summary, preset.action()));
    let recent = library.recent().iter().map(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        entry(&name, "Recent file", &path.to_string_lossy(), Action::OpenFile(path.clone()))
    });
    let parameters = scene.parameters().into_iter().filter(|parameter| parameter.control.shown).map(|parameter| {
        let action = Action::Find { key: parameter.key.clone(), workspace: parameter.workspace() };
        entry(parameter.control.label, &parameter.key, parameter.help, action)
    });
    commands.chain(presets).chain(recent).chain(parameters).collect()
}

#[derive(Default)]
pub struct Palette {
    query: String,
    selected: usize,
}

pub fn id() -> egui::Id {
    egui::Id::unique("palette")
}

impl Palette {
    /// Returns what was chosen, and whether to close.
    pub fn show(&mut self, context: &egui::Context, entries: Vec<Entry>) -> (Option<Action>, bool) {
        let window = context.content_rect();
        let top = egui::vec2(0.0, (0.14 * window.height()).round());
        let modal =
            theme::sheet(context, id()).area(egui::Modal::default_area(id()).anchor(egui::Align2::CENTER_TOP, top));
        let modal = modal.show(context, |ui| {
            ui.set_width(520f32.min(window.width() - 60.0));
            let [down, up, enter] = [Key::ArrowDown, Key::ArrowUp, Key::Enter]
                .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
            let field =
                egui::TextEdit::singleline(&mut self.query).hint_text("Type a command, a preset or a parameter");
            let field = field.font(egui::TextStyle::Heading).margin(egui::vec2(8.0, 6.0)).desired_width(f32::INFINITY);
            let field = ui.add(field).accessible_name("Command");
            field.request_focus();
            if field.changed() {
                self.selected = 0;
            }

            let rank =
                |entry: Entry| Some((search::rank(&self.query, &[&entry.label, &entry.note, &entry.help])?, entry));
            let mut matches: Vec<_> = entries.into_iter().filter_map(rank).collect();
            matches.sort_by_key(|(rank, _)| *rank);
            if matches.is_empty() {
                ui.weak("Nothing has such a name.");
                return None;
            }
            self.selected = (self.selected + down).saturating_sub(up).min(matches.len() - 1);
            let mut chosen = (enter > 0).then_some(self.selected);
            let height = (0.5 * window.height()).min(340.0);
            egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for (index, (_, entry)) in matches.iter().enumerate() {
                    let row = egui::Button::selectable(index == self.selected, &entry.label);
                    let row = row.shortcut_text(&entry.note).truncate().sense(egui::Sense::CLICK);
                    let row = ui.add(row.min_size(egui::vec2(ui.available_width(), 24.0)));
                    if index == self.selected && (down + up > 0 || field.changed()) {
                        row.scroll_to_me(None);
                    }
                    chosen = chosen.or(row.clicked().then_some(index));
                }
            });
            ui.separator();
            ui.add(egui::Label::new(RichText::new(&matches[self.selected].1.help).weak()).truncate());
            chosen.map(|index| matches.swap_remove(index).1.action)
        });
        let should_close = modal.should_close() || modal.inner.is_some();
        (modal.inner, should_close)
    }
}
