//! A running plot of how far the particles' energy and angular momentum have drifted, and counts of their rebirths.

use std::collections::VecDeque;

use egui::Color32;
use egui_plot::{Line, Plot};

use crate::app::tasks::spawn_and_repaint;
use crate::app::theme;
use crate::jobs::Job;
use crate::physics::{Conserved, Flow, Geometry};
use crate::render::particles::{Census, Deaths, Swarm};
use crate::render::{Gpu, GpuError};
use crate::scene::{ParticleMotion, Scene};

const SECONDS_BETWEEN_CENSUSES: f64 = 0.25;
const POINTS: usize = 120;
/// The plot spans drifts from the rounding of 32-bit floats up to the whole value, in powers of ten.
const FAINTEST_POWER: f64 = -8.0;
const LINES: [(&str, Color32); 2] = [("Energy", theme::ACCENT), ("Ang. momentum", Color32::from_rgb(110, 170, 255))];

#[derive(Default)]
pub struct DriftWatch {
    census: Option<Job<Result<Census, GpuError>>>,
    /// When the last census began, and of which step.
    last_start: (f64, i64),
    /// The laws under which `baselines` were taken.
    laws: Option<(Flow, ParticleMotion)>,
    /// For each slot, the step of its particle's birth and what it held when first seen.
    baselines: Vec<Option<(i64, Conserved)>>,
    /// Median relative drifts of energy and angular momentum.
    history: VecDeque<[f64; 2]>,
    deaths: Deaths,
}

impl DriftWatch {
    /// Takes in a finished census, and starts the next if one is due. Never waits.
    pub fn follow(&mut self, context: &egui::Context, gpu: &Gpu, scene: &Scene, swarm: Option<&Swarm>) {
        let laws = (Flow::of(scene, &Geometry::of(scene)), scene.particles.motion.clone());
        if self.laws.as_ref() != Some(&laws) {
            (self.laws, self.census, self.last_start) = (Some(laws), None, (0.0, i64::MIN));
            self.baselines.clear();
        }
        if let Some(Ok(Ok(census))) = Job::take_finished(&mut self.census) {
            self.record(&census);
        }
        let now = context.input(|input| input.time);
        let Some(swarm) = swarm.filter(|swarm| swarm.readiness() >= 1.0 && swarm.step() != self.last_start.1) else {
            return;
        };
        if self.census.is_none() && now >= self.last_start.0 + SECONDS_BETWEEN_CENSUSES {
            let pending = swarm.start_census(gpu);
            self.census = Some(spawn_and_repaint(context, |_| pending.wait()));
            self.last_start = (now, swarm.step());
        }
    }

    fn record(&mut self, census: &Census) {
        let Some((flow, _)) = &self.laws else { return };
        self.deaths = census.deaths;
        self.baselines.resize(census.particles.len(), None);
        let mut drifts = [Vec::new(), Vec::new()];
        for (particle, baseline) in census.particles.iter().zip(&mut self.baselines) {
            let Some(age) = particle.age.filter(|_| !particle.is_in_star) else { continue };
            let (birth, now) = (census.step - i64::from(age), flow.conserved(particle.position, particle.momentum));
            match baseline {
                Some((known_birth, first)) if *known_birth == birth => {
                    drifts[0].push((now.energy / first.energy - 1.0).abs());
                    drifts[1].push((now.angular_momentum / first.angular_momentum - 1.0).abs());
                }
                _ => *baseline = Some((birth, now)),
            }
        }
        if !drifts[0].is_empty() {
            self.history.push_back(drifts.map(|mut drifts| {
                let middle = drifts.len() / 2;
                *drifts.select_nth_unstable_by(middle, f64::total_cmp).1
            }));
            self.history.drain(..self.history.len().saturating_sub(POINTS));
        }
    }

    pub fn show(&self, ui: &mut egui::Ui) {
        theme::caption(ui, "Particles");
        for (name, count) in
            [("Captured", self.deaths.captured), ("Escaped", self.deaths.escaped), ("Too fast", self.deaths.too_fast)]
        {
            theme::fact(ui, name, count.to_string());
        }
        let has_friction = self.laws.as_ref().is_some_and(|(_, motion)| motion.friction > 0.0);
        theme::caption(ui, if has_friction { "Drift, with friction" } else { "Drift" });
        let plot =
            Plot::new("drift").height(64.0).show_axes(false).show_x(false).show_y(false).show_grid([false, true]);
        let plot = plot
            .default_x_bounds(0.0, POINTS as f64)
            .default_y_bounds(FAINTEST_POWER - 0.3, 0.3)
            .sense(egui::Sense::hover());
        let shown =
            plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false).show(ui, |plot| {
                for (line, (name, colour)) in LINES.into_iter().enumerate() {
                    let power = |drift: f64| drift.max(10f64.powf(FAINTEST_POWER)).log10().min(0.0);
                    let points: Vec<[f64; 2]> =
                        self.history.iter().enumerate().map(|(x, drifts)| [x as f64, power(drifts[line])]).collect();
                    plot.line(Line::new(name, points).color(colour));
                }
            });
        shown.response.on_hover_text(
            "The median particle's relative change since it was first seen, from 1e-8 at the bottom to 1 at the top. \
             Set the friction to 0 to see the integrator's own error.",
        );
        for (line, (name, colour)) in LINES.into_iter().enumerate() {
            let latest = self.history.back().map_or("-".into(), |drifts| format!("{:.1e}", drifts[line]));
            theme::fact(ui, name, egui::RichText::new(latest).color(colour));
        }
    }
}
