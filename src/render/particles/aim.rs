//! The tables of `shaders/shared/image_finder.wgsl`.

use glam::{UVec2, Vec2};

use crate::physics::{AimTable, Geometry};
use crate::render::outline::outline_table;
use crate::render::{Gpu, uniform};

uniform! {
    pub struct AimUniform {
        scale: Vec2,
        first_log_radius: f32,
        critical_angle: f32,
        photon_u: f32,
    }
}

pub struct Aim {
    pub uniform: AimUniform,
    pub table: wgpu::TextureView,
    pub outline: wgpu::TextureView,
}

impl Aim {
    /// For points out to `farthest`, in the geometry's units.
    pub fn new(gpu: &Gpu, geometry: &Geometry, farthest: f64) -> Self {
        // A ray that misses can end well beyond its goal.
        let radii = [0.9, (4.0 * farthest).max(10.0)];
        let table = AimTable::new(geometry, radii);
        let cells = UVec2::new(AimTable::SWEEPS as u32, AimTable::RADII as u32) - 1;
        let corners =
            |at: usize| [0, 1, AimTable::SWEEPS, AimTable::SWEEPS + 1].map(|offset| table.angles[at + offset] as f32);
        let texels: Vec<_> = (0..cells.y as usize)
            .flat_map(|y| (0..cells.x as usize).map(move |x| corners(y * AimTable::SWEEPS + x)))
            .collect();
        Self {
            uniform: AimUniform {
                scale: cells.as_vec2() / Vec2::new(AimTable::WIDEST_SWEEP as f32, (radii[1] / radii[0]).ln() as f32),
                first_log_radius: radii[0].ln() as f32,
                critical_angle: table.critical_angle as f32,
                photon_u: geometry.photon_orbit().max(1e-3).recip() as f32,
            },
            table: gpu.table("aim", cells, 1, wgpu::TextureFormat::Rgba32Float, &texels),
            outline: outline_table(gpu, geometry, 0.0, 256),
        }
    }
}
