//! The key to a false-colour view.

use egui::{Align2, Color32, Rect, TextStyle, vec2};

use crate::app::theme;
use crate::render::Legend;
use crate::scene::FalseColour;

pub fn show(ui: &mut egui::Ui, area: Rect, quantity: FalseColour) {
    const SLICES: u32 = 120;
    let Some(legend) = Legend::of(quantity) else { return };
    let panel = Align2::RIGHT_TOP.align_size_within_rect(vec2(272.0, 60.0), area.shrink(10.0));
    let bar = Rect::from_center_size(panel.center() + vec2(0.0, 2.0), vec2(232.0, 10.0));
    let painter = ui.painter();
    painter.rect_filled(panel, 6.0, Color32::from_black_alpha(215));

    let gaps = (legend.ticks.len() - 1) as f64;
    let mut ramp = egui::Mesh::default();
    for slice in 0..SLICES {
        let [from, to] = [slice, slice + 1].map(|edge| edge as f32 / SLICES as f32);
        let share = f64::from(from.midpoint(to));
        let share = if quantity == FalseColour::Order { (share * gaps).round() / gaps } else { share };
        let [red, green, blue] = legend.srgb_at(share).map(|channel| (255.0 * channel).round() as u8);
        let piece = Rect::from_min_max(bar.lerp_inside([from, 0.0]), bar.lerp_inside([to, 1.0]));
        ramp.add_colored_rect(piece, Color32::from_rgb(red, green, blue));
    }
    painter.add(ramp);
    for (index, tick) in legend.ticks.iter().enumerate() {
        let place = bar.lerp_inside([index as f32 / gaps as f32, 1.3]);
        let text = ((100.0 * tick).round() / 100.0).to_string();
        painter.text(place, Align2::CENTER_TOP, text, TextStyle::Small.resolve(ui.style()), theme::TEXT);
    }
    ui.place(panel.with_max_y(bar.top()), egui::Label::new(legend.title));
}
