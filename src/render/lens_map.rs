//! The lens map: where each pixel's ray meets the disk's plane, and where it ends.
//!
//! Rays are traced at every fourth pixel (the nodes). A cell of 4x4 pixels is interpolated from the nodes around
//! it where that is provably close, and traced in full where it is not. Pixels on an edge get 8 more rays.
//!
//! An end is the direction at infinity times the frequency shift, and then flags, whose fields
//! `shaders/shared/lens_map.wgsl` lists. A crossing is (x, y, redshift, delay). Layers 0 and 1 hold the crossings
//! of that order, and layer 2 the first of a higher order that is on the disk. Only the layers that an end's flags
//! name are written, and only the traced cells' ends. The passes that
//! read a smooth cell's ends interpolate them, so a cell that never nears the disk costs one texel of flags.

use glam::{DVec2, DVec3, UVec2, Vec4, Vec4Swizzles};

use super::lens::{Detail, Lens};
use super::work_list::WorkList;
use super::{Gpu, GpuError, Groups, Kernel, Recorder, Tile, size_of_target, uniform};
use crate::physics::Geometry;

pub(super) const CELL: u32 = 4;
pub(super) const EDGE_RAYS: u32 = 8;
const EDGES_IN_A_ROW: u32 = 128;
const LAYERS: u32 = 3;
pub(super) const ESCAPED: u32 = 1;
pub(super) const FAR_SIDE: u32 = 1 << 10;

uniform! {
    struct Batch {
        kind: u32,
    }
}

const NODES: Batch = Batch { kind: 0 };
const ROUGH_CELLS: Batch = Batch { kind: 1 };
const EDGES: Batch = Batch { kind: 2 };

/// A texel for each of a set of rays.
pub(super) struct Rays {
    pub ends: wgpu::TextureView,
    pub crossings: wgpu::TextureView,
}

impl Rays {
    fn new(gpu: &Gpu, size: UVec2) -> Self {
        let format = wgpu::TextureFormat::Rgba32Float;
        Self {
            ends: gpu.target("ends", size, format),
            crossings: gpu.layered_target("crossings", size, LAYERS, format),
        }
    }
}

/// The rays of one tile.
pub struct LensMap {
    size: UVec2,
    pub(super) nodes: Rays,
    cell_flags: wgpu::TextureView,
    pub(super) pixels: Rays,
    pub(super) edge_rays: Rays,
    /// Where a pass puts the light of the edge rays.
    pub(super) edge_light: wgpu::TextureView,
    /// The cells that were traced in full.
    pub(super) rough_cells: WorkList,
    /// The cells that may see the disk.
    pub(super) disk_cells: WorkList,
    pub(super) edges: WorkList,
}

/// What a pixel's ray meets first, taking the disk as opaque and sharp-edged. The camera is at azimuth 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sight {
    Sky {
        direction: DVec3,
        shift: f64,
    },
    /// A wormhole's far sky.
    FarSky {
        direction: DVec3,
        shift: f64,
    },
    Horizon,
    Disk {
        order: u32,
        position: DVec2,
        redshift: f64,
        delay: f64,
    },
}

impl LensMap {
    pub fn new(gpu: &Gpu, tile: Tile) -> Self {
        let cells = tile.padded_size() / CELL;
        // Edges are curves, so their number grows with the image's sides rather than its area.
        let edge_rows = (12 * tile.padded_size().element_sum()).div_ceil(EDGES_IN_A_ROW).max(32);
        let edge_size = UVec2::new(4 * EDGES_IN_A_ROW, 2 * edge_rows);
        Self {
            size: tile.size,
            nodes: Rays::new(gpu, cells + 3),
            cell_flags: gpu.target("cell flags", cells, wgpu::TextureFormat::R32Uint),
            pixels: Rays::new(gpu, tile.padded_size()),
            edge_rays: Rays::new(gpu, edge_size),
            edge_light: gpu.target("edge light", edge_size, wgpu::TextureFormat::Rgba16Float),
            rough_cells: WorkList::new(gpu, "rough cells", cells.element_product()),
            disk_cells: WorkList::new(gpu, "disk cells", cells.element_product()),
            edges: WorkList::new(gpu, "edges", EDGES_IN_A_ROW * edge_rows),
        }
    }

