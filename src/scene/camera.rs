//! The observer.

use super::{choice, control, section};

choice! {
    /// How directions map to the picture.
    pub enum Projection {
        /// A pinhole camera.
        Perspective,
        /// Parallel rays. The picture spans what the perspective one does at the hole.
        Orthographic,
        /// Every direction, by longitude and latitude: a 360 picture twice as wide as it is high.
        Equirectangular,
        /// A dome master: a circle in which distance from the middle is angle from the line of sight.
        Fisheye,
        /// Every direction, on the six faces of a cube.
        Cubemap,
    }
}

choice! {
    /// A face of a cube map, with the axis that game engines name it by.
    pub enum CubeFace {
        /// All six: an unfolded cross in the viewport and in clips, and six files as a still.
        All,
        /// +X.
        Right,
        /// -X.
        Left,
        /// +Y.
        Up,
        /// -Y.
        Down,
        /// +Z, along the line of sight.
        Front,
        /// -Z.
        Back,
    }
}

choice! {
    /// How the camera moves at the moment of the picture.
    pub enum ObserverMotion {
        /// Hovering, with no angular momentum.
        AtRest,
        /// On a circular orbit, anticlockwise.
        Orbiting,
        /// Falling freely from rest far away.
        Falling,
    }
}

const PARALLEL: &str = "An orthographic camera always faces the hole from afar.";

section! {
    /// The observer.
    pub struct Camera as camera {
        /// How directions map to the picture.
        projection: Projection = Projection::Perspective => control("Projection"),
        /// The face of the cube that is shown.
        cube_face: CubeFace = CubeFace::All => control("Cube face").shown_if(camera.projection == Projection::Cubemap),
        /// The angle across the fisheye's circle. A planetarium's dome takes 180.
        dome_deg: f64 = 180.0 => control("Dome angle").range(30.0, 360.0).unit("°")
            .shown_if(camera.projection == Projection::Fisheye),
        /// Boyer-Lindquist radius of the camera, or its distance from the middle of a wormhole. The wheel changes it.
        distance: f64 = 42.0 => control("Distance").range(Camera::NEAREST, Camera::FARTHEST).unit("M")
            .slider(2.0, 1000.0).logarithmic(),
        /// How far the camera has flown on into a wormhole. Beyond its distance, it is on the far side.
        travel: f64 = 0.0 => control("Travel").range(0.0, 2.0 * Camera::FARTHEST).unit("M").slider(0.0, 100.0)
            .enabled_if(camera.can_turn(), PARALLEL),
        /// Angle from the spin axis: 0 is face-on and 90 edge-on. Dragging up and down changes it.
        inclination_deg: f64 = 82.0 => control("Inclination").range(0.0, 180.0).unit("°"),
        /// Angle around the spin axis. Dragging sideways changes it.
        azimuth_deg: f64 = 0.0 => control("Azimuth").slider(-180.0, 180.0).unit("°"),
        /// Turns the camera to the right of the hole.
        yaw_deg: f64 = 0.0 => control("Look right").slider(-180.0, 180.0).unit("°").enabled_if(camera.can_turn(), PARALLEL),
        /// Turns the camera up from there.
        pitch_deg: f64 = 0.0 => control("Look up").slider(-90.0, 90.0).unit("°").enabled_if(camera.can_turn(), PARALLEL),
        /// Tilts the picture anticlockwise about the line of sight.
        roll_deg: f64 = 0.0 => control("Roll").slider(-180.0, 180.0).unit("°"),
        /// Vertical field of view.
        fov_deg: f64 = 43.0 => control("Field of view").range(0.1, 170.0).slider(1.0, 170.0).logarithmic().unit("°")
            .essential().enabled_if(camera.is_flat(), "This projection has an angle of its own."),
        /// How the camera moves, which aberrates the view and shifts its colours.
        motion: ObserverMotion = ObserverMotion::AtRest => control("Observer").enabled_if(camera.can_turn(), PARALLEL),
    }
}

impl Camera {
    pub const NEAREST: f64 = 0.1;
    pub const FARTHEST: f64 = 10_000.0;

    /// Puts the camera this far from a wormhole's middle, on the far side if that is negative. Going in leaves
    /// `distance` as it is, for the other lenses.
    pub fn travel_to(&mut self, along: f64) {
        let along = along.clamp(-Self::FARTHEST, Self::FARTHEST);
        self.distance = self.distance.max(along);
        self.travel = self.distance - along;
    }

    pub fn can_turn(&self) -> bool {
        self.projection != Projection::Orthographic
    }

    /// Whether the picture is a flat screen of any shape, rather than a panorama.
    pub fn is_flat(&self) -> bool {
        self.aspect().is_none()
    }

    pub fn is_whole_cube(&self) -> bool {
        (self.projection, self.cube_face) == (Projection::Cubemap, CubeFace::All)
    }

    pub fn sees_all_round(&self) -> bool {
        matches!(self.projection, Projection::Equirectangular | Projection::Cubemap)
    }

    /// A panorama's width over its height.
    pub fn aspect(&self) -> Option<f64> {
        match (self.projection, self.cube_face) {
            (Projection::Perspective | Projection::Orthographic, _) => None,
            (Projection::Equirectangular, _) => Some(2.0),
            (Projection::Cubemap, CubeFace::All) => Some(4.0 / 3.0),
            (Projection::Fisheye | Projection::Cubemap, _) => Some(1.0),
        }
    }
}
