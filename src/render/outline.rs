//! The table of `shaders/shared/outline.wgsl`.

use glam::UVec2;

use super::Gpu;
use crate::physics::{Geometry, shadow_outline};

/// The edge of the shadow, or of a black sphere of radius `sphere` where that is larger.
pub fn outline_table(gpu: &Gpu, geometry: &Geometry, sphere: f64) -> wgpu::TextureView {
    const ARCS: usize = 256;
    let outline = shadow_outline(geometry, sphere, ARCS);
    let arcs: Vec<_> = (0..ARCS).map(|arc| [outline[arc] as f32, outline[(arc + 1) % ARCS] as f32]).collect();
    gpu.table("shadow outline", UVec2::new(ARCS as u32, 1), 1, wgpu::TextureFormat::Rg32Float, &arcs)
}
