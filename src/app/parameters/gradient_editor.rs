//! The editor for the disk's gradient: a preview, and a line for each stop.

use egui::{Color32, Ui};

use crate::scene::{Gradient, GradientStop};

pub fn show(ui: &mut Ui, gradient: &mut Gradient) {
    preview(ui, gradient);
    let (can_remove, mut removed) = (gradient.0.len() > 1, None);
    for (index, stop) in gradient.0.iter_mut().enumerate() {
        ui.horizontal(|ui| {
            let label = ui.weak(format!("Stop {}", index + 1));
            ui.color_edit_button_srgb(&mut stop.colour).labelled_by(label.id);
            ui.spacing_mut().slider_width = ui.available_width() - 72.0;
            let slider =
                egui::Slider::new(&mut stop.at, 0.0..=1.0).clamping(egui::SliderClamping::Edits).show_value(false);
            ui.add(slider).labelled_by(label.id);
            if ui.add_enabled(can_remove, egui::Button::new("Remove")).clicked() {
                removed = Some(index);
            }
        });
    }
    if let Some(index) = removed {
        gradient.0.remove(index);
    }
    if ui.add_enabled(gradient.0.len() < Gradient::MOST_STOPS, egui::Button::new("Add a stop")).clicked() {
        gradient.0.push(GradientStop {
            at: 0.5,
            colour: gradient.srgb_at(0.5).map(|channel| (255.0 * channel).round() as u8),
        });
    }
}

fn preview(ui: &mut Ui, gradient: &Gradient) {
    const STRIPES: u32 = 96;
    let (area, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 14.0), egui::Sense::hover());
    let mut mesh = egui::Mesh::default();
    for stripe in 0..STRIPES {
        let [left, right] = [stripe, stripe + 1].map(|edge| area.left() + area.width() * edge as f32 / STRIPES as f32);
        let [red, green, blue] =
            gradient.srgb_at(f64::from(stripe) / f64::from(STRIPES - 1)).map(|channel| (255.0 * channel) as u8);
        mesh.add_colored_rect(
            egui::Rect::from_x_y_ranges(left..=right, area.y_range()),
            Color32::from_rgb(red, green, blue),
        );
    }
    ui.painter().add(mesh);
}
