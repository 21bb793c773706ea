//! An Endless Sky plugin that adds the map beside the game's own.

use std::collections::HashSet;

use glam::DVec2;

use super::board;
use crate::export::map::folder::{FolderFiles, FolderPlan};
use crate::export::map::writing::Writing;
use crate::galaxy::layout::counted;
use crate::jobs::Cancelled;

pub const PLAN: FolderPlan = FolderPlan { descriptor: "plugin.txt", companion: None };
/// The game compares every system with every other as it loads.
pub const MOST_SYSTEMS: usize = 10_000;

/// The median link of the game's own map. A jump drive reaches 100.
const USUAL_LINK: f64 = 63.0;
const LEAST_GAP: f64 = 20.0;
/// The map lies to the left of this x, well clear of the game's own, which reaches to about -1450.
const RIGHT_EDGE: f64 = -3000.0;
/// The stock system from which a link leads to the first home.
const DOOR: &str = "Sol";
/// From hot to cool: the least temperature, a sprite that every release has, and the radius of the habitable zone.
const SUNS: [(u32, &str, u32); 12] = [
    (10_000, "b5", 5000),
    (8700, "a0", 3600),
    (7500, "a5", 3000),
    (6700, "f0", 2200),
    (6000, "f5", 1700),
    (5600, "g0", 1080),
    (5200, "g5", 800),
    (4400, "k0", 560),
    (3700, "k5", 430),
    (3300, "m0", 320),
    (2800, "m4", 230),
    (0, "m8", 140),
];

/// The format has no escapes, so a token can hold only one of the two kinds of quotation mark.
fn without_both_marks(text: &str) -> Option<String> {
    (text.contains('"') && text.contains('`')).then(|| text.replace('`', "'"))
}

fn token(text: &str) -> String {
    let text = without_both_marks(text).unwrap_or_else(|| text.into());
    if text.contains('"') { format!("`{text}`") } else { format!("\"{text}\"") }
}

/// Each star's name, made unique again after any change.
fn names(writing: &Writing<'_>) -> Vec<String> {
    let mut names = writing.names();
    writing.rewrite(&mut names, "Backticks beside quotation marks became apostrophes", without_both_marks);
    let mut taken = HashSet::new();
    writing.rewrite(&mut names, "A number tells apart names that had become the same", |name| {
        let mut numbered = (2..).map(|number| format!("{name} {number}"));
        if taken.insert(name.to_owned()) { None } else { numbered.find(|name| taken.insert(name.clone())) }
    });
    names.into_iter().map(String::from).collect()
}

/// Where the game has each star. On its screen y runs down.
fn positions(writing: &Writing<'_>) -> Result<Vec<DVec2>, Cancelled> {
    let mut points = board::flattened(writing);
    let lengths = writing.map.lanes.iter().map(|&[from, to]| points[from as usize].distance(points[to as usize]));
    let mut lengths: Vec<f64> = lengths.filter(|&length| length > 0.0).collect();
    lengths.sort_by(f64::total_cmp);
    let scale = lengths.get(lengths.len() / 2).map_or(1.0, |median| USUAL_LINK / median);
    points.iter_mut().for_each(|point| *point *= DVec2::new(scale, -scale));
    board::spread(&mut points, LEAST_GAP, f64::INFINITY, writing)?;
    let shift = RIGHT_EDGE - points.iter().map(|point| point.x).fold(f64::MIN, f64::max);
    Ok(points.into_iter().map(|point| point + shift * DVec2::X).collect())
}

pub fn files(name: &str, writing: &Writing<'_>) -> Result<FolderFiles, Cancelled> {
    let map = writing.map;
    let (homes, points, names) = (board::homes(writing)?, positions(writing)?, names(writing));
    // A name is a key, and Vega would rewrite the game's Vega. No stock name ends in a blank, which does not show.
    let key = |star: u32| token(&format!("{} ", names[star as usize]));
    let port = |star: u32| token(&format!("{} Prime ", names[star as usize]));

    let mut lines = vec![format!("system {DOOR}"), format!("\tadd link {}", key(homes[0]))];
    for (star, DVec2 { x, y }) in (0..).zip(points) {
        let temperature_k = map.stars()[star as usize].temperature_k;
        let (_, sprite, habitable) = SUNS[SUNS.partition_point(|&(least, ..)| temperature_k < least)];
        let is_home = homes.contains(&star);
        let government = if is_home { "Independent" } else { "Uninhabited" };
        lines.push(format!(
            "\nsystem {}\n\tpos {x:.2} {y:.2}\n\tgovernment {government}\n\thabitable {habitable}",
            key(star)
        ));
        // A link goes one way, so both ends list it.
        lines.extend(map.network.neighbours(star).iter().map(|&neighbour| format!("\tlink {}", key(neighbour))));
        lines.extend((star == homes[0]).then(|| format!("\tlink {DOOR}")));
        lines.push(format!("\tobject\n\t\tsprite star/{sprite}\n\t\tperiod 10"));
        if is_home {
            let distance = habitable.clamp(400, 1500);
            lines.push(format!(
                "\tobject {}\n\t\tsprite planet/ocean0\n\t\tdistance {distance}\n\t\tperiod 360",
                port(star)
            ));
        }
    }
    // A home has a port, where ships refuel.
    for &home in &homes {
        let description = token(&format!("The one settled world of {}.", names[home as usize]));
        let spaceport = token("A landing field, with fuel for sale.");
        lines.push(format!(
            "\nplanet {}\n\tlandscape land/sea1\n\tdescription {description}\n\tspaceport {spaceport}",
            port(home)
        ));
    }
    let about = format!("A map of {}, reached by a link from {DOOR}.", counted(names.len(), "system"));
    Ok(FolderFiles {
        descriptor: format!("name {}\nabout {}\n", token(name), token(&about)),
        map: ("data/map.txt".into(), lines.join("\n") + "\n"),
        companion: String::new(),
    })
}
