//! The lengths and angles that a scene implies, with conflicts between its values settled.

use glam::{DMat3, DVec3};

use super::{Bubble, Eye, Kerr, Pull, Throat, world_from_frame};
use crate::scene::{Camera, HoleKind, LightModel, ObserverMotion, Projection, Scene};

/// From this many half-heights of the picture away, rays are parallel to within a tenth of a pixel in a thousand.
const ORTHOGRAPHIC_DISTANCE: f64 = 5000.0;
/// The camera and the disk keep this far out, in horizon radii: the coordinates fail at the horizon.
const CLEARANCE: f64 = 1.02;
/// The least ratio of the disk's outer radius to its inner.
const NARROWEST_DISK: f64 = 1.02;
/// That ratio for a disk whose own outer radius lies inside its inner one.
const DISPLACED_DISK: f64 = 1.25;

/// The law that rays follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Optics {
    /// The metric of [`Geometry::light`].
    Kerr,
    Pull(Pull),
    Wormhole(Throat),
    Bubble(Bubble),
}

/// All that decides where rays go. The camera stands at azimuth 0: every lens is the same at every azimuth.
#[derive(Clone, Debug, PartialEq)]
pub struct Geometry {
    /// Scene units in one unit of length here.
    pub unit: f64,
    pub optics: Optics,
    /// The metric that matter orbits, of mass 1.
    pub matter: Kerr,
    /// The metric that shifts light, of mass at most 1. It is flat unless the optics are Kerr's.
    pub light: Kerr,
    /// The radius of the black sphere, which is the horizon of [`Self::matter`], or 0 if there is none.
    pub sphere_radius: f64,
    /// For a wormhole it is the distance from the middle, which is negative on the far side.
    pub camera_radius: f64,
    pub inclination: f64,
    pub eye: Eye,
    pub has_disk: bool,
    pub inner_radius: f64,
    pub outer_radius: f64,
    /// What had to be clamped, in words for the user.
    pub notices: Vec<String>,
}

impl Geometry {
    pub fn of(scene: &Scene) -> Self {
        Self::under(scene, scene.lensing.model)
    }

