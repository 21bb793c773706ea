//! What covers a sky or a sphere, made from a picture file or from the star map.

use std::path::PathBuf;

use crate::assets::{SkyCube, SkyError};
use crate::jobs::Progress;
use crate::render::{Backdrop, Side, Slot};
use crate::scene::{Scene, SkySource, Surface};

/// All that a backdrop depends on.
#[derive(Clone, Debug, PartialEq)]
pub enum SkyRequest {
    /// `key` is that of the parameter which names the file.
    Picture { key: &'static str, path: Option<PathBuf> },
}

impl SkyRequest {
    /// What the scene wants in a slot, if anything.
    pub fn of(scene: &Scene, slot: Slot) -> Option<Self> {
        match slot {
            Slot::Sky(side) => {
                let sky = Side::of(scene).contains(&side).then(|| side.sky(scene))?;
                let key = if side == Side::Far { "far_sky.image" } else { "sky.image" };
                (sky.source == SkySource::Image).then(|| Self::Picture { key, path: sky.image.clone() })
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
            Self::Picture { key, path } => {
                Ok(SkyCube::load(path.as_ref().ok_or(SkyError::Unnamed { key })?, progress)?.into())
            }
        }
    }
}
