//! A GIF that repeats. Its palette and its dither stay put from frame to frame, so that a calm sky does not flicker.

use std::f64::consts::GOLDEN_RATIO;
use std::io::{self, Read, Write};

use color_quant::NeuQuant;
use glam::{U8Vec3, UVec2, Vec3};
use rayon::prelude::*;

/// Browsers slow a GIF down whose frames last less than two hundredths of a second.
pub const MOST_FPS: f64 = 50.0;

struct Palette {
    quantiser: NeuQuant,
    colours: Vec<Vec3>,
    /// Its error on the frame that it was made for.
    first_error: f32,
}

fn colour_of(pixel: &[u8]) -> Vec3 {
    U8Vec3::from_slice(pixel).as_vec3()
}

/// So many pixels from all over a frame, however large or small it is.
fn scattered(pixels: &[[u8; 4]], count: usize) -> impl Iterator<Item = [u8; 4]> {
    (0..count).map(|index| pixels[((index as f64 * GOLDEN_RATIO).fract() * pixels.len() as f64) as usize])
}

impl Palette {
    fn new(pixels: &[[u8; 4]]) -> Self {
        let quantiser = NeuQuant::new(1, 256, scattered(pixels, 60_000).collect::<Vec<_>>().as_flattened());
        let colours = quantiser.color_map_rgb().chunks(3).map(colour_of).collect();
        let palette = Self { quantiser, colours, first_error: 0.0 };
        Self { first_error: palette.error(pixels), ..palette }
    }

    fn nearest(&self, colour: Vec3) -> usize {
        self.quantiser.index_of(&colour.round().as_u8vec3().extend(u8::MAX).to_array())
    }

    /// The mean squared distance from a pixel to its nearest colour.
    fn error(&self, pixels: &[[u8; 4]]) -> f32 {
        const COUNT: usize = 8000;
        let colours = scattered(pixels, COUNT).map(|pixel| colour_of(&pixel));
        colours.map(|colour| colour.distance_squared(self.colours[self.nearest(colour)])).sum::<f32>() / COUNT as f32
    }

    fn still_suits(&self, pixels: &[[u8; 4]]) -> bool {
        self.error(pixels) < 1.5 * self.first_error + 1.0
    }

    /// One of two colours either side of `colour`, in such shares that their mean is closest to it.
    fn dither(&self, colour: Vec3, threshold: f32) -> u8 {
        let near = self.nearest(colour);
        let miss = colour - self.colours[near];
        let far = self.nearest(colour + 2.0 * miss);
        let step = self.colours[far] - self.colours[near];
        (if miss.dot(step) > threshold * step.length_squared() { far } else { near }) as u8
    }
}

/// Bayer's 8x8 matrix, from 0 to 1.
fn threshold(x: usize, y: usize) -> f32 {
    let rank = (0..3).fold(0, |rank, bit| 4 * rank + 2 * (((x ^ y) >> bit) & 1) + ((y >> bit) & 1));
    (rank as f32 + 0.5) / 64.0
}

pub fn encode(writer: impl Write, texels: &mut dyn Read, size: UVec2, frames: usize, fps: f64) -> io::Result<()> {
    let (width, height) = (size.x as u16, size.y as u16);
    let mut encoder = gif::Encoder::new(writer, width, height, &[]).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    // Delays are whole hundredths, so each is rounded to keep the clip's length right.
    let hundredths_before = |frame: usize| (100.0 * frame as f64 / fps).round();

    let mut pixels = vec![[0; 4]; size.element_product() as usize];
    let mut kept_palette: Option<Palette> = None;
    for index in 0..frames {
        texels.read_exact(pixels.as_flattened_mut())?;
        kept_palette.take_if(|palette| !palette.still_suits(&pixels));
        let palette = &*kept_palette.get_or_insert_with(|| Palette::new(&pixels));
        let indices = pixels.par_iter().enumerate().map(|(place, pixel)| {
            palette.dither(colour_of(pixel), threshold(place % usize::from(width), place / usize::from(width)))
        });
        let frame = gif::Frame {
            width,
            height,
            delay: (hundredths_before(index + 1) - hundredths_before(index)) as u16,
            palette: Some(palette.quantiser.color_map_rgb()),
            buffer: indices.collect::<Vec<u8>>().into(),
            ..Default::default()
        };
        encoder.write_frame(&frame).map_err(io::Error::other)?;
    }
    encoder.into_inner().map(drop).map_err(io::Error::other)
}
