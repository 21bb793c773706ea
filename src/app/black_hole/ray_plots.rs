//! The ray inspector's drawings.

use std::f64::consts::TAU;

use egui::Color32;
use egui_plot::{Legend, Line, LineStyle, Plot, PlotUi, Points, Polygon};
use glam::{DVec2, DVec3};

use crate::app::theme;
use crate::physics::{DeflectionCurve, Inspection, Optics, Waypoint};

pub const WIDTH: f32 = 440.0;
pub const RAY: Color32 = Color32::from_rgb(120, 220, 255);
const FAR_RAY: Color32 = Color32::from_rgb(240, 120, 200);
const ERGOSPHERE: Color32 = Color32::from_rgb(170, 130, 250);
const PHOTON_ORBIT: Color32 = Color32::from_rgb(240, 230, 170);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aspect {
    Above,
    Side,
}

/// A closed curve, given its radius for each unit direction.
fn outline(radius_towards: impl Fn(DVec2) -> f64) -> Vec<[f64; 2]> {
    const POINTS: u32 = 96;
    let directions = (0..=POINTS).map(|index| DVec2::from_angle(TAU * f64::from(index) / f64::from(POINTS)));
    directions.map(|direction| (radius_towards(direction) * direction).into()).collect()
}

/// The ray's path among the lens's landmarks, with the camera to the left.
pub fn show_path(ui: &mut egui::Ui, ray: &Inspection, aspect: Aspect) {
    let geometry = &ray.geometry;
    let landmark = match geometry.optics {
        Optics::Wormhole(throat) => 3.0 * throat.radius,
        Optics::Bubble(bubble) => 3.0 * bubble.radius,
        Optics::Kerr | Optics::Pull(_) => 8.0 * geometry.unit,
    };
    let last_seen =
        if ray.seen_points < ray.path.len() { ray.path[ray.seen_points - 1].position.length() } else { 0.0 };
    let reach = landmark.max((1.3 * last_seen).max(2.0 * ray.closest_approach));
    let away = (-ray.camera_position().truncate()).normalize_or(DVec2::X);
    let project = |position: DVec3| {
        [
            position.truncate().dot(away),
            if aspect == Aspect::Above { position.truncate().dot(away.perp()) } else { position.z },
        ]
    };
    let line = |name: &str, points: &[Waypoint], is_far: bool| {
        let shown =
            points.iter().filter(|point| (point.along < 0.0) == is_far && point.position.length() < 30.0 * reach);
        Line::new(name, shown.map(|point| project(point.position)).collect::<Vec<_>>()).width(1.6)
    };

    let side = (WIDTH - ui.spacing().item_spacing.x) / 2.0;
    let plot = Plot::new(aspect).width(side).height(side).data_aspect(1.0).show_axes(false).show_grid(false);
    let plot = plot.default_x_bounds(-reach, reach).default_y_bounds(-reach, reach).show_x(false).show_y(false);
    let shown = plot.allow_boxed_zoom(false).show(ui, |plot| {
        show_landmarks(plot, ray, aspect);
        for &(middle, radius) in &ray.spheres {
            let edge =
                outline(|_| radius).into_iter().map(|point| (DVec2::from(point) + DVec2::from(project(middle))).into());
            let colour = theme::FAINT_TEXT;
            plot.polygon(
                Polygon::new("A sphere", edge.collect::<Vec<[f64; 2]>>())
                    .fill_color(colour.gamma_multiply(0.3))
                    .stroke((1.0, colour)),
            );
        }
        let (seen, behind) = (&ray.path[..ray.seen_points], &ray.path[ray.seen_points - 1..]);
        plot.line(line("Hidden", behind, false).color(RAY.gamma_multiply(0.45)).style(LineStyle::dotted_dense()));
        plot.line(line("The ray", seen, false).color(RAY));
        plot.line(line("On the far side", seen, true).color(FAR_RAY));
        plot.points(Points::new("The camera", project(ray.camera_position())).radius(3.5).color(Color32::WHITE));
        if behind.len() > 1 {
            plot.points(Points::new("Its source", project(behind[0].position)).radius(3.5).color(theme::ACCENT));
        }
    });

    let (painter, font) = (ui.painter(), egui::TextStyle::Small.resolve(ui.style()));
    let area = shown.response.rect.shrink(6.0);
    let title = if aspect == Aspect::Above { "From above" } else { "From the side" };
    painter.text(area.left_top(), egui::Align2::LEFT_TOP, title, font.clone(), theme::FAINT_TEXT);
    let keys: &[(&str, Color32)] = match geometry.optics {
        Optics::Kerr => &[("disk", theme::ACCENT), ("photon orbit", PHOTON_ORBIT), ("ergosphere", ERGOSPHERE)],
        Optics::Pull(_) => &[("disk", theme::ACCENT), ("photon orbit", PHOTON_ORBIT)],
        Optics::Wormhole(_) => &[("throat", PHOTON_ORBIT), ("near side", RAY), ("far side", FAR_RAY)],
        Optics::Bubble(bubble) if bubble.speed == 0.0 => &[],
        Optics::Bubble(_) => &[("the bubble, as it passes the centre", PHOTON_ORBIT)],
    };
    let mut pen = area.left_bottom();
    for &(name, colour) in keys.iter().filter(|_| aspect == Aspect::Side) {
        pen.x = painter.text(pen, egui::Align2::LEFT_BOTTOM, name, font.clone(), colour).right() + 10.0;
    }
}

