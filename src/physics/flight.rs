//! Free flight: the camera moves and turns along its own axes, and keeps its heading over the poles and through a wormhole.

use glam::{DMat3, DVec3, EulerRot};

use super::angles::turn;
use super::{Geometry, Throat, radians, world_from_frame};
use crate::scene::{Camera, HoleKind, Scene};

/// Turns the camera about its own axes: to the right, upwards, and the picture anticlockwise.
pub fn look_around(camera: &mut Camera, yaw_deg: f64, pitch_deg: f64, roll_deg: f64) {
    set_turn(camera, frame_from_camera(camera) * turn(yaw_deg, pitch_deg, roll_deg));
}

fn frame_from_camera(camera: &Camera) -> DMat3 {
    turn(camera.yaw_deg, camera.pitch_deg, camera.roll_deg)
}

fn set_turn(camera: &mut Camera, frame_from_camera: DMat3) {
    let (yaw, pitch, roll) = frame_from_camera.to_euler(EulerRot::YXZ);
    for (angle_deg, turned) in
        [(&mut camera.yaw_deg, yaw), (&mut camera.pitch_deg, -pitch), (&mut camera.roll_deg, -roll)]
    {
        if change_to(*angle_deg, turned) != 0.0 {
            *angle_deg = turned.to_degrees();
        }
    }
}

/// The least change in degrees that brings an angle to `wanted`, in radians. Rounding errors are no change.
fn change_to(angle_deg: f64, wanted: f64) -> f64 {
    let change = (wanted.to_degrees() - angle_deg % 360.0 + 180.0).rem_euclid(360.0) - 180.0;
    if change.abs() > 1e-9 { change } else { 0.0 }
}

/// The yaw and the pitch, in degrees, at which the camera faces the lens.
pub fn facing_centre(scene: &Scene) -> (f64, f64) {
    (if scene.is_beyond_wormhole() { 180.0 } else { 0.0 }, 0.0)
}

/// The camera's distance from the centre, which is negative beyond a wormhole, and the wormhole if there is one.
fn whereabouts(scene: &Scene, geometry: &Geometry) -> (f64, Option<Throat>) {
    /// A wormhole that the lensing strength has shrunk away can still be flown through.
    const SMALLEST: f64 = 0.01;
    match scene.hole.kind {
        HoleKind::Wormhole => (
            scene.camera.distance - scene.camera.travel,
            Some(Throat::new(&scene.hole.wormhole, scene.lensing.strength.max(SMALLEST))),
        ),
        _ => (geometry.camera_radius * geometry.unit, None),
    }
}

/// The length that sets the speed of flight: the distance from the centre, or a wormhole's girth.
pub fn flying_scale(scene: &Scene) -> f64 {
    let (along, throat) = whereabouts(scene, &Geometry::of(scene));
    throat.map_or(along, |throat| throat.girth_at(along).0).max(1.0)
}

/// Moves the camera by (right, up, forward) of its own, in scene units. It stops short of the horizon.
pub fn fly(scene: &mut Scene, displacement: DVec3) {
    /// Strides are at most this share of the radius, so that a straight flight stays straight.
    const STRIDE: f64 = 0.002;
    let geometry = Geometry::of(scene);
    let (mut along, throat) = whereabouts(scene, &geometry);
    let girth_at = |along: f64| throat.map_or((along, 1.0), |throat| throat.girth_at(along));
    let nearest =
        if throat.is_some() { -Camera::FARTHEST } else { (1.001 * geometry.nearest_distance()).max(Camera::NEAREST) };
    let camera = &mut scene.camera;
    let mut world_from_here = world_from_frame(geometry.inclination, radians(camera.azimuth_deg));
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
    let (inclination, off_axis) = (outwards.truncate().length().atan2(outwards.z), outwards.truncate());
    camera.inclination_deg =
        (camera.inclination_deg + change_to(camera.inclination_deg, inclination)).clamp(0.0, 180.0);
    if off_axis.length() > 1e-12 {
        camera.azimuth_deg += change_to(camera.azimuth_deg, off_axis.to_angle());
    }
    let frame = world_from_frame(camera.inclination_deg.to_radians(), radians(camera.azimuth_deg));
    set_turn(camera, frame.transpose() * world_from_here * here_from_camera);
    match throat {
        Some(_) => camera.travel_to(along),
        None => camera.distance = along,
    }
}
