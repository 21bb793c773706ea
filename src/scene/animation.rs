//! How the scene changes with time.

use super::{control, section};

section! {
    /// How scene time maps to the hole's time.
    pub struct Animation {
        /// How many M of the hole's time pass in a second. An orbit at radius 6 M takes 92 M.
        speed: f64 = 12.0 => control("Speed").range(0.0, 1000.0).slider(0.0, 100.0).unit("M/s"),
        /// The animation repeats, without a jump, after this long.
        loop_seconds: f64 = 60.0 => control("Loop length").range(1.0, 3600.0).logarithmic().unit("s"),
    }
}
