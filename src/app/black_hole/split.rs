//! The divider of a split view, with each side's name and frame time.

use std::time::Duration;

use egui::{Align2, Color32, Rect, Stroke, vec2};

use crate::app::theme;
use crate::scene::{Choice, Lensing, LightModel, Scene};

pub fn show(ui: &mut egui::Ui, area: Rect, scene: &mut Scene, times: Option<[Duration; 2]>) {
    let Some(right_side) = scene.lensing.right_side() else { return };
    let x = area.lerp_inside([scene.lensing.split.divider as f32, 0.0]).x;
    let strip = Rect::from_x_y_ranges(x - 9.0..=x + 9.0, area.y_range());
    let handle = ui.interact(strip, ui.scope_id().with("divider"), egui::Sense::drag());
    let handle = handle.on_hover_and_drag_cursor(egui::CursorIcon::ResizeHorizontal);
    handle.widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Splitter, true, "Split divider"));
    if let Some(pointer) = handle.interact_pointer_pos().filter(|_| handle.dragged()) {
        scene.lensing.split.divider = egui::remap_clamp(pointer.x, area.x_range(), 0.0..=1.0).into();
    }

    let colour = if handle.hovered() || handle.dragged() { theme::ACCENT } else { theme::TEXT };
    let grip = Rect::from_center_size(egui::pos2(x, area.top() + 110.0), vec2(14.0, 34.0));
    ui.painter().rect(grip, 7.0, Color32::from_black_alpha(220), Stroke::new(1.0, colour), egui::StrokeKind::Inside);
    for offset in [-2.0, 2.0] {
        ui.painter().vline(x + offset, grip.y_range().shrink(10.0), Stroke::new(1.0, colour));
    }

    let band = Rect::from_x_y_ranges(area.x_range(), grip.center().y - 30.0..=grip.center().y + 30.0);
    let sides = [
        (&scene.lensing, band.with_max_x(x - 4.0), Align2::RIGHT_CENTER),
        (&right_side, band.with_min_x(x + 4.0), Align2::LEFT_CENTER),
    ];
    for (index, (lensing, room, anchor)) in
        sides.into_iter().enumerate().filter(|(_, (_, room, _))| room.width() > 170.0)
    {
        let gap = if room.width() > 280.0 { "  ·  " } else { "\n" };
        let time = times.map_or(String::new(), |times| format!("{gap}{:.1} ms", 1e3 * times[index].as_secs_f64()));
        theme::overlay(ui, room, anchor, &format!("{}{time}", name_of(scene, lensing)), theme::TEXT);
    }
}

fn name_of(scene: &Scene, lensing: &Lensing) -> String {
    match scene.model_for(lensing.model) {
        model @ LightModel::ScreenWarp => model.label(),
        model => format!("{}, {}", model.label(), lensing.integrator.label()),
    }
}
