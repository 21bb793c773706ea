//! One parameter's line in the panel: its label, the widgets for its value, its lock and its keyframe.

use std::any::Any;

use egui::{Key, Response, RichText, Ui};

use super::{gradient_editor, widgets};
use crate::app::theme;
use crate::scene::{Gradient, Parameter, Value};

const LABEL_WIDTH: f32 = 114.0;
const SWITCH_WIDTH: f32 = 15.0;

/// What the user asked for in a row.
pub enum Request {
    /// To choose a file for the parameter.
    File { key: String, label: &'static str },
    /// To add a keyframe of this value at the playhead, or to remove the one that is there.
    Keyframe { key: String, value: f64 },
}

/// Whether a parameter has keyframes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keyed {
    Not,
    Elsewhere,
    AtPlayhead,
}

pub struct Row<'a> {
    pub parameter: Parameter<'a>,
    pub default: Parameter<'a>,
    /// What an optional number comes to while it is on auto.
    pub derived: Option<f64>,
    /// `None` in a panel without keyframes.
    pub keyed: Option<Keyed>,
    pub is_locked: bool,
    pub takes_focus: bool,
    pub request: Option<Request>,
}

impl Row<'_> {
    /// The time runs by itself, so it is never a change.
    pub fn is_changed(&self) -> bool {
        self.parameter.key != "time" && self.parameter.text() != self.default.text()
    }

    fn id(&self) -> egui::Id {
        egui::Id::unique(("parameter", &self.parameter.key))
    }

    /// Whether one of its widgets was being dragged or had the keyboard when it was last shown.
    pub fn is_in_use(&self, ui: &Ui) -> bool {
        let pass = ui.ctx().cumulative_pass_nr();
        ui.data(|data| data.get_temp::<u64>(self.id())).is_some_and(|used_in| used_in + 1 == pass)
    }

    fn why_disabled(&self) -> Option<&'static str> {
        let control = &self.parameter.control;
        control.disabled_because.or((!control.shown).then_some("It has no effect with the present settings."))
    }

    pub fn show(&mut self, ui: &mut Ui) {
        // Its id does not depend on the rows before it, which come and go.
        ui.scope_builder(egui::UiBuilder::new().scope_id(self.id()), |ui| {
            if self.why_disabled().is_some() {
                ui.disable();
            }
            ui.horizontal(|ui| self.show_line(ui));
            if let Value::Data(data) = &mut self.parameter.value
                && let Some(gradient) = (*data as &mut dyn Any).downcast_mut::<Gradient>()
            {
                gradient_editor::show(ui, gradient);
            }
        });
    }

    fn show_line(&mut self, ui: &mut Ui) {
        let line = ui.max_rect().with_max_y(ui.max_rect().top() + ui.spacing().interact_size.y);
        ui.set_max_width(line.width() - SWITCH_WIDTH * if self.keyed.is_some() { 2.0 } else { 1.0 });
        let label = self.show_label(ui);
        let widgets = self.show_value(ui);
        if let Some(first) = widgets.first().filter(|_| self.takes_focus) {
            first.request_focus();
        }
        let has_focus = widgets.iter().any(Response::has_focus);
        if has_focus || widgets.iter().any(Response::dragged) {
            let pass = ui.ctx().cumulative_pass_nr();
            ui.data_mut(|data| data.insert_temp(self.id(), pass));
        }
        if let Some(widget) = widgets.iter().find(|widget| widget.gained_focus()) {
            widget.scroll_to_me(None);
        }

        // As in Blender, a key acts on the row under the pointer, unless some widget has the keyboard.
        let is_pointed_at = ui.rect_contains_pointer(line);
        let has_keys = ui.is_enabled()
            && !ui.ctx().text_edit_focused()
            && (has_focus || is_pointed_at && !ui.ctx().egui_wants_keyboard_input());
        let pressed = |key| has_keys && ui.input(|input| input.modifiers.is_none() && input.key_pressed(key));
        let mut resets = label.double_clicked() || pressed(Key::Backspace);
        let (name, right) = (self.parameter.control.label, line.right() + 2.0);
        let place =
            |index: f32| line.with_min_x(right - SWITCH_WIDTH * (index + 1.0)).with_max_x(right - SWITCH_WIDTH * index);
        self.is_locked ^=
            widgets::lock_toggle(ui, place(0.0), self.id(), name, self.is_locked, is_pointed_at || has_focus)
                || pressed(Key::L);
        if let Some(keyed) = self.keyed.filter(|_| self.parameter.why_not_keyable().is_none())
            && (widgets::keyframe_toggle(ui, place(1.0), self.id(), name, keyed) || pressed(Key::I))
        {
            let (least, most) = self.parameter.control.range.clone().into_inner();
            let value = self.parameter.number().or(self.derived).unwrap_or(least).clamp(least, most);
            self.request = Some(Request::Keyframe { key: self.parameter.key.clone(), value });
        }

        let label_id = label.id;
        let is_choice = matches!(self.parameter.value, Value::Choice(_));
        for (index, widget) in std::iter::once(label).chain(widgets).enumerate() {
            let widget = if index == 0 { widget } else { widget.labelled_by(label_id) };
            let widget = widget.on_disabled_hover_ui(|ui| self.explain(ui));
            // A choice explains its variant, and opens a list of its own.
            if index == 0 || !is_choice {
                widget.on_hover_ui(|ui| self.explain(ui)).context_menu(|ui| resets |= self.show_menu(ui));
            }
        }
        if resets {
            self.parameter.value.copy_from(&self.default.value);
            ui.ctx().request_repaint();
        }
    }

    /// The label, which is amber where the value differs from the default, and the switch of an optional number.
    fn show_label(&mut self, ui: &mut Ui) -> Response {
        let size = egui::vec2(LABEL_WIDTH, ui.spacing().interact_size.y);
        let text = RichText::new(self.parameter.control.label);
        let text = text.color(if self.is_changed() { theme::ACCENT } else { theme::TEXT });
        let column = ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.set_min_size(size);
            let label = ui.add(egui::Label::new(text).truncate().sense(egui::Sense::CLICK));
            if let Value::OptionalReal(number) = &mut self.parameter.value {
                ui.spacing_mut().button_padding = egui::vec2(3.0, 0.0);
                let switch = egui::Button::selectable(number.is_none(), RichText::new("auto").small()).small();
                let help = "Let this follow from the other values. Move the slider to set it yourself.";
                if ui.add(switch).on_hover_text(help).clicked() {
                    **number = None;
                }
            }
            label
        });
        column.inner
    }

    fn show_value(&mut self, ui: &mut Ui) -> Vec<Response> {
        let Parameter { key, control, value, .. } = &mut self.parameter;
        match value {
            Value::Real(number) => widgets::number_widgets(ui, *number, control),
            Value::Count(count) => widgets::number_widgets(ui, *count, control),
            Value::OptionalReal(number) => {
                let mut shown = number.or(self.derived).unwrap_or(*control.range.start());
                let widgets = widgets::number_widgets(ui, &mut shown, control);
                if widgets.iter().any(Response::changed) {
                    **number = Some(shown);
                }
                widgets
            }
            Value::Flag(flag) => vec![ui.checkbox(flag, "")],
            Value::Choice(choice) => vec![widgets::choice_widget(ui, *choice)],
            Value::File(path) => {
                let button = widgets::file_widget(ui, path);
                self.request = button.clicked().then(|| Request::File { key: key.clone(), label: control.label });
                vec![button]
            }
            Value::Data(_) => Vec::new(),
        }
    }

    fn explain(&self, ui: &mut Ui) {
        ui.set_max_width(320.0);
        ui.label(self.parameter.help);
        if let Some(reason) = self.why_disabled() {
            ui.colored_label(theme::ACCENT, reason);
        } else if self.is_changed() {
            let default = match &self.default.value {
                Value::Choice(choice) => choice.label(),
                Value::File(_) | Value::Data(_) => "the default".into(),
                _ => self.default.text(),
            };
            ui.weak(format!("Double-click the name or press Backspace to go back to {default}."));
        }
        ui.label(RichText::new(&self.parameter.key).monospace().weak());
    }

    /// Returns whether to reset.
    fn show_menu(&mut self, ui: &mut Ui) -> bool {
        let reset = egui::Button::new("Reset").shortcut_text("Backspace");
        let resets = ui.add_enabled(self.is_changed(), reset).clicked();
        let lock = egui::Button::new(if self.is_locked { "Unlock" } else { "Lock" }).shortcut_text("L");
        self.is_locked ^= ui.add(lock).clicked();
        if ui.button("Copy key and value").clicked() {
            ui.ctx().copy_text(format!("{}={}", self.parameter.key, self.parameter.text()));
        }
        resets
    }
}
