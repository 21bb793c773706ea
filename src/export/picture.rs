//! A finished picture in memory, and its PNG form.

use std::io::{self, Write};

use glam::UVec2;

use super::codecs::png;
use super::tiling::Piece;
use crate::scene::Scene;

/// Opaque sRGB pixels, row by row from the top.
pub struct Picture {
    pub size: UVec2,
    pub pixels: Vec<[u8; 3]>,
}

impl Picture {
    pub fn black(size: UVec2) -> Self {
        Self { size, pixels: vec![[0; 3]; size.element_product() as usize] }
    }

    /// Copies in the kept part of a drawn tile.
    pub(super) fn paste(&mut self, piece: &Piece, texels: &[[u8; 4]]) {
        for (start, row) in piece.rows(texels) {
            let pixels = &mut self.pixels[(start.y * self.size.x + start.x) as usize..];
            pixels.iter_mut().zip(row).for_each(|(pixel, &[red, green, blue, _])| *pixel = [red, green, blue]);
        }
    }

    /// Writes a PNG that opens as `preset`, if there is one.
    pub fn write_png(&self, writer: impl Write, preset: Option<&Scene>) -> io::Result<()> {
        let header = png::Header { size: self.size, is_deep: false, has_alpha: false, preset, stamp: None };
        let mut writer = header.write(writer)?;
        writer.write_image_data(self.pixels.as_flattened())?;
        Ok(writer.finish()?)
    }
}
