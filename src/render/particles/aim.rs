//! The tables of `shaders/shared/image_finder.wgsl`.

use glam::{UVec2, Vec2};

use crate::physics::{AimTable, Geometry, Optics};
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

/// All that the table of angles depends on. It takes milliseconds to make, and spin and inclination are not among them.
#[derive(Clone, Copy, PartialEq)]
struct Basis {
    optics: Optics,
    mass: f64,
    camera_radius: f64,
    farthest: f64,
}

pub struct Aim {
    basis: Basis,
    pub uniform: AimUniform,
    pub table: wgpu::TextureView,
    /// What the outline is of.
    outlined: Geometry,
    pub outline: wgpu::TextureView,
}

const ARCS: usize = 256;

impl Aim {
    /// For points out to `farthest`, in the geometry's units. It keeps whatever of `previous` still holds.
    pub fn new(gpu: &Gpu, geometry: &Geometry, farthest: f64, previous: Option<Self>) -> Self {
        let Geometry { optics, camera_radius, .. } = *geometry;
        let basis = Basis { optics, mass: geometry.light.mass, camera_radius, farthest };
        let Some(mut aim) = previous.filter(|aim| aim.basis == basis) else {
            return Self::afresh(gpu, geometry, basis);
        };
        if aim.outlined != *geometry {
            (aim.outlined, aim.outline) = (geometry.clone(), outline_table(gpu, geometry, 0.0, ARCS));
            aim.uniform.photon_u = photon_u(geometry);
        }
        aim
    }

    fn afresh(gpu: &Gpu, geometry: &Geometry, basis: Basis) -> Self {
        // A ray that misses can end well beyond its goal.
        let radii = [0.9, (4.0 * basis.farthest).max(10.0)];
        let table = AimTable::new(geometry, radii);
        let cells = UVec2::new(AimTable::SWEEPS as u32, AimTable::RADII as u32) - 1;
        let corners =
            |at: usize| [0, 1, AimTable::SWEEPS, AimTable::SWEEPS + 1].map(|offset| table.angles[at + offset] as f32);
        let texels: Vec<_> = (0..cells.y as usize)
            .flat_map(|y| (0..cells.x as usize).map(move |x| corners(y * AimTable::SWEEPS + x)))
            .collect();
        Self {
            basis,
            uniform: AimUniform {
                scale: cells.as_vec2() / Vec2::new(AimTable::WIDEST_SWEEP as f32, (radii[1] / radii[0]).ln() as f32),
                first_log_radius: radii[0].ln() as f32,
                critical_angle: table.critical_angle as f32,
                photon_u: photon_u(geometry),
            },
            table: gpu.table("aim", cells, 1, wgpu::TextureFormat::Rgba32Float, &texels),
            outlined: geometry.clone(),
            outline: outline_table(gpu, geometry, 0.0, ARCS),
        }
    }
}

fn photon_u(geometry: &Geometry) -> f32 {
    geometry.photon_orbit().max(1e-3).recip() as f32
}
