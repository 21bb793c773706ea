//! The whole map as JSON or RON. `docs/galaxy.schema.json` describes the fields.

use std::io::{self, Write};
use std::path::Path;

use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};

use super::writing::{Hex, Writing};
use crate::galaxy::{Home, Lane, MOST_STORED_MEGABYTES, Region, self_contained, srgb_of};
use crate::scene::{Scene, Shape};

/// The preset comes before the long lists, so that opening the map need not read them.
#[derive(Serialize)]
struct Document<'a, Stars, Lanes> {
    format: &'static str,
    version: u32,
    preset: String,
    min_spacing: f64,
    galaxies: Vec<GalaxyRecord<'a>>,
    regions: &'a [Region],
    stars: Stars,
    lanes: Lanes,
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
    colour: Hex,
    region: Option<u32>,
}

/// A list that is made as it is written, so that it is never in memory twice.
struct Streamed<'a, Items>(&'a Writing<'a>, Items);

impl<Items: Iterator<Item: Serialize> + Clone> Serialize for Streamed<'_, Items> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(writing, items) = self;
        let mut list = serializer.serialize_seq(items.size_hint().1)?;
        for item in items.clone() {
            writing.step().map_err(S::Error::custom)?;
            list.serialize_element(&item)?;
        }
        list.end()
    }
}

/// Any path left in the preset starts from `folder`.
fn document<'a>(writing: &'a Writing<'a>, folder: &Path) -> impl Serialize + use<'a> {
    let (map, scene) = (writing.map, writing.export.scene);
    let scene = Scene { galaxy: self_contained(&scene.galaxy, writing.export.assets), ..scene.clone() };
    if scene.galaxy.catalogue.name_list.is_some() {
        writing.note(format!(
            "The name list is over {MOST_STORED_MEGABYTES} MB, so the preset holds only its path; keep the two together."
        ));
    }
    let galaxies = map.islands.iter().zip(&map.galaxy_names).map(|(island, name)| GalaxyRecord {
        name,
        shape: island.shape,
        centre: island.centre.to_array(),
        normal: island.map_from_galaxy.z_axis.to_array(),
        radius: island.reach,
    });
    let stars = map.stars().iter().enumerate().map(|(id, star)| StarRecord {
        id,
        name: &star.name,
        position: star.position.to_array(),
        galaxy: star.galaxy,
        class: star.class(),
        temperature_k: star.temperature_k,
        colour: Hex::of(srgb_of(star.temperature_k)),
        region: map.region_of.get(id).copied(),
    });
    Document {
        format: "ergosphere-galaxy",
        version: 1,
        preset: scene.to_ron(Some(folder)),
        min_spacing: map.spacing,
        galaxies: galaxies.collect(),
        regions: &map.regions,
        stars: Streamed(writing, stars),
        lanes: Streamed(writing, map.lanes.iter()),
        gateways: map.gateways().collect(),
        homes: map.homes.iter().map(|home| home.star).collect(),
        fairness: &map.homes,
        chokepoints: &map.chokepoints,
        notices: &map.notices,
    }
}

pub fn write_json<'a>(out: &mut impl Write, writing: &'a Writing<'a>, folder: &Path) -> io::Result<()> {
    serde_json::to_writer(&mut *out, &document(writing, folder))?;
    out.write_all(b"\n")
}

pub fn write_ron<'a>(out: &mut impl Write, writing: &'a Writing<'a>, folder: &Path) -> io::Result<()> {
    // A star or a lane takes one line.
    let layout = ron::ser::PrettyConfig::new().new_line("\n").depth_limit(2);
    let options = ron::Options::default();
    options.to_io_writer_pretty(&mut *out, &document(writing, folder), layout).map_err(io::Error::other)?;
    out.write_all(b"\n")
}
