//! A Stellaris mod with one static galaxy.

use std::f64::consts::FRAC_1_SQRT_2;

use glam::DVec2;

use super::board;
use crate::export::map::folder::{FolderFiles, FolderPlan};
use crate::export::map::writing::Writing;
use crate::jobs::Cancelled;

pub const PLAN: FolderPlan = FolderPlan { descriptor: "descriptor.mod", companion: Some("mod") };
/// Five times the game's own largest galaxy, in the same space.
pub const MOST_SYSTEMS: usize = 5000;

/// The game's map runs to 500 each way. A circle of this radius also clears the L-Cluster, which the game adds.
const BOUND: f64 = 460.0;
const L_CLUSTER: (DVec2, f64) = (DVec2::splat(-420.0), 70.0);
const LEAST_GAP: f64 = 5.0;
/// The game offers a map only for the shapes that it names.
const SHAPES: &str = "elliptical ring spiral_2 spiral_3 spiral_4 spiral_6 bar starburst cartwheel spoked";

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Plain,
    /// Uses the scripts of Steam Workshop item 3532904115.
    PaintAGalaxy,
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// The game reads these signs in a name as a variable, a command, a colour or an icon.
fn without_markup(name: &str) -> Option<String> {
    let plain =
        |letter| "$[]§£".chars().zip("S()SL".chars()).find(|&(sign, _)| sign == letter).map_or(letter, |pair| pair.1);
    Some(name.chars().map(plain).collect()).filter(|plain| plain != name)
}

pub fn files(name: &str, profile: Profile, writing: &Writing<'_>) -> Result<FolderFiles, Cancelled> {
    let mut descriptor = format!(
        "name={}\nversion=\"1\"\ntags={{\n\t\"Galaxy Generation\"\n}}\nsupported_version=\"v4.4.*\"\n",
        quoted(name)
    );
    if profile == Profile::PaintAGalaxy {
        descriptor += "# Needs the Paint a Galaxy mod, Steam Workshop item 3532904115.\n";
    }
    Ok(FolderFiles {
        companion: format!("{descriptor}path={}\n", quoted(&format!("mod/{name}"))),
        descriptor,
        map: (format!("map/setup_scenarios/{name}.txt").into(), scenario(name, profile, writing)?),
    })
}

/// Where the game has each star. On its screen x runs left and y down.
fn positions(writing: &Writing<'_>) -> Result<Vec<DVec2>, Cancelled> {
    let mut points = board::flattened(writing);
    // A small map is drawn smaller, as the game's own are.
    let radius = (60.0 + 15.0 * (points.len() as f64).sqrt()).min(BOUND - 10.0);
    let scale = radius / board::reach(points.iter().copied()).max(1e-9);
    points.iter_mut().for_each(|point| *point *= -scale);
    board::spread(&mut points, LEAST_GAP, BOUND, writing)?;
    Ok(points)
}

fn scenario(name: &str, profile: Profile, writing: &Writing<'_>) -> Result<String, Cancelled> {
    let (map, is_painted) = (writing.map, profile == Profile::PaintAGalaxy);
    let (homes, points) = (board::homes(writing)?, positions(writing)?);
    let mut names = writing.names();
    writing.rewrite(
        &mut names,
        "The signs $ [ ] § £, which the game reads as markup, became S ( ) S L",
        without_markup,
    );
    let jumps = map.network.flood(&homes, |_, _, _| {});
    // Beside a home there should be no monster, so the profile makes those systems ordinary.
    let is_ordinary = |star: u32| is_painted && (1..=2).contains(&jumps[star as usize]);
    // The game deals its special systems in the file's order, among those that have no initializer.
    let mut order = map.shuffled(writing.export.atlas.settings.seed);
    order.sort_by_key(|&star| (jumps[star as usize] != 0, !is_ordinary(star)));
    let anchors = order.iter().copied().filter(|&star| is_painted && jumps[star as usize] > 2);
    let zones = fallen_empire_zones(anchors, &points, &homes);

    let mut lines = header(name, points.len(), homes.len(), zones.len(), is_painted);
    for &star in &order {
        let (name, DVec2 { x, y }) = (quoted(&names[star as usize]), points[star as usize]);
        let role = if let Some(number) = homes.iter().position(|&home| home == star) {
            let weight = match profile {
                Profile::Plain => "base = 1".into(),
                Profile::PaintAGalaxy => {
                    format!(
                        "base = 0 add = value:painted_galaxy_spawn_weight|RANDOM_MODULO|10|RANDOM_VALUE|{}|",
                        number % 10
                    )
                }
            };
            format!("initializer = random_empire_init_0{} spawn_weight = {{ {weight} }} ", number % 6 + 1)
        } else if is_ordinary(star) {
            format!("initializer = painted_galaxy_rl_basic {}", flags("painted_galaxy", &["_automatic_initializer"]))
        } else if let Some((_, side)) = zones.iter().find(|(anchor, _)| *anchor == star) {
            flags(
                "painted_galaxy_fe_spawn",
                &["", &format!("_{side}"), "_random", &format!("_distance_{ZONE_DISTANCE}")],
            )
        } else {
            String::new()
        };
        lines
            .push(format!("system = {{ id = \"{star}\" name = {name} position = {{ x = {x:.2} y = {y:.2} }} {role}}}"));
    }
    lines.extend(map.lanes.iter().map(|[from, to]| format!("add_hyperlane = {{ from = \"{from}\" to = \"{to}\" }}")));
    Ok(format!("static_galaxy_scenario = {{\n\t{}\n}}\n", lines.join("\n\t")))
}

