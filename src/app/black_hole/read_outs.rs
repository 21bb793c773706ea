//! Figures of the lens, in the scene's units and in real ones.

use crate::app::theme;
use crate::physics::{Geometry, Optics, RealSizes};
use crate::scene::Scene;

/// Three significant digits, with a word for large powers of ten.
fn rounded(value: f64) -> String {
    let names = [(1e12, " trillion"), (1e9, " billion"), (1e6, " million")];
    let (scale, name) = names.into_iter().find(|(scale, _)| value >= *scale).unwrap_or((1.0, ""));
    match value / scale {
        value if !(1e-3..1e6).contains(&value) => format!("{value:.2e}{name}"),
        value => format!("{value:.*}{name}", (2.0 - value.log10().floor()).max(0.0) as usize),
    }
}

fn facts<const COUNT: usize>(ui: &mut egui::Ui, caption: &str, facts: [(&str, String, &str); COUNT]) {
    theme::caption(ui, caption);
    for (name, figure, help) in facts {
        theme::fact(ui, name, figure).on_hover_text(help);
    }
}

pub fn show(ui: &mut egui::Ui, scene: &Scene) {
    let geometry = Geometry::of(scene);
    match geometry.optics {
        Optics::Kerr | Optics::Pull(_) => show_black_hole(ui, scene, &geometry),
        Optics::Wormhole(throat) => {
            let along = geometry.camera_radius;
            let place = match along {
                _ if along.abs() <= throat.half_length => "In the throat",
                ..0.0 => "Far side",
                _ => "Near side",
            };
            let rim_deg = throat.rim_angle(along.abs()).to_degrees();
            facts(
                ui,
                "This wormhole",
                [
                    ("Camera", place.into(), "Which of the two universes the camera is in."),
                    ("Mouth", format!("{:.1}°", 2.0 * rim_deg), "The angle across the window onto the other side."),
                ],
            );
        }
        Optics::Bubble(_) => {}
    }
}

fn show_black_hole(ui: &mut egui::Ui, scene: &Scene, geometry: &Geometry) {
    let (hole, unit) = (geometry.matter, geometry.unit);
    let efficiency = 1.0 - hole.circular_orbit(hole.isco()).energy;
    facts(
        ui,
        "This hole",
        [
            ("Horizon", format!("{:.3}", hole.horizon() * unit), "The radius from which nothing returns."),
            (
                "Photon orbit",
                format!("{:.3}", geometry.photon_orbit() * unit),
                "The smallest circle on which light can orbit.",
            ),
            ("ISCO", format!("{:.3}", hole.isco() * unit), "The innermost stable circular orbit of the disk's gas."),
            (
                "Efficiency",
                format!("{:.1} %", 100.0 * efficiency),
                "The share of its rest mass that gas gives off on its way to the ISCO.",
            ),
        ],
    );
    let real = RealSizes::of(scene);
    facts(
        ui,
        &format!("At {} suns", rounded(scene.lab.mass_suns)),
        [
            ("Horizon at", format!("{} km", rounded(real.horizon_km)), "Set the real mass and distance under Lab."),
            ("ISCO at", format!("{} km", rounded(real.isco_km)), "The radius of the innermost stable circular orbit."),
            (
                "One orbit",
                format!("{} min", rounded(real.isco_period_minutes)),
                "The period of that orbit, on a distant clock.",
            ),
            (
                "Shadow",
                format!("{} µas", rounded(real.shadow_microarcseconds)),
                "The shadow's diameter in our sky, from the real distance.",
            ),
        ],
    );
}
