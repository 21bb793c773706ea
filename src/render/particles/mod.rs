//! Particles: simulated, lensed and drawn on the adapter, with no read-back in the frame.

mod aim;
mod census;
mod layer;
mod pen;
mod rules;
mod swarm;

pub use census::{Census, Deaths, Particle, PendingCensus};
pub use layer::{ParticleImage, ParticleLayer};
pub use swarm::{Effort, Swarm, TooManyParticles};
