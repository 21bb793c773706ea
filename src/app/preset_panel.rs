//! The list of shipped presets.

use super::theme;
use crate::scene::{ShippedPreset, Workspace};

pub struct PresetPanel {
    presets: Vec<(ShippedPreset, Workspace)>,
}

impl PresetPanel {
    pub fn new() -> Self {
        Self { presets: ShippedPreset::all().map(|preset| (preset, preset.scene().workspace)).collect() }
    }

    /// Lists a workspace's presets, marking the one called `open_name`, and returns the one that was clicked.
    pub fn show(&self, ui: &mut egui::Ui, workspace: Workspace, open_name: &str) -> Option<ShippedPreset> {
        let mut clicked = None;
        theme::caption(ui, "Presets");
        ui.with_layout(egui::Layout::top_down_justified(egui::Align::LEFT), |ui| {
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, 18.0);
            for (preset, _) in self.presets.iter().filter(|(_, home)| *home == workspace) {
                if ui.selectable_label(preset.name == open_name, preset.title).on_hover_text(preset.summary).clicked() {
                    clicked = Some(*preset);
                }
            }
        });
        clicked
    }
}
