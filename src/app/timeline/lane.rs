//! One track's line in the timeline: its name, its curve and its keyframes.

use egui::accesskit::Role;
use egui::{Rect, Sense, Stroke, Ui, pos2, vec2};

use super::ruler::Ruler;
use crate::app::theme;
use crate::scene::{Control, Track};

pub const HEIGHT: f32 = 24.0;

/// What the user did in a lane.
pub enum Touch {
    /// The keyframe that is now at this time was clicked or dragged.
    Picked(f64),
    Scrubbed(f64),
    /// A keyframe is wanted at this time.
    Added(f64),
    Removed,
}

/// `selected` is the index of the keyframe that is selected, if it is this track's.
pub fn show(ui: &mut Ui, ruler: Ruler, track: &mut Track, control: &Control, selected: Option<usize>) -> Option<Touch> {
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), HEIGHT));
    let bed = Rect::from_x_y_ranges(ruler.span.expand(super::OVERHANG), row.y_range());
    let id = egui::Id::unique(("lane", &track.key));
    let mut touch = show_name(ui, row.with_max_x(bed.left() - 6.0), track, control).then_some(Touch::Removed);

    let background = ui.interact(bed, id, Sense::CLICK | Sense::DRAG);
    background.widget_info(|| egui::WidgetInfo::labeled(Role::Group, true, format!("{} track", control.label)));
    if let Some(time) = background.interact_pointer_pos().map(|pointer| ruler.time_at(pointer.x)) {
        touch = Some(if background.double_clicked() { Touch::Added(time) } else { Touch::Scrubbed(time) });
    }
    ui.painter().rect_filled(bed, 4.0, ui.visuals().extreme_bg_color);
    paint_curve(ui, ruler, bed.y_range().shrink(4.0), track, control);

    for index in 0..track.keyframes.len() {
        let keyframe = track.keyframes[index];
        let grip = Rect::from_center_size(pos2(ruler.x_of(keyframe.time), bed.center().y), vec2(14.0, HEIGHT));
        let response = ui.interact(grip, id.with(index), Sense::click_and_drag());
        let name = format!("{} at {:.2} s", control.label, keyframe.time);
        response.widget_info(|| egui::WidgetInfo::labeled(Role::Button, true, &name));
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
            move_keyframe(track, index, ruler.time_at(pointer.x), ruler.grain());
        }
        let time = track.keyframes[index].time;
        if response.clicked() || response.dragged() {
            touch = Some(Touch::Picked(time));
        }
        let colour = if selected == Some(index) { egui::Color32::WHITE } else { theme::ACCENT };
        let radius = if response.hovered() || response.dragged() { 6.5 } else { 5.5 };
        theme::diamond(ui, pos2(ruler.x_of(time), bed.center().y), radius, colour, time <= ruler.seconds);
        response
            .on_hover_cursor(egui::CursorIcon::ResizeHorizontal)
            .on_hover_text(format!("{name}: {:.4} {}", keyframe.value, control.unit));
    }
    touch
}

/// Moves a keyframe as far towards `time` as it can go and stay `gap` from its neighbours.
fn move_keyframe(track: &mut Track, index: usize, time: f64, gap: f64) {
    let earliest = track.keyframes[..index].last().map_or(0.0, |before| before.time + gap);
    let latest = track.keyframes.get(index + 1).map_or(f64::MAX, |after| after.time - gap);
    if earliest <= latest {
        track.keyframes[index].time = time.clamp(earliest, latest);
    }
}

/// Returns whether the track is to be removed.
fn show_name(ui: &mut Ui, place: Rect, track: &Track, control: &Control) -> bool {
    let mut ui =
        ui.new_child(egui::UiBuilder::new().max_rect(place).layout(egui::Layout::right_to_left(egui::Align::Center)));
    let cross =
        ui.add(egui::Button::new(egui::RichText::new("×").color(theme::FAINT_TEXT)).frame_when_inactive(false).small());
    cross.widget_info(|| egui::WidgetInfo::labeled(Role::Button, true, format!("Remove the {} track", control.label)));
    ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
        ui.add(egui::Label::new(control.label).truncate()).on_hover_text(&track.key);
    });
    cross.on_hover_text("Remove all its keyframes.").clicked()
}

/// The value over the loop, from its least at the bottom to its greatest at the top.
fn paint_curve(ui: &Ui, ruler: Ruler, height: egui::Rangef, track: &Track, control: &Control) {
    let values = track.keyframes.iter().map(|keyframe| keyframe.value);
    let (least, most) = (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max));
    let steps = (ruler.span.span() / 2.0).max(1.0) as u32;
    let points = (0..=steps).map(|step| {
        let time = ruler.seconds * f64::from(step) / f64::from(steps);
        let share = (track.value_at(time, control) - least) / (most - least);
        pos2(ruler.x_of(time), egui::lerp(height.max..=height.min, if share.is_finite() { share as f32 } else { 0.5 }))
    });
    ui.painter().line(points.collect(), Stroke::new(1.2, theme::ACCENT.gamma_multiply(0.45)));
}
