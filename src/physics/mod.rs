//! Closed forms and the f64 reference tracers.
//!
//! G = c = 1, in Boyer-Lindquist coordinates with the spin along +z. Lengths are in units of the mass that
//! matter orbits, which [`Geometry::unit`] turns into scene units. `docs/physics.md` has the equations.

mod aim;
mod angles;
pub mod blackbody;
mod bubble;
mod deflection;
mod disk;
mod eye;
mod flight;
mod flow;
mod geometry;
mod inspection;
mod kerr;
mod pull;
mod ray;
mod spheres;
mod traced;
mod units;
mod wormhole;

pub use aim::{AimTable, shadow_outline};
pub use angles::{radians, world_from_frame};
pub use bubble::Bubble;
pub use deflection::{DeflectionCurve, deflection_curves};
pub use disk::{DiskProfile, Gas};
pub use eye::{Eye, Gaze, Screen, ScreenWarp};
pub use flight::{facing_centre, fly, flying_scale, look_around};
pub use flow::{Conserved, Flow, FlowClock, ROUND};
pub use geometry::{Geometry, Optics};
pub use inspection::{Ending, Inspection};
pub use kerr::{Kerr, Orbit, Zamo};
pub use pull::Pull;
pub use spheres::PlacedSphere;
pub use traced::{Crossing, Fate, TracedRay, Waypoint, trace, trace_point};
pub use units::RealSizes;
pub use wormhole::Throat;

use crate::scene::Scene;

/// Where a scene's values conflict and the picture departs from them, in words for the user.
pub fn notices(scene: &Scene) -> Vec<String> {
    let geometry = Geometry::of(scene);
    let flow = Flow::of(scene, &geometry);
    let (particles, mut notices) = (&scene.particles, geometry.notices);
    if scene.particle_count() > 0 && particles.motion.cut_off.is_some_and(|asked| asked < flow.cut_off) {
        notices.push(format!("Particles cannot reach the horizon, so they are cut off at {:.3}.", flow.cut_off));
    }
    if scene.particle_count() > 0 && particles.emitter.radius < flow.emitter_radius {
        notices.push(format!("The emitter is too near the cut-off, so it is held at {:.3}.", flow.emitter_radius));
    }
    notices
}
