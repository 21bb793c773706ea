//! A density picture and a name list that a preset holds itself, so that it needs no other file.

use std::collections::HashSet;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{GrayAlphaImage, ImageFormat};
use serde::{Deserialize, Serialize};

use crate::scene::Structured;

/// Each stands in for its file, unless the preset names one. Copies share the data, since settings are copied often.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StoredFiles {
    pub picture: Option<StoredPicture>,
    pub names: Option<StoredNames>,
}

/// Brightness and opacity. In RON it is a PNG file in base 64.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct StoredPicture(pub Arc<GrayAlphaImage>);

impl From<StoredPicture> for String {
    fn from(picture: StoredPicture) -> Self {
        let mut png = std::io::Cursor::new(Vec::new());
        picture.0.write_to(&mut png, ImageFormat::Png).expect("a picture encodes into memory");
        BASE64_STANDARD.encode(png.into_inner())
    }
}

impl TryFrom<String> for StoredPicture {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let refuse = |reason: &dyn std::fmt::Display| format!("the stored picture is not a PNG in base 64: {reason}");
        let png = BASE64_STANDARD.decode(text).map_err(|error| refuse(&error))?;
        let picture = image::load_from_memory_with_format(&png, ImageFormat::Png).map_err(|error| refuse(&error))?;
        Ok(Self(Arc::new(picture.into_luma_alpha8())))
    }
}

/// In RON it is one text, with a name on each line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct StoredNames(pub Arc<Vec<String>>);

impl From<StoredNames> for String {
    fn from(names: StoredNames) -> Self {
        names.0.join("\n")
    }
}

impl From<String> for StoredNames {
    fn from(text: String) -> Self {
        Self(Arc::new(text.lines().map(str::to_owned).collect()))
    }
}

impl Structured for StoredFiles {
    const ALLOWED: &'static str =
        "a picture of at most 1024 pixels a side, and names that are all different and not blank";

    fn is_valid(&self) -> bool {
        let mut seen = HashSet::new();
        let mut names = self.names.iter().flat_map(|names| names.0.iter());
        self.picture.iter().all(|picture| picture.0.width().max(picture.0.height()) <= 1024)
            && names.all(|name| !name.trim().is_empty() && seen.insert(name.to_lowercase()))
    }
}
