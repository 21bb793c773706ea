//! What the disk's gas looks like, in the form that `shaders/shared/gas.wgsl` takes.

use glam::DVec3;

use super::palette::{WHITE_TEMPERATURE_K, curve};
use super::{Gpu, Kernel, uniform};
use crate::physics::{DiskProfile, Geometry, blackbody};
use crate::scene::{Disk, DiskStyle, Scene};

/// How many radii the disk's profile needs.
pub const RADII: usize = 512;

uniform! {
    pub struct GasUniform {
        inner_radius: f32,
        outer_radius: f32,
        per_log_width: f32,
        spin: f32,
        isco: f32,
        camera_turns: f32,
        loop_share: f32,
        loop_length: f32,
        lifetimes_in_loop: f32,
        lifetime: f32,
        delay_scale: f32,
        temperature_k: f32,
        gain: f32,
        colour_shift: f32,
        beaming: f32,
        turbulence: f32,
        opacity: f32,
        bands: f32,
    }
}

impl GasUniform {
    pub fn new(scene: &Scene, geometry: &Geometry, profile: &DiskProfile) -> Self {
        /// How long a generation of filaments lives, in M, before it is rounded to divide the loop.
        const LIFETIME: f64 = 70.0;
        /// The luminance of the hottest ring before any shift, where 0.18 is middle grey.
        const GLOWING_LUMINANCE: f64 = 4.0;
        const PAINTED_LUMINANCE: f64 = 1.5;
        /// Shifts can change a cool disk's light a millionfold, so its brightest part is kept within these multiples of that.
        const FAINTEST_PEAK: f64 = 0.15;
        const BRIGHTEST_PEAK: f64 = 5.0;

        let (disk, animation) = (&scene.disk, &scene.animation);
        let loop_length = animation.speed * animation.loop_seconds;
        let lifetimes_in_loop = (loop_length / LIFETIME).round().max(1.0);
        let loop_share =
            if animation.speed > 0.0 { (scene.time / animation.loop_seconds).rem_euclid(1.0) } else { 0.0 };
        let (temperature_k, luminance) = match disk.style {
            DiskStyle::Physical | DiskStyle::Rings => (disk.temperature_k, GLOWING_LUMINANCE),
            DiskStyle::Gradient | DiskStyle::Checker => (WHITE_TEMPERATURE_K, PAINTED_LUMINANCE),
        };
        let nominal = blackbody::xyz(temperature_k).y;
        let peak = brightest_seen(disk, geometry, profile, temperature_k);
        Self {
            inner_radius: geometry.inner_radius as f32,
            outer_radius: geometry.outer_radius as f32,
            per_log_width: (geometry.outer_radius / geometry.inner_radius).ln().recip() as f32,
            spin: geometry.matter.spin as f32,
            isco: geometry.matter.isco() as f32,
            camera_turns: (scene.camera.azimuth_deg / 360.0).rem_euclid(1.0) as f32,
            loop_share: loop_share as f32,
            loop_length: loop_length as f32,
            lifetimes_in_loop: lifetimes_in_loop as f32,
            lifetime: (loop_length / lifetimes_in_loop) as f32,
            delay_scale: f32::from(disk.light_delay),
            temperature_k: temperature_k as f32,
            gain: (luminance * disk.brightness / nominal.clamp(peak / BRIGHTEST_PEAK, peak / FAINTEST_PEAK).max(1e-30))
                as f32,
            colour_shift: disk.colour_shift as f32,
            beaming: disk.beaming as f32,
            turbulence: disk.turbulence as f32,
            opacity: disk.opacity as f32,
            bands: disk.bands as f32,
        }
    }
}

/// A kernel that shades this disk's gas.
pub fn styled(kernel: Kernel, disk: &Disk) -> Kernel {
    kernel.with("STYLE", disk.style as u32).with("IS_NATURAL", disk.colour_shift == 1.0 && disk.beaming == 1.0)
}

/// Roughly the luminance of the brightest part of the disk that the camera sees.
fn brightest_seen(disk: &Disk, geometry: &Geometry, profile: &DiskProfile, temperature_k: f64) -> f64 {
    let cooling = if matches!(disk.style, DiskStyle::Physical | DiskStyle::Rings) { disk.cooling } else { 0.0 };
    let rings = profile.radii.iter().zip(&profile.temperatures).zip(profile.greatest_shifts(geometry)).step_by(16);
    let luminances = rings.map(|((radius, share), shift)| {
        // Rings close in are small in the picture, and may burn out.
        (radius / 6.0).powi(2).min(1.0)
            * blackbody::xyz(temperature_k * share.powf(cooling) * shift.powf(disk.beaming)).y
    });
    luminances.fold(0.0, f64::max)
}

/// From the inner edge to the outer by log radius: the gradient's colour or the temperature share, and the cover.
pub fn radial_table(gpu: &Gpu, disk: &Disk, geometry: &Geometry, profile: &DiskProfile) -> wgpu::TextureView {
    /// The inner edge is softened over this much less than the outer.
    const INNER_SOFTNESS: f64 = 0.12;

    let ease = |distance: f64, width: f64| {
        let t = if width > 0.0 { (distance / width).clamp(0.0, 1.0) } else { 1.0 };
        t * t * (3.0 - 2.0 * t)
    };
    let entries = profile.radii.iter().zip(&profile.temperatures).map(|(&radius, temperature)| {
        let across = (radius - geometry.inner_radius) / (geometry.outer_radius - geometry.inner_radius);
        let from_inner_edge = across.max(radius / geometry.inner_radius - 1.0).max(0.0) / 3.0;
        let cover = ease(1.0 - across, disk.edge_softness) * ease(from_inner_edge, INNER_SOFTNESS * disk.edge_softness);
        let colour = match disk.style {
            DiskStyle::Gradient => disk.gradient.srgb_at(across).map(blackbody::linear_from_srgb).into(),
            _ => DVec3::splat(temperature.powf(disk.cooling)),
        };
        colour.extend(cover)
    });
    curve(gpu, "radial table", entries)
}
