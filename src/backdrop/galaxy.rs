//! The star map as a sky.

use glam::{DVec3, Vec3};

use crate::assets::{SkyCube, SkyError};
use crate::galaxy::StarMap;
use crate::galaxy::layout::{Atlas, SeenStar, Vista};
use crate::jobs::Progress;
use crate::render::{Backdrop, SkyStar};
use crate::scene::{Sky, Viewpoint};

/// The stars of the map, with one exposure for all, and at most as many as can be seen.
fn exposed(vista: &Vista<'_>) -> Vec<SkyStar> {
    const MOST_STARS: usize = 100_000;
    /// Above this a star's flux grows only with its logarithm, so that a near one does not flood the frame.
    const KNEE: f64 = 2500.0;
    let mut stars: Vec<SeenStar> = vista.stars().collect();
    let brighter = |a: &SeenStar, b: &SeenStar| b.flux.total_cmp(&a.flux);
    if stars.len() > MOST_STARS {
        stars.select_nth_unstable_by(MOST_STARS, brighter);
        stars.truncate(MOST_STARS);
    }
    stars.sort_unstable_by(brighter);
    // The exposure makes one rank as bright as it is among the scattered stars.
    let rank = (stars.len() / 20).min(300);
    let Some(gain) = stars.get(rank).map(|star| f64::from(SkyStar::scattered_flux(rank as u32)) / star.flux) else {
        return Vec::new();
    };
    let shown = |star: &SeenStar| {
        let flux = gain * star.flux;
        let flux = if flux > KNEE { KNEE * (1.0 + (flux / KNEE).ln()) } else { flux };
        SkyStar { direction: star.direction.as_vec3(), flux: flux as f32, temperature_k: star.temperature_k as f32 }
    };
    stars.iter().map(shown).collect()
}

/// Where the galaxy is seen from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lookout {
    Centre,
    Star(u32),
    Place(DVec3),
}

impl Lookout {
    pub fn of(sky: &Sky) -> Self {
        match sky.viewpoint {
            Viewpoint::Centre => Self::Centre,
            Viewpoint::Star => Self::Star(sky.star),
            Viewpoint::Place => Self::Place(DVec3::new(sky.x_ly, sky.y_ly, sky.z_ly)),
        }
    }

    pub fn position(self, map: &StarMap) -> Result<DVec3, SkyError> {
        let last = map.stars().len().saturating_sub(1);
        let missing = |star| SkyError::Galaxy(format!("there is no star {star}; the ids run from 0 to {last}"));
        match self {
            Self::Centre => Ok(map.islands[0].centre),
            Self::Star(star) => map.stars().get(star as usize).map(|star| star.position).ok_or_else(|| missing(star)),
            Self::Place(position) => Ok(position),
        }
    }
}

/// `field_stars` is the brightness of made-up faint stars.
pub fn galaxy_backdrop(
    atlas: &Atlas,
    lookout: Lookout,
    field_stars: f64,
    progress: &Progress,
) -> Result<Backdrop, SkyError> {
    /// That of the made-up Milky Way, in its own units.
    const MEAN_GLOW: f32 = 0.3;
    /// Among the scattered stars, the field begins at this rank, so that the bright stars are all the map's.
    const FIRST_FIELD_RANK: usize = 150;
    let position = lookout.position(&atlas.map)?;
    let vista = Vista::new(atlas, position);

    let mut stars = exposed(&vista);
    let disc = vista.map_from_disc().map(|axes| axes.as_mat3());
    let field = SkyStar::scatter(atlas.settings.seed ^ (position.element_sum() as f32).to_bits(), disc.is_some());
    let field = field.into_iter().skip(FIRST_FIELD_RANK).take_while(|_| field_stars > 0.0);
    stars.extend(field.map(|star| SkyStar {
        direction: disc.unwrap_or_default() * star.direction,
        flux: field_stars as f32 * star.flux,
        ..star
    }));

    // A spiral that covers the sphere evenly.
    let probes = (0..4000).map(|index| {
        let height = (f64::from(index) + 0.5) / 2000.0 - 1.0;
        (glam::DVec2::from_angle(2.399_963_229_7 * f64::from(index)) * (1.0 - height * height).sqrt()).extend(height)
    });
    // As in a photograph, contrast is raised until the glow from overhead is lost in the black.
    let glow = vista.glow();
    let contrasted = |direction: DVec3| {
        let light = glow.light_from(direction);
        light * light.y.powf(0.7)
    };
    let mean = probes.map(|direction| contrasted(direction).y).sum::<f32>() / 4000.0;
    let exposed_glow = |direction: Vec3| {
        let light = contrasted(direction.as_dvec3().normalize()) * (MEAN_GLOW / mean.max(1e-12));
        light / (1.0 + light.y / 7.0)
    };
    // Other galaxies are small in the sky.
    let cube = SkyCube::painted(if atlas.map.islands.len() > 1 { 512 } else { 128 }, exposed_glow, progress)?;
    Ok(Backdrop { cube, stars, dust_axis: disc.map_or(Vec3::ZERO, |axes| axes.z_axis) })
}
