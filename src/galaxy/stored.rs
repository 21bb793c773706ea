//! Moves a map's picture and name list into its settings, and out again.

use std::borrow::Cow;
use std::sync::Arc;

use image::GrayAlphaImage;

use crate::assets::{DensityPicture, MapAssets};
use crate::scene::{Galaxy, StoredNames, StoredPicture};

/// With a longer list, a preset could grow past the size that opens.
pub const MOST_STORED_MEGABYTES: usize = 8;

/// Settings that give the same map without reading a file. Only a name list that is too long to store stays a path.
pub fn self_contained(settings: &Galaxy, assets: &MapAssets) -> Galaxy {
    let mut settings = settings.clone();
    if let Some(DensityPicture { width, height, pixels }) = &assets.picture {
        let picture = GrayAlphaImage::from_raw(*width, *height, pixels.as_flattened().to_vec());
        settings.stored.picture = picture.map(|picture| StoredPicture(Arc::new(picture)));
        settings.image.file = None;
    }
    let bytes: usize = assets.names.iter().map(|name| name.len() + 1).sum();
    if (1..=MOST_STORED_MEGABYTES * 1_000_000).contains(&bytes) {
        settings.stored.names = Some(StoredNames(Arc::new(assets.names.clone())));
        settings.catalogue.name_list = None;
    }
    settings
}

/// The assets, with what the settings store in place of any that no file gave.
pub(super) fn or_stored<'a>(assets: &'a MapAssets, settings: &Galaxy) -> Cow<'a, MapAssets> {
    let mut assets = Cow::Borrowed(assets);
    if let Some(StoredPicture(picture)) = settings.stored.picture.as_ref().filter(|_| assets.picture.is_none()) {
        let pixels = picture.as_raw().as_chunks().0.to_vec();
        assets.to_mut().picture = Some(DensityPicture { width: picture.width(), height: picture.height(), pixels });
    }
    if let Some(StoredNames(names)) = settings.stored.names.as_ref().filter(|_| assets.names.is_empty()) {
        assets.to_mut().names = names.to_vec();
    }
    assets
}
