//! An equirectangular picture in linear light, decoded into four bytes a texel.

use std::error::Error;
use std::f32::consts::{PI, TAU};
use std::io::{BufRead, Seek};
use std::path::Path;

use exr::block::reader::ChunksReader;
use exr::prelude::{SampleType, f16};
use glam::{Vec2, Vec3};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Pixel};
use rayon::prelude::*;

use super::decode_upright;
use crate::jobs::Progress;
use crate::physics::blackbody::linear_from_srgb;

type Failure = Box<dyn Error + Send + Sync>;

const MOST_PIXELS: u64 = 32768 * 16384;
/// Formats other than EXR are decoded whole. This holds a 16k picture of 32-bit floats.
const MOST_DECODED_BYTES: u64 = 2 << 30;

/// Packs light as RGB9E5: three 9-bit mantissas and one exponent. A channel that is not finite becomes 0.
pub fn pack(light: Vec3) -> u32 {
    const LARGEST: f32 = 65408.0;
    let light = light.map(|channel| if channel.is_finite() { channel.clamp(0.0, LARGEST) } else { 0.0 });
    // Adding half of the last mantissa bit first accounts for a channel that rounds up to the next power of two.
    let exponent = ((light.max_element().to_bits() + (1 << 14)) >> 23).saturating_sub(111);
    let mantissas = (light * f32::from_bits((151 - exponent) << 23) + 0.5).as_uvec3();
    mantissas.x | mantissas.y << 9 | mantissas.z << 18 | exponent << 27
}

pub fn unpack(texel: u32) -> Vec3 {
    let mantissas = Vec3::new((texel & 511) as f32, (texel >> 9 & 511) as f32, (texel >> 18 & 511) as f32);
    mantissas * f32::from_bits((103 + (texel >> 27)) << 23)
}

pub struct Panorama {
    pub width: usize,
    height: usize,
    texels: Vec<u32>,
}

impl Panorama {
    /// Reads a file of any supported format. Decoding is the first `share` of the progress.
    pub fn read(path: &Path, progress: &Progress, share: f32) -> Result<Self, Failure> {
        let mut reader = ImageReader::open(path)?.with_guessed_format()?;
        if reader.format() == Some(ImageFormat::OpenExr) {
            return Self::read_exr(reader.into_inner(), progress, share);
        }
        let mut limits = image::Limits::default();
        limits.max_alloc = Some(MOST_DECODED_BYTES);
        reader.limits(limits);
        let decoder = reader.into_decoder()?;
        if decoder.total_bytes() > MOST_DECODED_BYTES {
            return Err("it takes more than 2 GiB to decode; scale it down, or save it as EXR".into());
        }
        Self::from_picture(&decode_upright(decoder)?)
    }

    fn blank(width: usize, height: usize) -> Result<Self, Failure> {
        if !(1..=MOST_PIXELS).contains(&(width as u64 * height as u64)) {
            return Err(format!("it is {width}x{height}, and a sky may have at most the pixels of 32768x16384").into());
        }
        Ok(Self { width, height, texels: vec![0; width * height] })
    }

    /// Floats are linear and whole numbers are sRGB. Transparent parts show black.
    fn from_picture(picture: &DynamicImage) -> Result<Self, Failure> {
        let mut panorama = Self::blank(picture.width() as usize, picture.height() as usize)?;
        let linear: Vec<f32> = (0..=u16::MAX).map(|code| linear_from_srgb(f64::from(code) / 65535.0) as f32).collect();
        panorama.texels.par_chunks_mut(panorama.width).enumerate().for_each(|(y, texels)| {
            let row = picture.crop_imm(0, y as u32, picture.width(), 1);
            if let Some(floats) = row.as_rgb32f() {
                texels.iter_mut().zip(floats.pixels()).for_each(|(texel, pixel)| *texel = pack(pixel.0.into()));
            } else {
                for (texel, pixel) in texels.iter_mut().zip(row.into_rgba16().pixels()) {
                    *texel = pack(
                        Vec3::from(pixel.to_rgb().0.map(|code| linear[usize::from(code)])) * f32::from(pixel[3])
                            / 65535.0,
                    );
                }
            }
        });
        Ok(panorama)
    }

