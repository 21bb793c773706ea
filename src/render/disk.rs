//! The thin disk's pass.

use super::lens_map::{CELL, EDGE_RAYS, LensMap};
use super::{Gpu, Kernel, Named, Recorder, size_of_target, uniform};
use crate::scene::DiskStyle;

uniform! {
    struct Sampling {
        edges: u32,
        blur: f32,
    }
}

/// The disk's light, and in alpha the share of the sky that it hides.
pub struct DiskLayer {
    pub light: wgpu::TextureView,
    edge_light: wgpu::TextureView,
}

impl DiskLayer {
    pub fn new(gpu: &Gpu, map: &LensMap) -> Self {
        let format = wgpu::TextureFormat::Rgba16Float;
        Self {
            light: gpu.target("disk", size_of_target(&map.pixels.ends), format),
            edge_light: gpu.target("disk edges", size_of_target(&map.edge_rays.ends), format),
        }
    }

    /// Shades the cells that can see the disk, and leaves the rest as they are. `gas` holds what `shared/gas` needs.
    pub fn shade(&self, recorder: &mut Recorder<'_>, map: &LensMap, style: DiskStyle, gas: &[Named<'_>], blur: f32) {
        let kernel = Kernel::new("disk", "shade_disk").with("STYLE", style as u32);
        let batches = [
            (&map.disk_cells, &map.pixels, &self.light, CELL * CELL, Sampling { edges: 0, blur }),
            (&map.edges, &map.edge_rays, &self.edge_light, EDGE_RAYS, Sampling { edges: 1, blur: 1.0 }),
        ];
        for (list, rays, light, threads_per_item, sampling) in batches {
            let sampling = recorder.upload(&sampling);
            let own: [Named<'_>; 4] =
                [("sampling", &sampling), ("ends", &rays.ends), ("crossings", &rays.crossings), ("disk_light", light)];
            list.dispatch(recorder, &kernel, &[gas, &own].concat(), threads_per_item);
        }
        let average = Kernel::new("disk", "average_edges");
        map.edges.dispatch(recorder, &average, &[("edge_light", &self.edge_light), ("disk_light", &self.light)], 1);
    }
}
