//! The window that asks for an exported image's size and quality.

use glam::UVec2;

use super::theme;
use crate::export::{ImageSize, Still};

pub struct ExportWindow {
    pub is_open: bool,
    size: UVec2,
    samples: u32,
}

impl ExportWindow {
    pub fn new() -> Self {
        Self { is_open: false, size: UVec2::new(1920, 1080), samples: Still::DEFAULT_SAMPLES }
    }

    /// Returns the choice once it is confirmed. `has_samples` is false for a picture that needs none.
    pub fn show(&mut self, context: &egui::Context, viewport_size: UVec2, has_samples: bool) -> Option<Still> {
        if !self.is_open {
            return None;
        }
        let modal = egui::Modal::new(egui::Id::unique("export")).show(context, |ui| {
            ui.set_width(330.0);
            ui.heading("Export a PNG image");
            ui.add_space(6.0);
            ui.horizontal(|ui| {
                let sizes = [
                    ("Viewport", viewport_size),
                    ("HD", UVec2::new(1920, 1080)),
                    ("4K", UVec2::new(3840, 2160)),
                    ("8K", UVec2::new(7680, 4320)),
                ];
                for (name, size) in sizes {
                    ui.selectable_value(&mut self.size, size, name).on_hover_text(format!("{} × {}", size.x, size.y));
                }
            });
            ui.add_space(4.0);
            egui::Grid::new("numbers").min_col_width(70.0).show(ui, |ui| {
                number_row(ui, "Width", &mut self.size.x, ImageSize::LARGEST_SIDE, " px");
                number_row(ui, "Height", &mut self.size.y, ImageSize::LARGEST_SIDE, " px");
                if has_samples {
                    number_row(ui, "Samples", &mut self.samples, Still::MOST_SAMPLES, " a pixel");
                }
            });
            ui.weak("The image shows the viewport's full height.");
            ui.add_space(8.0);
            let buttons = |ui: &mut egui::Ui| {
                (ui.add(theme::primary_button("Choose a file…")).clicked(), ui.button("Cancel").clicked())
            };
            egui::Sides::new().show(ui, |_| (), buttons).1
        });
        let (confirmed, cancelled) = modal.inner;
        self.is_open = !(confirmed || cancelled || modal.should_close());
        let size = ImageSize::new(self.size.x, self.size.y).ok().filter(|_| confirmed)?;
        Some(Still { size, samples: self.samples })
    }
}

fn number_row(ui: &mut egui::Ui, label: &str, number: &mut u32, most: u32, suffix: &str) {
    let label = ui.label(label);
    ui.add_sized([90.0, 20.0], egui::DragValue::new(number).range(1..=most).suffix(suffix)).labelled_by(label.id);
    ui.end_row();
}
