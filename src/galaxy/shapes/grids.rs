//! Shapes made of cells: the grid of sectors, and a picture's pixels.

use glam::{DVec2, DVec3};

use super::{Appearance, Body, Draw, Form};
use crate::assets::DensityPicture;
use crate::galaxy::MapError;
use crate::galaxy::random::{Key, Random, Shares};
use crate::scene::{DensityImage, Sectors};

/// The top right corner, in radii, of a grid of square cells whose corners touch the rim.
pub fn sector_grid_corner(columns: u32, rows: u32) -> DVec2 {
    DVec2::new(columns.into(), rows.into()).normalize()
}

/// Square cells, counted in rows from the top left.
struct Cells {
    columns: usize,
    corner: DVec2,
    side: f64,
}

impl Cells {
    fn new(columns: u32, rows: u32) -> Self {
        let corner = sector_grid_corner(columns, rows);
        Self { columns: columns as usize, corner, side: 2.0 * corner.x / f64::from(columns) }
    }

    fn point_in(&self, cell: usize, random: &mut Random) -> DVec2 {
        let x = ((cell % self.columns) as f64 + random.unit()) * self.side;
        let y = ((cell / self.columns) as f64 + random.unit()) * self.side;
        DVec2::new(x - self.corner.x, self.corner.y - y)
    }
}

/// Each star is dealt to a sector in advance and never leaves it, so no sector can pass its limit.
pub struct SectorsForm {
    cells: Cells,
    quotas: Shares,
    /// The number of sectors that the stars would fill, were all as dense as the densest.
    full_sectors: f64,
}

impl SectorsForm {
    pub fn new(settings: &Sectors, stars: u32, key: Key) -> Result<Self, MapError> {
        let sectors = settings.columns * settings.rows;
        let limit = settings.limit_for(stars);
        if limit * f64::from(sectors) < f64::from(stars) {
            return Err(MapError::SectorsFull { stars, sectors, limit: limit as u32, needed: stars.div_ceil(sectors) });
        }
        let mut random = key.random();
        let weights: Vec<f64> = (0..sectors).map(|_| 1.0 + 0.98 * settings.variation * random.signed()).collect();
        // Fill every sector in proportion to its weight, up to the limit, as far as the stars go.
        let quotas_at = |level: f64| weights.iter().map(move |weight| (weight * level).floor().min(limit));
        let (mut low, mut high) = (0.0, 100.0 * f64::from(stars));
        for _ in 0..60 {
            let level = (low + high) / 2.0;
            *(if quotas_at(level).sum::<f64>() <= f64::from(stars) { &mut low } else { &mut high }) = level;
        }
        let mut quotas: Vec<f64> = quotas_at(low).collect();
        // Sectors of equal weight gain their next star together, so the last few are dealt at random.
        let left = f64::from(stars) - quotas.iter().sum::<f64>();
        let mut open: Vec<usize> = (0..quotas.len()).filter(|&sector| quotas[sector] < limit).collect();
        random.shuffle(&mut open);
        open.iter().take(left as usize).for_each(|&sector| quotas[sector] += 1.0);
        let full_sectors = f64::from(stars) / quotas.iter().copied().fold(1.0, f64::max);
        Ok(Self { cells: Cells::new(settings.columns, settings.rows), quotas: Shares::new(quotas), full_sectors })
    }
}

impl Form for SectorsForm {
    fn sample(&self, draw: Draw, random: &mut Random) -> DVec3 {
        self.cells.point_in(self.quotas.at(draw.quantile()), random).extend(random.signed())
    }

    fn anywhere(&self, draw: Draw, random: &mut Random) -> DVec3 {
        self.sample(draw, random)
    }

    fn body(&self) -> Body {
        Body { area: self.full_sectors * self.cells.side * self.cells.side, covered: 1.0 }
    }

    fn footprint(&self) -> DVec2 {
        self.cells.corner
    }

    fn appearance(&self) -> Appearance {
        Appearance { disc: 0.1, ..Appearance::default() }
    }
}

/// Stars follow a picture's brightness, and never land where it is dark.
pub struct PictureForm {
    cells: Cells,
    /// The pixels that may hold stars.
    lit: Vec<u32>,
    shares: Shares,
    covered: f64,
}

impl PictureForm {
    pub fn new(settings: &DensityImage, picture: Option<&DensityPicture>) -> Result<Self, MapError> {
        let stand_in;
        let picture = match picture {
            Some(picture) => picture,
            None => {
                stand_in = compass_rose();
                &stand_in
            }
        };
        let density_of_luma: [f64; 256] = std::array::from_fn(|luma| {
            let brightness = if settings.invert { 255 - luma } else { luma } as f64 / 255.0;
            if brightness > settings.threshold { libm::pow(brightness, settings.contrast) } else { 0.0 }
        });
        let densities =
            picture.pixels.iter().map(|&[luma, alpha]| density_of_luma[usize::from(luma)] * f64::from(alpha));
        let (lit, weights): (Vec<u32>, Vec<f64>) = (0..).zip(densities).filter(|&(_, density)| density > 0.0).unzip();
        if lit.is_empty() {
            return Err(MapError::BlankPicture);
        }
        let (sum, squares) = weights.iter().fold((0.0, 0.0), |(sum, squares), w| (sum + w, squares + w * w));
        let covered = 0.9 * sum * sum / squares / lit.len() as f64;
        Ok(Self { cells: Cells::new(picture.width, picture.height), lit, shares: Shares::new(weights), covered })
    }
}

impl Form for PictureForm {
    fn sample(&self, draw: Draw, random: &mut Random) -> DVec3 {
        let pixel = self.lit[self.shares.at(random.unit())];
        self.cells.point_in(pixel as usize, random).extend(draw.height(random))
    }

    fn anywhere(&self, _: Draw, random: &mut Random) -> DVec3 {
        let pixel = self.lit[random.below(self.lit.len())];
        self.cells.point_in(pixel as usize, random).extend(random.signed())
    }

    fn body(&self) -> Body {
        Body { area: self.lit.len() as f64 * self.cells.side * self.cells.side, covered: self.covered }
    }

    fn footprint(&self) -> DVec2 {
        self.cells.corner
    }

    fn appearance(&self) -> Appearance {
        Appearance { disc: 0.5, ..Appearance::default() }
    }
}

/// The picture that stands in until the user chooses one.
fn compass_rose() -> DensityPicture {
    const SIDE: u32 = 256;
    let pixel = |index: u32| {
        let point = (DVec2::new((index % SIDE).into(), (index / SIDE).into()) + 0.5) * 2.0 / f64::from(SIDE) - 1.0;
        let diagonal = DVec2::new(point.x + point.y, point.x - point.y) * std::f64::consts::FRAC_1_SQRT_2;
        let on_points =
            |point: DVec2, length: f64| point.abs().max_element() + 6.0 * point.abs().min_element() < length;
        let luma = match point.length() {
            distance if on_points(point, 1.0) || on_points(diagonal, 0.62) => 255.0 - 90.0 * distance,
            distance if (0.66..0.76).contains(&distance) => 170.0,
            _ => 0.0,
        };
        [luma as u8, u8::MAX]
    };
    DensityPicture { width: SIDE, height: SIDE, pixels: (0..SIDE * SIDE).map(pixel).collect() }
}
