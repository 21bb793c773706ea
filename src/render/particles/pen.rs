//! How large and how bright the particles' dots and trails are drawn.

use glam::UVec2;

use crate::render::{Tile, uniform};
use crate::scene::Particles;

uniform! {
    /// See `shaders/particles/splat.wgsl`.
    pub struct Pen {
        size: UVec2,
        stride: u32,
        width: f32,
        units: f32,
        trail_gain: f32,
        longest_stroke: f32,
    }
}

/// The share of its light that a dot keeps, so that a large swarm does not burn out.
pub fn dimming(particles: &Particles) -> f32 {
    const FULL_BRIGHTNESS_COUNT: f32 = 5000.0;
    (FULL_BRIGHTNESS_COUNT / particles.count as f32).min(1.0).powf(0.7)
}

/// The pen, and the light of one of its units.
pub fn pen_for(particles: &Particles, tile: Tile, stride: u32, height: f32) -> (Pen, f32) {
    /// The luminance that a dot would have if its light filled a square of its size.
    const DOT_LUMINANCE: f32 = 1.0;
    const TRAIL_BRIGHTNESS: f32 = 0.35;
    /// lavapipe ends all loops silently after 65535 rounds, which a dot or a stroke must stay within.
    const WIDEST_PIXELS: f32 = 40.0;
    const MOST_STROKE_PIXELS: f32 = 8000.0;

    let side = particles.size as f32 / 1000.0 * height;
    let width = side.clamp(1.0, WIDEST_PIXELS);
    let count = particles.count as f32;
    // A pixel's sum must not overflow even if the whole swarm lands on it.
    let units = (i32::MAX as f32 / (32.0 * count)).min(16384.0);
    let light = DOT_LUMINANCE * particles.brightness as f32 * dimming(particles) * (side / width).powi(2);
    let pen = Pen {
        size: tile.size,
        stride,
        width,
        units,
        // A dot smaller than a pixel dims in both directions, and a trail only across.
        trail_gain: TRAIL_BRIGHTNESS * width / side,
        longest_stroke: (0.12 * height).min(MOST_STROKE_PIXELS / width),
    };
    (pen, light / units)
}
