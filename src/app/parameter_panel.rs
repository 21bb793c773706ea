//! The left panel, which follows from the parameters' declarations.

use super::parameter_row::{self, Keyed, Request};
use super::theme;
use crate::physics::{Flow, Geometry};
use crate::scene::{Scene, Workspace};

/// Shows the open workspace's parameters: the essential ones, then a section that folds for each group of the rest.
pub fn show(ui: &mut egui::Ui, scene: &mut Scene, derived_by_map: impl Fn(&str) -> Option<f64>) -> Option<Request> {
    let workspace = scene.workspace;
    let geometry = Geometry::of(scene);
    let flow = Flow::of(scene, &geometry);
    let (tracks, playhead) = (scene.animation.tracks.clone(), scene.animation.loop_time(scene.time));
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
                let derived = match parameter.key.as_str() {
                    "disk.inner_radius" => Some(geometry.inner_radius * geometry.unit),
                    "particles.motion.pull" => Some(flow.hole.mass),
                    "particles.motion.cut_off" => Some(flow.cut_off),
                    "particles.motion.speed_limit" => Some(flow.speed_limit),
                    other => derived_by_map(other),
                };
                let keyed = (workspace == Workspace::BlackHole).then(|| match tracks.of(&parameter.key) {
                    Some(track) if track.index_at(playhead).is_some() => Keyed::AtPlayhead,
                    Some(_) => Keyed::Elsewhere,
                    None => Keyed::Not,
                });
                request = parameter_row::show(ui, parameter, default, derived, keyed).or(request.take());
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
