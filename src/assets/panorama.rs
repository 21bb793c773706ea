//! An equirectangular picture in linear light, decoded into four bytes a texel.

use std::error::Error;
use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::io::{BufRead, Seek};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use exr::block::UncompressedBlock;
use exr::block::reader::ChunksReader;
use exr::meta::attribute::ChannelList;
use exr::prelude::{SampleType, f16};
use glam::{Vec2, Vec3, Vec3A};
use half::slice::HalfFloatSliceExt;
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
pub fn pack(light: Vec3A) -> u32 {
    const LARGEST: f32 = 65408.0;
    let light = Vec3A::select(light.is_finite_mask(), light, Vec3A::ZERO).clamp(Vec3A::ZERO, Vec3A::splat(LARGEST));
    // Adding half of the last mantissa bit first accounts for a channel that rounds up to the next power of two.
    let exponent = ((light.max_element().to_bits() + (1 << 14)) >> 23).saturating_sub(111);
    // Adding 2^23 rounds each to a whole number in the low bits, far quicker than a cast.
    let shifted = light * f32::from_bits((151 - exponent) << 23) + 8_388_608.0;
    let [red, green, blue] = shifted.to_array().map(|channel| channel.to_bits() & 511);
    red | green << 9 | blue << 18 | exponent << 27
}

pub fn unpack(texel: u32) -> Vec3A {
    let mantissas = Vec3A::new((texel & 511) as f32, (texel >> 9 & 511) as f32, (texel >> 18 & 511) as f32);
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
        let shape = Self { width, height, texels: Vec::new() };
        Ok(Self { texels: vec![0; shape.stride() * height], ..shape })
    }

    /// Rows whose length is a power of two would all fall in the same sets of a processor's cache.
    fn stride(&self) -> usize {
        self.width + self.width.min(16)
    }

    /// Floats are linear and whole numbers are sRGB. Transparent parts show black.
    fn from_picture(picture: &DynamicImage) -> Result<Self, Failure> {
        let mut panorama = Self::blank(picture.width() as usize, picture.height() as usize)?;
        let linear: Vec<f32> = (0..=u16::MAX).map(|code| linear_from_srgb(f64::from(code) / 65535.0) as f32).collect();
        let stride = panorama.stride();
        panorama.texels.par_chunks_mut(stride).enumerate().for_each(|(y, texels)| {
            let row = picture.crop_imm(0, y as u32, picture.width(), 1);
            if let Some(floats) = row.as_rgb32f() {
                texels.iter_mut().zip(floats.pixels()).for_each(|(texel, pixel)| *texel = pack(pixel.0.into()));
            } else {
                for (texel, pixel) in texels.iter_mut().zip(row.into_rgba16().pixels()) {
                    *texel = pack(
                        Vec3A::from(pixel.to_rgb().0.map(|code| linear[usize::from(code)])) * f32::from(pixel[3])
                            / 65535.0,
                    );
                }
            }
        });
        Ok(panorama)
    }

    /// Packs each block as it is decoded, so that the picture is never in memory as floats.
    fn read_exr(file: impl BufRead + Seek + Send, progress: &Progress, share: f32) -> Result<Self, Failure> {
        let reader = exr::block::read(file, false)?;
        let header = reader.headers()[0].clone();
        let mut panorama = Self::blank(header.layer_size.width(), header.layer_size.height())?;
        let names: Vec<String> = header.channels.list.iter().map(|channel| channel.name.to_string()).collect();
        let find = |wanted: &str| {
            let in_a_layer = || names.iter().position(|name| name.rsplit('.').next() == Some(wanted));
            names.iter().position(|name| name == wanted).or_else(in_a_layer)
        };
        let sources = match (find("R"), find("G"), find("B"), find("Y")) {
            (Some(red), Some(green), Some(blue), _) => [red, green, blue],
            (.., Some(grey)) => [grey; 3],
            _ => return Err(format!("it has neither R, G and B channels nor Y, but only {}", names.join(", ")).into()),
        };

        let meta = reader.meta_data().clone();
        let chunks =
            reader.filter_chunks(false, |_, tile, block| block.layer == 0 && tile.is_largest_resolution_level())?;
        let chunks = chunks.on_progress(|done| _ = progress.report(share * done as f32));
        let (stride, texels) = (panorama.stride(), Mutex::new(&mut panorama.texels));
        chunks.par_bridge().try_for_each(|chunk| -> Result<(), Failure> {
            progress.check()?;
            let block = UncompressedBlock::decompress_chunk(chunk?, &meta, false)?;
            let packed = pack_block(&block, &header.channels, sources)?;
            let (corner, width) = (block.index.pixel_position, block.index.pixel_size.width());
            let mut texels = texels.lock().unwrap_or_else(PoisonError::into_inner);
            for (y, row) in (corner.y()..).zip(packed.chunks(width)) {
                texels[y * stride + corner.x()..][..width].copy_from_slice(row);
            }
            Ok(())
        })?;
        Ok(panorama)
    }

    /// The light from each direction, where +x is the picture's middle, +y is to the left of it and +z is its top.
    pub fn lights_from(&self, directions: &[Vec3]) -> Vec<Vec3A> {
        // As two short loops, the first is vectorised and the second waits for many reads at once.
        let places: Vec<Vec2> = directions.iter().map(|&direction| self.place_of(direction)).collect();
        places.into_iter().map(|place| self.light_at(place)).collect()
    }

    /// Columns count from the one before the first, so that the left edge wraps around without going negative.
    #[inline(always)]
    fn place_of(&self, direction: Vec3) -> Vec2 {
        let across = 0.5 - quick_atan2(direction.y, direction.x) / TAU;
        let down = quick_atan2(direction.truncate().length(), direction.z) / PI;
        Vec2::new(across * self.width as f32 + 0.5, (down * self.height as f32 - 0.5).max(0.0))
    }

    fn light_at(&self, place: Vec2) -> Vec3A {
        let texel = place.as_uvec2();
        let (x, y, share) = (texel.x as usize, texel.y as usize, place - texel.as_vec2());
        let (left, right) = (x.checked_sub(1).unwrap_or(self.width - 1), if x < self.width { x } else { 0 });
        let along = |y: usize| {
            let row = &self.texels[y.min(self.height - 1) * self.stride()..];
            unpack(row[left]).lerp(unpack(row[right]), share.x)
        };
        along(y).lerp(along(y + 1), share.y)
    }
}

