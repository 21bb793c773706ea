//! The Black hole workspace: its viewport, its camera controls and its read-outs.

mod drift;
mod legend;
mod live_view;
mod pilot;
mod ray_inspector;
mod ray_plots;
mod read_outs;
mod side_timer;
mod sky_loader;
mod split;

use std::time::Instant;

use drift::DriftWatch;
use live_view::{LiveView, REFINED_SAMPLES};
use pilot::Pilot;
use ray_inspector::RayInspector;
use sky_loader::SkyLoader;

use super::tasks::Tasks;
use super::viewport_texture::ViewportTexture;
use super::{theme, viewport_keys};
use crate::export::Skies;
use crate::physics::{Flow, Geometry, notices};
use crate::render::particles::{ParticleLayer, TooManyParticles};
use crate::render::{Gpu, Slot};
use crate::scene::Scene;

pub struct BlackHoleWorkspace {
    gpu: Gpu,
    drift: DriftWatch,
    view: LiveView,
    texture: ViewportTexture,
    sky: SkyLoader,
    pilot: Pilot,
    rays: RayInspector,
    /// While the animation plays, the moment up to which the scene's time has been advanced.
    clock: Option<Instant>,
}

impl BlackHoleWorkspace {
    pub fn new(gpu: &Gpu, state: &egui_wgpu::RenderState) -> Self {
        Self {
            gpu: gpu.clone(),
            drift: DriftWatch::default(),
            view: LiveView::new(gpu),
            texture: ViewportTexture::new(state),
            sky: SkyLoader::default(),
            pilot: Pilot::default(),
            rays: RayInspector::default(),
            clock: Some(Instant::now()),
        }
    }

    pub fn is_playing(&self) -> bool {
        self.clock.is_some()
    }

    pub fn is_sharp(&self, scene: &Scene) -> bool {
        self.view.samples() > 0 && self.view.shows(scene)
    }

    pub fn set_playing(&mut self, is_playing: bool) {
        self.clock = is_playing.then(|| self.clock.unwrap_or_else(Instant::now));
    }

    /// Pauses, and moves on by one step of the particles.
    pub fn step(&mut self, scene: &mut Scene) {
        self.clock = None;
        let steps_per_second = Flow::of(scene, &Geometry::of(scene)).clock.steps_per_second;
        if steps_per_second > 0.0 {
            scene.time = (scene.time + steps_per_second.recip()).rem_euclid(scene.animation.loop_seconds);
        }
    }

    /// Switches between orbiting the hole and flying freely.
    pub fn fly_or_orbit(&mut self) {
        self.pilot.is_flying = !self.pilot.is_flying;
    }

    pub fn is_flying(&self) -> bool {
        self.pilot.is_flying
    }

    pub fn is_inspecting_rays(&self) -> bool {
        self.rays.is_open
    }

    pub fn open_ray_inspector(&mut self, is_open: bool) {
        self.rays.is_open = is_open;
    }

    /// The part of the viewport where toasts do not cover the ray inspector.
    pub fn room_for_toasts(&self, viewport: egui::Rect) -> egui::Rect {
        self.rays.room_beside(viewport)
    }

    /// Reads the scene's files again.
    pub fn reload(&mut self) {
        self.sky = SkyLoader::default();
        Slot::ALL.into_iter().for_each(|slot| self.view.set_backdrop(slot, None));
    }

    /// Whether time passes, and changes the picture.
    fn is_turning(&self, scene: &Scene) -> bool {
        let has_matter = scene.has_thin_disk() || scene.has_volumes() || scene.particle_count() > 0;
        self.is_playing()
            && (has_matter && scene.animation.speed > 0.0 || scene.objects.are_moving() || scene.animation.is_keyed())
    }

    /// Moves the scene's time on. Its keyframes are to be applied before it is shown.
    pub fn advance_clock(&mut self, scene: &mut Scene) {
        /// A stall, or time spent in the other workspace, moves the animation on by no more than this.
        const LONGEST_TICK_SECONDS: f64 = 0.5;
        let Some(clock) = &mut self.clock else { return };
        let tick = std::mem::replace(clock, Instant::now()).elapsed().as_secs_f64().min(LONGEST_TICK_SECONDS);
        if self.is_turning(scene) {
            scene.time = (scene.time + tick).rem_euclid(scene.animation.loop_seconds);
        }
    }

