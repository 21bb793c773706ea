//! The window's icon: a disk seen almost edge on, with its far side lensed into a ring round the shadow.

use glam::{Vec2, Vec3};

const SIDE: u32 = 128;

pub fn icon() -> egui::IconData {
    let place = |index: u32| (Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) * 2.0 / SIDE as f32 - 1.0;
    egui::IconData {
        rgba: (0..SIDE * SIDE).flat_map(|index| colour_at(place(index))).collect(),
        width: SIDE,
        height: SIDE,
    }
}

/// `point` runs from -1 to 1, rightwards and downwards.
fn colour_at(point: Vec2) -> [u8; 4] {
    const SHADOW: f32 = 0.36;
    let inside = |distance: f32| (0.5 - distance * SIDE as f32 / 2.0).clamp(0.0, 1.0);
    let tile = inside((point.abs() - 0.66).max(Vec2::ZERO).length() - 0.3);
    let point = Vec2::from_angle(0.26).rotate(point);
    let beyond_shadow = point.length() - SHADOW;
    let ring = inside(-beyond_shadow) * (-beyond_shadow.max(0.0) * if point.y < 0.0 { 9.0 } else { 15.0 }).exp();
    let across = ((point - Vec2::new(0.0, 0.03)) / Vec2::new(0.92, 0.105)).length_squared();
    let heat = ring.max((1.0 - across).max(0.0).powf(0.8)) * (1.0 - 0.4 * point.x);
    let light = Vec3::new(0.05, 0.055, 0.08) * inside(-beyond_shadow)
        + Vec3::new(1.9 * heat, 0.95 * heat.powf(1.4), 0.6 * heat.powi(3));
    light.extend(tile).to_array().map(|channel| (255.0 * channel) as u8)
}
