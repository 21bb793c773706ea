//! Figures about a map, for plots.

use std::f64::consts::PI;

use super::StarMap;

/// Figures about a map.
pub struct Census {
    /// The width of a ring, in light years.
    pub ring_width: f64,
    /// Stars per square light year in rings round each galaxy's axis, from the centre to the rim.
    pub radial_density: Vec<f64>,
    /// How many stars have no lane, one lane, two lanes and so on.
    pub degrees: Vec<u32>,
}

impl Census {
    const RINGS: usize = 20;

    pub fn of(map: &StarMap) -> Self {
        let ring_width = map.islands[0].extent.x / Self::RINGS as f64;
        let mut census = Self { ring_width, radial_density: vec![0.0; Self::RINGS], degrees: Vec::new() };
        for (number, star) in (0..).zip(map.stars()) {
            let ring =
                (map.islands[star.galaxy as usize].local(star.position).truncate().length() / ring_width) as usize;
            if let Some(density) = census.radial_density.get_mut(ring) {
                *density += 1.0 / (PI * (2 * ring + 1) as f64 * ring_width * ring_width * map.islands.len() as f64);
            }
            let degree = map.network.neighbours(number).len();
            census.degrees.resize(census.degrees.len().max(degree + 1), 0);
            census.degrees[degree] += 1;
        }
        census
    }
}
