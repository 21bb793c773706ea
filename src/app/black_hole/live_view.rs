//! Decides what the viewport draws next: a quick draft while things change, and ever more samples once they rest.

use std::time::{Duration, Instant};

use glam::UVec2;

use super::side_timer::SideTimer;
use crate::app::pacing::Pacer;
use crate::app::tasks::spawn_and_repaint;
use crate::jobs::Job;
use crate::render::particles::{Effort, Swarm};
use crate::render::{Gpu, Renderer, Slot, UploadedBackdrop, View};
use crate::scene::Scene;

pub const REFINED_SAMPLES: u32 = 32;
/// How long after the last edit the picture sharpens, in seconds.
const SETTLING_TIME: f64 = 0.2;

/// The window is hidden until its first frame is done. It gets this many seconds to show that before the next begins.
const OPENING_TIME: f64 = 0.1;

/// Particle steps in a frame. It lets the default swarm settle in one, and a million follow the clock.
const PARTICLE_WORK: u64 = 10_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Motion {
    /// The first frame.
    Opening,
    Editing,
    Playing,
    Resting,
    /// A frame that is not shown.
    TimingASide,
}

pub struct LiveView {
    renderer: Renderer,
    /// The view on show, then the one before it. Keeping both lets a drag start and end without allocating.
    views: Vec<View>,
    /// The scene on show, without its galaxy.
    drawn: Option<Scene>,
    full_size: UVec2,
    last_edit: f64,
    /// Whether an edit was recent when the last frame was due.
    is_settling: bool,
    opened_at: f64,
    samples: u32,
    editing: Pacer,
    playing: Pacer,
    /// Waits for the adapter, so that frames never queue up, and gives the frame's time.
    in_flight: Option<Job<(Motion, Duration)>>,
    pub frame_time: Duration,
    pub side_timer: SideTimer,
}

