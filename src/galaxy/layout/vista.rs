//! A map seen from inside: its stars and its glow, by direction in the map's own axes.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DMat3, DVec3, Vec3};

use super::{Atlas, DENSITY_SIDE, RASTER_REACH};
use crate::galaxy::Island;
use crate::physics::blackbody;

/// A star of the map as seen from the viewpoint.
#[derive(Clone, Copy, Debug)]
pub struct SeenStar {
    pub direction: DVec3,
    /// In visible light, where the sun at one light year has 1.
    pub flux: f64,
    pub temperature_k: u32,
}

pub struct Vista<'a> {
    atlas: &'a Atlas,
    position: DVec3,
    galaxy: usize,
}

/// A main-sequence star's visible light over the sun's. Its radius is roughly in proportion to its temperature.
fn luminosity(temperature_k: u32) -> f64 {
    const SUN_K: f64 = 5772.0;
    const STEP_K: u32 = 10;
    static TABLE: std::sync::LazyLock<Vec<f64>> = std::sync::LazyLock::new(|| {
        let sun = blackbody::xyz(SUN_K).y;
        let temperatures = (0..=5000).map(|step| f64::from(step * STEP_K).max(1000.0));
        temperatures
            .map(|temperature_k| (temperature_k / SUN_K).powi(2) * blackbody::xyz(temperature_k).y / sun)
            .collect()
    });
    TABLE[((temperature_k / STEP_K) as usize).min(TABLE.len() - 1)]
}

impl<'a> Vista<'a> {
    /// From a position on the map, which belongs to the galaxy whose centre is nearest.
    pub fn new(atlas: &'a Atlas, position: DVec3) -> Self {
        let distances = atlas.map.islands.iter().map(|island| island.centre.distance(position)).enumerate();
        let galaxy = distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(galaxy, _)| galaxy);
        Self { atlas, position, galaxy }
    }

    /// All but a star at the viewpoint itself.
    pub fn stars(&self) -> impl Iterator<Item = SeenStar> {
        self.atlas.map.stars().iter().filter(|star| star.position != self.position).map(|star| {
            let (direction, distance) = (star.position - self.position).normalize_and_length();
            SeenStar {
                direction,
                flux: luminosity(star.temperature_k) / (distance * distance),
                temperature_k: star.temperature_k,
            }
        })
    }

    /// The direction of the viewpoint's own galaxy's centre.
    pub fn towards_centre(&self) -> DVec3 {
        (self.atlas.map.islands[self.galaxy].centre - self.position).normalize_or(DVec3::X)
    }

    /// The axes of the viewpoint's own galaxy, if that has a disc of dust.
    pub fn map_from_disc(&self) -> Option<DMat3> {
        (self.atlas.scenery.looks[self.galaxy].0.disc > 0.0)
            .then(|| self.atlas.map.islands[self.galaxy].map_from_galaxy)
    }

    /// The light of the countless stars that the map leaves out, as linear sRGB of no particular scale.
    pub fn glow(&self, direction: DVec3) -> Vec3 {
        const YOUNG_STARS: Vec3 = Vec3::new(0.52, 0.68, 1.22);
        const OLD_STARS: Vec3 = Vec3::new(1.25, 0.86, 0.55);
        let settings = &self.atlas.settings;
        let mut light = Vec3::ZERO;
        for (island, (appearance, picture)) in self.atlas.map.islands.iter().zip(&self.atlas.scenery.looks) {
            let (start, heading) =
                (island.local(self.position) / settings.radius, island.map_from_galaxy.transpose() * direction);
            if (start - heading * start.dot(heading).min(0.0)).length() > 3.0 * RASTER_REACH {
                continue;
            }
            for (bulge, copy) in
                appearance.bulges.iter().flat_map(|bulge| (0..settings.fold()).map(move |copy| (bulge, copy)))
            {
                let unturn = if copy == 0 {
                    DMat3::IDENTITY
                } else {
                    DMat3::from_rotation_z(-TAU * f64::from(copy) / f64::from(settings.fold()))
                };
                let column = column_through_ball(
                    (unturn * start - bulge.centre) / bulge.semi_axes,
                    unturn * heading / bulge.semi_axes,
                );
                light +=
                    OLD_STARS * (bulge.brightness * column / (bulge.semi_axes.z * f64::from(settings.fold()))) as f32;
            }
            if appearance.disc > 0.0 {
                light +=
                    YOUNG_STARS * (appearance.disc * self.column_through_disc(island, *picture, start, heading)) as f32;
            }
        }
        light
    }

    /// Lengths are in radii. Light from far along the plane is dimmed, as by dust.
    fn column_through_disc(&self, island: &Island, picture: usize, start: DVec3, heading: DVec3) -> f64 {
        const STEPS: u32 = 20;
        const DEPTHS: f64 = 4.0;
        let half_depth = (0.5 * island.extent.z / self.atlas.settings.radius).clamp(0.022, 1.0);
        let bounds = DVec3::new(RASTER_REACH, RASTER_REACH, DEPTHS * half_depth);
        let [low, high] = [-bounds, bounds].map(|side| (side - start) / heading);
        let (entry, exit) = (low.min(high).max_element().max(0.0), low.max(high).min_element());
        let densities = &self.atlas.scenery.densities[picture * DENSITY_SIDE * DENSITY_SIDE..];
        let (stride, mut column) = ((exit - entry) / f64::from(STEPS), 0.0);
        for step in (0..STEPS).take_while(|_| stride > 0.0) {
            let point = start + heading * (entry + stride * (f64::from(step) + 0.5));
            let cell = ((point.truncate() / RASTER_REACH + 1.0) / 2.0 * DENSITY_SIDE as f64)
                .as_uvec2()
                .min(glam::UVec2::splat(DENSITY_SIDE as u32 - 1));
            let soft_density = f64::from(densities[cell.y as usize * DENSITY_SIDE + cell.x as usize][1]).min(3.0);
            let height = point.z / half_depth;
            let layer =
                (1.0 / (1.0 + 0.5 * height * height).powi(2) - 1.0 / (1.0 + 0.5 * DEPTHS * DEPTHS).powi(2)).max(0.0);
            column += soft_density * layer * stride / half_depth;
        }
        0.04 * column / (1.0 + 0.02 * column)
    }
}

/// The integral along a ray of 1 / (c^2 + r^2)^2, a ball that has all but faded at radius 1, scaled to be 1 right through it.
fn column_through_ball(start: DVec3, heading: DVec3) -> f64 {
    const CORE: f64 = 0.22;
    let (way, pace) = heading.normalize_and_length();
    let ahead = -start.dot(way);
    let across_squared = CORE * CORE + (start + ahead * way).length_squared();
    let across = across_squared.sqrt();
    let integral = ((FRAC_PI_2 + (ahead / across).atan()) / across + ahead / (across_squared + ahead * ahead))
        / (2.0 * across_squared);
    integral * CORE.powi(3) / (FRAC_PI_2 * pace)
}
