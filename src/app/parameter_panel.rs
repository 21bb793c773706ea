//! The left panel, which follows from the parameters' declarations.

use super::parameter_row::{self, FileRequest};
use super::theme;
use crate::physics::Geometry;
use crate::scene::Scene;

/// Shows the open workspace's parameters: the essential ones, then a section that folds for each group of the rest.
pub fn show(ui: &mut egui::Ui, scene: &mut Scene, derived_by_map: impl Fn(&str) -> Option<f64>) -> Option<FileRequest> {
    let workspace = scene.workspace;
    let geometry = Geometry::of(scene);
    let mut defaults = Scene::default();
    let mut rows: Vec<_> = scene.parameters().into_iter().zip(defaults.parameters()).collect();
    rows.retain(|(parameter, _)| parameter.workspace() == workspace && parameter.control.shown);

    // A section stands where its last parameter is declared, and holds them all.
    let mut sections: Vec<&'static str> = Vec::new();
    for (parameter, _) in rows.iter().filter(|(parameter, _)| !parameter.control.essential) {
        sections.retain(|&section| section != parameter.section);
        sections.push(parameter.section);
    }

    let mut request = None;
    let mut show_rows = |ui: &mut egui::Ui, section: Option<&str>| {
        for (parameter, default) in &mut rows {
            if section == (!parameter.control.essential).then_some(parameter.section) {
                let derived = (parameter.key == "disk.inner_radius").then_some(geometry.inner_radius * geometry.unit);
                let derived = derived.or_else(|| derived_by_map(&parameter.key));
                request = parameter_row::show(ui, parameter, default, derived).or(request.take());
            }
        }
    };
    egui::ScrollArea::vertical().id_salt(workspace).auto_shrink(false).show(ui, |ui| {
        theme::caption(ui, "Essentials");
        show_rows(ui, None);
        ui.add_space(4.0);
        for section in sections {
            ui.separator();
            let header = egui::CollapsingHeader::new(egui::RichText::new(section).strong());
            header.show_unindented(ui, |ui| show_rows(ui, Some(section)));
        }
    });
    request
}
