//! Opening a scene from a preset, or from an exported PNG or star map that carries one.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use serde::Deserializer;
use serde::de::{Error, IgnoredAny, MapAccess, Visitor};

use crate::scene::{PresetError, PresetFault, Scene};

/// The keyword of the PNG text chunk that holds the preset.
pub const PRESET_KEYWORD: &str = "ergosphere-preset";
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Ron,
    Png,
    Json,
    OtherPicture,
}

impl Content {
    /// Goes by the first bytes, since a name can be wrong. A pipe can be read only once, so it counts as RON.
    fn of(path: &Path) -> Self {
        let mut head = Vec::new();
        if path.is_file() {
            // A file that cannot be read is reported when it is opened as a preset.
            _ = File::open(path).and_then(|file| file.take(256).read_to_end(&mut head));
        }
        match image::guess_format(&head) {
            Ok(image::ImageFormat::Png) => Self::Png,
            Ok(_) => Self::OtherPicture,
            _ if head.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&head).trim_ascii_start().starts_with(b"{") => Self::Json,
            _ => Self::Ron,
        }
    }
}

/// Whether this file holds a preset and nothing else, so that saving over it loses nothing more.
pub fn is_plain_preset(path: &Path) -> bool {
    path.is_file() && Content::of(path) == Content::Ron
}

/// Opens a preset file, a shipped preset by its name, or the preset in an exported PNG or star map.
pub fn open_scene(source: &Path) -> Result<Scene, PresetError> {
    let text = match Content::of(source) {
        Content::Ron => return Scene::load_named(source),
        Content::Png => png_text(source, PRESET_KEYWORD).map_err(PresetFault::from).and_then(|text| {
            text.ok_or_else(|| not_carried("this PNG carries no preset: it was left out, or another program saved it"))
        }),
        Content::Json => preset_of_map(source),
        Content::OtherPicture => Err(not_carried("of pictures, only an exported PNG carries a preset")),
    };
    text.and_then(|text| Scene::from_ron(&text, source.parent().unwrap_or(source)))
        .map_err(|fault| PresetError { file: source.display().to_string(), fault })
}

fn not_carried(reason: impl Into<String>) -> PresetFault {
    PresetFault::NotCarried(reason.into())
}

/// The text that a PNG holds under `keyword`, ahead of its pixels.
pub fn png_text(path: &Path, keyword: &str) -> io::Result<Option<String>> {
    let reader = png::Decoder::new(BufReader::new(File::open(path)?)).read_info()?;
    let Some(mut chunk) = reader.info().utf8_text.iter().find(|chunk| chunk.keyword == keyword).cloned() else {
        return Ok(None);
    };
    chunk.decompress_text_with_limit(Scene::MOST_BYTES)?;
    Ok(Some(chunk.get_text()?))
}

/// Reads a star map's JSON only as far as its `preset`, which comes before the stars.
fn preset_of_map(path: &Path) -> Result<String, PresetFault> {
    struct Finder<'a>(&'a mut Option<String>);

    impl<'de> Visitor<'de> for Finder<'_> {
        type Value = ();

        fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            formatter.write_str("a star map")
        }

        fn visit_map<Fields: MapAccess<'de>>(self, mut fields: Fields) -> Result<(), Fields::Error> {
            while let Some(name) = fields.next_key::<String>()? {
                if name == "preset" {
                    *self.0 = Some(fields.next_value()?);
                    // An error is the only way to stop the parser.
                    return Err(Error::custom("found"));
                }
                fields.next_value::<IgnoredAny>()?;
            }
            Ok(())
        }
    }

    let mut reader = BufReader::new(File::open(path)?);
    if reader.fill_buf()?.starts_with(BYTE_ORDER_MARK) {
        reader.consume(BYTE_ORDER_MARK.len());
    }
    let mut preset = None;
    let parsed = serde_json::Deserializer::from_reader(reader).deserialize_map(Finder(&mut preset));
    preset.ok_or_else(|| match parsed {
        Ok(()) => not_carried("this JSON has no `preset` field, so it is not a star map from Ergosphere"),
        Err(error) => not_carried(format!("this JSON is not a star map from Ergosphere: {error}")),
    })
}
