//! The lens map: where each pixel's ray meets the disk's plane, and where it ends.
//!
//! Rays are traced at every eighth pixel (the coarse nodes). Where the map between them is smooth, the
//! nodes at every fourth pixel are interpolated, and elsewhere they are traced. A cell of 4x4 pixels is then
//! interpolated from its nodes or traced in the same way. Pixels on an edge get 8 more rays.
//!
//! An end is the direction at infinity times the frequency shift, and then flags, whose fields
//! `shaders/shared/lens_map.wgsl` lists. A crossing is (x, y, redshift, delay). Layers 0 and 1 hold the crossings
//! of that order, and layer 2 the first of a higher order that is on the disk. Only the layers that an end's flags
//! name are written, and only for the nodes and the traced cells. The sky and the disk interpolate a smooth
//! cell as they shade it, so it costs one texel of flags. Whatever takes pixels one by one asks for them to be filled in.

use glam::UVec2;

use super::lens::{Detail, Lens};
use super::work_list::WorkList;
use super::{Gpu, Groups, Kernel, Named, Recorder, Tile, size_of_target, uniform};

pub(super) const CELL: u32 = 4;
/// Pixels on a side of 2x2 cells.
pub(super) const QUAD: u32 = 8;
pub(super) const EDGE_RAYS: u32 = 8;
/// lavapipe compiles a kernel again for a texture whose side is a power of two.
const EDGES_IN_A_ROW: u32 = 120;
pub(super) const LAYERS: u32 = 3;
pub(super) const ESCAPED: u32 = 1;
pub(super) const FAR_SIDE: u32 = 1 << 10;

uniform! {
    struct Batch {
        kind: u32,
    }
}

const COARSE_NODES: Batch = Batch { kind: 0 };
const ROUGH_QUADS: Batch = Batch { kind: 1 };
const ROUGH_CELLS: Batch = Batch { kind: 2 };
const EDGES: Batch = Batch { kind: 3 };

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

    fn named(&self, ends: &'static str, crossings: &'static str) -> [Named<'_>; 2] {
        [(ends, &self.ends), (crossings, &self.crossings)]
    }

    /// `others`, with these rays as the nodes that `finer` is interpolated from.
    fn giving<'a>(&'a self, finer: &'a Self, others: &[Named<'a>]) -> Vec<Named<'a>> {
        [others, &self.named("node_ends", "node_crossings"), &finer.named("new_ends", "new_crossings")].concat()
    }
}

/// The rays of one tile.
pub struct LensMap {
    pub(super) size: UVec2,
    coarse_nodes: Rays,
    pub(super) nodes: Rays,
    cell_flags: wgpu::TextureView,
    pub(super) pixels: Rays,
    pub(super) edge_rays: Rays,
    /// Where a pass puts the light of the edge rays.
    pub(super) edge_light: wgpu::TextureView,
    /// The quads whose nodes were traced.
    rough_quads: WorkList,
    /// Those, and the ones that may see the disk.
    unfinished_quads: WorkList,
    /// The cells that were traced in full.
    pub(super) rough_cells: WorkList,
    /// The smooth cells that see the disk.
    pub(super) disk_cells: WorkList,
    pub(super) edges: WorkList,
}

impl LensMap {
    pub fn new(gpu: &Gpu, tile: Tile) -> Self {
        let cells = tile.padded_size() / CELL;
        // Interpolation needs a ring of quads around the tile, and the nodes around those.
        let quads = tile.padded_size() / QUAD + 2;
        // Edges are curves, so their number grows with the image's sides rather than its area.
        let edge_rows = (12 * tile.padded_size().element_sum()).div_ceil(EDGES_IN_A_ROW).max(35);
        let edge_size = UVec2::new(4 * EDGES_IN_A_ROW, 2 * edge_rows);
        Self {
            size: tile.size,
            coarse_nodes: Rays::new(gpu, quads + 3),
            nodes: Rays::new(gpu, 2 * quads),
            cell_flags: gpu.target("cell flags", cells, wgpu::TextureFormat::R32Uint),
            pixels: Rays::new(gpu, tile.padded_size()),
            edge_rays: Rays::new(gpu, edge_size),
            edge_light: gpu.target("edge light", edge_size, wgpu::TextureFormat::Rgba16Float),
            rough_quads: WorkList::new(gpu, "rough quads", quads.element_product()),
            unfinished_quads: WorkList::new(gpu, "unfinished quads", quads.element_product()),
            rough_cells: WorkList::new(gpu, "rough cells", cells.element_product()),
            disk_cells: WorkList::new(gpu, "disk cells", cells.element_product()),
            edges: WorkList::new(gpu, "edges", EDGES_IN_A_ROW * edge_rows),
        }
    }

