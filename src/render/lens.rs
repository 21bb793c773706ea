//! All that decides a tile's rays, in the form that the shaders take.

use glam::{DVec2, Mat3, Vec2, Vec4};

use super::{Kernel, Tile, uniform};
use crate::physics::{Bubble, Geometry, Optics, Pull, Screen};
use crate::scene::{Integrator, Lensing, WormholeShape};

uniform! {
    /// See `shaders/shared/lens.wgsl`.
    #[derive(Default)]
    pub struct LensUniform {
        frame_from_camera: Mat3,
        camera_velocity: Vec4,
        origin: Vec2,
        corner: Vec2,
        pixel_size: Vec2,
        half_extent: Vec2,
        warp_centre: Vec2,
        warp_radius: f32,
        warp_severity: f32,
        warp_is_open: u32,
        is_on_far_side: u32,
        sin_inclination: f32,
        cos_inclination: f32,
        camera_radius: f32,
        camera_u: f32,
        lapse: f32,
        dragging: f32,
        girth: f32,
        root_sigma: f32,
        inward_scale: f32,
        mass: f32,
        spin: f32,
        horizon_u: f32,
        pull: f32,
        core: f32,
        radius: f32,
        half_length: f32,
        flare: f32,
        thickness: f32,
        speed: f32,
        sphere_u: f32,
        capture_u: f32,
        inner_radius: f32,
        outer_radius: f32,
        isco: f32,
        step: f32,
        tolerance: f32,
    }
}

/// How much of the lens map is traced rather than interpolated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Adaptive,
    EveryPixel,
    /// Every pixel, with its count of steps in place of its end.
    StepCounts,
}

/// Two equal lenses give the same lens map, so only a change here retraces it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    pub uniform: LensUniform,
    pub integrator: Integrator,
    pub has_disk: bool,
    pub detail: Detail,
    /// Whether each pixel of a smooth cell gets an end and crossings of its own.
    pub fills_pixels: bool,
    optics: Optics,
    screen: Screen,
}

/// 1/r, which stays within 32-bit floats for a radius of 0.
fn inverse(radius: f64) -> f32 {
    radius.max(1e-6).recip() as f32
}

impl Lens {
    pub fn new(lensing: &Lensing, geometry: &Geometry, tile: Tile, jitter: DVec2) -> Self {
        let (eye, radius) = (&geometry.eye, geometry.camera_radius);
        let (sin_inclination, cos_inclination) = geometry.inclination.sin_cos();
        let half_extent = eye.half_extent(tile.image_size);
        let integrator = if eye.warp.is_some() { Integrator::Auto } else { lensing.integrator };
        let mut uniform = LensUniform {
            frame_from_camera: eye.frame_from_camera.as_mat3(),
            camera_velocity: eye.velocity.extend(eye.velocity.length().hypot(1.0)).as_vec4(),
            origin: tile.origin.as_vec2(),
            corner: eye.screen_position(0.5 + jitter, tile.image_size).as_vec2(),
            pixel_size: (DVec2::new(2.0, -2.0) * half_extent / tile.image_size.as_dvec2()).as_vec2(),
            half_extent: half_extent.as_vec2(),
            is_on_far_side: eye.is_on_far_side.into(),
            sin_inclination: sin_inclination as f32,
            cos_inclination: cos_inclination as f32,
            camera_radius: radius as f32,
            camera_u: inverse(radius),
            step: step_angle(lensing, integrator, geometry.optics, tile) as f32,
            tolerance: lensing.rk45_tolerance as f32,
            ..LensUniform::default()
        };
        if let Some(warp) = eye.warp {
            (uniform.warp_centre, uniform.warp_radius) = (warp.centre.as_vec2(), warp.radius as f32);
            (uniform.warp_severity, uniform.warp_is_open) = (warp.severity as f32, warp.is_open.into());
        }
        match geometry.optics {
            Optics::Kerr => uniform.describe_hole(geometry, Pull::NONE),
            Optics::Pull(pull) => uniform.describe_hole(geometry, pull),
            Optics::Wormhole(throat) => {
                [uniform.radius, uniform.half_length, uniform.flare] =
                    [throat.radius, throat.half_length, throat.flare].map(|length| length as f32);
            }
            Optics::Bubble(Bubble { radius, thickness, speed }) => {
                [uniform.radius, uniform.thickness, uniform.speed] =
                    [radius, thickness, speed].map(|value| value as f32);
            }
        }
        let (optics, screen) = (geometry.optics, eye.screen);
        Self {
            uniform,
            integrator,
            has_disk: geometry.has_disk,
            detail: Detail::Adaptive,
            fills_pixels: false,
            optics,
            screen,
        }
    }

