//! The window that shows the ray of a clicked pixel, and every model's deflection.

use std::sync::Arc;

use egui::{Color32, Stroke};
use glam::{DVec2, UVec2};

use super::ray_plots::{self, Aspect};
use crate::app::tasks::{Outcome, Tasks, spawn_and_repaint};
use crate::app::viewport_keys::{self, Held};
use crate::app::{FileKind, theme};
use crate::export::rays::{write_deflection_csv, write_ray_csv};
use crate::export::{ExportError, PendingFile};
use crate::jobs::Job;
use crate::physics::{DeflectionCurve, Ending, Inspection, deflection_curves};
use crate::scene::{Hole, Lensing, Scene};

const CSV: FileKind = FileKind { name: "CSV table", extensions: &["csv"] };

#[derive(Default)]
pub struct RayInspector {
    pub is_open: bool,
    shows_deflection: bool,
    /// The chosen point, as shares of the viewport's width and height.
    chosen: Option<DVec2>,
    viewport: Option<egui::Rect>,
    /// Where its window was last shown.
    place: Option<egui::Rect>,
    curves: Arc<[DeflectionCurve]>,
    /// What the newest curves are of: the lens, and the camera's distance.
    curves_of: Option<(Hole, Lensing, f64)>,
    curves_job: Option<Job<Vec<DeflectionCurve>>>,
}

impl RayInspector {
    /// A click in the viewport chooses a ray, which is then marked there. So does Enter, and Shift+arrows move it.
    pub fn follow_clicks(&mut self, ui: &egui::Ui, response: &egui::Response, area: egui::Rect, has_arrows: bool) {
        self.viewport = Some(area);
        if viewport_keys::is_entered(response) {
            (self.chosen, self.is_open) = (Some(DVec2::splat(0.5)), true);
        }
        let keys = Held::read(ui.ctx());
        if self.is_open && has_arrows && keys.shift && keys.drag() != egui::Vec2::ZERO {
            let nudge = 0.4 * keys.drag() / area.size();
            let moved = self.chosen.unwrap_or(DVec2::splat(0.5)) + DVec2::new(nudge.x.into(), nudge.y.into());
            self.chosen = Some(moved.clamp(DVec2::ZERO, DVec2::ONE));
            ui.ctx().request_repaint();
        }
        if let Some(pointer) =
            response.interact_pointer_pos().filter(|&pointer| response.clicked() && area.contains(pointer))
        {
            let share = (pointer - area.min) / area.size();
            (self.chosen, self.is_open) = (Some(DVec2::new(share.x.into(), share.y.into())), true);
            ui.ctx().request_repaint();
        }
        if let Some(share) = self.chosen.filter(|_| self.is_open) {
            let centre = area.lerp_inside(share.as_vec2().to_array());
            ui.painter().circle_stroke(centre, 6.0, Stroke::new(3.5, Color32::from_black_alpha(200)));
            ui.painter().circle_stroke(centre, 6.0, Stroke::new(1.5, ray_plots::RAY));
        }
    }