    /// Packs each block as it is decoded, so that the picture is never in memory as floats.
    fn read_exr(file: impl BufRead + Seek, progress: &Progress, share: f32) -> Result<Self, Failure> {
        let reader = exr::block::read(file, false)?;
        let header = reader.headers()[0].clone();
        let mut panorama = Self::blank(header.layer_size.width(), header.layer_size.height())?;
        let channels = &header.channels.list;
        let names: Vec<String> = channels.iter().map(|channel| channel.name.to_string()).collect();
        let find = |wanted: &str| {
            let in_a_layer = || names.iter().position(|name| name.rsplit('.').next() == Some(wanted));
            names.iter().position(|name| name == wanted).or_else(in_a_layer)
        };
        let sources = match (find("R"), find("G"), find("B"), find("Y")) {
            (Some(red), Some(green), Some(blue), _) => [red, green, blue],
            (.., Some(grey)) => [grey; 3],
            _ => return Err(format!("it has neither R, G and B channels nor Y, but only {}", names.join(", ")).into()),
        };

        let chunks =
            reader.filter_chunks(false, |_, tile, block| block.layer == 0 && tile.is_largest_resolution_level())?;
        let chunks = chunks.on_progress(|done| _ = progress.report(share * done as f32));
        chunks.decompress_parallel(false, |_, block| {
            progress.check().map_err(|_| exr::error::Error::Aborted)?;
            let (corner, size) = (block.index.pixel_position, block.index.pixel_size);
            let mut light = vec![Vec3::ZERO; size.area()];
            for line in block.lines(&header.channels).filter(|line| sources.contains(&line.location.channel)) {
                let channel = line.location.channel;
                let samples: exr::error::Result<Vec<f32>> = match channels[channel].sample_type {
                    SampleType::F16 => line.read_samples::<f16>().map(|sample| sample.map(f16::to_f32)).collect(),
                    SampleType::F32 => line.read_samples::<f32>().collect(),
                    SampleType::U32 => {
                        line.read_samples::<u32>().map(|sample| sample.map(|count| count as f32)).collect()
                    }
                };
                let feeds = glam::BVec3A::from(sources.map(|source| source == channel));
                let row = &mut light[(line.location.position.y() - corner.y()) * size.width()..];
                for (pixel, sample) in row.iter_mut().zip(samples?) {
                    *pixel = glam::Vec3A::select(feeds, glam::Vec3A::splat(sample), (*pixel).into()).into();
                }
            }
            for (y, row) in (corner.y()..).zip(light.chunks(size.width())) {
                let texels = &mut panorama.texels[y * panorama.width + corner.x()..];
                texels.iter_mut().zip(row).for_each(|(texel, &pixel)| *texel = pack(pixel));
            }
            Ok(())
        })?;
        Ok(panorama)
    }

    /// The light from a direction, where +x is the picture's middle, +y is to the left of it and +z is its top.
    pub fn light_from(&self, direction: Vec3) -> Vec3 {
        let across = 0.5 - direction.y.atan2(direction.x) / TAU;
        let down = direction.truncate().length().atan2(direction.z) / PI;
        // One width is added so that the left edge wraps around without going negative.
        let place = Vec2::new((across + 1.0) * self.width as f32 - 0.5, (down * self.height as f32 - 0.5).max(0.0));
        let (x, y) = (place.x as usize, place.y as usize);
        let (left, right) = (x % self.width, (x + 1) % self.width);
        let along = |y: usize| {
            let row = &self.texels[y.min(self.height - 1) * self.width..];
            unpack(row[left]).lerp(unpack(row[right]), place.x - x as f32)
        };
        along(y).lerp(along(y + 1), place.y - y as f32)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn packing_follows_the_format() {
        // 1 is mantissa 256 at biased exponent 16.
        assert_eq!(pack(Vec3::new(1.0, 0.5, 0.0)), 256 | 128 << 9 | 16 << 27);
        assert_eq!(unpack(pack(Vec3::new(f32::NAN, f32::INFINITY, -1.0))), Vec3::ZERO);
        assert_eq!(unpack(pack(Vec3::splat(1e30))), Vec3::splat(65408.0));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn packing_keeps_nine_bits(stops in -14f32..15.9, shares in [0f32..=1.0, 0f32..=1.0]) {
            let light = stops.exp2() * Vec3::new(shares[0], 1.0, shares[1]);
            prop_assert!(unpack(pack(light)).abs_diff_eq(light, light.y / 500.0));
        }
    }
}
