//! The outlines of the regions.

use std::ops::Range;

use glam::{DVec2, DVec3};
use rayon::prelude::*;

use super::raster::{RASTER_REACH, blur, cell_of};
use crate::galaxy::{Star, StarMap};

/// A piece of a region's border.
#[derive(Clone, Copy)]
pub struct Border {
    pub ends: [DVec3; 2],
    pub region: u32,
}

pub fn borders(map: &StarMap) -> Vec<Border> {
    let galaxies: Vec<_> = map.galaxy_spans().filter(|_| !map.region_of.is_empty()).collect();
    let outlines = |span: Range<usize>| borders_in_galaxy(map, &map.stars()[span.clone()], &map.region_of[span]);
    galaxies.into_par_iter().flat_map_iter(outlines).collect()
}

/// Outlines, in a galaxy's plane, the space round each region's stars. In a ball, regions lie over one another, and
/// have no outline.
fn borders_in_galaxy(map: &StarMap, stars: &[Star], region_of: &[u32]) -> Vec<Border> {
    const NOBODY: u32 = u32::MAX;
    /// Above a half, so that neighbours' borders run side by side.
    const LEVEL: f32 = 0.56;
    let island = &map.islands[stars[0].galaxy as usize];
    if island.extent.z > 0.3 * island.extent.x {
        return Vec::new();
    }
    let side = (176.0 / (map.islands.len() as f64).powf(0.25)) as usize;
    let mut owners = vec![NOBODY; side * side];
    for (star, &region) in stars.iter().zip(region_of) {
        if let Some(cell) = cell_of(island.local(star.position).truncate() / island.extent.x, side) {
            owners[cell] = region;
        }
    }
    // Straight and diagonal steps take turns, which grows each star into an octagon.
    for step in 0..(1.3 * side as f64 / (stars.len() as f64).sqrt()).clamp(3.0, side as f64 / 14.0 + 1.0) as usize {
        let before = owners.clone();
        let reach = [1, side, side - 1, side + 1];
        for cell in (side + 1..side * side - side - 1).filter(|&cell| before[cell] == NOBODY) {
            let mut around =
                reach[..2 + step % 2 * 2].iter().flat_map(|step| [before[cell - step], before[cell + step]]);
            owners[cell] = around.find(|&owner| owner != NOBODY).unwrap_or(NOBODY);
        }
    }

    let on_map = |cell: DVec2| {
        let point = ((cell + 0.5) / side as f64 * 2.0 - 1.0) * RASTER_REACH * island.extent.x;
        island.centre + island.map_from_galaxy * point.extend(0.0)
    };
    let mut borders = Vec::new();
    for (region, _) in (0..).zip(&map.regions).filter(|(_, region)| region.galaxy == stars[0].galaxy) {
        let mut inside: Vec<f32> = owners.iter().map(|&owner| f32::from(owner == region)).collect();
        blur(&mut inside, side, 1 + side / 100);
        // Marching squares.
        for (x, y) in (0..side - 1).flat_map(|y| (0..side - 1).map(move |x| (x, y))) {
            let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
            let heights = corners.map(|(x, y)| inside[y * side + x] - LEVEL);
            let crossings = (0..4).filter(|&edge| (heights[edge] > 0.0) != (heights[(edge + 1) % 4] > 0.0));
            let mut crossings = crossings.map(|edge| {
                let [from, to] =
                    [edge, (edge + 1) % 4].map(|corner| DVec2::new(corners[corner].0 as f64, corners[corner].1 as f64));
                on_map(from.lerp(to, (heights[edge] / (heights[edge] - heights[(edge + 1) % 4])).into()))
            });
            while let (Some(from), Some(to)) = (crossings.next(), crossings.next()) {
                borders.push(Border { ends: [from, to], region });
            }
        }
    }
    borders
}