    /// Fills the viewport without drawing anything new.
    pub fn show_last_picture(&self, ui: &egui::Ui, scene: &Scene) {
        self.texture.paint(ui, picture_area(ui.available_rect_before_wrap(), scene));
    }

    pub fn show_viewport(&mut self, ui: &mut egui::Ui, scene: &mut Scene, tasks: &mut Tasks, has_controls: bool) {
        let response = viewport_keys::allocate(ui, "Black hole viewport");
        let (whole, area) = (response.rect, picture_area(response.rect, scene));
        self.pilot.steer(scene, &response);
        let is_turning = self.is_turning(scene);
        self.sky.follow(ui.ctx(), &self.gpu, scene, |slot, backdrop| self.view.set_backdrop(slot, backdrop));

        let size = self.texture.size_for(ui, area);
        let shrink = (ParticleLayer::most_pixels(&self.gpu) as f32 / size.element_product() as f32).sqrt().min(1.0);
        self.view.advance(ui.ctx(), scene, (size.as_vec2() * shrink).as_uvec2(), is_turning);
        self.drift.follow(ui.ctx(), &self.gpu, scene, self.view.swarm());
        if let Some(picture) = self.view.picture() {
            self.texture.set(picture);
        }
        self.texture.paint(ui, area);
        viewport_keys::show_focus(ui, &response);
        self.rays.follow_clicks(ui, &response, area, !self.pilot.is_flying);
        self.rays.show(ui.ctx(), scene, tasks);
        split::show(ui, area, scene, self.view.side_timer.times);
        legend::show(ui, whole, scene.lab.false_colour);
        if has_controls {
            self.pilot.show_switch(ui, whole, scene);
        }
        let too_many = TooManyParticles::check(&self.gpu, scene).err().map(|refusal| refusal.to_string());
        let notices: Vec<String> = notices(scene).into_iter().chain(self.sky.troubles()).chain(too_many).collect();
        if !notices.is_empty() {
            theme::overlay(
                ui,
                whole.with_min_y(whole.min.y + 32.0),
                egui::Align2::CENTER_TOP,
                &notices.join("\n"),
                theme::ACCENT,
            );
        }
    }

    pub fn show_inspector(&mut self, ui: &mut egui::Ui, scene: &Scene) {
        ui.spacing_mut().item_spacing.y = 3.0;
        read_outs::show(ui, scene);
        ui.add_space(4.0);
        let button = egui::Button::selectable(self.rays.is_open, "Inspect rays").frame_when_inactive(true);
        if ui
            .add(button)
            .on_hover_text("See the path of any pixel's ray. A click in the viewport does the same.")
            .clicked()
        {
            self.rays.is_open = !self.rays.is_open;
        }
        if self.view.swarm().is_some() {
            self.drift.show(ui);
        }
    }

    pub fn show_status(&self, ui: &mut egui::Ui) {
        let size = self.view.size();
        ui.small(format!("{} × {}", size.x, size.y));
        ui.small(format!("{:.0} ms", 1e3 * self.view.frame_time.as_secs_f64()));
        match self.view.samples() {
            0 => ui.small("Draft"),
            1 => ui.small("Live"),
            REFINED_SAMPLES => ui.small("Refined"),
            samples => ui.small(format!("Refining {samples} / {REFINED_SAMPLES}")),
        };
    }

    pub fn show_progress(&self, ui: &mut egui::Ui) {
        self.sky.show_progress(ui);
        if let Some(readiness) = self.view.settling_particles().filter(|&readiness| readiness > 0.0 && readiness < 0.99)
        {
            ui.small(format!("Settling the particles: {:.0} %", 100.0 * readiness));
        }
    }

    /// The scene's skies, if they are loaded.
    pub fn skies(&self, scene: &Scene) -> Option<Skies> {
        self.sky.loaded(scene)
    }
}

/// A panorama keeps its own shape.
fn picture_area(viewport: egui::Rect, scene: &Scene) -> egui::Rect {
    scene.camera.aspect().map_or(viewport, |aspect| {
        let height = viewport.height().min(viewport.width() / aspect as f32);
        egui::Rect::from_center_size(viewport.center(), height * egui::vec2(aspect as f32, 1.0))
    })
}
