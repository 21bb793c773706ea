//! The pass for things with depth: the thick disk and the jets. Their rays are marched again.

use glam::Vec3;

use super::gas::styled;
use super::lens_map::{CELL, EDGE_RAYS};
use super::shot::Shot;
use super::spheres::SphereLayer;
use super::tile::{footprint_scale, jitter};
use super::work_list::WorkList;
use super::{Gpu, Groups, Kernel, Lens, LensMap, Named, Recorder, uniform};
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

impl Volume {
    fn new(scene: &Scene, geometry: &Geometry, lens: &Lens, sample: u32) -> Self {
        const JET_LUMINANCE: f64 = 2.0;

        let (disk, jets) = (&scene.disk, &scene.jets);
        let jet_length = jets.length / geometry.unit;
        let jet_width = jet_length * jets.opening_deg.to_radians().tan();
        let jet_reach = if jets.enabled { jet_length.hypot(2.0 * jet_width + 4.0) } else { 0.0 };
        Self {
            jet_light: (JET_LUMINANCE * jets.brightness * blackbody::colour(jets.temperature_k)).as_vec3(),
            jet_length: jet_length as f32,
            jet_width: jet_width as f32,
            jet_speed: jets.speed as f32,
            thickness: disk.thickness as f32,
            // Seen face-on, it then hides as much as a thin disk of the same opacity.
            optical_depth: -(1.0 - disk.opacity.clamp(0.01, 0.999)).ln() as f32,
            reach: jet_reach.max(if disk.enabled { geometry.outer_radius } else { 0.0 }) as f32,
            pixel_width: lens.pixel_angle() * geometry.camera_radius as f32,
            phase: (0.5 + std::f64::consts::GOLDEN_RATIO * f64::from(sample)).fract() as f32,
            blur: footprint_scale(sample),
        }
    }
}

pub struct VolumeLayer {
    /// In alpha, the share that the volumes hide of what is behind. Any spheres are part of it.
    pub light: wgpu::TextureView,
    cells: WorkList,
}

impl VolumeLayer {
    pub fn new(gpu: &Gpu, map: &LensMap) -> Self {
        Self { light: map.new_layer(gpu, "volume"), cells: map.new_cell_list(gpu, "volume cells") }
    }

    /// `gas` holds what `shared/gas` needs.
    pub fn march(
        &self,
        recorder: &mut Recorder<'_>,
        Shot { scene, tile, sample, .. }: Shot<'_>,
        (map, lens, geometry): (&LensMap, &Lens, &Geometry),
        gas: &[Named<'_>],
        spheres: Option<&SphereLayer>,
    ) {
        let (disk, volume) = (&scene.disk, recorder.upload(&Volume::new(scene, geometry, lens, sample)));
        // A marcher's fixed steps cannot shorten inside the gas, so there its rays are Auto's.
        let is_pull = matches!(geometry.optics, Optics::Pull(_));
        let lens = if is_pull { Lens::new(&Lensing::default(), geometry, tile, jitter(sample)) } else { *lens };
        let stepping = |entry_point| {
            let kernel = lens.stepping(Kernel::new("volume", entry_point));
            kernel.with("THICK_DISK", disk.is_thick()).with("JETS", scene.jets.enabled)
        };
        let marching = |entry_point| {
            styled(stepping(entry_point), disk)
                .with("THIN_DISK", scene.has_thin_disk())
                .with("HAS_SPHERES", spheres.is_some())
        };
        let uniform = recorder.upload(&lens.uniform);
        let (sphere_light, sphere_depth) =
            spheres.map_or((&map.pixels.ends, &map.pixels.ends), |layer| (&layer.light, &layer.depth));
        let own: [Named<'_>; 5] = [
            ("lens", &uniform),
            ("volume", &volume),
            ("volume_cells", &self.cells.items),
            ("sphere_light", sphere_light),
            ("sphere_depth", sphere_depth),
        ];
        let shared = [gas, &own, &map.resources()].concat();

        match spheres {
            Some(layer) => recorder.copy_columns(&layer.light, &self.light, 0),
            None => recorder.clear(&self.light),
        }
        self.cells.empty(recorder);
        let choose = stepping("choose_cells").with("TIMED", false);
        recorder.dispatch(&choose, &shared, Groups::covering(map.padded_size() / CELL));
        let into_layer = [&shared[..], &[("volume_light", &self.light)]].concat();
        self.cells.dispatch(recorder, &marching("march_cells"), &into_layer, CELL * CELL);
        if disk.is_thick() {
            let into_edges = [&shared[..], &[("volume_light", &map.edge_light)]].concat();
            map.edges.dispatch(recorder, &marching("march_edges"), &into_edges, EDGE_RAYS);
            map.average_edges(recorder, &self.light);
        }
    }
}
