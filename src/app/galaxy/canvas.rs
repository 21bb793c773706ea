//! The viewport's picture, which is drawn again only when something in it changes.

use std::time::{Duration, Instant};

use glam::{UVec2, Vec2};

use crate::app::pacing::Pacer;
use crate::app::viewport_texture::ViewportTexture;
use crate::galaxy::layout::{Atlas, Highlights, Layout};
use crate::jobs::Job;
use crate::render::{Gpu, MapRenderer, Tile};
use crate::scene::{Galaxy, MapLayers, MapView};

/// The time that a frame may take while the view moves.
const BUDGET: Duration = Duration::from_millis(30);
/// More would hold up the window's thread, which lays them out.
const MOST_STARS: usize = 400_000;

/// All that a picture of one map depends on.
#[derive(PartialEq)]
struct Shot {
    view: MapView,
    layers: MapLayers,
    highlights: Highlights,
    pixels: UVec2,
    points: Vec2,
    /// The resolution of the light, which also sets the number of stars. A draft has less than `pixels`.
    detail: UVec2,
}

pub struct Canvas {
    gpu: Gpu,
    texture: ViewportTexture,
    renderer: Option<MapRenderer>,
    shown: Option<Shot>,
    pacer: Pacer,
    /// Waits for the adapter, and gives the time of a picture at the pacer's size.
    timer: Option<Job<(UVec2, Duration)>>,
}

impl Canvas {
    pub fn new(gpu: &Gpu, state: &egui_wgpu::RenderState) -> Self {
        Self {
            gpu: gpu.clone(),
            texture: ViewportTexture::new(state),
            renderer: None,
            shown: None,
            pacer: Pacer::new(BUDGET),
            timer: None,
        }
    }

    /// Makes ready for another map.
    pub fn forget(&mut self) {
        (self.renderer, self.shown) = (None, None);
    }

    /// `is_moving` lets a slow adapter draw a quicker, softer picture, which is replaced once the view rests.
    pub fn paint(
        &mut self,
        ui: &egui::Ui,
        area: egui::Rect,
        atlas: &Atlas,
        look: &Galaxy,
        highlights: &Highlights,
        is_moving: bool,
    ) {
        let pixels = self.texture.size_for(ui, area);
        if let Some(Ok((detail, time))) = Job::take_finished(&mut self.timer)
            && detail == self.pacer.size_for(pixels)
        {
            self.pacer.record(time);
        }
        let paced = self.pacer.size_for(pixels);
        let mut shot = Shot {
            view: look.view.clone(),
            layers: look.layers.clone(),
            highlights: highlights.clone(),
            pixels,
            points: Vec2::new(area.width(), area.height()).max(Vec2::ONE),
            detail: pixels,
        };
        // A sharp picture is not replaced by a draft of the same.
        if is_moving && self.shown.as_ref() != Some(&shot) {
            shot.detail = paced;
        }
        if self.shown.as_ref() != Some(&shot) {
            let start = Instant::now();
            let layout =
                Layout::new(atlas, look, highlights, shot.points, Layout::most_stars(shot.detail).min(MOST_STARS));
            let renderer = self.renderer.get_or_insert_with(|| MapRenderer::new(&self.gpu, &atlas.scenery));
            let pixels_per_point = pixels.x as f32 / shot.points.x;
            self.texture.set(renderer.draw_draft(&layout, pixels_per_point, Tile::whole(pixels), shot.detail));
            if shot.detail == paced && self.timer.is_none() {
                self.time_picture(paced, start);
            }
            self.shown = Some(shot);
        }
        self.texture.paint(ui, area);
    }

    fn time_picture(&mut self, detail: UVec2, start: Instant) {
        let wait = self.gpu.waiter();
        let time = move |_: &_| {
            wait();
            (detail, start.elapsed())
        };
        self.timer = Some(Job::spawn(time, || ()));
    }
}
