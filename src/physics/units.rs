//! The scene's hole at a real mass and distance.

use std::f64::consts::{PI, TAU};

use super::{Geometry, shadow_outline};
use crate::scene::Scene;

/// G M / c^2 of the sun, from its nominal G M of 1.3271244e20 m^3/s^2.
const SUN_KM: f64 = 1.476_625;
const LIGHT_KM_PER_SECOND: f64 = 299_792.458;
const PARSEC_KM: f64 = 3.085_677_581e13;

/// Sizes and times of a hole of the spin that the scene shows, in nature.
#[derive(Clone, Copy, Debug)]
pub struct RealSizes {
    pub horizon_km: f64,
    pub isco_km: f64,
    /// For a distant clock.
    pub isco_period_minutes: f64,
    /// The mean diameter of the shadow as we would see it, at the camera's inclination.
    pub shadow_microarcseconds: f64,
}

impl RealSizes {
    pub fn of(scene: &Scene) -> Self {
        const FAR: f64 = 1e7;
        const BEARINGS: usize = 16;
        let mut geometry = Geometry::of(&Scene::default());
        (geometry.light.spin, geometry.camera_radius) = (Geometry::of(scene).matter.spin, FAR);
        geometry.inclination = scene.camera.inclination_deg.to_radians();
        let (hole, unit_km) = (geometry.light, SUN_KM * scene.lab.mass_suns);
        // That of the circle of the same area.
        let squares: f64 = shadow_outline(&geometry, 0.0, BEARINGS).iter().map(|angle| angle * angle).sum();
        let diameter_km = 2.0 * FAR * (squares / BEARINGS as f64).sqrt() * unit_km;
        let period = TAU / hole.circular_orbit(hole.isco()).angular_velocity;
        Self {
            horizon_km: hole.horizon() * unit_km,
            isco_km: hole.isco() * unit_km,
            isco_period_minutes: period * unit_km / LIGHT_KM_PER_SECOND / 60.0,
            shadow_microarcseconds: diameter_km / (scene.lab.distance_pc * PARSEC_KM) * 180.0 / PI * 3.6e9,
        }
    }
}
