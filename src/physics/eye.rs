//! From a point of the picture to a direction: the projection, the camera's turn and its motion.
//!
//! Directions are (right, up, forward). The camera's own are turned from those of its frame, which stands still and
//! faces the centre. Its twin is `shaders/shared/eye.wgsl`.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DMat3, DVec2, DVec3, UVec2};

use super::angles::turn;
use crate::scene::{Camera, CubeFace, Projection};

/// What the coordinates of the picture mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Screen {
    /// A plane at distance 1.
    Pinhole { half_height: f64 },
    /// Longitude and latitude.
    Equirectangular,
    /// The angle from the line of sight.
    Fisheye { half_angle: f64 },
    /// A plane at distance 1, from -1 to 1 both ways.
    Face,
    /// Six such planes, unfolded about the front one.
    Cross,
}

/// The trick of games, in the coordinates of a pinhole's screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScreenWarp {
    pub centre: DVec2,
    pub radius: f64,
    pub severity: f64,
    /// Whether the circle shows the far sky, rather than black.
    pub is_open: bool,
}

/// Where a point of the picture looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gaze {
    /// Along a unit direction of the frame.
    Along(DVec3),
    /// Straight at the other side's sky, through a screen warp's circle.
    Beyond(DVec3),
    /// Nowhere: it lies outside a panorama, or in a screen warp's black circle.
    Blank,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    pub screen: Screen,
    pub frame_from_camera: DMat3,
    /// The space part of the camera's four-velocity, in the frame.
    pub velocity: DVec3,
    pub warp: Option<ScreenWarp>,
    /// Beyond a wormhole that rays do not pass through, as under a screen warp or at strength 0.
    pub is_on_far_side: bool,
}

/// The direction in which an observer who moves with `velocity` sees what lies in `direction`.
fn aberrated(direction: DVec3, velocity: DVec3) -> DVec3 {
    let lorentz_factor = velocity.length().hypot(1.0);
    (direction + velocity * (velocity.dot(direction) / (lorentz_factor + 1.0) + 1.0)).normalize()
}

impl Eye {
    /// The default field of view, in radians.
    pub const USUAL_VIEW: f64 = 0.8;

    /// `half_height` is the tangent of half a flat picture's field of view.
    pub(super) fn new(camera: &Camera, half_height: f64, velocity: DVec3) -> Self {
        let (screen, face) = match (camera.projection, camera.cube_face) {
            (Projection::Perspective | Projection::Orthographic, _) => (Screen::Pinhole { half_height }, (0.0, 0.0)),
            (Projection::Equirectangular, _) => (Screen::Equirectangular, (0.0, 0.0)),
            (Projection::Fisheye, _) => {
                (Screen::Fisheye { half_angle: camera.dome_deg.to_radians() / 2.0 }, (0.0, 0.0))
            }
            (Projection::Cubemap, CubeFace::All) => (Screen::Cross, (0.0, 0.0)),
            (Projection::Cubemap, CubeFace::Right) => (Screen::Face, (90.0, 0.0)),
            (Projection::Cubemap, CubeFace::Left) => (Screen::Face, (-90.0, 0.0)),
            (Projection::Cubemap, CubeFace::Up) => (Screen::Face, (0.0, 90.0)),
            (Projection::Cubemap, CubeFace::Down) => (Screen::Face, (0.0, -90.0)),
            (Projection::Cubemap, CubeFace::Front) => (Screen::Face, (0.0, 0.0)),
            (Projection::Cubemap, CubeFace::Back) => (Screen::Face, (180.0, 0.0)),
        };
        let (yaw_deg, pitch_deg) = if camera.can_turn() { (camera.yaw_deg, camera.pitch_deg) } else { (0.0, 0.0) };
        let frame_from_camera = turn(yaw_deg, pitch_deg, camera.roll_deg) * turn(face.0, face.1, 0.0);
        Self { screen, frame_from_camera, velocity, warp: None, is_on_far_side: false }
    }

    /// Whoever has come through a wormhole has it behind them.
    pub(super) fn on_far_side(self) -> Self {
        let frame_from_camera = DMat3::from_diagonal(DVec3::new(1.0, 1.0, -1.0)) * self.frame_from_camera;
        Self { frame_from_camera, is_on_far_side: true, ..self }
    }