    /// The same rays, with their crossings kept around the ISCO whether or not the disk is there.
    pub(super) fn reaching_isco(mut self) -> Self {
        let uniform = &mut self.uniform;
        let (inner, outer) = if self.has_disk { (uniform.inner_radius, uniform.outer_radius) } else { (f32::MAX, 0.0) };
        (uniform.inner_radius, uniform.outer_radius) = (inner.min(0.85 * uniform.isco), outer.max(1.15 * uniform.isco));
        uniform.capture_u = uniform.capture_u.max(uniform.inner_radius.recip().min(uniform.deepest_u()));
        Self { has_disk: true, ..self }
    }

    /// The same rays, followed right down to the black sphere.
    pub(super) fn reaching_sphere(mut self) -> Self {
        self.uniform.capture_u = self.uniform.capture_u.max(self.uniform.deepest_u());
        self
    }

    /// The radians that a pixel spans in the middle of the picture.
    pub(super) fn pixel_angle(&self) -> f32 {
        -self.uniform.pixel_size.y
    }

    pub(super) fn is_warped(&self) -> bool {
        self.uniform.warp_radius > 0.0
    }

    /// A kernel that uses `shared/eye`.
    pub(super) fn looking(&self, kernel: Kernel) -> Kernel {
        let screen: u32 = match self.screen {
            Screen::Pinhole { .. } | Screen::Face => 0,
            Screen::Equirectangular => 1,
            Screen::Fisheye { .. } => 2,
            Screen::Cross => 3,
        };
        let is_moving = self.uniform.camera_velocity != Vec4::W;
        kernel.with("SCREEN", screen).with("IS_MOVING", is_moving).with("IS_WARPED", self.is_warped())
    }

    /// A kernel that steps these rays.
    pub(super) fn stepping(&self, kernel: Kernel) -> Kernel {
        let optics: u32 = match self.optics {
            Optics::Kerr => 0,
            Optics::Pull(_) => 1,
            Optics::Wormhole(throat) if throat.shape == WormholeShape::Interstellar => 2,
            Optics::Wormhole(_) => 3,
            Optics::Bubble(_) => 4,
        };
        self.looking(kernel).with("OPTICS", optics).with("INTEGRATOR", self.integrator as u32)
    }
}

impl LensUniform {
    fn describe_hole(&mut self, geometry: &Geometry, pull: Pull) {
        let radius = geometry.camera_radius;
        let (frame, index) = (geometry.light.zamo(radius, geometry.inclination.cos()), pull.index(radius.recip()));
        let last_sight = if geometry.has_disk { geometry.inner_radius } else { f64::INFINITY };
        *self = Self {
            lapse: frame.lapse as f32,
            dragging: frame.dragging as f32,
            girth: (index * frame.girth) as f32,
            root_sigma: (index * frame.sigma.sqrt()) as f32,
            inward_scale: (index * (frame.sigma * frame.delta).sqrt() / radius.powi(2)) as f32,
            mass: geometry.light.mass as f32,
            spin: geometry.light.spin as f32,
            horizon_u: inverse(geometry.light.horizon().max(pull.core)),
            pull: pull.mass as f32,
            core: pull.core as f32,
            sphere_u: inverse(geometry.sphere_radius),
            capture_u: inverse(geometry.photon_orbit().min(last_sight).max(geometry.sphere_radius)),
            inner_radius: geometry.inner_radius as f32,
            outer_radius: geometry.outer_radius as f32,
            isco: geometry.matter.isco() as f32,
            ..*self
        };
    }

    /// The black sphere, or a little outside the horizon, which no step ever reaches.
    fn deepest_u(&self) -> f32 {
        self.sphere_u.min(0.985 * self.horizon_u)
    }
}

/// The step in radians. For Rk45 it is only the first.
fn step_angle(lensing: &Lensing, integrator: Integrator, optics: Optics, tile: Tile) -> f64 {
    const AUTO_STEP_AT_1280_PIXELS: f64 = 0.25;
    /// See `shaders/shared/ray.wgsl`.
    const MARCHING_SCALE: f64 = 10.0;
    match integrator {
        // Its error falls at least as the fourth power of the step, and must shrink as pixels do.
        Integrator::Auto => {
            let fineness = (f64::from(tile.image_size.max_element()) / 1280.0).max(1.0);
            lensing.auto_step_scale * AUTO_STEP_AT_1280_PIXELS / fineness.powf(0.25)
        }
        Integrator::Rk45 => (4.0 * lensing.rk45_tolerance.powf(0.2)).min(1.0),
        _ if matches!(optics, Optics::Pull(_)) => lensing.march_step / MARCHING_SCALE,
        Integrator::Euler => lensing.euler_step,
        Integrator::Leapfrog => lensing.leapfrog_step,
        Integrator::Rk4 => lensing.rk4_step,
    }
}
