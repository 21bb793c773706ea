//! Closed forms and the f64 reference tracer.
//!
//! G = c = 1, in Boyer-Lindquist coordinates with the spin along +z. Lengths are in units of the mass that
//! matter orbits, which [`Geometry::unit`] turns into scene units. `docs/physics.md` has the equations.

mod aim;
pub mod blackbody;
mod disk;
mod flow;
mod geometry;
mod kerr;
mod ray;

pub use aim::{AimTable, shadow_outline};
pub use disk::{DiskProfile, Gas};
pub use flow::{Conserved, Flow, FlowClock, ROUND};
pub use geometry::Geometry;
pub use kerr::{Kerr, Orbit, Zamo};
pub use ray::{Crossing, Fate, TracedRay, path, trace};

use crate::scene::Scene;

/// Where a scene's values conflict and the picture departs from them, in words for the user.
pub fn notices(scene: &Scene) -> Vec<String> {
    let geometry = Geometry::of(scene);
    let flow = Flow::of(scene, &geometry);
    let (particles, mut notices) = (&scene.particles, geometry.notices);
    if particles.count > 0 && particles.motion.cut_off.is_some_and(|asked| asked < flow.cut_off) {
        notices.push(format!("Particles cannot reach the horizon, so they are cut off at {:.3}.", flow.cut_off));
    }
    if particles.count > 0 && particles.emitter.radius < flow.emitter_radius {
        notices.push(format!("The emitter is too near the cut-off, so it is held at {:.3}.", flow.emitter_radius));
    }
    notices
}