fn flags(start: &str, endings: &[&str]) -> String {
    let flags: String = endings.iter().map(|ending| format!("set_star_flag = {start}{ending} ")).collect();
    format!("effect = {{ {flags}}} ")
}

fn header(name: &str, systems: usize, homes: usize, zones: usize, is_painted: bool) -> Vec<String> {
    let rivals = homes.saturating_sub(1);
    // The game's own sizes step up every 200 systems.
    let size = (systems / 200).clamp(1, 5) - 1;
    let marauders = if is_painted { 1 + size / 2 } else { 0 };
    let settings = [
        ("name", quoted(name)),
        ("priority", "10".into()),
        ("random_hyperlanes", "no".into()),
        ("num_empires", format!("{{ min = 0 max = {rivals} }}")),
        ("num_empire_default", rivals.to_string()),
        ("advanced_empire_default", "0".into()),
        ("fallen_empire_default", size.min(zones).to_string()),
        ("fallen_empire_max", zones.to_string()),
        ("marauder_empire_default", marauders.min(size).to_string()),
        ("marauder_empire_max", marauders.to_string()),
        ("colonizable_planet_odds", "1.0".into()),
        ("primitive_odds", "1.0".into()),
        ("crisis_strength", format!("{:.2}", 0.5 + 0.25 * size as f64)),
        ("num_wormhole_pairs", "{ min = 0 max = 5 }".into()),
        ("num_wormhole_pairs_default", "1".into()),
        ("num_gateways", "{ min = 0 max = 5 }".into()),
        ("num_gateways_default", "1".into()),
        ("num_hyperlanes", "{ min = 0.5 max = 3 }".into()),
        ("num_hyperlanes_default", "1".into()),
    ];
    let shapes = SHAPES.split(' ').map(|shape| ("supports_shape", shape.into()));
    settings.into_iter().chain(shapes).map(|(key, value)| format!("{key} = {value}")).collect()
}

/// How far from its anchor Paint a Galaxy is told to build a fallen empire.
const ZONE_DISTANCE: f64 = 50.0;

/// Up to six stars that each have empty space for a fallen empire beside them, with the side on which it lies.
fn fallen_empire_zones(
    anchors: impl Iterator<Item = u32>,
    points: &[DVec2],
    homes: &[u32],
) -> Vec<(u32, &'static str)> {
    const RADIUS: f64 = 35.0;
    const K: f64 = FRAC_1_SQRT_2;
    const SIDES: [(&str, [f64; 2]); 8] = [
        ("e", [-1.0, 0.0]),
        ("se", [-K, K]),
        ("s", [0.0, 1.0]),
        ("sw", [K, K]),
        ("w", [1.0, 0.0]),
        ("nw", [K, -K]),
        ("n", [0.0, -1.0]),
        ("ne", [-K, -K]),
    ];
    // Each zone keeps away from the homes, the L-Cluster and the zones before it.
    let mut shunned: Vec<(DVec2, f64)> =
        homes.iter().map(|&home| (points[home as usize], 45.0)).chain([L_CLUSTER]).collect();
    let zone = |anchor: u32| {
        let sides = SIDES.map(|(side, step)| (side, points[anchor as usize] + DVec2::from(step) * ZONE_DISTANCE));
        let (side, centre) = sides.into_iter().find(|&(_, centre)| {
            centre.abs().max_element() <= BOUND
                && shunned.iter().all(|(place, radius)| place.distance(centre) >= radius + RADIUS)
                && points.iter().all(|point| point.distance(centre) >= RADIUS)
        })?;
        shunned.push((centre, 3.0 * RADIUS));
        Some((anchor, side))
    };
    anchors.filter_map(zone).take(6).collect()
}