    pub fn trace(&self, recorder: &mut Recorder<'_>, lens: &Lens) {
        for list in [&self.rough_cells, &self.disk_cells, &self.edges] {
            list.empty(recorder);
        }
        let uniform = recorder.upload(&lens.uniform);
        let trace = lens.stepping(Kernel::new("trace", "trace_batch")).with("HAS_DISK", lens.has_disk);
        let trace = trace.with("TIMED", lens.has_disk).with("COUNTS_STEPS", lens.detail == Detail::StepCounts);
        let [nodes, rough_cells, edges] = [NODES, ROUGH_CELLS, EDGES].map(|batch| recorder.upload(&batch));

        let node_count = size_of_target(&self.nodes.ends);
        recorder.dispatch(
            &trace,
            &[
                ("lens", &uniform),
                ("batch", &nodes),
                ("work", &self.edges.items),
                ("ends", &self.nodes.ends),
                ("crossings", &self.nodes.crossings),
            ],
            Groups::Exactly(node_count.with_x(node_count.x.div_ceil(WorkList::WORKERS)).extend(1)),
        );
        let pixels: [super::Named<'_>; 9] = [
            ("new_cell_flags", &self.cell_flags),
            ("lens", &uniform),
            ("batch", &rough_cells),
            ("node_ends", &self.nodes.ends),
            ("node_crossings", &self.nodes.crossings),
            ("ends", &self.pixels.ends),
            ("crossings", &self.pixels.crossings),
            ("rough_cells", &self.rough_cells.items),
            ("disk_cells", &self.disk_cells.items),
        ];
        let interpolate = lens
            .looking(Kernel::new("interpolate", "interpolate"))
            .with("TRACES_EVERY_PIXEL", lens.detail != Detail::Adaptive);
        recorder.dispatch(&interpolate, &pixels, Groups::in_rows(node_count - 3));
        self.rough_cells.dispatch(recorder, &trace, &pixels, CELL * CELL);

        if lens.has_disk {
            let find = Kernel::new("edges", "find_edges");
            self.rough_cells.dispatch(
                recorder,
                &find,
                &[&self.resources()[..], &[("edges", &self.edges.items)]].concat(),
                CELL * CELL,
            );
            self.edges.dispatch(
                recorder,
                &trace,
                &[
                    ("lens", &uniform),
                    ("batch", &edges),
                    ("ends", &self.edge_rays.ends),
                    ("crossings", &self.edge_rays.crossings),
                ],
                EDGE_RAYS,
            );
        }
    }

    /// What `shaders/shared/traced.wgsl` and `shaders/shared/stencil.wgsl` need.
    pub(super) fn resources(&self) -> [super::Named<'_>; 4] {
        [
            ("cell_flags", &self.cell_flags),
            ("ends", &self.pixels.ends),
            ("crossings", &self.pixels.crossings),
            ("node_ends", &self.nodes.ends),
        ]
    }

    /// Gives every pixel an end of its own.
    pub(super) fn fill_ends(&self, recorder: &mut Recorder<'_>) {
        recorder.dispatch(
            &Kernel::new("interpolate", "fill_ends"),
            &self.resources(),
            Groups::in_rows(size_of_target(&self.cell_flags)),
        );
    }

    /// Replaces each edge pixel of `light` with the mean of its rays in [`Self::edge_light`].
    pub(super) fn average_edges(&self, recorder: &mut Recorder<'_>, light: &wgpu::TextureView) {
        let average = Kernel::new("edges", "average_edges");
        self.edges.dispatch(recorder, &average, &[("edge_light", &self.edge_light), ("light", light)], 1);
    }

    /// Reads back what each pixel sees, row by row from the top.
    pub fn read(&self, gpu: &Gpu, geometry: &Geometry) -> Result<Vec<Sight>, GpuError> {
        let mut recorder = Recorder::new(gpu);
        self.fill_ends(&mut recorder);
        recorder.submit();
        let ends: Vec<[f32; 4]> = gpu.read(&self.pixels.ends)?;
        let crossings: Vec<[f32; 4]> = gpu.read(&self.pixels.crossings)?;
        let disk = geometry.inner_radius..=geometry.outer_radius;
        let sight = |index: usize| {
            let end = Vec4::from(ends[index]);
            let flags = end.w as u32;
            let (escaped, layers, count) = (flags & ESCAPED != 0, flags >> 1 & 7, flags >> 11);
            for layer in (0..LAYERS).filter(|layer| layers >> layer & 1 != 0) {
                let crossing = Vec4::from(crossings[layer as usize * ends.len() + index]).as_dvec4();
                if geometry.has_disk && disk.contains(&crossing.xy().length()) {
                    let order = if layer == LAYERS - 1 { count.max(LAYERS) - 1 } else { layer };
                    return Sight::Disk { order, position: crossing.xy(), redshift: crossing.z, delay: crossing.w };
                }
            }
            let (direction, shift) = end.xyz().as_dvec3().normalize_and_length();
            match (escaped, flags & FAR_SIDE != 0) {
                (false, _) => Sight::Horizon,
                (true, false) => Sight::Sky { direction, shift },
                (true, true) => Sight::FarSky { direction, shift },
            }
        };
        let stride = size_of_target(&self.pixels.ends).x;
        Ok((0..self.size.y).flat_map(|y| (0..self.size.x).map(move |x| (y * stride + x) as usize)).map(sight).collect())
    }
}
