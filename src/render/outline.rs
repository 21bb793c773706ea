//! The table of `shaders/shared/outline.wgsl`.

use glam::UVec2;

use super::Gpu;
use crate::physics::{Geometry, shadow_outline};

/// The edge of the shadow, or of a black sphere of radius `sphere` where that is larger.
pub fn outline_table(gpu: &Gpu, geometry: &Geometry, sphere: f64, arcs: usize) -> wgpu::TextureView {
    let outline = shadow_outline(geometry, sphere, arcs);
    let ends: Vec<_> = (0..arcs).map(|arc| [outline[arc] as f32, outline[(arc + 1) % arcs] as f32]).collect();
    gpu.table("shadow outline", UVec2::new(arcs as u32, 1), 1, wgpu::TextureFormat::Rg32Float, &ends)
}
