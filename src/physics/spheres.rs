//! Where the spheres are at a scene's time.

use std::f64::consts::TAU;

use glam::DVec3;

use super::{Geometry, Optics, Waypoint, radians, world_from_frame};
use crate::scene::{HoleKind, Objects, Scene};

/// In the geometry's units, with the camera at azimuth 0.
#[derive(Clone, Copy, Debug)]
pub struct PlacedSphere {
    /// Which of the scene's spheres it is.
    pub index: usize,
    /// From the centre.
    pub direction: DVec3,
    pub along: f64,
    /// What `along` comes to as a radius, which differs only around a wormhole.
    pub girth: f64,
    pub radius: f64,
}

impl PlacedSphere {
    /// All that rays can reach. Where they do not pass through a wormhole, that is those on the camera's side.
    pub fn all(scene: &Scene, geometry: &Geometry) -> Vec<Self> {
        let loops = scene.time / scene.animation.loop_seconds;
        let placed = scene.objects.spheres().enumerate().filter_map(|(index, sphere)| {
            let azimuth_deg = sphere.azimuth_deg.unwrap_or(Objects::usual_azimuth_deg(index));
            let azimuth = radians(azimuth_deg) - radians(scene.camera.azimuth_deg);
            let start = world_from_frame(sphere.inclination_deg.to_radians(), azimuth);
            // A great circle, which sets out eastwards.
            let (sin, cos) = (TAU * (sphere.orbits * loops).fract()).sin_cos();
            let along = (sphere.distance - sphere.travel * (1.0 - (TAU * loops.fract()).cos()) / 2.0) / geometry.unit;
            let (along, girth) = match geometry.optics {
                Optics::Wormhole(throat) => (along, throat.girth_at(along).0),
                _ if scene.hole.kind != HoleKind::Wormhole => (along, along),
                _ => ((along < 0.0) == geometry.eye.is_on_far_side).then_some((along.abs(), along.abs()))?,
            };
            Some(Self {
                index,
                direction: sin * start.x_axis - cos * start.z_axis,
                along,
                girth,
                radius: sphere.radius / geometry.unit,
            })
        });
        placed.collect()
    }

    /// From its middle to a point: the twin of `offset_from` in `shaders/spheres.wgsl`.
    fn offset_to(&self, geometry: &Geometry, point: &Waypoint) -> DVec3 {
        if !matches!(geometry.optics, Optics::Wormhole(_)) {
            return point.position - self.along * self.direction;
        }
        let (bearing, girth) = point.position.normalize_and_length();
        (girth * self.girth).sqrt() * (bearing - self.direction)
            + (point.along - self.along) * (bearing + self.direction + 1e-9).normalize()
    }

    /// Where a path first enters the sphere: after how many of its points, and at what share of the way to the next.
    pub(super) fn entry(&self, geometry: &Geometry, path: &[Waypoint]) -> Option<(usize, f64)> {
        (1..).zip(path.array_windows()).find_map(|(points_before, [from, to])| {
            let start = self.offset_to(geometry, from);
            let chord = self.offset_to(geometry, to) - start;
            let nearest = -start.dot(chord) / chord.length_squared();
            let depth = self.radius.powi(2) - (start + nearest * chord).length_squared();
            let share = nearest - (depth / chord.length_squared()).sqrt();
            (0.0..=1.0).contains(&share).then_some((points_before, share))
        })
    }
}
