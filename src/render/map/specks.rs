//! Paints crowds of tiny shapes on the processor, as one picture for the adapter to lay over its target.
//!
//! A software adapter takes microseconds over a quad however small it is, which is dozens of times what this takes.

use glam::{IVec2, UVec2, Vec2, Vec4};
use half::f16;
use half::slice::HalfFloatSliceExt;

use super::Footprint;
use crate::galaxy::layout::{Mark, Spark};

/// Laying a picture of this many texels over the target costs as much as one quad.
const TEXELS_PER_QUAD: usize = 128;
/// A spark with less light than this is a plain Gaussian, as far as can be seen.
const FAINT: f32 = 0.25;
/// What such a spark's halo adds to its light.
const HALO_SHARE: f32 = 0.045;
/// A mark whose box covers more pixels is quicker as a quad.
const MOST_MARK_PIXELS: f32 = 600.0;

/// A picture with premultiplied alpha. Its texels lie on one grid over the whole page, so tiles meet without a seam.
pub struct Specks {
    texels_per_point: f32,
    first: IVec2,
    pub size: UVec2,
    texels: Vec<Vec4>,
}

impl Specks {
    /// Paints the faint sparks and takes them out of the list, if there are enough for that to pay.
    pub fn take_sparks(sparks: &mut Vec<Spark>, tile: [Vec2; 2], pixels_per_point: f32) -> Option<Self> {
        let is_faint = |spark: &Spark| spark.light.max_element() < FAINT;
        let faint = || sparks.iter().filter(|spark| is_faint(spark));
        // Sparks that are several pixels wide lose nothing on a coarser grid.
        let narrowest = faint().map(|spark| spark.width).reduce(f32::min)?;
        let coarseness = (narrowest * pixels_per_point).floor().max(1.0);
        let mut specks = Self::worth_painting(faint(), tile, pixels_per_point / coarseness)?;
        // Enlarging the picture blurs it by this variance, in texels.
        let blur = (1.0 - coarseness.powi(-2)) / 6.0;
        sparks.extract_if(.., |spark| is_faint(spark)).for_each(|spark| specks.shine(&spark, blur));
        Some(specks)
    }

    /// The same for the small, solid marks of one layer.
    pub fn take_marks(marks: &mut Vec<Mark>, tile: [Vec2; 2], pixels_per_point: f32) -> Option<Self> {
        let is_small = |mark: &Mark| {
            let [low, high] = mark.footprint(pixels_per_point);
            mark.dash == 0.0 && ((high - low) * pixels_per_point).element_product() < MOST_MARK_PIXELS
        };
        let mut specks = Self::worth_painting(marks.iter().filter(|mark| is_small(mark)), tile, pixels_per_point)?;
        marks.extract_if(.., |mark| is_small(mark)).for_each(|mark| specks.stroke(&mark));
        Some(specks)
    }

    /// A clear picture of the part of a tile that some shapes cover, unless they are too few for it.
    fn worth_painting<'a, Shape: Footprint + 'a>(
        shapes: impl Iterator<Item = &'a Shape>,
        [tile_low, tile_high]: [Vec2; 2],
        texels_per_point: f32,
    ) -> Option<Self> {
        let footprints = shapes.map(|shape| shape.footprint(texels_per_point));
        let (count, low, high) = footprints
            .fold((0, tile_high, tile_low), |(count, low, high), [from, to]| (count + 1, low.min(from), high.max(to)));
        // One texel more all round gives the filter something to read.
        let first = (low.max(tile_low) * texels_per_point).floor().as_ivec2() - 1;
        let size = ((high.min(tile_high) * texels_per_point).ceil().as_ivec2() + 1 - first).max(IVec2::ONE).as_uvec2();
        let area = size.element_product() as usize;
        (count * TEXELS_PER_QUAD > area).then(|| Self { texels_per_point, first, size, texels: vec![Vec4::ZERO; area] })
    }

    /// Its lowest and highest corner on the page, in points.
    pub fn corners(&self) -> [Vec2; 2] {
        [self.first, self.first + self.size.as_ivec2()].map(|corner| corner.as_vec2() / self.texels_per_point)
    }

    pub fn half_floats(&self) -> Vec<f16> {
        let mut halves = vec![f16::ZERO; 4 * self.texels.len()];
        halves.convert_from_f32_slice(bytemuck::cast_slice(&self.texels));
        halves
    }

    /// A point of the page, in texels from the middle of the first.
    fn place_of(&self, point: Vec2) -> Vec2 {
        point * self.texels_per_point - self.first.as_vec2() - 0.5
    }

    /// The rows of texels between two places, each with the place of its first.
    fn rows(&mut self, low: Vec2, high: Vec2) -> impl Iterator<Item = (Vec2, &mut [Vec4])> {
        let [start, end] = [low, high].map(|corner| (corner + 1.0).as_uvec2().min(self.size));
        let rows = self.texels.chunks_exact_mut(self.size.x as usize).skip(start.y as usize);
        (start.y..end.y)
            .zip(rows)
            .map(move |(y, row)| (start.with_y(y).as_vec2(), &mut row[start.x as usize..end.x as usize]))
    }

    /// The twin of `spark_corner` and `shine` in `shaders/map_light.wgsl`.
    fn shine(&mut self, spark: &Spark, blur: f32) {
        const MOST_COLUMNS: usize = 16;
        let (centre, width) = (self.place_of(spark.centre), spark.width * self.texels_per_point);
        let variance = width.max(super::LEAST_SPARK_PIXELS).powi(2) - blur;
        let light = (spark.light * ((1.0 + HALO_SHARE) * width * width / variance)).extend(0.0);
        let (reach, bell) = (3.1 * variance.sqrt(), |offset: f32| (-0.5 * offset * offset / variance).exp());
        let mut across = None;
        for (start, row) in self.rows(centre - reach, centre + reach) {
            let offset = start - centre;
            let across = across.get_or_insert_with(|| {
                let mut bells = [0.0; MOST_COLUMNS];
                (0u8..).zip(&mut bells).take(row.len()).for_each(|(x, value)| *value = bell(offset.x + f32::from(x)));
                bells
            });
            let light = light * bell(offset.y);
            row.iter_mut().zip(across).for_each(|(texel, share)| *texel += light * *share);
        }
    }

    /// The twin of `stroke` in `shaders/map_marks.wgsl`.
    fn stroke(&mut self, mark: &Mark) {
        let [from, to] = [mark.from, mark.to].map(|end| self.place_of(end));
        let [width, outline] = [mark.width, mark.outline].map(|length| length * self.texels_per_point);
        let colour = Vec4::from(mark.colour.map(f32::from)) / 255.0;
        let paint = colour.with_w(1.0) * colour.w;
        let (span, reach) = (to - from, outline + 0.5 * width + 0.5);
        let gauge = span / span.length_squared().max(1e-8);
        for (start, row) in self.rows(from.min(to) - reach, from.max(to) + reach) {
            let mut offset = start - from;
            for texel in row {
                let from_line = offset.distance(span * offset.dot(gauge).clamp(0.0, 1.0));
                let cover = (0.5 * width + 0.5 - (from_line - outline).abs()).clamp(0.0, width.min(1.0));
                *texel += (paint - *texel * paint.w) * cover;
                offset.x += 1.0;
            }
        }
    }
}
