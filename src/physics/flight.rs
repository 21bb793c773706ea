//! Free flight: the camera moves and turns along its own axes, and keeps its heading over the poles and through a wormhole.

use glam::{DMat3, DVec3, EulerRot};

use super::eye::turn;
use super::geometry::world_from_frame;
use super::{Geometry, Optics};
use crate::scene::{Camera, Scene};

/// Turns the camera about its own axes: to the right, upwards, and the picture anticlockwise.
pub fn look_around(camera: &mut Camera, yaw_deg: f64, pitch_deg: f64, roll_deg: f64) {
    set_turn(camera, frame_from_camera(camera) * turn(yaw_deg, pitch_deg, roll_deg));
}

fn frame_from_camera(camera: &Camera) -> DMat3 {
    turn(camera.yaw_deg, camera.pitch_deg, camera.roll_deg)
}

fn set_turn(camera: &mut Camera, frame_from_camera: DMat3) {
    let (yaw, pitch, roll) = frame_from_camera.to_euler(EulerRot::YXZ);
    // Adding 0 turns -0 into 0.
    [camera.yaw_deg, camera.pitch_deg, camera.roll_deg] = [yaw, -pitch, -roll].map(|angle| angle.to_degrees() + 0.0);
}

/// The length that sets the speed of flight: the distance from the centre, or a wormhole's girth.
pub fn flying_scale(geometry: &Geometry) -> f64 {
    match geometry.optics {
        Optics::Wormhole(throat) => throat.girth_at(geometry.camera_radius).0,
        Optics::Bubble(_) => geometry.camera_radius.max(1.0),
        Optics::Kerr | Optics::Pull(_) => geometry.camera_radius * geometry.unit,
    }
}

/// Moves the camera by (right, up, forward) of its own, in scene units. It stops short of the horizon.
pub fn fly(scene: &mut Scene, displacement: DVec3) {
    /// Strides are at most this share of the radius, so that a straight flight stays straight.
    const STRIDE: f64 = 0.002;
    let geometry = Geometry::of(scene);
    let girth_at = |along: f64| match geometry.optics {
        Optics::Wormhole(throat) => throat.girth_at(along),
        _ => (along, 1.0),
    };
    let nearest = match geometry.nearest_distance() {
        distance if distance < 0.0 => -Camera::FARTHEST,
        distance => (1.001 * distance).max(Camera::NEAREST),
    };
    let camera = &mut scene.camera;
    let mut along = geometry.camera_radius * geometry.unit;
    let mut world_from_here = world_from_frame(geometry.inclination, (camera.azimuth_deg % 360.0).to_radians());
    let mut here_from_camera = frame_from_camera(camera);
    let (heading, mut left) = displacement.normalize_and_length();
    while left > 0.0 {
        let (girth, slope) = girth_at(along);
        let length = left.min(STRIDE * girth);
        let stride = here_from_camera * heading * length;
        // Going round the centre swings the frame. The camera swings back by as much as the spheres there flare.
        let (axis, angle) = (DVec3::new(stride.y, -stride.x, 0.0) / girth).normalize_and_length();
        world_from_here *= DMat3::from_axis_angle(axis, angle);
        here_from_camera = DMat3::from_axis_angle(axis, -slope * angle) * here_from_camera;
        along = (along - stride.z).clamp(nearest, Camera::FARTHEST);
        left -= length;
    }

    let outwards = -world_from_here.z_axis;
    let (inclination, azimuth) = (outwards.truncate().length().atan2(outwards.z), outwards.y.atan2(outwards.x));
    (camera.inclination_deg, camera.azimuth_deg) = (inclination.to_degrees(), azimuth.to_degrees());
    set_turn(camera, world_from_frame(inclination, azimuth).transpose() * world_from_here * here_from_camera);
    camera.distance = along.max(Camera::NEAREST);
    if matches!(geometry.optics, Optics::Wormhole(_)) {
        camera.travel = camera.distance - along;
    }
}
