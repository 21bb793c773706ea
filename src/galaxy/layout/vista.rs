//! A map seen from inside: its stars and its glow, by direction in the map's own axes.

use glam::{DMat3, DVec3};

use super::glow::LEAST_HALF_DEPTH;
use super::{Atlas, Glow};
use crate::galaxy::random::{Key, Stream};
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
        Self { atlas, position, galaxy: atlas.map.galaxy_near(position) }
    }

    /// All but a star at the viewpoint itself. Those of a flat map are each given a height, the same from everywhere,
    /// or they would all lie on one line round the sky.
    pub fn stars(&self) -> impl Iterator<Item = SeenStar> {
        let scatters: Vec<f64> = (0..self.atlas.map.islands.len()).map(|galaxy| self.scatter(galaxy)).collect();
        let key = Key::new(self.atlas.settings.seed, Stream::Heights);
        self.atlas.map.stars().iter().filter(|star| star.position != self.position).map(move |star| {
            let height = scatters[star.galaxy as usize] * key.with(star.id.serial()).random().bell();
            let (direction, distance) = (star.position + height * DVec3::Z - self.position).normalize_and_length();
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

    pub fn glow(&self) -> Glow<'a> {
        Glow::new(self.atlas, self.position)
    }

    /// How far a flat map's stars are scattered from its plane, in light years: as far as their galaxy's glow is deep.
    fn scatter(&self, galaxy: usize) -> f64 {
        let (settings, (appearance, _)) = (&self.atlas.settings, &self.atlas.scenery.looks[galaxy]);
        let smallest_bulge = appearance.bulges.iter().map(|bulge| bulge.semi_axes.z).fold(1.0, f64::min);
        match (settings.is_flat(), appearance.disc > 0.0) {
            (false, _) => 0.0,
            (true, true) => 3.0 * LEAST_HALF_DEPTH * settings.radius,
            (true, false) => 0.6 * smallest_bulge * settings.radius,
        }
    }
}
