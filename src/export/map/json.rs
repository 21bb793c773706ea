//! A star map as JSON. `docs/galaxy.md` describes the format.

use std::io;

use serde::{Serialize, Serializer};

use crate::export::{ExportError, PendingFile};
use crate::galaxy::{Home, Lane, Region, StarMap, srgb_of};
use crate::jobs::Progress;
use crate::scene::{Scene, Shape};

#[derive(Serialize)]
struct Document<'a> {
    format: &'static str,
    version: u32,
    preset: String,
    min_spacing: f64,
    galaxies: Vec<GalaxyRecord<'a>>,
    regions: &'a [Region],
    stars: Stars<'a>,
    lanes: &'a [Lane],
    gateways: Vec<Lane>,
    homes: Vec<u32>,
    fairness: &'a [Home],
    chokepoints: &'a [u32],
    notices: &'a [String],
}

#[derive(Serialize)]
struct GalaxyRecord<'a> {
    name: &'a str,
    shape: Shape,
    centre: [f64; 3],
    normal: [f64; 3],
    radius: f64,
}

#[derive(Serialize)]
struct StarRecord<'a> {
    id: usize,
    name: &'a str,
    position: [f64; 3],
    galaxy: u32,
    class: char,
    temperature_k: u32,
    colour: &'a str,
    region: Option<u32>,
}

/// Streams the stars, so that they are never all in memory twice.
struct Stars<'a>(&'a StarMap, &'a Progress);

impl Serialize for Stars<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::{Error, SerializeSeq};
        let Self(map, progress) = *self;
        let mut colours = std::collections::BTreeMap::new();
        let mut list = serializer.serialize_seq(Some(map.stars().len()))?;
        for (id, star) in map.stars().iter().enumerate() {
            progress.report(id as f32 / map.stars().len() as f32).map_err(S::Error::custom)?;
            let colour = colours.entry(star.temperature_k).or_insert_with(|| {
                let [red, green, blue] = srgb_of(star.temperature_k);
                format!("#{red:02x}{green:02x}{blue:02x}")
            });
            list.serialize_element(&StarRecord {
                id,
                name: &star.name,
                position: star.position.to_array(),
                galaxy: star.galaxy,
                class: star.class(),
                temperature_k: star.temperature_k,
                colour,
                region: map.region_of.get(id).copied(),
            })?;
        }
        list.end()
    }
}

/// Writes `map`, which `scene` made.
pub fn write_map_json(file: PendingFile, scene: &Scene, map: &StarMap, progress: &Progress) -> Result<(), ExportError> {
    let galaxies = map.islands.iter().zip(&map.galaxy_names).map(|(island, name)| GalaxyRecord {
        name,
        shape: island.shape,
        centre: island.centre.to_array(),
        normal: island.map_from_galaxy.z_axis.to_array(),
        radius: island.reach,
    });
    let document = Document {
        format: "ergosphere-galaxy",
        version: 1,
        preset: scene.to_ron(Some(file.folder())),
        min_spacing: map.spacing,
        galaxies: galaxies.collect(),
        regions: &map.regions,
        stars: Stars(map, progress),
        lanes: &map.lanes,
        gateways: map.gateways().collect(),
        homes: map.homes.iter().map(|home| home.star).collect(),
        fairness: &map.homes,
        chokepoints: &map.chokepoints,
        notices: &map.notices,
    };
    let written = file.commit(|writer| {
        serde_json::to_writer(&mut *writer, &document)?;
        io::Write::write_all(writer, b"\n")
    });
    written.map_err(|error| progress.check().map_or_else(ExportError::from, |()| error))
}
