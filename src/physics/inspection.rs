//! One ray of the picture, told in the scene's units.

use glam::{DMat3, DVec2, DVec3, UVec2};

use super::{Fate, Geometry, Waypoint, trace_point};
use crate::scene::Scene;

/// What a ray meets first, taking the disk as opaque.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Sky,
    FarSky,
    Horizon,
    /// After `order` earlier crossings of its plane.
    Disk {
        order: usize,
        radius: f64,
    },
}

impl std::fmt::Display for Ending {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::Sky => "sky",
            Self::FarSky => "far sky",
            Self::Horizon => "horizon",
            Self::Disk { .. } => "disk",
        })
    }
}

/// Positions are in the world, with the camera at its own azimuth.
#[derive(Clone, Debug)]
pub struct Inspection {
    /// That of the ray's own side of a split view.
    pub geometry: Geometry,
    /// From the camera to the end, as if the disk were clear.
    pub path: Vec<Waypoint>,
    /// How many of those points lead up to the ending, the last of which is on the disk if that is what it meets.
    pub seen_points: usize,
    pub ending: Ending,
    pub impact_parameter: f64,
    /// Of the whole path.
    pub closest_approach: f64,
    /// In radians, if the whole path comes back out to the camera's sky.
    pub deflection: Option<f64>,
    /// Observed over emitted frequency.
    pub redshift: Option<f64>,
}

impl Inspection {
    /// The ray through a point of a picture of this size, where the top left pixel has its centre at (0.5, 0.5).
    /// There is none outside a panorama or in a screen warp's black circle.
    pub fn of(scene: &Scene, point: DVec2, image_size: UVec2) -> Option<Self> {
        let split = &scene.lensing.split;
        let is_on_right = split.enabled && point.x >= split.divider * f64::from(image_size.x);
        let geometry = Geometry::under(scene, if is_on_right { split.model } else { scene.lensing.model });
        let ray = trace_point(&geometry, point, image_size)?;
        let mut path = ray.path.clone();
        let (ending, redshift, seen_points) = match (ray.first_hit(&geometry), ray.fate) {
            (Some((order, hit)), _) => {
                path.insert(hit.points_before, Waypoint { position: hit.position.extend(0.0), is_far: false });
                (
                    Ending::Disk { order, radius: geometry.unit * hit.position.length() },
                    Some(hit.redshift),
                    hit.points_before + 1,
                )
            }
            (None, Fate::Sky { shift, .. }) => (Ending::Sky, Some(shift), path.len()),
            (None, Fate::FarSky { shift, .. }) => (Ending::FarSky, Some(shift), path.len()),
            (None, Fate::Horizon) => (Ending::Horizon, None, path.len()),
        };
        let world_from_lens = DMat3::from_rotation_z((scene.camera.azimuth_deg % 360.0).to_radians()) * geometry.unit;
        path.iter_mut().for_each(|point| point.position = world_from_lens * point.position);
        let comes_back = match ray.fate {
            Fate::Sky { .. } => geometry.camera_radius >= 0.0,
            Fate::FarSky { .. } => geometry.camera_radius < 0.0,
            Fate::Horizon => false,
        };
        Some(Self {
            path,
            seen_points,
            ending,
            impact_parameter: geometry.unit * ray.impact_parameter,
            closest_approach: geometry.unit * ray.closest_approach(),
            deflection: comes_back.then_some(ray.deflection),
            redshift,
            geometry,
        })
    }

    pub fn camera_position(&self) -> DVec3 {
        self.path[0].position
    }
}
