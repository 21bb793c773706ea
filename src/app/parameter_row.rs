//! One parameter's line in the panel: its label, and the widget for its kind of value.

use std::any::Any;
use std::path::PathBuf;

use egui::{Response, RichText, Ui};

use super::{gradient_editor, theme};
use crate::scene::{Choice, Control, Gradient, Parameter, Value};

const LABEL_WIDTH: f32 = 112.0;
const VALUE_WIDTH: f32 = 66.0;
const KEYFRAME_WIDTH: f32 = 15.0;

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

/// `derived` is what an optional number comes to while it is on auto. `keyed` is `None` in a panel without keyframes.
pub fn show(
    ui: &mut Ui,
    parameter: &mut Parameter<'_>,
    default: &Parameter<'_>,
    derived: Option<f64>,
    keyed: Option<Keyed>,
) -> Option<Request> {
    let control = parameter.control.clone();
    let default_text = default.text();
    let is_default = parameter.text() == default_text;
    let (mut wants_file, mut wants_keyframe) = (false, false);
    ui.push_id(parameter.key.clone(), |ui| {
        ui.add_enabled_ui(control.disabled_because.is_none(), |ui| {
            ui.horizontal(|ui| {
                if let Some(keyed) = keyed {
                    let row = ui.max_rect();
                    let gutter = row.with_min_x(row.right() - KEYFRAME_WIDTH).translate(egui::vec2(3.0, 0.0));
                    wants_keyframe =
                        parameter.why_not_keyable().is_none() && keyframe_toggle(ui, gutter, control.label, keyed);
                    ui.set_max_width(row.width() - KEYFRAME_WIDTH);
                }
                let label = label_column(ui, parameter, is_default);
                if label.double_clicked() {
                    parameter.set_from_text(&default_text).expect("a default is valid");
                }
                let widgets = match &mut parameter.value {
                    Value::Real(number) => number_widgets(ui, *number, &control),
                    Value::Count(count) => number_widgets(ui, *count, &control),
                    Value::OptionalReal(number) => {
                        let mut shown = number.or(derived).unwrap_or(*control.range.start());
                        let widgets = number_widgets(ui, &mut shown, &control);
                        if widgets.iter().any(Response::changed) {
                            **number = Some(shown);
                        }
                        widgets
                    }
                    Value::Flag(flag) => vec![ui.checkbox(flag, "")],
                    Value::Choice(choice) => vec![choice_widget(ui, *choice)],
                    Value::File(path) => {
                        let button = file_widget(ui, path);
                        wants_file = button.clicked();
                        vec![button]
                    }
                    Value::Data(_) => Vec::new(),
                };
                for widget in widgets {
                    widget.labelled_by(label.id).on_disabled_hover_text(control.disabled_because.unwrap_or_default());
                }
            });
            if let Value::Data(data) = &mut parameter.value
                && let Some(gradient) = (*data as &mut dyn Any).downcast_mut::<Gradient>()
            {
                gradient_editor::show(ui, gradient);
            }
        })
    });
    if wants_keyframe {
        let value = parameter.number().or(derived).unwrap_or(*control.range.start());
        let value = value.clamp(*control.range.start(), *control.range.end());
        return Some(Request::Keyframe { key: parameter.key.clone(), value });
    }
    wants_file.then(|| Request::File { key: parameter.key.clone(), label: control.label })
}

/// A diamond, which is amber if the parameter has keyframes and filled if one is at the playhead.
fn keyframe_toggle(ui: &mut Ui, place: egui::Rect, label: &str, keyed: Keyed) -> bool {
    let response = ui.interact(place, egui::Id::unique(("keyframe", ui.unique_id())), egui::Sense::click());
    response
        .widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Button, true, format!("Keyframe {label}")));
    let colour = match keyed {
        Keyed::Not if response.hovered() || response.has_focus() => theme::TEXT,
        Keyed::Not => theme::FAINT_TEXT.gamma_multiply(0.5),
        Keyed::Elsewhere | Keyed::AtPlayhead => theme::ACCENT,
    };
    theme::diamond(ui, place.center(), 4.0, colour, keyed == Keyed::AtPlayhead);
    let help = if keyed == Keyed::AtPlayhead { "Remove this keyframe." } else { "Add a keyframe at the playhead." };
    response.on_hover_text(help).clicked()
}

