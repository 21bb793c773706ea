//! Near-black neutrals that leave the picture the brightest thing on screen, and the amber of hot gas.

use egui::{Color32, CornerRadius, FontId, RichText, Stroke, TextStyle};

pub const ACCENT: Color32 = Color32::from_rgb(240, 165, 80);
pub const ERROR: Color32 = Color32::from_rgb(255, 125, 115);
pub const TEXT: Color32 = Color32::from_rgb(200, 203, 212);
pub const FAINT_TEXT: Color32 = Color32::from_rgb(134, 139, 153);
pub const PANEL: Color32 = Color32::from_rgb(20, 21, 26);
const RAISED: Color32 = Color32::from_rgb(28, 30, 37);
const CONTROL: Color32 = Color32::from_rgb(40, 43, 52);
pub const LINE: Color32 = Color32::from_rgb(38, 40, 49);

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
        (visuals.window_corner_radius, visuals.menu_corner_radius) = (CornerRadius::same(8), CornerRadius::same(6));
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

/// A bar that folds what is under it. Returns the bar's response, and the contents' result while they show.
pub fn section<R>(
    ui: &mut egui::Ui,
    title: &str,
    starts_open: bool,
    contents: impl FnOnce(&mut egui::Ui) -> R,
) -> (egui::Response, Option<R>) {
    let id = ui.make_persistent_id(title);
    let mut state = egui::collapsing_header::CollapsingState::load_with_default_open(ui.ctx(), id, starts_open);
    let (_, area) = ui.allocate_space(egui::vec2(ui.available_width(), 23.0));
    let bar = ui.interact(area, id, egui::Sense::click());
    bar.widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Button, true, title));
    if bar.clicked() {
        state.toggle(ui);
    }
    if bar.gained_focus() {
        bar.scroll_to_me(None);
    }
    let edge = if bar.has_focus() { Stroke::new(1.0, ACCENT) } else { Stroke::NONE };
    ui.painter().rect(area, 4.0, if bar.hovered() { CONTROL } else { RAISED }, edge, egui::StrokeKind::Inside);
    let turn = egui::emath::Rot2::from_angle(state.openness(ui.ctx()) * std::f32::consts::FRAC_PI_2);
    let chevron = [(-2.0, -4.0), (2.0, 0.0), (-2.0, 4.0)]
        .map(|corner| area.left_center() + egui::vec2(12.0, 0.0) + turn * egui::Vec2::from(corner));
    ui.painter().line(chevron.into(), Stroke::new(1.3, FAINT_TEXT));
    let (place, font) = (area.left_center() + egui::vec2(24.0, 0.0), TextStyle::Body.resolve(ui.style()));
    ui.painter().text(place, egui::Align2::LEFT_CENTER, title, font, ui.visuals().strong_text_color());
    let body = state.show_body_unindented(ui, |ui| {
        let result = contents(ui);
        ui.add_space(4.0);
        result
    });
    (bar, body.map(|body| body.inner))
}

/// A dialog over the dimmed window.
pub fn sheet(context: &egui::Context, id: egui::Id) -> egui::Modal {
    let frame = egui::Frame::popup(&context.global_style()).inner_margin(14).corner_radius(10);
    egui::Modal::new(id).frame(frame).backdrop_color(Color32::from_black_alpha(150))
}

/// The sign of a lock.
pub fn padlock(ui: &egui::Ui, centre: egui::Pos2, colour: Color32, is_shut: bool) {
    let at = |x: f32, y: f32| centre + egui::vec2(x, y);
    ui.painter().rect_filled(egui::Rect::from_min_max(at(-4.0, -0.5), at(4.0, 5.0)), 1.0, colour);
    let end = if is_shut { 0.0 } else { -2.6 };
    let shackle = vec![at(-2.4, 0.0), at(-2.4, -3.4), at(-1.2, -4.8), at(1.2, -4.8), at(2.4, -3.4), at(2.4, end)];
    ui.painter().line(shackle, Stroke::new(1.2, colour));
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
