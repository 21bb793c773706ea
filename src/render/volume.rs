//! The pass for things with depth: the thick disk and the jets. Their rays are marched again.

use glam::Vec3;

use super::lens_map::EDGE_RAYS;
use super::tile::footprint_scale;
use super::{Groups, Kernel, Lens, LensMap, Named, Recorder, size_of_target, uniform};
use crate::physics::{Geometry, blackbody};
use crate::scene::Scene;

uniform! {
    /// See `shaders/volume.wgsl`.
    struct Volume {
        jet_light: Vec3,
        jet_length: f32,
        jet_width: f32,
        jet_speed: f32,
        thickness: f32,
        optical_depth: f32,
        reach: f32,
        pixel_width: f32,
        phase: f32,
        blur: f32,
    }
}

pub fn is_needed(scene: &Scene) -> bool {
    scene.disk.is_thick() || scene.jets.enabled
}

/// Fills `light` with the volumes' light, and its alpha with the share that they hide of what is behind.
/// `gas` holds what `shared/gas` needs.
pub fn march(
    recorder: &mut Recorder<'_>,
    (scene, geometry): (&Scene, &Geometry),
    (map, lens, sample): (&LensMap, &Lens, u32),
    gas: &[Named<'_>],
    light: &wgpu::TextureView,
) {
    const JET_LUMINANCE: f64 = 2.0;
    const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;

    let (disk, jets) = (&scene.disk, &scene.jets);
    let jet_length = jets.length / geometry.unit;
    let jet_width = jet_length * jets.opening_deg.to_radians().tan();
    let jet_reach = if jets.enabled { jet_length.hypot(2.0 * jet_width + 4.0) } else { 0.0 };
    let volume = recorder.upload(&Volume {
        jet_light: (JET_LUMINANCE * jets.brightness * blackbody::colour(jets.temperature_k)).as_vec3(),
        jet_length: jet_length as f32,
        jet_width: jet_width as f32,
        jet_speed: jets.speed as f32,
        thickness: disk.thickness as f32,
        // Seen face-on, it then hides as much as a thin disk of the same opacity.
        optical_depth: -(1.0 - disk.opacity.clamp(0.01, 0.999)).ln() as f32,
        reach: jet_reach.max(if disk.enabled { geometry.outer_radius } else { 0.0 }) as f32,
        pixel_width: lens.uniform.pixel_right.length() * geometry.camera_radius as f32,
        phase: (0.5 + GOLDEN_RATIO * f64::from(sample)).fract() as f32,
        blur: footprint_scale(sample),
    });
    let kernel = |entry_point| {
        Kernel::new("volume", entry_point)
            .with("STYLE", disk.style as u32)
            .with("THICK_DISK", disk.is_thick())
            .with("THIN_DISK", disk.enabled && !disk.is_thick())
            .with("JETS", jets.enabled)
            .with("INTEGRATOR", lens.integrator as u32)
    };
    let lens = recorder.upload(&lens.uniform);
    let shared = [gas, &[("lens", &lens), ("volume", &volume)]].concat();
    recorder.dispatch(
        &kernel("march_pixels"),
        &[&shared[..], &[("volume_light", light)]].concat(),
        Groups::covering(size_of_target(light)),
    );
    if disk.is_thick() {
        map.edges.dispatch(
            recorder,
            &kernel("march_edges"),
            &[&shared[..], &[("volume_light", &map.edge_light)]].concat(),
            EDGE_RAYS,
        );
        map.average_edges(recorder, light);
    }
}