    /// Adds a screen warp, whose circle would have this radius in the middle of the screen. As in a game, there is
    /// none while the centre is behind the camera.
    pub(super) fn warped(self, radius: f64, severity: f64, is_open: bool) -> Self {
        let seen = self.frame_from_camera.transpose() * aberrated(DVec3::Z, self.velocity);
        let has_centre = matches!(self.screen, Screen::Pinhole { .. }) && seen.z > 0.01;
        Self {
            warp: has_centre.then(|| ScreenWarp { centre: seen.truncate() / seen.z, radius, severity, is_open }),
            ..self
        }
    }

    /// Half the picture's width and height, in the screen's coordinates.
    pub fn half_extent(&self, image_size: UVec2) -> DVec2 {
        let size = image_size.as_dvec2();
        match self.screen {
            Screen::Pinhole { half_height } => size * half_height / size.y,
            Screen::Equirectangular => DVec2::new(PI, FRAC_PI_2),
            Screen::Fisheye { half_angle } => size * half_angle / size.min_element(),
            Screen::Face => DVec2::ONE,
            Screen::Cross => DVec2::new(4.0, 3.0),
        }
    }

    /// Where a point of the picture lies on the screen, rightwards and upwards. The top left pixel has its centre
    /// at (0.5, 0.5).
    pub fn screen_position(&self, point: DVec2, image_size: UVec2) -> DVec2 {
        let middle = if self.screen == Screen::Cross { DVec2::X } else { DVec2::ZERO };
        middle + (2.0 * point / image_size.as_dvec2() - 1.0) * DVec2::new(1.0, -1.0) * self.half_extent(image_size)
    }

    /// The height in pixels by which stars and particles are sized. A panorama is looked at a part at a time, so
    /// it counts as the picture of the default field of view that is just as sharp.
    pub fn nominal_height(&self, image_size: UVec2) -> f64 {
        let share = match self.screen {
            Screen::Pinhole { .. } => 1.0,
            _ => (Self::USUAL_VIEW / (2.0 * self.half_extent(image_size).y)).min(1.0),
        };
        share * f64::from(image_size.y)
    }

    /// The frame's direction for a point of the screen, as if there were no screen warp.
    pub fn direction_at(&self, position: DVec2) -> Option<DVec3> {
        let in_camera = match self.screen {
            Screen::Pinhole { .. } | Screen::Face => position.extend(1.0).normalize(),
            Screen::Equirectangular => turn(position.x.to_degrees(), position.y.to_degrees(), 0.0).z_axis,
            Screen::Fisheye { half_angle } => {
                let (bearing, angle) = position.normalize_and_length();
                (angle <= half_angle).then(|| (angle.sin() * bearing).extend(angle.cos()))?
            }
            Screen::Cross => {
                let face = (position / 2.0).round();
                let on_face = (position - 2.0 * face).extend(1.0).normalize();
                (face.x * face.y == 0.0).then(|| turn(90.0 * face.x, 90.0 * face.y, 0.0) * on_face)?
            }
        };
        Some(aberrated(self.frame_from_camera * in_camera, -self.velocity))
    }

    pub fn gaze(&self, point: DVec2, image_size: UVec2) -> Gaze {
        let position = self.screen_position(point, image_size);
        let Some(warp) = self.warp else { return self.direction_at(position).map_or(Gaze::Blank, Gaze::Along) };
        let (outwards, distance) = (position - warp.centre).normalize_and_length();
        let half_extent = self.half_extent(image_size);
        let phase = ((position - outwards * warp.pull_at(distance)) / half_extent + 1.0) / 4.0;
        let mirrored = half_extent * (4.0 * (phase - phase.round()).abs() - 1.0);
        match self.direction_at(mirrored) {
            Some(direction) if distance >= warp.radius => Gaze::Along(direction),
            Some(direction) if warp.is_open => Gaze::Beyond(direction),
            _ => Gaze::Blank,
        }
    }

    /// The frequency that the camera sees in a direction of the frame, over what the frame sees.
    pub fn doppler_factor(&self, direction: DVec3) -> f64 {
        self.velocity.length().hypot(1.0) + self.velocity.dot(direction)
    }
}

impl ScreenWarp {
    /// How much nearer the centre a pixel at `distance` from it takes its sample. Inside the circle it is further out.
    pub fn pull_at(&self, distance: f64) -> f64 {
        let gap = (distance - self.radius).abs() + 0.02 * self.radius;
        let pull = 2.0 * self.severity * distance.min(self.radius).powi(2) / gap;
        if distance < self.radius { -pull / 4.0 } else { pull }
    }
}
