//! Aids for teaching: false colours, guide lines and real units.

use super::{choice, control, section};

choice! {
    /// What a pixel's colour stands for.
    pub enum FalseColour {
        /// The light itself.
        Off,
        /// How many pixels the ray lands from the exact relativistic one.
        Error,
        /// How many steps the integrator took.
        Steps,
        /// Observed over emitted frequency.
        Redshift,
        /// How often the ray crossed the disk's plane before it ended.
        Order,
    }
}

section! {
    /// Aids for teaching.
    pub struct Lab {
        /// Colours each pixel by a property of its ray.
        false_colour: FalseColour = FalseColour::Off => control("False colour"),
        /// Draws the edge of the shadow, or of a wormhole's throat, where relativity's closed form puts it.
        shadow_outline: bool = false => control("Shadow outline"),
        /// Draws the lensed images of the innermost stable circular orbit.
        isco: bool = false => control("ISCO ring"),
        /// The real hole's mass, for the read-outs in real units. The default is that of Sagittarius A*.
        mass_suns: f64 = 4.3e6 => control("Real mass").range(1e-3, 1e12).slider(1.0, 1e11).logarithmic().unit("suns"),
        /// The real hole's distance from us, for the size of its shadow in our sky.
        distance_pc: f64 = 8280.0 => control("Real distance").range(1e-3, 1e11).slider(1.0, 1e10).logarithmic().unit("pc"),
    }
}