    /// The scene's geometry if light followed another model.
    pub fn under(scene: &Scene, asked_model: LightModel) -> Self {
        let (hole, camera, lensing) = (&scene.hole, &scene.camera, &scene.lensing);
        let mut notices = Vec::new();
        let model = scene.model_for(asked_model);
        if model != asked_model && hole.kind == HoleKind::Wormhole {
            notices.push("A wormhole has no mass to pull with, so light follows relativity.".to_owned());
        }
        let unit = if hole.is_black() { hole.mass * lensing.strength.max(1.0) } else { 1.0 };
        let optics = optics_of(scene, model);
        let matter = Kerr { mass: 1.0, spin: if optics == Optics::Kerr { hole.spin } else { 0.0 } };
        let light = Kerr { mass: if optics == Optics::Kerr { lensing.strength.min(1.0) } else { 0.0 }, ..matter };
        let least_radius = CLEARANCE * matter.horizon();

        let mut camera_radius = camera.distance / unit;
        let mut half_height = (camera.fov_deg.to_radians() / 2.0).tan();
        if camera.projection == Projection::Orthographic {
            let half_span = camera_radius * half_height;
            camera_radius = (ORTHOGRAPHIC_DISTANCE * half_span).max(ORTHOGRAPHIC_DISTANCE);
            half_height = half_span / camera_radius;
        } else if matches!(optics, Optics::Wormhole(_)) {
            camera_radius -= camera.travel;
        } else if hole.kind == HoleKind::Wormhole {
            camera_radius = (camera_radius - camera.travel).abs().max(Camera::NEAREST);
        }
        if hole.is_black() && camera_radius < least_radius {
            camera_radius = least_radius;
            notices.push(format!(
                "The hole has swallowed the camera, so it is held at distance {:.3}.",
                least_radius * unit
            ));
        }

        let inclination = camera.inclination_deg.to_radians();
        let motion = if hole.is_black() && camera.can_turn() { camera.motion } else { ObserverMotion::AtRest };
        let mut eye =
            Eye::new(camera, half_height, velocity_of(motion, &matter, (camera_radius, inclination), &mut notices));
        if scene.is_beyond_wormhole() && !matches!(optics, Optics::Wormhole(_)) {
            eye = eye.on_far_side();
        }
        if model == LightModel::ScreenWarp {
            let rim = if hole.is_black() { 27f64.sqrt() } else { hole.wormhole.throat_radius };
            let severity = lensing.severity * lensing.strength.min(if hole.is_black() { 1.0 } else { f64::MAX });
            eye = eye.warped(lensing.horizon_size * rim / camera_radius, severity, !hole.is_black());
            if !camera.is_flat() {
                notices.push("A screen warp needs a flat screen, so this panorama is unlensed.".to_owned());
            }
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
        let has_disk = scene.disk.enabled && hole.is_black();
        if has_disk {
            notices.append(&mut disk_notices);
        }

        Self {
            unit,
            optics,
            matter,
            light,
            sphere_radius: if hole.is_black() && model != LightModel::ScreenWarp { matter.horizon() } else { 0.0 },
            camera_radius,
            inclination,
            eye,
            has_disk,
            inner_radius,
            outer_radius,
            notices,
        }
    }

    /// Its columns are the right, up and forward of the camera's frame, which faces the centre.
    pub fn world_from_frame(&self) -> DMat3 {
        world_from_frame(self.inclination, 0.0)
    }

    /// The smallest radius on which light can orbit. No ray that falls inside it comes out.
    pub fn photon_orbit(&self) -> f64 {
        match self.optics {
            Optics::Kerr => self.light.inner_photon_orbit(),
            Optics::Pull(pull) => pull.photon_orbit(),
            Optics::Wormhole(throat) => throat.radius,
            Optics::Bubble(_) => 0.0,
        }
    }

    /// How near the camera may come, in the scene's units.
    pub fn nearest_distance(&self) -> f64 {
        if matches!(self.optics, Optics::Kerr | Optics::Pull(_)) {
            CLEARANCE * self.matter.horizon() * self.unit
        } else {
            0.0
        }
    }
}

fn optics_of(scene: &Scene, model: LightModel) -> Optics {
    /// A wormhole scaled down further than this is too small to matter, and too small for 32-bit floats.
    const WEAKEST: f64 = 1e-4;
    let (hole, strength) = (&scene.hole, scene.lensing.strength);
    let mass = strength.min(1.0);
    match (hole.kind, model) {
        (HoleKind::BlackHole, LightModel::Relativity) => Optics::Kerr,
        (HoleKind::BlackHole, LightModel::PaczynskiWiita) => Optics::Pull(Pull { mass, core: 2.0 * mass }),
        (HoleKind::BlackHole, LightModel::Newtonian) => Optics::Pull(Pull { mass, core: 0.0 }),
        (HoleKind::BlackHole, LightModel::ScreenWarp) => Optics::Pull(Pull::NONE),
        (HoleKind::Wormhole, LightModel::Relativity) if strength > WEAKEST => {
            Optics::Wormhole(Throat::new(&hole.wormhole, strength))
        }
        (HoleKind::WarpBubble, _) => Optics::Bubble(Bubble {
            radius: hole.bubble.radius,
            thickness: hole.bubble.wall_thickness,
            speed: strength * hole.bubble.speed,
        }),
        (HoleKind::Wormhole | HoleKind::None, _) => Optics::Bubble(Bubble::NONE),
    }
}

/// The space part of the camera's four-velocity, as (right, up, forward) of the zero-angular-momentum frame.
fn velocity_of(
    motion: ObserverMotion,
    hole: &Kerr,
    (radius, inclination): (f64, f64),
    notices: &mut Vec<String>,
) -> DVec3 {
    match motion {
        ObserverMotion::AtRest => DVec3::ZERO,
        ObserverMotion::Falling => DVec3::Z * (hole.zamo(radius, inclination.cos()).lapse.powi(-2) - 1.0).sqrt(),
        ObserverMotion::Orbiting => {
            let tightest = CLEARANCE * hole.anticlockwise_photon_orbit();
            if radius < tightest {
                notices.push(
                    "Nothing can orbit this close, so the camera moves as it would on the tightest orbit.".into(),
                );
            }
            let radius = radius.max(tightest);
            DVec3::X * hole.circular_orbit(radius).angular_momentum / hole.zamo(radius, 0.0).girth
        }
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
