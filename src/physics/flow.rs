//! What a scene's particles obey: their clock, their limits and what they conserve. All in scene units.

use glam::DVec3;

use super::{Geometry, Kerr};
use crate::scene::{Emitter, Gravity, Scene};

/// Particles are born only between rounds of this many steps, which keeps the step itself short.
pub const ROUND: i64 = 16;
const MOST_ROUNDS_IN_A_PERIOD: f64 = 2048.0;

/// Maps the scene's time to steps. Every slot restarts once in a period, and a whole number of periods fill the loop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FlowClock {
    pub period_rounds: i64,
    pub loop_rounds: i64,
    pub steps_per_second: f64,
    /// The step at time 0.
    first_step: f64,
    /// If so there are steps before 0, and the loop wraps around.
    pub is_established: bool,
}

impl FlowClock {
    fn of(scene: &Scene, unit: f64) -> Self {
        /// How far a star is through its period at time 0, in an established flow.
        const STAR_HEAD_START: f64 = 0.4;
        let (emitter, animation) = (&scene.particles.emitter, &scene.animation);
        let is_running = animation.speed > 0.0;
        let loop_length = if is_running { animation.speed * animation.loop_seconds * unit } else { emitter.lifetime };
        let rounds = loop_length / (ROUND as f64 * scene.particles.motion.time_step);
        let period_rounds =
            (rounds / (loop_length / emitter.lifetime).round().max(1.0)).round().clamp(1.0, MOST_ROUNDS_IN_A_PERIOD);
        let loop_rounds = period_rounds * (rounds / period_rounds).round().max(1.0);
        let has_head_start = emitter.established && emitter.shape == Emitter::Star;
        Self {
            period_rounds: period_rounds as i64,
            loop_rounds: loop_rounds as i64,
            steps_per_second: if is_running { loop_rounds * ROUND as f64 / animation.loop_seconds } else { 0.0 },
            first_step: if has_head_start { STAR_HEAD_START * period_rounds * ROUND as f64 } else { 0.0 },
            is_established: emitter.established,
        }
    }

    /// The steps taken by `time`, with the fraction of the next.
    pub fn steps_at(&self, time: f64) -> f64 {
        // The nudge keeps a time that is a whole number of steps from rounding to just below it.
        let steps = self.first_step + time * self.steps_per_second + 1e-6;
        if self.is_established { steps.rem_euclid((self.loop_rounds * ROUND) as f64) } else { steps.max(0.0) }
    }
}

/// The particles' values, with those on auto worked out and conflicts settled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flow {
    pub gravity: Gravity,
    /// Its mass is the pull, under Newtonian gravity.
    pub hole: Kerr,
    pub emitter_radius: f64,
    pub cut_off: f64,
    pub escape_radius: f64,
    pub speed_limit: f64,
    pub clock: FlowClock,
}

/// What a particle keeps if nothing but gravity acts on it.
#[derive(Clone, Copy, Debug)]
pub struct Conserved {
    /// Without the rest mass, so negative if it is bound.
    pub energy: f64,
    /// Under Kerr gravity, the root of Carter's Q + L^2.
    pub angular_momentum: f64,
}

impl Flow {
    pub fn of(scene: &Scene, geometry: &Geometry) -> Self {
        let (motion, gravity) = (&scene.particles.motion, scene.particles.motion.gravity);
        let pull = motion.pull.filter(|_| gravity == Gravity::Newtonian);
        let spin = if gravity == Gravity::Kerr { geometry.matter.spin } else { 0.0 };
        let hole = Kerr { mass: pull.unwrap_or(geometry.unit), spin };
        let horizon = Kerr { mass: geometry.unit, spin }.horizon();
        // Only the inverse square is regular at the horizon.
        let least_cut_off = if gravity == Gravity::Newtonian { 0.0 } else { 1.02 * horizon };
        let cut_off = motion.cut_off.unwrap_or(1.1 * horizon).max(least_cut_off);
        let emitter_radius = scene.particles.emitter.radius.max(1.2 * cut_off);
        let fall_speed = match gravity {
            Gravity::Newtonian => (2.0 * hole.mass / cut_off).sqrt(),
            Gravity::PaczynskiWiita => (2.0 * hole.mass / (cut_off - horizon)).sqrt(),
            // A retrograde particle arrives with several times this, from the dragging of space.
            Gravity::Kerr => (1.0 + 4.0 * spin.abs()) * (hole.zamo(cut_off, 0.0).lapse.powi(-2) - 1.0).sqrt(),
        };
        Self {
            gravity,
            hole,
            emitter_radius,
            cut_off,
            escape_radius: motion.escape * emitter_radius,
            speed_limit: motion.speed_limit.unwrap_or(1.5 * fall_speed),
            clock: FlowClock::of(scene, geometry.unit),
        }
    }

    /// The momentum of a circular orbit at the emitter. Just outside the photon orbit, it stops growing.
    pub fn circular_momentum(&self, is_anticlockwise: bool) -> f64 {
        let (mass, radius) = (self.hole.mass, self.emitter_radius);
        match self.gravity {
            Gravity::Newtonian => (mass / radius).sqrt(),
            Gravity::PaczynskiWiita => (mass * radius).sqrt() / (radius - 2.0 * mass),
            Gravity::Kerr => {
                let hole = Kerr { spin: if is_anticlockwise { self.hole.spin } else { -self.hole.spin }, ..self.hole };
                hole.circular_orbit(radius.max(0.7 * hole.isco()).max(1.1 * hole.inner_photon_orbit())).angular_momentum
                    / radius
            }
        }
    }

    /// The position is r n and the momentum is its conjugate, which is the velocity except under Kerr gravity.
    pub fn conserved(&self, position: DVec3, momentum: DVec3) -> Conserved {
        let (mass, radius, moment) = (self.hole.mass, position.length(), position.cross(momentum));
        let kinetic = momentum.length_squared() / 2.0;
        let flat = |potential: f64| Conserved { energy: kinetic + potential, angular_momentum: moment.length() };
        match self.gravity {
            Gravity::Newtonian => flat(-mass / radius),
            Gravity::PaczynskiWiita => flat(-mass / (radius - 2.0 * mass)),
            Gravity::Kerr => {
                let cos = position.z / radius;
                let frame = self.hole.zamo(radius, cos);
                let azimuthal_squared = moment.z.powi(2) / (1.0 - cos * cos).max(1e-30);
                let radial_and_polar = frame.delta * (momentum.dot(position) / radius).powi(2)
                    + moment.length_squared()
                    - azimuthal_squared;
                let lorentz_factor =
                    (1.0 + radial_and_polar / frame.sigma + azimuthal_squared / frame.girth.powi(2)).sqrt();
                let energy = frame.dragging * moment.z + frame.lapse * lorentz_factor;
                let total = moment.length_squared() + (self.hole.a() * cos).powi(2) * (1.0 - energy * energy);
                Conserved { energy: energy - 1.0, angular_momentum: total.max(0.0).sqrt() }
            }
        }
    }
}
