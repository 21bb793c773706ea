//! The widgets that edit each kind of value, and the small switches beside them.

use std::path::PathBuf;

use egui::{Rect, Response, Ui};

use super::row::Keyed;
use crate::app::theme;
use crate::scene::{Choice, Control};

const VALUE_WIDTH: f32 = 66.0;

/// A slider over the usual values, and a box that takes any allowed one. Neither alters a value by showing it.
pub fn number_widgets<Number: egui::emath::Numeric>(
    ui: &mut Ui,
    number: &mut Number,
    control: &Control,
) -> Vec<Response> {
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
    let shown = menu.selected_text(choice.label()).show_ui(ui, |ui| {
        for (index, variant) in variants.iter().enumerate() {
            if ui.selectable_label(index == choice.index(), variant.label()).on_hover_text(variant.help).clicked() {
                choice.choose(index);
            }
        }
    });
    shown.response.on_hover_text(variants[choice.index()].help)
}

pub fn file_widget(ui: &mut Ui, path: &mut Option<PathBuf>) -> Response {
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

/// A switch that is drawn by hand. Its row has a key for it, so Tab passes it by.
fn switch(ui: &Ui, place: Rect, id: egui::Id, name: String) -> Response {
    let response = ui.interact(place, id, egui::Sense::CLICK);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Button, true, &name));
    response
}

/// A diamond, which is amber if the parameter has keyframes and filled if one is at the playhead.
pub fn keyframe_toggle(ui: &Ui, place: Rect, owner: egui::Id, label: &str, keyed: Keyed) -> bool {
    let response = switch(ui, place, owner.with("keyframe"), format!("Keyframe {label}"));
    let colour = match keyed {
        Keyed::Not if response.hovered() => theme::TEXT,
        Keyed::Not => theme::FAINT_TEXT.gamma_multiply(0.5),
        Keyed::Elsewhere | Keyed::AtPlayhead => theme::ACCENT,
    };
    theme::diamond(ui, place.center(), 4.0, colour, keyed == Keyed::AtPlayhead);
    let help = if keyed == Keyed::AtPlayhead { "Remove this keyframe." } else { "Add a keyframe at the playhead." };
    response.on_hover_text(help).clicked()
}

/// A padlock, which is drawn only if it is shut or `is_shown`.
pub fn lock_toggle(ui: &Ui, place: Rect, owner: egui::Id, label: &str, is_locked: bool, is_shown: bool) -> bool {
    let response =
        switch(ui, place, owner.with("lock"), format!("{} {label}", if is_locked { "Unlock" } else { "Lock" }));
    if is_locked || is_shown {
        let colour = if is_locked || response.hovered() { theme::TEXT } else { theme::FAINT_TEXT.gamma_multiply(0.7) };
        theme::padlock(ui, place.center(), colour, is_locked);
    }
    response
        .on_hover_text(if is_locked { "Locked: Surprise me leaves it alone." } else { "Lock against Surprise me." })
        .clicked()
}
