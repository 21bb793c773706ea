//! Density pictures and name lists.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use image::{DynamicImage, ImageDecoder, ImageReader};

use super::{AssetError, decode_upright};
use crate::scene::{Galaxy, Shape, read_at_most};

/// A larger picture is reduced to this many pixels a side.
const MOST_PICTURE_SIDE: u32 = 1024;
const MOST_LIST_MEGABYTES: u64 = 64;
const MOST_NAME_CHARACTERS: usize = 100;

/// A picture as brightness and opacity, row 0 on top.
#[derive(Clone, Debug, PartialEq)]
pub struct DensityPicture {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 2]>,
}

impl DensityPicture {
    pub fn load(path: &Path) -> Result<Self, AssetError> {
        let decode = || {
            // From a reader rather than the path, so that the content tells the format and the extension does not.
            let file = std::io::BufReader::new(std::fs::File::open(path)?);
            let decoder = ImageReader::new(file).with_guessed_format()?.into_decoder()?;
            image::Limits::default().reserve(decoder.total_bytes())?;
            decode_upright(decoder).map(DynamicImage::into_rgba8)
        };
        let mut picture = DynamicImage::from(decode().map_err(|error| AssetError::new("picture", path, error))?);
        if picture.width().max(picture.height()) > MOST_PICTURE_SIDE {
            picture = picture.thumbnail(MOST_PICTURE_SIDE, MOST_PICTURE_SIDE);
        }
        let picture = picture.into_rgba8();
        // Rec. 709 weights in whole numbers, which give the same map on every platform.
        let luma = |[r, g, b]: [u32; 3]| ((2126 * r + 7152 * g + 722 * b + 5000) / 10_000) as u8;
        let pixels = picture.pixels().map(|&image::Rgba([r, g, b, a])| [luma([r, g, b].map(u32::from)), a]).collect();
        Ok(Self { width: picture.width(), height: picture.height(), pixels })
    }
}

/// Reads a name from each line that is not blank, and keeps the first of any that differ only in case.
pub fn load_names(path: &Path) -> Result<Vec<String>, AssetError> {
    let refuse = |reason: String| AssetError::new("name list", path, reason);
    let bytes = read_at_most(path, MOST_LIST_MEGABYTES).map_err(|error| refuse(error.to_string()))?;
    let bytes = bytes.ok_or_else(|| refuse(format!("it may hold at most {MOST_LIST_MEGABYTES} MB")))?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed || text.contains('\0') {
        return Err(refuse("this is not UTF-8 text; save it as UTF-8".into()));
    }
    let mut seen = HashSet::new();
    let mut names = Vec::new();
    for (line, text) in (1..).zip(text.lines()) {
        for name in text.split('\r').map(str::trim).filter(|name| !name.is_empty()) {
            if name.chars().count() > MOST_NAME_CHARACTERS {
                return Err(refuse(format!(
                    "line {line} is longer than {MOST_NAME_CHARACTERS} characters; put one name on each line"
                )));
            }
            if seen.insert(name.to_lowercase()) {
                names.push(name.to_owned());
            }
        }
    }
    if names.is_empty() { Err(refuse("it holds no names; put one on each line".into())) } else { Ok(names) }
}

/// The contents of the files that a map's settings name.
#[derive(Clone, Debug, Default)]
pub struct MapAssets {
    pub picture: Option<DensityPicture>,
    pub names: Vec<String>,
}

impl MapAssets {
    /// The picture and the name list that these settings need.
    pub fn files(settings: &Galaxy) -> [Option<PathBuf>; 2] {
        [settings.image.file.clone().filter(|_| settings.uses(Shape::Image)), settings.catalogue.name_list.clone()]
    }

    pub fn load(settings: &Galaxy) -> Result<Self, AssetError> {
        let [picture, names] = Self::files(settings);
        Ok(Self {
            picture: picture.as_deref().map(DensityPicture::load).transpose()?,
            names: names.as_deref().map(load_names).transpose()?.unwrap_or_default(),
        })
    }
}
