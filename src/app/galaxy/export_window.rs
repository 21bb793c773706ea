//! The window that asks in which format to export the map.

use std::path::PathBuf;

use crate::app::{FileDialogs, FileKind, theme};
use crate::export::ImageSize;
use crate::export::map::{MapFormat, Poster};
use crate::galaxy::layout::Atlas;

const GROUPS: [(&str, &[MapFormat]); 3] = {
    use MapFormat::*;
    [
        ("Data", &[Json, Ron, Csv, CsvLanes, Graphml, Glb]),
        ("Pictures", &[Png, Svg]),
        ("Games", &[Stellaris, PaintAGalaxy, EndlessSky]),
    ]
};
/// The paper sizes are at 300 pixels to the inch.
const SIZES: [(&str, [u32; 2]); 5] =
    [("HD", [1920, 1080]), ("4K", [3840, 2160]), ("Square", [4096, 4096]), ("A3", [4961, 3508]), ("A1", [9933, 7016])];

#[derive(Default)]
pub struct ExportWindow {
    pub is_open: bool,
    format: MapFormat,
    poster: Poster,
}

impl ExportWindow {
    /// Returns the choice once it is confirmed. `atlas` is the map, if it is ready.
    pub fn show(&mut self, context: &egui::Context, atlas: Option<&Atlas>) -> Option<(MapFormat, Poster)> {
        let modal = theme::sheet(context, egui::Id::unique("export map")).show(context, |ui| {
            ui.set_width(440.0);
            ui.heading("Export the map");
            for (caption, formats) in GROUPS {
                theme::caption(ui, caption);
                ui.horizontal_wrapped(|ui| {
                    for &format in formats {
                        ui.selectable_value(&mut self.format, format, format.label());
                    }
                });
            }
            ui.separator();
            ui.label(self.format.summary());
            if self.format.is_picture() {
                ui.add_space(4.0);
                show_poster(ui, &mut self.poster, atlas);
            }
            let refusal = atlas.and_then(|atlas| self.format.check(atlas).err());
            if let Some(refusal) = &refusal {
                ui.colored_label(theme::ERROR, format!("{refusal}."));
            } else if self.format.is_folder() && atlas.is_some_and(|atlas| !atlas.settings.is_flat()) {
                ui.colored_label(theme::ACCENT, "The game's map is flat, so this one will be flattened.");
            }
            ui.add_space(8.0);
            let choose =
                theme::primary_button(if self.format.is_folder() { "Name the folder…" } else { "Choose a file…" });
            let buttons = |ui: &mut egui::Ui| {
                (ui.add_enabled(refusal.is_none(), choose).clicked(), ui.button("Cancel").clicked())
            };
            egui::Sides::new().show(ui, |_| (), buttons).1
        });
        let (confirmed, cancelled) = modal.inner;
        self.is_open = !(confirmed || cancelled || modal.should_close());
        confirmed.then(|| (self.format, self.poster.clone()))
    }
}

fn show_poster(ui: &mut egui::Ui, poster: &mut Poster, atlas: Option<&Atlas>) {
    let mut size = poster.size.pixels().to_array();
    ui.horizontal(|ui| {
        for (name, [width, height]) in SIZES {
            ui.selectable_value(&mut size, [width, height], name).on_hover_text(format!("{width} × {height}"));
        }
    });
    egui::Grid::new("poster").min_col_width(70.0).show(ui, |ui| {
        for (label, side) in ["Width", "Height"].into_iter().zip(&mut size) {
            let label = ui.label(label);
            let number = egui::DragValue::new(side).range(1..=ImageSize::LARGEST_SIDE).suffix(" px");
            ui.add_sized([90.0, 20.0], number).labelled_by(label.id);
            ui.end_row();
        }
        let label = ui.label("Detail");
        ui.add(egui::Slider::new(&mut poster.detail, Poster::DETAILS).max_decimals(1))
            .labelled_by(label.id)
            .on_hover_text("More makes the lettering and lines finer, so that more stars are named.");
        ui.end_row();
        ui.checkbox(&mut poster.has_legend, "Legend");
        ui.end_row();
        let label = ui.label("Title");
        let title =
            egui::TextEdit::singleline(&mut poster.title).hint_text(atlas.map(Poster::usual_title).unwrap_or_default());
        ui.add_enabled(poster.has_legend, title).labelled_by(label.id);
        ui.end_row();
    });
    poster.size = ImageSize::new(size[0], size[1]).unwrap_or(poster.size);
}

/// Asks where the export goes. It blocks, so only a task calls it.
pub fn ask_for_path(
    dialogs: &(dyn FileDialogs + 'static),
    format: MapFormat,
    name: &str,
) -> Result<Option<PathBuf>, String> {
    if format.is_folder() {
        return dialogs.save("Name the mod's folder", FileKind::ANY, name);
    }
    let stem = if format == MapFormat::CsvLanes { format!("{name}.lanes") } else { name.into() };
    dialogs.choose_target("Export the map", FileKind { name: format.label(), extensions: format.extensions() }, &stem)
}

#[test]
fn every_format_is_offered() {
    assert!(MapFormat::ALL.iter().all(|format| GROUPS.iter().any(|(_, formats)| formats.contains(format))));
}
