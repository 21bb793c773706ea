//! What covers a sky or a sphere, made from a picture file or from the star map.

mod galaxy;

use std::path::PathBuf;

pub use galaxy::{Lookout, galaxy_backdrop};

use crate::assets::{MapAssets, SkyCube, SkyError};
use crate::galaxy::layout::Atlas;
use crate::galaxy::{MapError, StarMap};
use crate::jobs::Progress;
use crate::render::{Backdrop, Side, Slot};
use crate::scene::{Galaxy, Scene, SkySource, Surface};

/// All that a backdrop depends on.
#[derive(Clone, Debug, PartialEq)]
pub enum SkyRequest {
    /// `key` is that of the parameter which names the file.
    Picture {
        key: &'static str,
        path: Option<PathBuf>,
    },
    Galaxy {
        recipe: Box<Galaxy>,
        lookout: Lookout,
        field_stars: f64,
    },
}

impl SkyRequest {
    /// What the scene wants in a slot, if anything.
    pub fn of(scene: &Scene, slot: Slot) -> Option<Self> {
        match slot {
            Slot::Sky(side) => {
                let sky = Side::of(scene).contains(&side).then(|| side.sky(scene))?;
                let key = if side == Side::Far { "far_sky.image" } else { "sky.image" };
                match sky.source {
                    SkySource::Image => Some(Self::Picture { key, path: sky.image.clone() }),
                    SkySource::Galaxy => Some(Self::Galaxy {
                        recipe: Box::new(scene.galaxy.recipe()),
                        lookout: Lookout::of(sky),
                        field_stars: sky.field_stars,
                    }),
                    SkySource::Stars | SkySource::Grid | SkySource::Black => None,
                }
            }
            Slot::Sphere(index) => {
                let sphere = scene.objects.spheres().nth(index).filter(|sphere| sphere.surface == Surface::Image)?;
                let keys =
                    ["objects.first.image", "objects.second.image", "objects.third.image", "objects.fourth.image"];
                Some(Self::Picture { key: keys[index], path: sphere.image.clone() })
            }
        }
    }

    pub fn load(&self, progress: &Progress) -> Result<Backdrop, SkyError> {
        match self {
            Self::Galaxy { recipe, lookout, field_stars } => {
                galaxy_backdrop(&atlas_of(recipe, progress)?, *lookout, *field_stars, progress)
            }
            Self::Picture { key, path } => {
                Ok(SkyCube::load(path.as_ref().ok_or(SkyError::Unnamed { key })?, progress)?.into())
            }
        }
    }
}

/// Generates the map that a sky is to be made from.
pub fn atlas_of(settings: &Galaxy, progress: &Progress) -> Result<Atlas, SkyError> {
    match StarMap::generate(settings, &MapAssets::load(settings)?, progress) {
        Ok(map) => Ok(Atlas::new(settings.clone(), map)),
        Err(MapError::Cancelled(cancelled)) => Err(cancelled.into()),
        Err(refusal) => Err(SkyError::Galaxy(refusal.to_string())),
    }
}