impl LiveView {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            renderer: Renderer::new(gpu),
            views: Vec::new(),
            drawn: None,
            full_size: UVec2::ZERO,
            last_edit: f64::NEG_INFINITY,
            is_settling: false,
            opened_at: f64::NEG_INFINITY,
            samples: 0,
            // The rest of a thirtieth of a second is for the interface.
            editing: Pacer::new(Duration::from_millis(17)),
            // Sharpness matters more while the user only watches.
            playing: Pacer::new(Duration::from_millis(100)),
            in_flight: None,
            frame_time: Duration::ZERO,
            side_timer: SideTimer::default(),
        }
    }

    pub fn set_backdrop(&mut self, slot: Slot, backdrop: Option<UploadedBackdrop>) {
        self.renderer.backdrops.set_uploaded(slot, backdrop);
        self.samples = 0;
    }

    pub fn picture(&self) -> Option<&wgpu::TextureView> {
        self.views.first().map(|view| view.canvas.picture())
    }

    /// The size of the picture on show.
    pub fn size(&self) -> UVec2 {
        self.views.first().map_or(UVec2::ZERO, |view| view.canvas.tile().size)
    }

    pub fn swarm(&self) -> Option<&Swarm> {
        self.renderer.swarm()
    }

    /// The share of the particles' history that has been simulated, unless that is all of it.
    pub fn settling_particles(&self) -> Option<f32> {
        self.swarm().map(Swarm::readiness).filter(|&readiness| readiness < 1.0)
    }

    /// How many samples the picture holds, or 0 if it is a draft.
    pub fn samples(&self) -> u32 {
        if self.size() == self.full_size && self.settling_particles().is_none() { self.samples } else { 0 }
    }

    pub fn shows(&self, scene: &Scene) -> bool {
        self.drawn.as_ref() == Some(&scene.without_galaxy())
    }

    /// Draws a frame if one is due, and asks for a repaint only while there is more to do.
    pub fn advance(&mut self, context: &egui::Context, scene: &Scene, full_size: UVec2, is_playing: bool) {
        let now = context.input(|input| input.time);
        if let Some(Ok((motion, time))) = Job::take_finished(&mut self.in_flight) {
            if motion != Motion::TimingASide {
                self.frame_time = time;
            }
            match motion {
                Motion::Opening => self.opened_at = now,
                Motion::Editing => self.editing.record(time),
                Motion::Playing => self.playing.record(time),
                Motion::TimingASide => self.side_timer.record(time),
                Motion::Resting => {}
            }
        }
        if self.in_flight.is_some() {
            return;
        }
        if now - self.opened_at < OPENING_TIME {
            return context.request_repaint_after(Duration::from_secs_f64(OPENING_TIME));
        }

        let start = Instant::now();
        let mut scene = scene.without_galaxy();
        if self.views.is_empty() {
            // The particles' shaders are the slowest to compile, so the first picture does not wait for them.
            scene.particles.count = 0;
        }
        let drawn = self.drawn.replace(scene.clone()).unwrap_or_else(|| scene.clone());
        // What keyframes change while the scene plays is no edit.
        let drawn = if is_playing { drawn.at(scene.time) } else { drawn };
        let look_changed = drawn.look != scene.look;
        let same_light = Scene { look: scene.look.clone(), ..drawn } == scene;
        let resized = std::mem::replace(&mut self.full_size, full_size) != full_size && !self.views.is_empty();
        // At rest, a change of look needs only the last pass.
        let edited = !same_light || resized || look_changed && is_playing;
        if edited {
            if !self.is_settling {
                self.editing.try_sharper();
            }
            self.last_edit = now;
            self.side_timer.restart();
        }
        let settling = now - self.last_edit < SETTLING_TIME;
        self.is_settling = settling;

        self.renderer.effort = Effort { most_work: PARTICLE_WORK, may_carry_on: settling };
        let motion = if self.views.is_empty() {
            self.draw(&scene, full_size, true);
            Motion::Opening
        } else if edited {
            let size = self.editing.size_for(full_size);
            self.draw(&scene, size, true);
            Motion::Editing
        } else if !settling
            && !look_changed
            && self.samples > 0
            && self.side_timer.draw(&mut self.renderer, &scene, full_size)
        {
            Motion::TimingASide
        } else if is_playing {
            let size = if settling { self.size() } else { self.playing.size_for(full_size) };
            self.draw(&scene, size, true);
            if settling { Motion::Resting } else { Motion::Playing }
        } else if !settling && self.samples() < REFINED_SAMPLES && !(look_changed && self.samples() > 0) {
            self.draw(&scene, full_size, self.samples() == 0);
            Motion::Resting
        } else if let Some(view) = self.views.first().filter(|_| look_changed) {
            self.renderer.develop(&view.canvas, &scene, &view.bloom);
            Motion::Resting
        } else {
            if settling {
                context.request_repaint_after(Duration::from_secs_f64(SETTLING_TIME));
            }
            return;
        };

        let wait = self.renderer.gpu().waiter();
        self.in_flight = Some(spawn_and_repaint(context, move |_| {
            wait();
            (motion, start.elapsed())
        }));
    }

    fn draw(&mut self, scene: &Scene, size: UVec2, afresh: bool) {
        match self.views.iter().position(|view| view.canvas.tile().size == size) {
            Some(index) => self.views.swap(0, index),
            None => {
                self.views.truncate(1);
                self.views.insert(0, View::new(self.renderer.gpu(), size));
            }
        }
        // While the user edits, a draft has as few particles as it has pixels.
        let share = size.element_product() as f32 / self.full_size.element_product() as f32;
        self.renderer.particle_share = if self.is_settling { share.min(1.0) } else { 1.0 };
        let sample = if afresh { 0 } else { self.samples };
        self.renderer.draw(&mut self.views[0], scene, sample);
        (self.samples, self.renderer.particle_share) = (sample + 1, 1.0);
    }
}