/// The label, which is amber where the value differs from the default, and the switch of an optional number.
fn label_column(ui: &mut Ui, parameter: &mut Parameter<'_>, is_default: bool) -> Response {
    let size = egui::vec2(LABEL_WIDTH, ui.spacing().interact_size.y);
    let column = ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
        ui.set_min_size(size);
        let text = RichText::new(parameter.control.label).color(if is_default { theme::TEXT } else { theme::ACCENT });
        let label = ui.add(egui::Label::new(text).truncate().sense(egui::Sense::CLICK));
        if let Value::OptionalReal(number) = &mut parameter.value {
            ui.spacing_mut().button_padding = egui::vec2(3.0, 0.0);
            let switch = egui::Button::selectable(number.is_none(), RichText::new("auto").small()).small();
            if ui
                .add(switch)
                .on_hover_text("Let this follow from the other values. Move the slider to set it yourself.")
                .clicked()
            {
                **number = None;
            }
        }
        label
    });
    let explain = |ui: &mut Ui| {
        ui.set_max_width(320.0);
        ui.label(parameter.help);
        ui.weak(parameter.control.disabled_because.unwrap_or("Double-click to reset."));
        ui.label(RichText::new(&parameter.key).monospace().weak());
    };
    column.inner.on_hover_ui(explain).on_disabled_hover_ui(explain)
}

/// A slider over the usual values, and a box that takes any allowed one. Neither alters a value by showing it.
fn number_widgets<Number: egui::emath::Numeric>(ui: &mut Ui, number: &mut Number, control: &Control) -> Vec<Response> {
    let span = control.slider_span.as_ref().unwrap_or(&control.range);
    let before = *number;
    ui.spacing_mut().slider_width = ui.available_width() - VALUE_WIDTH - ui.spacing().item_spacing.x;
    let slider = egui::Slider::new(number, Number::from_f64(*span.start())..=Number::from_f64(*span.end()));
    let slider =
        ui.add(slider.logarithmic(control.logarithmic).clamping(egui::SliderClamping::Edits).show_value(false));

    let usual_step =
        if control.logarithmic { number.to_f64().abs().max(*span.start()) } else { span.end() - span.start() } / 300.0;
    let unit = control.unit;
    let field = egui::DragValue::new(number)
        .range(control.range.clone())
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .speed(usual_step)
        .custom_formatter(|value, _| short_text(value, Number::INTEGRAL))
        .custom_parser(|text| {
            text.trim().trim_end_matches(unit).trim().parse().ok().filter(|value: &f64| value.is_finite())
        })
        .suffix(if unit.is_empty() || unit == "°" { unit.to_owned() } else { format!(" {unit}") });
    // Placed, so that a long value does not widen the panel.
    let (_, place) = ui.allocate_space(egui::vec2(VALUE_WIDTH, ui.spacing().interact_size.y));
    let field = ui.place(place, field);
    if *number != before {
        *number = Number::from_f64(number.to_f64().clamp(*control.range.start(), *control.range.end()));
    }
    vec![slider, field]
}

/// Four significant digits, without trailing zeros.
fn short_text(value: f64, is_whole: bool) -> String {
    let rounded: f64 = format!("{value:.3e}").parse().unwrap_or(value);
    if is_whole || (1e3..1e6).contains(&value.abs()) {
        format!("{value:.0}")
    } else if value == 0.0 || (1e-3..1e3).contains(&value.abs()) {
        rounded.to_string()
    } else {
        format!("{rounded:e}")
    }
}

pub fn choice_widget(ui: &mut Ui, choice: &mut dyn Choice) -> Response {
    let variants = choice.variants();
    let menu = egui::ComboBox::from_id_salt("choice").width(ui.available_width()).height(400.0);
    let shown = menu.selected_text(variants[choice.index()].name).show_ui(ui, |ui| {
        for (index, variant) in variants.iter().enumerate() {
            if ui.selectable_label(index == choice.index(), variant.name).on_hover_text(variant.help).clicked() {
                choice.choose(index);
            }
        }
    });
    shown.response.on_hover_text(variants[choice.index()].help)
}

fn file_widget(ui: &mut Ui, path: &mut Option<PathBuf>) -> Response {
    let row = ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        if path.is_some() && ui.button("Clear").clicked() {
            *path = None;
        }
        let name =
            path.as_ref().and_then(|path| path.file_name()).map_or("Choose…".into(), |name| name.to_string_lossy());
        ui.add_sized([ui.available_width(), ui.spacing().interact_size.y], egui::Button::new(name).truncate())
    });
    row.inner
}
