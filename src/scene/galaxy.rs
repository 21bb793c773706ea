//! The star map's parameters.

use super::{control, section};

section! {
    /// The star map.
    pub struct Galaxy {
        /// The exact number of stars in each galaxy.
        stars: u32 = 2000 => control("Stars").range(1.0, 1e7).slider(1.0, 1e5).logarithmic().essential(),
    }
}