    pub fn trace(&self, recorder: &mut Recorder<'_>, lens: &Lens) {
        let lists = [
            ("rough_quads", &self.rough_quads),
            ("unfinished_quads", &self.unfinished_quads),
            ("rough_cells", &self.rough_cells),
            ("disk_cells", &self.disk_cells),
            ("edges", &self.edges),
        ];
        lists.iter().for_each(|(_, list)| list.empty(recorder));
        let uniform = recorder.upload(&lens.uniform);
        let mut shared: Vec<Named<'_>> = vec![("lens", &uniform), ("new_cell_flags", &self.cell_flags)];
        shared.extend(lists.map(|(name, list)| -> Named<'_> { (name, &list.items) }));

        let tracer = lens.stepping(Kernel::new("trace", "trace_batch")).with("HAS_DISK", lens.has_disk);
        let tracer = tracer.with("TIMED", lens.has_disk).with("COUNTS_STEPS", lens.detail == Detail::StepCounts);
        let trace_listed = |recorder: &mut Recorder<'_>, batch: Batch, list: &WorkList, rays_each: u32, into: &Rays| {
            let batch = recorder.upload(&batch);
            let resources = [&shared[..], &[("batch", &batch)], &into.named("ends", "crossings")].concat();
            list.dispatch(recorder, &tracer, &resources, rays_each);
        };
        let interpolation = |shader, entry_point, spacing: u32| {
            let kernel = lens.looking(Kernel::new(shader, entry_point)).with("SPACING", spacing);
            kernel.with("TRACES_EVERY_PIXEL", lens.detail != Detail::Adaptive)
        };

        let (batch, coarse) = (recorder.upload(&COARSE_NODES), size_of_target(&self.coarse_nodes.ends));
        let own: [Named<'_>; 2] = [("batch", &batch), ("work", &self.edges.items)];
        recorder.dispatch(
            &tracer,
            &[&shared[..], &own, &self.coarse_nodes.named("ends", "crossings")].concat(),
            Groups::Exactly(coarse.with_x(coarse.x.div_ceil(WorkList::WORKERS)).extend(1)),
        );
        let quads = interpolation("quads", "divide_quads", QUAD);
        recorder.dispatch(&quads, &self.coarse_nodes.giving(&self.nodes, &shared), Groups::in_rows(coarse - 3));
        trace_listed(recorder, ROUGH_QUADS, &self.rough_quads, 4, &self.nodes);

        let from_nodes = self.nodes.giving(&self.pixels, &shared);
        recorder.dispatch(
            &Kernel::new("quads", "presume_cells"),
            &from_nodes,
            Groups::in_rows(self.padded_size() / CELL),
        );
        self.unfinished_quads.dispatch(recorder, &interpolation("cells", "sort_cells", CELL), &from_nodes, 4);
        trace_listed(recorder, ROUGH_CELLS, &self.rough_cells, CELL * CELL, &self.pixels);

        if lens.has_disk {
            let resources = [&shared[..], &self.resources()].concat();
            self.rough_cells.dispatch(recorder, &Kernel::new("edges", "find_edges"), &resources, CELL * CELL);
            trace_listed(recorder, EDGES, &self.edges, EDGE_RAYS, &self.edge_rays);
        }
        if lens.fills_pixels {
            self.fill_pixels(recorder);
        }
    }

    /// The size of a texture with a texel for each pixel of every cell.
    pub(super) fn padded_size(&self) -> UVec2 {
        size_of_target(&self.pixels.ends)
    }

    /// A texture for light that is shaded from this map.
    pub(super) fn new_layer(&self, gpu: &Gpu, label: &str) -> wgpu::TextureView {
        gpu.target(label, self.padded_size(), wgpu::TextureFormat::Rgba16Float)
    }

    /// A list with room for every cell.
    pub(super) fn new_cell_list(&self, gpu: &Gpu, label: &str) -> WorkList {
        WorkList::new(gpu, label, (self.padded_size() / CELL).element_product())
    }

    /// What `shaders/shared/traced.wgsl` and `shaders/shared/stencil.wgsl` need.
    pub(super) fn resources(&self) -> [Named<'_>; 4] {
        [
            ("cell_flags", &self.cell_flags),
            ("ends", &self.pixels.ends),
            ("crossings", &self.pixels.crossings),
            ("node_ends", &self.nodes.ends),
        ]
    }

    /// Gives every pixel an end and crossings of its own.
    pub(super) fn fill_pixels(&self, recorder: &mut Recorder<'_>) {
        recorder.dispatch(
            &Kernel::new("fill", "fill_pixels"),
            &self.nodes.giving(&self.pixels, &[("cell_flags", &self.cell_flags)]),
            Groups::in_rows(size_of_target(&self.cell_flags)),
        );
    }

    /// Replaces each edge pixel of `light` with the mean of its rays in [`Self::edge_light`].
    pub(super) fn average_edges(&self, recorder: &mut Recorder<'_>, light: &wgpu::TextureView) {
        let average = Kernel::new("edges", "average_edges");
        self.edges.dispatch(recorder, &average, &[("edge_light", &self.edge_light), ("light", light)], 1);
    }
}
