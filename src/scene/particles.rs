//! The particles.

use super::{control, section};

section! {
    /// The particles.
    pub struct Particles {
        /// How many.
        count: u32 = 0 => control("Particles").range(0.0, 1e7),
    }
}
