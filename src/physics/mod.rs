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
