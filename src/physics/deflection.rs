//! Deflection against impact parameter, for every light model.

use std::f64::consts::FRAC_PI_2;

use glam::DVec3;
use rayon::prelude::*;

use super::{Fate, Geometry, Optics, trace};
use crate::scene::{HoleKind, LightModel, ObserverMotion, Projection, Scene};

/// One model's rays past the scene's lens.
pub struct DeflectionCurve {
    pub name: &'static str,
    /// The impact parameter in scene units, and the deflection in radians. Captured rays are left out.
    pub points: Vec<[f64; 2]>,
}

/// Rays in the equatorial plane from a distant source to a distant camera. A screen warp has no such rays, so its
/// curve is what the scene's own camera sees. A wormhole's rays that pass through are left out.
pub fn deflection_curves(scene: &Scene) -> Vec<DeflectionCurve> {
    let mut plain = Scene { hole: scene.hole.clone(), lensing: scene.lensing.clone(), ..Scene::default() };
    (plain.camera.projection, plain.camera.motion) = (Projection::Perspective, ObserverMotion::AtRest);
    plain.camera.distance = scene.camera.distance;
    let is_spinning = scene.hole.is_black() && scene.hole.spin != 0.0;
    // A ray that the camera sees on its left has gone round anticlockwise.
    let with_spin = -scene.hole.spin.signum();
    let curves = [
        (if is_spinning { "Relativity, with the spin" } else { "Relativity" }, LightModel::Relativity, with_spin),
        ("Relativity, against the spin", LightModel::Relativity, if is_spinning { -with_spin } else { 0.0 }),
        ("Paczynski-Wiita", LightModel::PaczynskiWiita, 1.0),
        ("Newtonian", LightModel::Newtonian, 1.0),
        ("Screen warp", LightModel::ScreenWarp, 1.0),
    ];
    let curves = curves.into_iter().filter(|&(_, model, side)| side != 0.0 && scene.model_for(model) == model);
    curves.map(|(name, model, side)| DeflectionCurve { name, points: points_of(&plain, model, side) }).collect()
}

fn points_of(scene: &Scene, model: LightModel, side: f64) -> Vec<[f64; 2]> {
    const POINTS: u32 = 160;
    const FAR: f64 = 1e6;
    let mut geometry = Geometry::under(scene, model);
    let (unit, distance, warp) = (geometry.unit, geometry.camera_radius, geometry.eye.warp);
    let widest = match scene.hole.kind {
        HoleKind::BlackHole | HoleKind::None => 40.0,
        HoleKind::Wormhole => 8.0 * scene.hole.wormhole.throat_radius * scene.lensing.strength.max(1.0),
        HoleKind::WarpBubble => 1.5 * scene.hole.bubble.radius + 2.0 * scene.hole.bubble.wall_thickness,
    };
    (geometry.camera_radius, geometry.inclination) = (FAR, FRAC_PI_2);
    let point_at = |impact: f64| match warp {
        Some(warp) => {
            let tangent = (impact / distance).asin().tan();
            let deflection = tangent.atan() - (tangent - warp.pull_at(tangent)).atan();
            (tangent >= warp.radius).then_some([impact * unit, deflection])
        }
        None => {
            let ray = trace(&geometry, DVec3::new(side * impact / FAR, 0.0, 1.0).normalize());
            matches!(ray.fate, Fate::Sky { .. }).then_some([ray.impact_parameter * unit, ray.deflection])
        }
    };
    let widest = if warp.is_some() { widest.min(0.99 * distance) } else { widest };
    // The curve is steepest at the shadow's edge, so the points crowd there.
    let (mut captured, mut nearest) = (0.0, widest);
    for _ in 0..if matches!(geometry.optics, Optics::Bubble(_)) && warp.is_none() { 0 } else { 18 } {
        let middle = f64::midpoint(captured, nearest);
        *(if point_at(middle).is_some() { &mut nearest } else { &mut captured }) = middle;
    }
    let (nearest, crowding) = if nearest == widest { (0.0, 1) } else { (nearest + 1e-4 * widest, 3) };
    let impact = |index: u32| nearest + (widest - nearest) * (f64::from(index) / f64::from(POINTS - 1)).powi(crowding);
    (0..POINTS).into_par_iter().map(impact).filter_map(point_at).collect()
}
