//! Near-black neutrals that leave the picture the brightest thing on screen, and the amber of hot gas.

use egui::{Color32, CornerRadius, FontId, RichText, Stroke, TextStyle};

pub const ACCENT: Color32 = Color32::from_rgb(240, 165, 80);
pub const ERROR: Color32 = Color32::from_rgb(255, 125, 115);
pub const TEXT: Color32 = Color32::from_rgb(200, 203, 212);
pub const FAINT_TEXT: Color32 = Color32::from_rgb(134, 139, 153);
const PANEL: Color32 = Color32::from_rgb(20, 21, 26);
const RAISED: Color32 = Color32::from_rgb(28, 30, 37);
const CONTROL: Color32 = Color32::from_rgb(40, 43, 52);
const LINE: Color32 = Color32::from_rgb(38, 40, 49);

pub fn apply(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.style_mut_of(egui::Theme::Dark, |style| {
        style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
        style.text_styles.insert(TextStyle::Heading, FontId::proportional(15.0));
        style.spacing.item_spacing = egui::vec2(6.0, 5.0);
        style.spacing.button_padding = egui::vec2(6.0, 2.0);
        style.spacing.interact_size.y = 20.0;
        style.spacing.slider_rail_height = 4.0;
        style.spacing.window_margin = egui::Margin::same(12);
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        style.interaction.selectable_labels = false;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill) = (PANEL, RAISED);
        visuals.window_stroke = Stroke::new(1.0, CONTROL);
        visuals.extreme_bg_color = Color32::from_rgb(12, 13, 16);
        visuals.weak_text_color = Some(FAINT_TEXT);
        (visuals.warn_fg_color, visuals.error_fg_color) = (ACCENT, ERROR);
        visuals.selection.bg_fill = Color32::from_rgb(118, 76, 34);
        visuals.selection.stroke = Stroke::new(1.0, Color32::from_rgb(255, 228, 196));
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.4 };
        visuals.indent_has_left_vline = false;

        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = TEXT;
        widgets.noninteractive.bg_stroke.color = LINE;
        widgets.inactive.fg_stroke.color = TEXT;
        let hovered = Color32::from_rgb(58, 62, 75);
        for (state, fill) in [
            (&mut widgets.inactive, CONTROL),
            (&mut widgets.hovered, hovered),
            (&mut widgets.active, hovered),
            (&mut widgets.open, hovered),
        ] {
            (state.bg_fill, state.weak_bg_fill) = (fill, fill);
            state.corner_radius = CornerRadius::same(4);
        }
        widgets.hovered.bg_stroke = Stroke::NONE;
        widgets.active.bg_stroke = Stroke::new(1.0, ACCENT);
    });
}

/// The button for the main action of a window.
pub fn primary_button(label: &str) -> egui::Button<'static> {
    egui::Button::new(RichText::new(label).color(Color32::from_rgb(26, 16, 4))).fill(ACCENT)
}

/// A small heading over a group of widgets.
pub fn caption(ui: &mut egui::Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text.to_uppercase()).small().color(FAINT_TEXT).extra_letter_spacing(1.2));
}

/// A line with a name on the left and its value on the right. Returns the name's response.
pub fn fact(ui: &mut egui::Ui, name: &str, value: impl Into<egui::WidgetText>) -> egui::Response {
    egui::Sides::new().height(16.0).shrink_right().truncate().show(ui, |ui| ui.weak(name), |ui| ui.label(value)).0
}

/// The sign of a keyframe.
pub fn diamond(ui: &egui::Ui, centre: egui::Pos2, radius: f32, colour: Color32, is_filled: bool) {
    let corners =
        [egui::Vec2::UP, egui::Vec2::RIGHT, egui::Vec2::DOWN, egui::Vec2::LEFT].map(|way| centre + radius * way);
    let fill = if is_filled { colour } else { Color32::TRANSPARENT };
    ui.painter().add(egui::Shape::convex_polygon(corners.into(), fill, Stroke::new(1.0, colour)));
}

/// A short text over the viewport, at a corner or an edge of `area`.
pub fn overlay(ui: &mut egui::Ui, area: egui::Rect, anchor: egui::Align2, text: &str, colour: Color32) {
    let galley = ui.painter().layout(text.into(), TextStyle::Body.resolve(ui.style()), colour, area.width() - 48.0);
    let place = anchor.align_size_within_rect(galley.size(), area.shrink(18.0));
    ui.painter().rect_filled(place.expand2(egui::vec2(9.0, 6.0)), 6.0, Color32::from_black_alpha(190));
    ui.place(place, egui::Label::new(galley));
}
