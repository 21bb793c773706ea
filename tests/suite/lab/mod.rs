//! Light models, cameras and the other lenses, on the real shaders.

mod bubble;
mod cameras;
mod flight;
mod models;
mod spheres;
mod views;
mod window;
mod wormhole;

use ergosphere::export::look_through_lens;
use ergosphere::render::{Sight, Tile};
use glam::{DVec3, UVec2};

use crate::rays::typical_error;
use crate::support::{GPU, scene};

/// The camera then stands on +x and looks along -x, with +y to its right and +z up.
const LEVEL: &str = "camera.inclination_deg=90 disk.enabled=false particles.count=0 hole.spin=0";

fn sights(settings: &str, width: u32, height: u32) -> Vec<Sight> {
    look_through_lens(&GPU, &scene(&format!("{LEVEL} {settings}")), Tile::whole(UVec2::new(width, height))).unwrap()
}

/// Along the right half of a picture one pixel high, whose edge is `widest` radians from its middle: each pixel's
/// angle from the middle, and what it sees.
fn sweep(settings: &str, widest: f64) -> Vec<(f64, Sight)> {
    const HALF_WIDTH: u32 = 400;
    const HEIGHT: u32 = 201;
    let pixel = widest.tan() / f64::from(HALF_WIDTH);
    let fov_deg = 2.0 * (pixel * f64::from(HEIGHT) / 2.0).atan().to_degrees();
    let sights = sights(&format!("camera.fov_deg={fov_deg} {settings}"), 2 * HALF_WIDTH, HEIGHT);
    let row = &sights[(HEIGHT * HALF_WIDTH) as usize..][..HALF_WIDTH as usize];
    (0..).zip(row).map(|(x, &sight)| (((f64::from(x) + 0.5) * pixel).atan(), sight)).collect()
}

/// How far a ray that set out at `angle` to the right has been turned to the left, up to whole turns.
fn deflection(angle: f64, direction: DVec3) -> f64 {
    (angle - direction.y.atan2(-direction.x)).rem_euclid(std::f64::consts::TAU)
}

fn assert_order(settings: &str, key: &str, step: f64, order: f64) {
    let [coarse, fine] = [step, step / 2.0].map(|step| typical_error(&format!("{settings} lensing.{key}={step}")));
    // Fourth-order errors stand above 32-bit rounding only at steps so long that they still fall faster than that.
    let most = if order < 4.0 { 1.15 * order } else { f64::INFINITY };
    assert!((0.85 * order..most).contains(&(coarse / fine).log2()), "{settings}: {coarse} and {fine}");
}
