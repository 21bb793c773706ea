//! Closed forms and the f64 reference tracer.
//!
//! G = c = 1, in Boyer-Lindquist coordinates with the spin along +z. Lengths are in units of the mass that
//! matter orbits, which [`Geometry::unit`] turns into scene units. `docs/physics.md` has the equations.

pub mod blackbody;
mod disk;
mod geometry;
mod kerr;
mod ray;

pub use disk::{DiskProfile, Gas};
pub use geometry::Geometry;
pub use kerr::{Kerr, Orbit, Zamo};
pub use ray::{Crossing, Fate, TracedRay, trace};
