//! The viewport's picture, which is drawn again only when something in it changes.

use glam::{UVec2, Vec2};

use crate::app::viewport_texture::ViewportTexture;
use crate::galaxy::layout::{Atlas, Highlights, Layout};
use crate::render::{Gpu, MapRenderer, Tile};
use crate::scene::{Galaxy, MapLayers, MapView};

/// All that a picture of one map depends on.
#[derive(PartialEq)]
struct Shot {
    view: MapView,
    layers: MapLayers,
    highlights: Highlights,
    pixels: UVec2,
    points: Vec2,
    is_draft: bool,
}

pub struct Canvas {
    gpu: Gpu,
    texture: ViewportTexture,
    renderer: Option<MapRenderer>,
    shown: Option<Shot>,
}

impl Canvas {
    pub fn new(gpu: &Gpu, state: &egui_wgpu::RenderState) -> Self {
        Self { gpu: gpu.clone(), texture: ViewportTexture::new(state), renderer: None, shown: None }
    }

    /// Makes ready for another map.
    pub fn forget(&mut self) {
        (self.renderer, self.shown) = (None, None);
    }

    /// `is_moving` lets a software adapter draw a quicker, softer picture, which is replaced once the view rests.
    pub fn paint(
        &mut self,
        ui: &egui::Ui,
        area: egui::Rect,
        atlas: &Atlas,
        look: &Galaxy,
        highlights: &Highlights,
        is_moving: bool,
    ) {
        let is_software = self.gpu.adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        let mut shot = Shot {
            view: look.view.clone(),
            layers: look.layers.clone(),
            highlights: highlights.clone(),
            pixels: self.texture.size_for(ui, area),
            points: Vec2::new(area.width(), area.height()).max(Vec2::ONE),
            is_draft: false,
        };
        // A sharp picture is not replaced by a draft of the same.
        if self.shown.as_ref() != Some(&shot) {
            shot.is_draft = is_software && is_moving;
        }
        if self.shown.as_ref() != Some(&shot) {
            let most_stars = match (is_software, shot.is_draft) {
                (false, _) => 400_000,
                (true, false) => 100_000,
                (true, true) => 10_000,
            };
            let layout = Layout::new(atlas, look, highlights, shot.points, most_stars);
            let renderer = self.renderer.get_or_insert_with(|| MapRenderer::new(&self.gpu, &atlas.scenery));
            renderer.is_draft = shot.is_draft;
            self.texture.set(renderer.draw(&layout, shot.pixels.x as f32 / shot.points.x, Tile::whole(shot.pixels)));
            self.shown = Some(shot);
        }
        self.texture.paint(ui, area);
    }
}
