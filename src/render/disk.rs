//! The thin disk's pass.

use super::gas::styled;
use super::lens_map::{CELL, EDGE_RAYS, LensMap};
use super::{Gpu, Kernel, Named, Recorder, uniform};
use crate::scene::Disk;

uniform! {
    struct Sampling {
        kind: u32,
        blur: f32,
    }
}

const SMOOTH_CELLS: u32 = 0;
const ROUGH_CELLS: u32 = 1;
const EDGES: u32 = 2;

/// The disk's light, and in alpha the share of the sky that it hides.
pub struct DiskLayer {
    pub light: wgpu::TextureView,
    is_clear: bool,
}

impl DiskLayer {
    pub fn new(gpu: &Gpu, map: &LensMap) -> Self {
        Self { light: map.new_layer(gpu, "disk"), is_clear: true }
    }

    pub fn clear(&mut self, recorder: &mut Recorder<'_>) {
        if !std::mem::replace(&mut self.is_clear, true) {
            recorder.clear(&self.light);
        }
    }

    /// Shades the cells that can see the disk, and leaves the rest as they are. `gas` holds what `shared/gas` needs.
    pub fn shade(&mut self, recorder: &mut Recorder<'_>, map: &LensMap, disk: &Disk, gas: &[Named<'_>], blur: f32) {
        self.is_clear = false;
        let kernel = styled(Kernel::new("disk", "shade_disk"), disk);
        let batches = [
            (&map.disk_cells, &map.nodes, &self.light, CELL * CELL / 4, Sampling { kind: SMOOTH_CELLS, blur }),
            (&map.rough_cells, &map.pixels, &self.light, CELL * CELL / 4, Sampling { kind: ROUGH_CELLS, blur }),
            (&map.edges, &map.edge_rays, &map.edge_light, EDGE_RAYS / 4, Sampling { kind: EDGES, blur: 0.5 }),
        ];
        for (list, rays, light, threads_per_item, sampling) in batches {
            let sampling = recorder.upload(&sampling);
            let own: [Named<'_>; 4] =
                [("sampling", &sampling), ("ends", &rays.ends), ("crossings", &rays.crossings), ("disk_light", light)];
            list.dispatch(recorder, &kernel, &[gas, &own, &map.resources()].concat(), threads_per_item);
        }
        map.average_edges(recorder, &self.light);
    }
}
