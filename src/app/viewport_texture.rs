//! Shows a texture of the renderer's in egui.

use glam::UVec2;

pub struct ViewportTexture {
    state: egui_wgpu::RenderState,
    shown: Option<(egui::TextureId, wgpu::TextureView)>,
}

impl ViewportTexture {
    pub fn new(state: &egui_wgpu::RenderState) -> Self {
        Self { state: state.clone(), shown: None }
    }

    /// The size in physical pixels of a texture that fills `area`.
    pub fn size_for(&self, ui: &egui::Ui, area: egui::Rect) -> UVec2 {
        let pixels = (area.size() * ui.pixels_per_point()).round();
        let largest = self.state.device.limits().max_texture_dimension_2d.min(8192);
        UVec2::new(pixels.x as u32, pixels.y as u32).clamp(UVec2::ONE, UVec2::splat(largest))
    }

    /// `picture` is opaque, and holds sRGB-encoded values in a format that does not decode them.
    pub fn set(&mut self, picture: &wgpu::TextureView) {
        let (device, filter) = (&self.state.device, wgpu::FilterMode::Linear);
        let mut painter = self.state.renderer.write();
        let id = match &self.shown {
            Some((_, shown)) if shown == picture => return,
            Some((id, _)) => {
                painter.update_egui_texture_from_wgpu_texture(device, picture, filter, *id);
                *id
            }
            None => painter.register_native_texture(device, picture, filter),
        };
        self.shown = Some((id, picture.clone()));
    }

    pub fn paint(&self, ui: &egui::Ui, area: egui::Rect) {
        if let Some((id, _)) = self.shown {
            let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
            ui.painter().image(id, area, whole, egui::Color32::WHITE);
        }
    }
}
