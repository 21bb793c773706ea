//! The two sides of a wormhole, and how each one's sky is turned.

use glam::{DMat3, DVec3};

use super::lens_map::FAR_SIDE;
use crate::physics::radians;
use crate::scene::{HoleKind, Scene, Sky, SkySource};

/// One of a wormhole's two skies. Every other lens has only the near one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Near,
    Far,
}

impl Side {
    /// The sides that a scene shows.
    pub fn of(scene: &Scene) -> &'static [Self] {
        if scene.hole.kind == HoleKind::Wormhole { &[Self::Near, Self::Far] } else { &[Self::Near] }
    }

    pub fn sky(self, scene: &Scene) -> &Sky {
        if self == Self::Far { &scene.far_sky } else { &scene.sky }
    }

    /// The same seed gives each side stars and clouds of its own.
    pub(super) fn seed(self, scene: &Scene) -> u32 {
        self.sky(scene).seed.wrapping_add(if self == Self::Far { 7919 } else { 0 })
    }

    pub(super) fn flag(self) -> u32 {
        if self == Self::Far { FAR_SIDE } else { 0 }
    }

    /// Turns the lens map's directions, which have the camera at azimuth 0, into the sky's frame.
    /// There +x is the middle of the sky, +y is to the left of it and +z is up.
    pub fn sky_from_lens(self, scene: &Scene) -> DMat3 {
        let turned = |yaw: f64, pitch: f64, roll: f64| {
            DMat3::from_rotation_z(radians(yaw))
                * DMat3::from_rotation_y(-radians(pitch))
                * DMat3::from_rotation_x(-radians(roll))
        };
        let sky = self.sky(scene);
        let mut world_from_sky = turned(180.0 + sky.yaw_deg, sky.pitch_deg, sky.roll_deg);
        if sky.source == SkySource::Stars {
            // Lying in the disk's plane, the Milky Way would hide behind it.
            world_from_sky *= turned(0.0, -6.0, if self == Self::Far { -38.0 } else { 24.0 }) * turned(-28.0, 0.0, 0.0);
        }
        // A ray comes out of a wormhole at the bearing at which it went in, so the far side's angles run the other way.
        let mirror = DMat3::from_diagonal(DVec3::new(if self == Self::Far { -1.0 } else { 1.0 }, 1.0, 1.0));
        world_from_sky.transpose() * mirror * DMat3::from_rotation_z(radians(scene.camera.azimuth_deg))
    }
}
