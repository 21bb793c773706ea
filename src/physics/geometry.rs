//! The lengths and angles that a scene implies, with conflicts between its values settled.

use glam::{DVec2, DVec3, UVec2};

use super::Kerr;
use crate::scene::{Projection, Scene};

/// From this many half-heights of the picture away, rays are parallel to within a tenth of a pixel in a thousand.
const ORTHOGRAPHIC_DISTANCE: f64 = 5000.0;
/// The camera and the disk keep this far out, in horizon radii: the coordinates fail at the horizon.
const CLEARANCE: f64 = 1.02;
/// The least ratio of the disk's outer radius to its inner.
const NARROWEST_DISK: f64 = 1.02;
/// That ratio for a disk whose own outer radius lies inside its inner one.
const DISPLACED_DISK: f64 = 1.25;

/// All that decides where rays go. The camera stands at azimuth 0: the metric is the same at every azimuth.
#[derive(Clone, Debug, PartialEq)]
pub struct Geometry {
    /// Scene units in one unit of length here.
    pub unit: f64,
    /// The metric that matter orbits, of mass 1. Its horizon is the black sphere.
    pub matter: Kerr,
    /// The metric that light follows, of mass at most 1.
    pub light: Kerr,
    pub camera_radius: f64,
    pub inclination: f64,
    pub roll: f64,
    /// The tangent of half the vertical field of view.
    pub half_height: f64,
    pub has_disk: bool,
    pub inner_radius: f64,
    pub outer_radius: f64,
    /// What had to be clamped, in words for the user.
    pub notices: Vec<String>,
}

impl Geometry {
    pub fn of(scene: &Scene) -> Self {
        let unit = scene.hole.mass * scene.lensing.strength.max(1.0);
        let matter = Kerr { mass: 1.0, spin: scene.hole.spin };
        let least_radius = CLEARANCE * matter.horizon();
        let mut notices = Vec::new();

        let mut camera_radius = scene.camera.distance / unit;
        let mut half_height = (scene.camera.fov_deg.to_radians() / 2.0).tan();
        if scene.camera.projection == Projection::Orthographic {
            let half_span = camera_radius * half_height;
            camera_radius = (ORTHOGRAPHIC_DISTANCE * half_span).max(ORTHOGRAPHIC_DISTANCE);
            half_height = half_span / camera_radius;
        }
        if camera_radius < least_radius {
            camera_radius = least_radius;
            notices.push(format!(
                "The hole has swallowed the camera, so it is held at distance {:.3}.",
                least_radius * unit
            ));
        }

        let mut inner_radius = scene.disk.inner_radius.map_or(matter.isco(), |radius| radius / unit);
        let mut outer_radius = scene.disk.outer_radius / unit;
        let mut disk_notices = Vec::new();
        if inner_radius < least_radius {
            inner_radius = least_radius;
            disk_notices
                .push(format!("The disk cannot reach the horizon, so it begins at {:.3}.", inner_radius * unit));
        }
        if outer_radius < NARROWEST_DISK * inner_radius {
            outer_radius = DISPLACED_DISK * inner_radius;
            disk_notices.push(format!(
                "The disk's outer radius is not beyond its inner radius of {:.3}, so it is drawn out to {:.3}.",
                inner_radius * unit,
                outer_radius * unit
            ));
        }
        if scene.disk.enabled {
            notices.append(&mut disk_notices);
        }

        Self {
            unit,
            matter,
            light: Kerr { mass: scene.lensing.strength.min(1.0), spin: scene.hole.spin },
            camera_radius,
            inclination: scene.camera.inclination_deg.to_radians(),
            roll: (scene.camera.roll_deg % 360.0).to_radians(),
            half_height,
            has_disk: scene.disk.enabled,
            inner_radius,
            outer_radius,
            notices,
        }
    }

    /// Where a point of the image lies on a screen at distance 1, as (right, up) of the unrolled camera.
    /// The top left pixel has its centre at (0.5, 0.5).
    pub fn screen_position(&self, point: DVec2, image_size: UVec2) -> DVec2 {
        let size = image_size.as_dvec2();
        let rolled = (2.0 * point - size) * DVec2::new(1.0, -1.0) * self.half_height / size.y;
        DVec2::from_angle(-self.roll).rotate(rolled)
    }

    /// The unit direction (right, up, forward) in which the camera sees a point of the image.
    pub fn direction_through(&self, point: DVec2, image_size: UVec2) -> DVec3 {
        self.screen_position(point, image_size).extend(1.0).normalize()
    }

    /// A ray that falls inside this radius meets nothing more, and ends on the black sphere.
    pub fn capture_radius(&self) -> f64 {
        let last_sight = if self.has_disk { self.inner_radius } else { f64::INFINITY };
        self.light.inner_photon_orbit().min(last_sight).max(self.matter.horizon())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn geometry(settings: &[&str]) -> Geometry {
        let mut scene = Scene::default();
        settings.iter().for_each(|setting| scene.set(setting).unwrap());
        Geometry::of(&scene)
    }

    #[test]
    fn the_default_inner_radius_follows_the_larger_mass() {
        for (strength, isco) in [("0", 12.0), ("1", 12.0), ("1.2", 14.4)] {
            let geometry = geometry(&["hole.spin=0", "hole.mass=2", &format!("lensing.strength={strength}")]);
            assert!((geometry.inner_radius * geometry.unit - isco).abs() < 1e-9);
            assert_eq!(geometry.notices, [""; 0]);
        }
    }

    #[test]
    fn conflicts_are_clamped_and_named() {
        let geometry = geometry(&["hole.mass=10", "camera.distance=5", "disk.inner_radius=3", "disk.outer_radius=2"]);
        assert!(geometry.camera_radius > geometry.matter.horizon());
        assert!(geometry.matter.horizon() < geometry.inner_radius && geometry.inner_radius < geometry.outer_radius);
        assert_eq!(geometry.notices.len(), 3);
    }
}
