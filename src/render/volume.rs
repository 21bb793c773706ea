//! The pass for things with depth: the thick disk and the jets. Their rays are marched again.

use glam::Vec3;

use super::gas::styled;
use super::lens_map::EDGE_RAYS;
use super::spheres::SphereLayer;
use super::tile::{footprint_scale, jitter};
use super::{Groups, Kernel, Lens, LensMap, Named, Recorder, Tile, size_of_target, uniform};
use crate::physics::{Geometry, Optics, blackbody};
use crate::scene::{Lensing, Scene};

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

/// Fills `light` with the volumes' light, and its alpha with the share that they hide of what is behind. Any
/// spheres are part of it. `gas` holds what `shared/gas` needs.
pub fn march(
    recorder: &mut Recorder<'_>,
    (scene, geometry): (&Scene, &Geometry),
    (map, lens, tile, sample): (&LensMap, &Lens, Tile, u32),
    gas: &[Named<'_>],
    spheres: Option<&SphereLayer>,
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
        pixel_width: lens.pixel_angle() * geometry.camera_radius as f32,
        phase: (0.5 + GOLDEN_RATIO * f64::from(sample)).fract() as f32,
        blur: footprint_scale(sample),
    });
    // A marcher's fixed steps cannot shorten inside the gas, so there its rays are Auto's.
    let is_pull = matches!(geometry.optics, Optics::Pull(_));
    let lens = if is_pull { Lens::new(&Lensing::default(), geometry, tile, jitter(sample)) } else { *lens };
    let kernel = |entry_point| {
        styled(lens.stepping(Kernel::new("volume", entry_point)), disk)
            .with("THICK_DISK", disk.is_thick())
            .with("THIN_DISK", disk.enabled && !disk.is_thick())
            .with("JETS", jets.enabled)
            .with("HAS_SPHERES", spheres.is_some())
    };
    let uniform = recorder.upload(&lens.uniform);
    let (sphere_light, sphere_depth) =
        spheres.map_or((&map.pixels.ends, &map.pixels.ends), |layer| (&layer.light, &layer.depth));
    let shared = [
        gas,
        &[("lens", &uniform), ("volume", &volume), ("sphere_light", sphere_light), ("sphere_depth", sphere_depth)],
    ]
    .concat();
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
