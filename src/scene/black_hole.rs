//! The hole, its lensing and the camera.

use super::{control, section};

section! {
    /// The black hole.
    pub struct Hole {
        /// Grows the hole while the camera and the disk stay where they are.
        mass: f64 = 1.0 => control("Mass").range(0.1, 10.0).logarithmic(),
    }
}
