//! Square grids of values over a galaxy's plane.

use glam::DVec2;

/// A galaxy's rasters reach this many radii from its centre.
pub const RASTER_REACH: f64 = 1.25;

/// The cell under a point given in radii, in a raster of this side.
pub fn cell_of(point: DVec2, side: usize) -> Option<usize> {
    let cell = (point / RASTER_REACH + 1.0) / 2.0 * side as f64;
    (cell.min_element() >= 0.0 && cell.max_element() < side as f64).then(|| cell.y as usize * side + cell.x as usize)
}

/// Three box filters each way, which are close to a Gaussian.
pub fn blur(raster: &mut [f32], side: usize, radius: usize) {
    let mut blurred = vec![0.0; raster.len()];
    for pass in 0..6 {
        // Down the columns, a whole row at a time.
        let mut sums = vec![0.0; side];
        for row in 0..side + radius {
            for (from, sign) in [(row, 1.0), (row.wrapping_sub(2 * radius + 1), -1.0)] {
                let line = raster.chunks_exact(side).nth(from).unwrap_or_default();
                sums.iter_mut().zip(line).for_each(|(sum, value)| *sum += value * (sign / (2 * radius + 1) as f32));
            }
            if let Some(row) = row.checked_sub(radius) {
                blurred[row * side..][..side].copy_from_slice(&sums);
            }
        }
        if pass % 3 == 2 {
            (0..side).for_each(|y| (0..side).for_each(|x| raster[x * side + y] = blurred[y * side + x]));
        } else {
            raster.copy_from_slice(&blurred);
        }
    }
}
