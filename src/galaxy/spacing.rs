//! A spatial grid that finds the stars near a place. Its memory follows the number of stars, never the volume.

use glam::DVec3;

/// A star in the grid.
#[derive(Clone, Copy)]
pub struct Entry {
    pub position: DVec3,
    /// The star's number in its galaxy.
    pub index: u32,
    /// The star added to the same bucket before this one, counted from 1; 0 for none.
    previous: u32,
}

/// Cells twice as wide as the reach of a search, so that it looks at two along each axis. Where there are more cells
/// than buckets, distant cells share one.
pub struct SpacingGrid {
    /// The newest star of each bucket, counted from 1. The length is a power of two.
    buckets: Vec<u32>,
    entries: Vec<Entry>,
    cells_per_ly: f64,
    /// Shifts every position to where its cell's coordinates are positive.
    origin: DVec3,
    /// The step in buckets to the next cell along y and along z.
    strides: [u64; 2],
    flat: bool,
}

impl SpacingGrid {
    /// A grid for about `stars` stars within `extent` of the origin, and for searches up to `reach`.
    pub fn new(stars: usize, extent: DVec3, reach: f64) -> Self {
        let cells_per_ly = 1.0 / (2.001 * reach);
        let origin = extent * cells_per_ly + 2.0;
        let flat = extent.z == 0.0;
        let cells = (origin * 2.0 + 1.0).ceil();
        let buckets = (2 * stars).next_power_of_two().max(64);
        let strides = match cells.x * cells.y * if flat { 1.0 } else { cells.z } <= buckets as f64 {
            true => [cells.x as u64, (cells.x * cells.y) as u64],
            // The plastic number's powers scatter rows and layers evenly over the buckets.
            false => [0.754_877_666, 0.569_840_291].map(|share| (share * buckets as f64) as u64 | 1),
        };
        Self { buckets: vec![0; buckets], entries: Vec::with_capacity(stars), cells_per_ly, origin, strides, flat }
    }

    fn bucket(&self, cell: DVec3) -> u64 {
        let [x, y, z] = cell.to_array().map(|coordinate| coordinate as i64 as u64);
        let layer = if self.flat { 0 } else { z.wrapping_mul(self.strides[1]) };
        x.wrapping_add(y.wrapping_mul(self.strides[0])).wrapping_add(layer)
    }

    pub fn insert(&mut self, position: DVec3, index: u32) {
        let bucket = self.bucket(position * self.cells_per_ly + self.origin) as usize & (self.buckets.len() - 1);
        self.entries.push(Entry { position, index, previous: self.buckets[bucket] });
        self.buckets[bucket] = self.entries.len() as u32;
    }

    /// Shows `found` the squared distance of each star within reach, and of some beyond, until it returns true.
    /// The first `skipped` stars that were inserted are passed over.
    #[inline]
    pub fn any_near(&self, position: DVec3, skipped: usize, mut found: impl FnMut(f64) -> bool) -> bool {
        let cell = position * self.cells_per_ly + self.origin;
        let own = self.bucket(cell);
        // The step along each axis to the nearer neighbour. The star's own cell comes first, as the likeliest.
        let side = |coordinate: f64, stride: u64| match (2.0 * coordinate) as i64 & 1 {
            0 => stride.wrapping_neg(),
            _ => stride,
        };
        let (x, y, z) = (side(cell.x, 1), side(cell.y, self.strides[0]), side(cell.z, self.strides[1]));
        for layer in [own, own.wrapping_add(z)].into_iter().take(if self.flat { 1 } else { 2 }) {
            for step in [0, x, y, x.wrapping_add(y)] {
                let mut next = self.buckets[layer.wrapping_add(step) as usize & (self.buckets.len() - 1)] as usize;
                while next > skipped {
                    let entry = &self.entries[next - 1];
                    if found(entry.position.distance_squared(position)) {
                        return true;
                    }
                    next = entry.previous as usize;
                }
            }
        }
        false
    }

    /// Every star, in the order of insertion.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }
}