fn show_landmarks(plot: &mut PlotUi<'_>, ray: &Inspection, aspect: Aspect) {
    let (geometry, unit) = (&ray.geometry, ray.geometry.unit);
    let circle = |radius: f64| outline(|_| unit * radius);
    if geometry.has_disk && aspect == Aspect::Above {
        let background = plot.ctx().global_style().visuals.extreme_bg_color;
        let edge = egui::Stroke::new(1.0, theme::ACCENT.gamma_multiply(0.6));
        plot.polygon(
            Polygon::new("Disk", circle(geometry.outer_radius))
                .fill_color(theme::ACCENT.gamma_multiply(0.12))
                .stroke(edge),
        );
        plot.polygon(Polygon::new("Disk", circle(geometry.inner_radius)).fill_color(background).stroke(edge));
    } else if geometry.has_disk {
        for side in [-unit, unit] {
            let ends = vec![[side * geometry.inner_radius, 0.0], [side * geometry.outer_radius, 0.0]];
            plot.line(Line::new("Disk", ends).width(2.5).color(theme::ACCENT.gamma_multiply(0.7)));
        }
    }
    if geometry.light.a() != 0.0 {
        let surface =
            outline(|towards| unit * geometry.light.ergosphere(if aspect == Aspect::Side { towards.y } else { 0.0 }));
        plot.polygon(
            Polygon::new("Ergosphere", surface).fill_color(ERGOSPHERE.gamma_multiply(0.25)).stroke((1.0, ERGOSPHERE)),
        );
    }
    if geometry.sphere_radius > 0.0 {
        plot.polygon(
            Polygon::new("Horizon", circle(geometry.sphere_radius))
                .fill_color(Color32::BLACK)
                .stroke((1.0, theme::FAINT_TEXT)),
        );
    }
    let ring = if let Optics::Bubble(bubble) = geometry.optics {
        bubble.radius * f64::from(bubble.speed > 0.0)
    } else {
        geometry.photon_orbit()
    };
    plot.line(Line::new("Photon orbit", circle(ring)).color(PHOTON_ORBIT).style(LineStyle::dashed_dense()));
}

pub fn show_deflection(ui: &mut egui::Ui, curves: &[DeflectionCurve], ray: Option<&Inspection>) {
    const COLOURS: [Color32; 5] =
        [theme::ACCENT, Color32::from_rgb(245, 110, 90), ERGOSPHERE, Color32::from_rgb(110, 210, 140), theme::TEXT];
    // The bounds are taken once for each id, so that changes with them.
    let highest = curves.iter().flat_map(|curve| &curve.points).map(|point| point[1].to_degrees()).fold(1.0, f64::max);
    let plot = Plot::new(("deflection", highest.min(260.0) as u32))
        .height(300.0)
        .legend(Legend::default())
        .default_y_bounds(0.0, 1.05 * highest.min(260.0));
    plot.include_x(0.0).x_axis_label("Impact parameter").y_axis_label("Deflection, in degrees").show(ui, |plot| {
        for (curve, colour) in curves.iter().zip(COLOURS) {
            let points: Vec<[f64; 2]> =
                curve.points.iter().map(|&[impact, angle]| [impact, angle.to_degrees()]).collect();
            plot.line(Line::new(curve.name, points).width(1.6).color(colour));
        }
        if let Some((impact, angle)) = ray.and_then(|ray| Some((ray.impact_parameter, ray.deflection?))) {
            plot.points(Points::new("This ray", [impact, angle.to_degrees()]).radius(4.0).color(RAY));
        }
    });
}