    pub fn show(&mut self, context: &egui::Context, scene: &Scene, tasks: &mut Tasks) {
        let Some(viewport) = self.viewport.filter(|_| self.is_open) else { return };
        let size = UVec2::new(viewport.width() as u32, viewport.height() as u32).max(UVec2::ONE);
        let ray = self.chosen.and_then(|share| Inspection::of(scene, share * size.as_dvec2(), size));
        let mut is_open = true;
        let window = egui::Window::new("Ray inspector").open(&mut is_open).collapsible(false).resizable(false);
        let corner = egui::pos2(context.content_rect().right() - 8.0, viewport.bottom() - 8.0);
        let shown = window.pivot(egui::Align2::RIGHT_BOTTOM).default_pos(corner).show(context, |ui| {
            ui.set_width(ray_plots::WIDTH);
            let tabs = |ui: &mut egui::Ui| {
                ui.selectable_value(&mut self.shows_deflection, false, "Path");
                ui.selectable_value(&mut self.shows_deflection, true, "Deflection of each model");
            };
            let wants_export = egui::Sides::new().show(ui, tabs, |ui| ui.button("Export CSV…").clicked()).1;
            if self.shows_deflection {
                self.follow_curves(context, scene);
                ray_plots::show_deflection(ui, &self.curves, ray.as_ref());
                if wants_export {
                    let scene = scene.clone();
                    export(tasks, "deflection", move |file| write_deflection_csv(file, &deflection_curves(&scene)));
                }
            } else if let Some(ray) = ray {
                ui.horizontal(|ui| [Aspect::Above, Aspect::Side].map(|aspect| ray_plots::show_path(ui, &ray, aspect)));
                show_figures(ui, &ray);
                if wants_export {
                    export(tasks, "ray", move |file| write_ray_csv(file, &ray));
                }
            } else {
                ui.weak(if self.chosen.is_some() {
                    "No ray passes through that pixel."
                } else {
                    "Click a pixel of the viewport."
                });
            }
        });
        (self.is_open, self.place) = (is_open, shown.map(|shown| shown.response.rect));
    }

    /// The part of `area` on the roomier side of the window, if that is over the bottom of it.
    pub fn room_beside(&self, area: egui::Rect) -> egui::Rect {
        match self.place.filter(|place| self.is_open && place.intersects(area.with_min_y(area.center().y))) {
            Some(place) if place.center().x > area.center().x => area.with_max_x(place.left().max(area.left())),
            Some(place) => area.with_min_x(place.right().min(area.right())),
            None => area,
        }
    }

    fn follow_curves(&mut self, context: &egui::Context, scene: &Scene) {
        if let Some(Ok(curves)) = Job::take_finished(&mut self.curves_job) {
            self.curves = curves.into();
        }
        let wanted = Some((scene.hole.clone(), scene.lensing.clone(), scene.camera.distance));
        if self.curves_job.is_none() && self.curves_of != wanted {
            let scene = scene.clone();
            (self.curves_of, self.curves_job) =
                (wanted, Some(spawn_and_repaint(context, move |_| deflection_curves(&scene))));
        }
    }
}

fn export(
    tasks: &mut Tasks,
    stem: &'static str,
    write: impl FnOnce(PendingFile) -> Result<(), ExportError> + Send + 'static,
) {
    tasks.start("Exporting the table", move |dialogs, _| {
        let Some(path) = dialogs.choose_target("Export CSV", CSV, stem)? else { return Ok(Outcome::Nothing) };
        write(PendingFile::open(&path)?)?;
        Ok(Outcome::Exported(path))
    });
}

fn show_figures(ui: &mut egui::Ui, ray: &Inspection) {
    let fate = match ray.ending {
        Ending::Disk { order, radius } => format!("The disk at radius {radius:.2}, image order {order}"),
        Ending::Sphere(index) => format!("Sphere {}", index + 1),
        ending => format!("The {ending}"),
    };
    let shown = |value: Option<f64>, text: fn(f64) -> String| value.map_or("-".to_owned(), text);
    let figures = [
        ("Comes from", fate, "What the ray meets first, traced backwards from the camera."),
        ("Impact parameter", format!("{:.4}", ray.impact_parameter), "How far from the centre it would pass unbent."),
        (
            "Closest approach",
            format!("{:.4}", ray.closest_approach),
            "The least radius of the whole path, as if the disk were clear.",
        ),
        (
            "Deflection",
            shown(ray.deflection, |angle| format!("{:.3}°", angle.to_degrees())),
            "How much further the whole path goes round the centre than a straight ray that leaves the camera the same way.",
        ),
        (
            "Redshift",
            shown(ray.redshift, |shift| format!("{shift:.4}")),
            "Observed over emitted frequency: below 1 is redder.",
        ),
    ];
    ui.spacing_mut().item_spacing.y = 2.0;
    for (name, figure, help) in figures {
        theme::fact(ui, name, figure).on_hover_text(help);
    }
}
