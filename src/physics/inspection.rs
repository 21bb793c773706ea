//! One ray of the picture, told in the scene's units.

use glam::{DMat3, DVec2, DVec3, UVec2};

use super::{Fate, Geometry, PlacedSphere, Waypoint, radians, trace_point};
use crate::scene::Scene;

/// What a ray meets first, taking the disk as opaque.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Sky,
    FarSky,
    Horizon,
    /// With its index among the scene's spheres.
    Sphere(usize),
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
            Self::Sphere(_) => "sphere",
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
    /// How many of those points lead up to the ending, the last of which is on the disk or a sphere if it meets one.
    pub seen_points: usize,
    pub ending: Ending,
    /// Each sphere's middle and radius.
    pub spheres: Vec<(DVec3, f64)>,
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
        let spheres = PlacedSphere::all(scene, &geometry);
        let disk_hit = ray.first_hit(&geometry);
        let entries = spheres.iter().filter_map(|sphere| Some((sphere.entry(&geometry, &path)?, sphere.index)));
        let entry = entries
            .filter(|((before, _), _)| disk_hit.is_none_or(|(_, hit)| *before < hit.points_before))
            .min_by_key(|((before, _), _)| *before);
        let (ending, redshift, seen_points) = match (disk_hit, ray.fate) {
            _ if let Some(((before, share), index)) = entry => {
                let (from, to) = (path[before - 1], path[before]);
                path.insert(
                    before,
                    Waypoint {
                        position: from.position.lerp(to.position, share),
                        along: from.along + share * (to.along - from.along),
                    },
                );
                (Ending::Sphere(index), None, before + 1)
            }
            (Some((order, hit)), _) => {
                path.insert(hit.points_before, hit.position.extend(0.0).into());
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
        let world_from_lens = DMat3::from_rotation_z(radians(scene.camera.azimuth_deg)) * geometry.unit;
        path.iter_mut().for_each(|point| point.position = world_from_lens * point.position);
        let comes_back = match ray.fate {
            Fate::Sky { .. } => !scene.is_beyond_wormhole(),
            Fate::FarSky { .. } => scene.is_beyond_wormhole(),
            Fate::Horizon => false,
        };
        Some(Self {
            path,
            seen_points,
            ending,
            spheres: spheres
                .iter()
                .map(|sphere| (world_from_lens * sphere.direction * sphere.girth, geometry.unit * sphere.radius))
                .collect(),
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
