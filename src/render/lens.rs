//! All that decides a tile's rays, in the form that the shaders take.

use glam::{DVec2, Vec2};

use super::{Kernel, Tile, uniform};
use crate::physics::Geometry;
use crate::scene::{Integrator, Lensing, Scene};

uniform! {
    /// See `shaders/shared/kerr.wgsl`.
    pub struct LensUniform {
        origin: Vec2,
        corner: Vec2,
        pixel_right: Vec2,
        pixel_down: Vec2,
        sin_inclination: f32,
        cos_inclination: f32,
        camera_u: f32,
        lapse: f32,
        dragging: f32,
        girth: f32,
        root_sigma: f32,
        inward_scale: f32,
        mass: f32,
        spin: f32,
        horizon_u: f32,
        sphere_u: f32,
        capture_u: f32,
        inner_radius: f32,
        outer_radius: f32,
        isco: f32,
        step: f32,
        tolerance: f32,
    }
}

/// Two equal lenses give the same lens map, so only a change here retraces it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    pub uniform: LensUniform,
    pub integrator: Integrator,
    pub has_disk: bool,
}

impl Lens {
    pub fn new(scene: &Scene, geometry: &Geometry, tile: Tile, jitter: DVec2) -> Self {
        let (sin_inclination, cos_inclination) = geometry.inclination.sin_cos();
        let frame = geometry.light.zamo(geometry.camera_radius, cos_inclination);
        let first_centre = 0.5 + jitter;
        let on_screen = |offset: DVec2| geometry.screen_position(first_centre + offset, tile.image_size);
        let uniform = LensUniform {
            origin: tile.origin.as_vec2(),
            corner: on_screen(DVec2::ZERO).as_vec2(),
            pixel_right: (on_screen(DVec2::X) - on_screen(DVec2::ZERO)).as_vec2(),
            pixel_down: (on_screen(DVec2::Y) - on_screen(DVec2::ZERO)).as_vec2(),
            sin_inclination: sin_inclination as f32,
            cos_inclination: cos_inclination as f32,
            camera_u: geometry.camera_radius.recip() as f32,
            lapse: frame.lapse as f32,
            dragging: frame.dragging as f32,
            girth: frame.girth as f32,
            root_sigma: frame.sigma.sqrt() as f32,
            inward_scale: ((frame.sigma * frame.delta).sqrt() / geometry.camera_radius.powi(2)) as f32,
            mass: geometry.light.mass as f32,
            spin: geometry.light.spin as f32,
            horizon_u: geometry.light.horizon().max(1e-3).recip() as f32,
            sphere_u: geometry.matter.horizon().recip() as f32,
            capture_u: geometry.capture_radius().recip() as f32,
            inner_radius: geometry.inner_radius as f32,
            outer_radius: geometry.outer_radius as f32,
            isco: geometry.matter.isco() as f32,
            step: step_angle(&scene.lensing, tile) as f32,
            tolerance: scene.lensing.rk45_tolerance as f32,
        };
        Self { uniform, integrator: scene.lensing.integrator, has_disk: geometry.has_disk }
    }

    pub(super) fn trace_kernel(&self) -> Kernel {
        Kernel::new("trace", "trace_batch")
            .with("INTEGRATOR", self.integrator as u32)
            .with("HAS_DISK", self.has_disk)
            .with("TIMED", self.has_disk)
    }
}

/// The step in radians. For Rk45 it is only the first.
fn step_angle(lensing: &Lensing, tile: Tile) -> f64 {
    const AUTO_STEP_AT_1280_PIXELS: f64 = 0.25;
    match lensing.integrator {
        // The method is of fourth order, and its error must shrink as pixels do.
        Integrator::Auto => {
            let fineness = (f64::from(tile.image_size.max_element()) / 1280.0).max(1.0);
            lensing.auto_step_scale * AUTO_STEP_AT_1280_PIXELS / fineness.powf(0.25)
        }
        Integrator::Euler => lensing.euler_step,
        Integrator::Leapfrog => lensing.leapfrog_step,
        Integrator::Rk4 => lensing.rk4_step,
        Integrator::Rk45 => (4.0 * lensing.rk45_tolerance.powf(0.2)).min(1.0),
    }
}
