//! Angles, and the frames that they describe.

use glam::{DMat3, DVec3};

/// Whole turns are taken out first, so that any number of them leaves no rounding behind.
pub fn radians(degrees: f64) -> f64 {
    (degrees % 360.0).to_radians()
}

/// The angle between two directions, precise however small it is.
pub(super) fn angle_between(a: DVec3, b: DVec3) -> f64 {
    a.cross(b).length().atan2(a.dot(b))
}

/// Yaw to the right, then pitch up, then roll the picture anticlockwise, all in degrees.
pub(super) fn turn(yaw_deg: f64, pitch_deg: f64, roll_deg: f64) -> DMat3 {
    DMat3::from_rotation_y(radians(yaw_deg))
        * DMat3::from_rotation_x(-radians(pitch_deg))
        * DMat3::from_rotation_z(-radians(roll_deg))
}

/// Its columns are the right, up and forward of an observer who faces the centre from these angles.
pub fn world_from_frame(inclination: f64, azimuth: f64) -> DMat3 {
    let (sin, cos) = inclination.sin_cos();
    DMat3::from_rotation_z(azimuth)
        * DMat3::from_cols(DVec3::Y, DVec3::new(-cos, 0.0, sin), DVec3::new(-sin, 0.0, -cos))
}
