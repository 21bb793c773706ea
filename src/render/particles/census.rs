//! A look at some of the particles, read back beside the frame loop rather than in it.

use glam::{DVec3, Vec3};

use super::Swarm;
use crate::physics::ROUND;
use crate::render::{Download, Gpu, GpuError};

/// How many particles have been reborn for each reason, since the simulation last started afresh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Deaths {
    pub captured: u32,
    pub escaped: u32,
    pub too_fast: u32,
}

/// A slot of the swarm, in scene units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    pub position: DVec3,
    pub momentum: DVec3,
    /// Steps since its birth, or `None` while it waits to be born.
    pub age: Option<u32>,
    /// Whether the slot waits for the next round, because its particle has died or it has yet to have one.
    pub is_vacant: bool,
    /// If so, its position is that of the star's centre.
    pub is_in_star: bool,
}

pub struct Census {
    /// The step at which it was taken, counted without wrapping at the loop.
    pub step: i64,
    pub deaths: Deaths,
    /// The first 2,048 slots, which are as random as any.
    pub particles: Vec<Particle>,
}

/// A [`Census`] on its way from the adapter.
pub struct PendingCensus {
    step: i64,
    count: usize,
    downloads: [Download; 3],
}

impl Swarm {
    /// Starts a census, and does not wait.
    pub fn start_census(&self, gpu: &Gpu) -> PendingCensus {
        let state = &self.states[0];
        PendingCensus {
            step: self.step(),
            count: self.count() as usize,
            downloads: [
                Download::of_rows(gpu, &state.positions, 1),
                Download::of_rows(gpu, &state.momenta, 1),
                Download::of_buffer(gpu, &self.deaths),
            ],
        }
    }
}

impl PendingCensus {
    pub fn wait(self) -> Result<Census, GpuError> {
        let [positions, momenta, deaths] = self.downloads;
        let (positions, momenta, deaths) =
            (positions.wait::<[f32; 4]>()?, momenta.wait::<[f32; 4]>()?, deaths.wait::<u32>()?);
        let particles = positions.iter().zip(&momenta).take(self.count).map(|(position, momentum)| Particle {
            position: Vec3::from_slice(position).as_dvec3(),
            momentum: Vec3::from_slice(momentum).as_dvec3(),
            age: (position[3] >= 0.0).then_some(position[3] as u32),
            is_vacant: position[3] < -(ROUND as f32),
            is_in_star: momentum[3] > 0.0,
        });
        let deaths = Deaths { captured: deaths[0], escaped: deaths[1], too_fast: deaths[2] };
        Ok(Census { step: self.step, deaths, particles: particles.collect() })
    }
}
