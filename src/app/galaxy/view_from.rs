//! Puts the black hole at a star of the map.

use glam::{DMat3, DVec3, EulerRot};

use crate::galaxy::layout::{Atlas, Vista};
use crate::scene::{Scene, SkySource, Viewpoint, Workspace};

/// Right behind the hole, the galaxy's centre would be smeared into a ring.
const CENTRE_BESIDE_DEG: f64 = 9.0;
/// Level, the galaxy's plane would hide behind the disk.
const PLANE_TILT_DEG: f64 = 28.0;

/// Makes the map the hole's sky, as seen from `star` and turned to suit the camera, and shows the hole.
pub fn view_from(scene: &mut Scene, atlas: &Atlas, star: u32) {
    let Some(position) = atlas.map.stars().get(star as usize).map(|star| star.position) else { return };
    let vista = Vista::new(atlas, position);
    // In both frames x points at the galaxy's centre, and z is as near to the galaxy's axis as can be.
    let ahead = vista.towards_centre();
    let axis = vista.map_from_disc().map_or(DVec3::Z, |axes| axes.z_axis);
    let left = axis.cross(ahead).normalize_or(ahead.any_orthonormal_vector());
    let map_from_view = DMat3::from_cols(ahead, left, ahead.cross(left));
    let camera = &scene.camera;
    let angles = [camera.azimuth_deg, 90.0 - camera.inclination_deg, -PLANE_TILT_DEG].map(f64::to_radians);
    let behind_from_view = DMat3::from_euler(EulerRot::ZYX, angles[0], angles[1], angles[2])
        * DMat3::from_rotation_z(-CENTRE_BESIDE_DEG.to_radians());
    let (yaw, pitch, roll) = (behind_from_view * map_from_view.transpose()).to_euler(EulerRot::ZYX);

    let sky = &mut scene.sky;
    // By its place rather than its id, which deleting another star would change.
    (sky.source, sky.viewpoint) = (SkySource::Galaxy, Viewpoint::Place);
    [sky.x_ly, sky.y_ly, sky.z_ly] = position.to_array();
    // Adding 0 turns -0 into 0.
    [sky.yaw_deg, sky.pitch_deg, sky.roll_deg] =
        [yaw, -pitch, -roll].map(|angle| (10.0 * angle.to_degrees()).round() / 10.0 + 0.0);
    scene.workspace = Workspace::BlackHole;
}
