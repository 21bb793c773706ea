//! Reading a lens map back.

use glam::{DVec2, DVec3, Vec4, Vec4Swizzles};

use super::lens_map::{ESCAPED, FAR_SIDE, LAYERS};
use super::{Gpu, GpuError, LensMap, Recorder};
use crate::physics::Geometry;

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
    /// Reads back what each pixel sees, row by row from the top.
    pub fn read(&self, gpu: &Gpu, geometry: &Geometry) -> Result<Vec<Sight>, GpuError> {
        let mut recorder = Recorder::new(gpu);
        self.fill_pixels(&mut recorder);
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
        let stride = self.padded_size().x;
        Ok((0..self.size.y).flat_map(|y| (0..self.size.x).map(move |x| (y * stride + x) as usize)).map(sight).collect())
    }
}
