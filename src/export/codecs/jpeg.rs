//! Baseline JPEG, with colour at full resolution so that stars keep theirs.

use std::cell::RefCell;
use std::io::{self, Read, Write};

use glam::UVec2;
use jpeg_encoder::{Encoder, ImageBuffer, JpegColorType, SamplingFactor, rgb_to_ycbcr};

use crate::export::ImageOptions;

/// The encoder asks for rows from the top, and repeats the last to fill its blocks.
struct Rows<'a> {
    texels: &'a mut dyn Read,
    row: Vec<u8>,
    rows_read: u16,
    /// The encoder cannot be told of a failure, so it is kept for afterwards.
    outcome: io::Result<()>,
}

struct Image<'a, 'b>(UVec2, &'b RefCell<Rows<'a>>);

impl ImageBuffer for Image<'_, '_> {
    fn get_jpeg_color_type(&self) -> JpegColorType {
        JpegColorType::Ycbcr
    }

    fn width(&self) -> u16 {
        self.0.x as u16
    }

    fn height(&self) -> u16 {
        self.0.y as u16
    }

    fn fill_buffers(&self, y: u16, [lumas, blues, reds, _]: &mut [Vec<u8>; 4]) {
        let rows = &mut *self.1.borrow_mut();
        if y == rows.rows_read && rows.outcome.is_ok() {
            rows.outcome = rows.texels.read_exact(&mut rows.row);
            rows.rows_read += 1;
        }
        for &[red, green, blue, _] in rows.row.as_chunks().0 {
            let (luma, blue, red) = rgb_to_ycbcr(red, green, blue);
            lumas.push(luma);
            blues.push(blue);
            reds.push(red);
        }
    }
}

pub fn encode(writer: impl Write, texels: &mut dyn Read, options: &ImageOptions) -> io::Result<()> {
    let rows = RefCell::new(Rows { texels, row: vec![0; options.row_bytes()], rows_read: 0, outcome: Ok(()) });
    let mut encoder = Encoder::new(writer, options.jpeg_quality);
    encoder.set_sampling_factor(SamplingFactor::R_4_4_4);
    encoder.encode_image(Image(options.still.size.pixels(), &rows)).map_err(io::Error::other)?;
    rows.into_inner().outcome
}