/// The texels of a block of an EXR, whose channels `sources` are red, green and blue.
fn pack_block(block: &UncompressedBlock, channels: &ChannelList, sources: [usize; 3]) -> exr::error::Result<Vec<u32>> {
    let (top, size) = (block.index.pixel_position.y(), block.index.pixel_size);
    let mut planes = sources.map(|_| vec![0.0; size.area()]);
    let mut halves = vec![f16::ZERO; size.width()];
    for line in block.lines(channels) {
        let (channel, count) = (line.location.channel, line.location.sample_count);
        for (plane, _) in planes.iter_mut().zip(sources).filter(|&(_, source)| source == channel) {
            let row = &mut plane[(line.location.position.y() - top) * size.width()..][..count];
            match channels.list[channel].sample_type {
                SampleType::F16 => {
                    line.read_samples_into_slice(&mut halves[..count])?;
                    halves[..count].convert_to_f32_slice(row);
                }
                SampleType::F32 => line.read_samples_into_slice(row)?,
                SampleType::U32 => {
                    for (value, sample) in row.iter_mut().zip(line.read_samples::<u32>()) {
                        *value = sample? as f32;
                    }
                }
            }
        }
    }
    let [reds, greens, blues] = planes;
    Ok(reds.iter().zip(greens).zip(blues).map(|((&red, green), blue)| pack(Vec3A::new(red, green, blue))).collect())
}

/// As exact as 32 bits allow, and several times as quick as the C library's: a 16k sky takes 200 million.
#[inline(always)]
fn quick_atan2(y: f32, x: f32) -> f32 {
    /// Abramowitz and Stegun's 4.4.49, from the highest power.
    const SERIES: [f32; 9] = [
        0.002_866_226,
        -0.016_165_737,
        0.042_909_614,
        -0.075_289_64,
        0.106_562_64,
        -0.142_089,
        0.199_935_5,
        -0.333_331_45,
        1.0,
    ];
    let is_steep = y.abs() > x.abs();
    let (rise, run) = if is_steep { (x.abs(), y.abs()) } else { (y.abs(), x.abs()) };
    let slope = rise / (run + f32::MIN_POSITIVE);
    let angle = slope * SERIES.into_iter().fold(0.0, |sum, term| sum * (slope * slope) + term);
    let angle = if is_steep { FRAC_PI_2 - angle } else { angle };
    (if x < 0.0 { PI - angle } else { angle }).copysign(y)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn packing_follows_the_format() {
        // 1 is mantissa 256 at biased exponent 16.
        assert_eq!(pack(Vec3A::new(1.0, 0.5, 0.0)), 256 | 128 << 9 | 16 << 27);
        assert_eq!(unpack(pack(Vec3A::new(f32::NAN, f32::INFINITY, -1.0))), Vec3A::ZERO);
        assert_eq!(unpack(pack(Vec3A::splat(1e30))), Vec3A::splat(65408.0));
    }

    #[test]
    fn the_quick_arctangent_is_exact_all_the_way_round() {
        for angle in (-3141..=3141).map(|thousandths| f64::from(thousandths) / 1000.0) {
            let found = quick_atan2(3.0 * angle.sin() as f32, 3.0 * angle.cos() as f32);
            assert!((f64::from(found) - angle).abs() < 5e-7, "{found} for {angle}");
        }
        assert_eq!(quick_atan2(0.0, 0.0), 0.0);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn packing_keeps_nine_bits(stops in -14f32..15.9, shares in [0f32..=1.0, 0f32..=1.0]) {
            let light = stops.exp2() * Vec3A::new(shares[0], 1.0, shares[1]);
            prop_assert!(unpack(pack(light)).abs_diff_eq(light, light.y / 500.0));
        }
    }
}
