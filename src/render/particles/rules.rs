//! What a swarm obeys, in the form that the shaders take.

use glam::{DMat3, Mat3, Vec2};

use crate::physics::{Flow, FlowClock, Geometry, radians};
use crate::render::{Kernel, uniform};
use crate::scene::{Emitter, Gravity, ParticleIntegrator, Scene};

uniform! {
    /// See `shaders/shared/particle.wgsl`.
    pub struct FlowUniform {
        world_from_emitter: Mat3,
        count: u32,
        seed: u32,
        period_rounds: u32,
        mass: f32,
        a: f32,
        time_step: f32,
        kept: Vec2,
        cut_off: f32,
        escape_radius: f32,
        speed_limit: f32,
        emitter_radius: f32,
        spread: f32,
        circular_momentum: f32,
        orbit: f32,
        infall: f32,
        star_radius: f32,
        tidal_radius: f32,
    }
}

/// All that decides where the particles are at a given step.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Rules {
    pub uniform: FlowUniform,
    pub clock: FlowClock,
    gravity: Gravity,
    pub integrator: ParticleIntegrator,
    pub emitter: Emitter,
}

impl Rules {
    pub fn of(scene: &Scene) -> Self {
        let flow = Flow::of(scene, &Geometry::of(scene));
        let (emitter, motion) = (&scene.particles.emitter, &scene.particles.motion);
        let kept = (-motion.friction * motion.time_step).exp() as f32;
        let is_first_order =
            matches!(motion.integrator, ParticleIntegrator::Euler | ParticleIntegrator::SemiImplicitEuler);
        let turn = DMat3::from_rotation_z(radians(emitter.azimuth_deg))
            * DMat3::from_rotation_y(-emitter.tilt_deg.to_radians());
        let uniform = FlowUniform {
            world_from_emitter: turn.as_mat3(),
            count: scene.particles.count,
            seed: emitter.seed,
            period_rounds: flow.clock.period_rounds as u32,
            mass: flow.hole.mass as f32,
            a: flow.hole.a() as f32,
            time_step: motion.time_step as f32,
            // Splitting friction around the step keeps the higher orders.
            kept: if is_first_order { Vec2::new(1.0, kept) } else { Vec2::splat(kept.sqrt()) },
            cut_off: flow.cut_off as f32,
            escape_radius: flow.escape_radius as f32,
            speed_limit: flow.speed_limit as f32,
            emitter_radius: flow.emitter_radius as f32,
            spread: emitter.spread as f32,
            circular_momentum: flow.circular_momentum(emitter.orbit >= 0.0) as f32,
            orbit: emitter.orbit as f32,
            infall: emitter.infall as f32,
            star_radius: (emitter.spread * flow.emitter_radius) as f32,
            tidal_radius: emitter.tidal_radius as f32,
        };
        Self {
            uniform,
            clock: flow.clock,
            gravity: flow.gravity,
            integrator: motion.integrator,
            emitter: emitter.shape,
        }
    }

    /// An entry point of a shader that imports `shared/particle`.
    pub fn kernel(&self, shader: &'static str, entry_point: &'static str) -> Kernel {
        Kernel::new(shader, entry_point)
            .with("GRAVITY", self.gravity as u32)
            .with("FROM_STAR", self.emitter == Emitter::Star)
    }
}
