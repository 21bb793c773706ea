//! The Black hole workspace: its viewport, its camera controls and its read-outs.

mod drift;
mod live_view;
mod pacing;
mod sky_loader;

use std::sync::Arc;
use std::time::Instant;

use drift::DriftWatch;
use live_view::{LiveView, REFINED_SAMPLES};
use sky_loader::SkyLoader;

use super::tasks::Tasks;
use super::theme;
use super::viewport_texture::ViewportTexture;
use crate::export::Skies;
use crate::physics::{Flow, Geometry, notices};
use crate::render::Gpu;
use crate::render::particles::{ParticleLayer, TooManyParticles};
use crate::scene::{Camera, Scene};

pub struct BlackHoleWorkspace {
    gpu: Gpu,
    drift: DriftWatch,
    view: LiveView,
    texture: ViewportTexture,
    sky: SkyLoader,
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
            sky: SkyLoader::new(),
            clock: Some(Instant::now()),
        }
    }

    pub fn is_playing(&self) -> bool {
        self.clock.is_some()
    }

    pub fn is_sharp(&self, scene: &Scene) -> bool {
        self.view.samples() > 0 && self.view.shows(scene)
    }

    pub fn play_or_pause(&mut self) {
        self.clock = self.clock.xor(Some(Instant::now()));
    }

    /// Pauses, and moves on by one step of the particles.
    pub fn step(&mut self, scene: &mut Scene) {
        self.clock = None;
        let steps_per_second = Flow::of(scene, &Geometry::of(scene)).clock.steps_per_second;
        if steps_per_second > 0.0 {
            scene.time = (scene.time + steps_per_second.recip()).rem_euclid(scene.animation.loop_seconds);
        }
    }

    /// Reads the scene's files again.
    pub fn reload(&mut self) {
        self.sky.forget();
    }

    pub fn show_viewport(&mut self, ui: &mut egui::Ui, scene: &mut Scene) {
        /// A stall, or time spent in the other workspace, moves the animation on by no more than this.
        const LONGEST_TICK_SECONDS: f64 = 0.5;

        let (area, response) = ui.allocate_exact_size(ui.available_size(), egui::Sense::drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Image, true, "Black hole viewport"));
        steer(&mut scene.camera, &response);
        let is_turning = self.is_playing()
            && scene.animation.speed > 0.0
            && (scene.disk.enabled || scene.jets.enabled || scene.particles.count > 0);
        if let Some(clock) = &mut self.clock {
            let tick = std::mem::replace(clock, Instant::now()).elapsed().as_secs_f64().min(LONGEST_TICK_SECONDS);
            if is_turning {
                scene.time = (scene.time + tick).rem_euclid(scene.animation.loop_seconds);
            }
        }
        if self.sky.follow(ui.ctx(), &scene.sky) {
            self.view.set_sky_image(&self.sky.cube);
        }

        let size = self.texture.size_for(ui, area);
        let shrink = (ParticleLayer::most_pixels(&self.gpu) as f32 / size.element_product() as f32).sqrt().min(1.0);
        self.view.advance(ui.ctx(), scene, (size.as_vec2() * shrink).as_uvec2(), is_turning);
        self.drift.follow(ui.ctx(), &self.gpu, scene, self.view.swarm());
        if let Some(picture) = self.view.picture() {
            self.texture.set(picture);
        }
        self.texture.paint(ui, area);
        let too_many = TooManyParticles::check(&self.gpu, scene).err().map(|refusal| refusal.to_string());
        let notices: Vec<String> =
            notices(scene).into_iter().chain(self.sky.trouble(&scene.sky)).chain(too_many).collect();
        if !notices.is_empty() {
            theme::overlay(ui, area, egui::Align2::CENTER_TOP, &notices.join("\n"), theme::ACCENT);
        }
    }

    pub fn show_inspector(&mut self, ui: &mut egui::Ui, scene: &mut Scene, _: &mut Tasks) {
        let geometry = Geometry::of(scene);
        let (hole, unit) = (geometry.matter, geometry.unit);
        let last_orbit = hole.circular_orbit(hole.isco());
        let figures = [
            ("Horizon", format!("{:.3}", hole.horizon() * unit), "The radius from which nothing returns."),
            (
                "Photon orbit",
                format!("{:.3}", geometry.light.inner_photon_orbit() * unit),
                "The smallest circle on which light can orbit.",
            ),
            ("ISCO", format!("{:.3}", hole.isco() * unit), "The innermost stable circular orbit of the disk's gas."),
            (
                "Efficiency",
                format!("{:.1} %", 100.0 * (1.0 - last_orbit.energy)),
                "The share of its rest mass that gas gives off on its way to the ISCO.",
            ),
        ];
        ui.spacing_mut().item_spacing.y = 3.0;
        theme::caption(ui, "This hole");
        for (name, figure, help) in figures {
            theme::fact(ui, name, figure).on_hover_text(help);
        }
        if self.view.swarm().is_some() {
            ui.separator();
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
        (!self.sky.is_loading() && self.sky.trouble(&scene.sky).is_none())
            .then(|| Skies(Some(Arc::clone(&self.sky.cube))))
    }
}

/// Dragging orbits, and the wheel or a pinch moves in and out.
fn steer(camera: &mut Camera, response: &egui::Response) {
    const DEGREES_PER_POINT: f64 = 0.25;
    const ZOOM_PER_POINT: f64 = 0.0012;

    let drag = response.drag_delta();
    if drag != egui::Vec2::ZERO {
        let along_axes = glam::DVec2::from_angle(camera.roll_deg.to_radians())
            .rotate(glam::DVec2::new(drag.x.into(), drag.y.into()));
        camera.azimuth_deg = (camera.azimuth_deg - DEGREES_PER_POINT * along_axes.x + 180.0).rem_euclid(360.0) - 180.0;
        camera.inclination_deg = (camera.inclination_deg - DEGREES_PER_POINT * along_axes.y).clamp(0.0, 180.0);
    }
    if response.hovered() {
        let (scroll, pinch) = response.ctx.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta()));
        let distance = camera.distance * (-ZOOM_PER_POINT * f64::from(scroll)).exp() / f64::from(pinch);
        camera.distance = distance.clamp(Camera::NEAREST, Camera::FARTHEST);
    }
}
