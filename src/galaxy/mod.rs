//! Star maps: shapes, spacing, names, lanes, homes and edits, and their layout as a picture.
//!
//! The same settings give the same map, bit for bit, on any platform and with any number of threads.

mod census;
mod classes;
mod editing;
mod fit;
mod homes;
mod lanes;
pub mod layout;
mod names;
mod network;
mod place;
mod random;
mod regions;
mod roster;
mod shapes;
mod spacing;
mod stored;
mod universe;

use std::ops::Range;

use glam::DVec3;

pub use census::Census;
pub use classes::{CLASSES, colour_of, encode_srgb, srgb_of};
pub use editing::{Edit, EditError};
pub use homes::{Home, NEARBY_JUMPS};
pub use names::one_line;
pub use network::Network;
pub use regions::Region;
pub use roster::{Roster, Star};
pub use stored::{MOST_STORED_MEGABYTES, self_contained};
pub use universe::{Island, Placement, place};

use crate::assets::{AssetError, MapAssets};
use crate::jobs::{Cancelled, Progress};
use crate::scene::{Edits, Galaxy, MOST_STARS, StarId};

/// The places in the list of a lane's two stars, the lower first.
pub type Lane = [u32; 2];

/// Why there is no map.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum MapError {
    #[error(
        "{stars} stars do not fit {spacing} ly apart in this shape at a radius of {radius} ly; \
         galaxy.min_spacing={working_spacing}{} would work",
        working_radius.map(|radius| format!(" or galaxy.radius={radius}")).unwrap_or_default()
    )]
    Crowded { stars: u32, spacing: f64, radius: f64, working_spacing: f64, working_radius: Option<f64> },
    #[error(
        "{count} galaxies of {stars} stars are more than the {MOST_STARS} stars that a map may hold; \
         galaxy.stars={} would work", MOST_STARS / count
    )]
    TooManyStars { stars: u32, count: u32 },
    #[error(
        "{stars} stars do not fit in {sectors} sectors of at most {limit}; galaxy.sectors.limit={needed} would work"
    )]
    SectorsFull { stars: u32, sectors: u32, limit: u32, needed: u32 },
    #[error(
        "no part of the picture is bright enough to hold stars; \
         set galaxy.image.invert for a dark drawing, or lower galaxy.image.threshold"
    )]
    BlankPicture,
    #[error(transparent)]
    Asset(#[from] AssetError),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// A finished map. Stars are referred to by their places in [`Self::stars`].
pub struct StarMap {
    pub roster: Roster,
    /// Ordered by their ends.
    pub lanes: Vec<Lane>,
    pub network: Network,
    pub islands: Vec<Island>,
    pub galaxy_names: Vec<String>,
    pub homes: Vec<Home>,
    pub regions: Vec<Region>,
    /// Each star's region. Empty if the map has none.
    pub region_of: Vec<u32>,
    /// The stars whose loss would cut off a fair part of the map, in order.
    pub chokepoints: Vec<u32>,
    /// The spacing that holds, in light years.
    pub spacing: f64,
    /// The preferred length of a lane that holds, in light years.
    pub preferred_length: f64,
    /// What the user should know about this map.
    pub notices: Vec<String>,
    /// The edits whose stars are not on this map, in words.
    pub lost_edits: Vec<String>,
    /// The homes that the map has without its edits, if that had to be worked out.
    pub unedited_homes: Option<Vec<StarId>>,
}

impl StarMap {
    pub fn generate(settings: &Galaxy, assets: &MapAssets, progress: &Progress) -> Result<Self, MapError> {
        Self::generate_knowing(None, settings, assets, progress)
    }

    /// The same map, sooner, given the `unedited_homes` of one whose settings differ only in their edits.
    pub fn generate_knowing(
        unedited_homes: Option<Vec<StarId>>,
        settings: &Galaxy,
        assets: &MapAssets,
        progress: &Progress,
    ) -> Result<Self, MapError> {
        let assets = &*stored::or_stored(assets, settings);
        let placement = place(settings, assets, progress)?;
        let unedited_homes = match unedited_homes {
            None if keeps_unedited_homes(settings) => {
                let unedited = Galaxy { edits: Edits::default(), regions: 0, ..settings.clone() };
                Self::generate(&unedited, assets, progress)?.unedited_homes
            }
            known => known,
        };
        let kept_homes = unedited_homes.as_ref().filter(|_| keeps_unedited_homes(settings));
        let given_homes = kept_homes.unwrap_or(&settings.edits.homes);
        progress.report(0.25)?;
        let namer = names::Namer::new(settings, &assets.names);
        let roster = Roster::new(settings, &placement, &namer);
        let mut notices = notices(settings, assets, &placement);
        let Placement { islands, spacing, .. } = placement;
        let stars = &roster.stars;
        progress.report(0.35)?;

        // Homes and regions need to know who neighbours whom, even on a map without lanes.
        let is_graph_needed =
            settings.lanes.enabled || settings.homes + settings.regions > 0 || settings.edits.count() > 0;
        let tree = lanes::Tree::new(stars.iter().map(|star| star.position).take_while(|_| is_graph_needed));
        let candidates = if is_graph_needed { lanes::candidates(stars, &tree, progress)? } else { Vec::new() };
        progress.report(0.75)?;
        let connect = || {
            let (mut lanes, preferred_length) = lanes::choose(&candidates, &roster, &tree, settings);
            editing::apply_to_lanes(&settings.edits, &roster, &mut lanes);
            let network = Network::new(stars.len(), lanes.iter().copied());
            (lanes, network, preferred_length)
        };
        let ((mut lanes, mut network, preferred_length), (regions, region_of)) =
            rayon::join(connect, || regions::divide(settings, stars, &candidates, &namer));
        progress.report(0.85)?;
        let least_cut_off = (settings.stars / 100).max(3);
        let (homes, chokepoints) = rayon::join(
            || homes::choose(settings, given_homes, &roster, &network, progress),
            || if settings.lanes.enabled { network.chokepoints(least_cut_off) } else { Vec::new() },
        );
        notices.extend(editing::broken_guarantees(settings, spacing, &roster, &tree, &lanes));
        if !settings.lanes.enabled {
            (lanes, network) = (Vec::new(), Network::new(stars.len(), std::iter::empty()));
        }
        let lost_edits = editing::lost(&settings.edits, &roster);
        if let Some(first) = lost_edits.first() {
            notices.push(format!(
                "Edits whose stars are not on this map are kept for later: {}, such as {first}.",
                lost_edits.len()
            ));
        }
        let galaxy_names = (0..settings.count).map(|galaxy| namer.place(galaxy.into())).collect();
        let homes = homes?;
        let home_ids = || homes.iter().map(|home| stars[home.star as usize].id).collect();
        let unedited_homes = (settings.edits.count() == 0).then(home_ids).or(unedited_homes);
        Ok(Self {
            roster,
            lanes,
            network,
            islands,
            galaxy_names,
            homes,
            regions,
            region_of,
            chokepoints,
            spacing,
            preferred_length,
            notices,
            lost_edits,
            unedited_homes,
        })
    }

    /// Fair starts for a map that has no homes. `settings` are those that made it.
    pub fn suggest_homes(&self, settings: &Galaxy, homes: u32, progress: &Progress) -> Result<Vec<Home>, Cancelled> {
        let settings = Galaxy { homes, symmetric: false, ..settings.clone() };
        homes::choose(&settings, &[], &self.roster, &self.network, progress)
    }

    /// The stars in an order that the seed alone decides.
    pub fn shuffled(&self, seed: u32) -> Vec<u32> {
        let key = random::Key::new(seed, random::Stream::Shuffle);
        let mut order: Vec<u32> = (0..self.stars().len() as u32).collect();
        order.sort_by_key(|&star| key.with(self.stars()[star as usize].id.serial()).bits());
        order
    }

    pub fn stars(&self) -> &[Star] {
        &self.roster.stars
    }

    /// The part of the list of stars that each galaxy has, unless that is empty.
    fn galaxy_spans(&self) -> impl Iterator<Item = Range<usize>> {
        let start = |galaxy: usize| self.stars().partition_point(|star| (star.galaxy as usize) < galaxy);
        (0..self.islands.len()).map(move |galaxy| start(galaxy)..start(galaxy + 1)).filter(|span| !span.is_empty())
    }

    /// The galaxy whose centre is nearest.
    fn galaxy_near(&self, position: DVec3) -> usize {
        nearest(self.islands.iter().map(|island| island.centre), position)
    }

    /// The lanes that join two galaxies.
    pub fn gateways(&self) -> impl Iterator<Item = Lane> {
        self.lanes.iter().copied().take_while(|_| self.islands.len() > 1).filter(|&lane| self.is_gateway(lane))
    }

    pub fn is_gateway(&self, [from, to]: Lane) -> bool {
        self.stars()[from as usize].galaxy != self.stars()[to as usize].galaxy
    }

    /// The distance between two stars, in light years.
    pub fn length(&self, [from, to]: Lane) -> f64 {
        self.stars()[from as usize].position.distance(self.stars()[to as usize].position)
    }

    /// Up to `most` stars whose names hold `query`, whatever its case. Names that start with it come first.
    pub fn search(&self, query: &str, most: usize) -> Vec<u32> {
        let query = query.trim().to_uppercase();
        let rank = |(star, number): (&Star, u32)| Some((names::find(&star.name, &query)?, star.name.len(), number));
        let mut found: Vec<_> = self.stars().iter().zip(0..).filter_map(rank).collect();
        if found.len() > most {
            found.select_nth_unstable(most);
            found.truncate(most);
        }
        found.sort_unstable();
        found.into_iter().map(|(.., star)| star).collect()
    }

    pub fn region(&self, star: u32) -> Option<&Region> {
        self.region_of.get(star as usize).map(|&region| &self.regions[region as usize])
    }

    /// The shortest of the routes with the fewest jumps, both ends included.
    pub fn route(&self, from: u32, to: u32) -> Option<Vec<u32>> {
        self.network.route(self.stars(), from, to)
    }
}

/// Without homes set by hand, an edited map keeps the homes that it had before the edits.
fn keeps_unedited_homes(Galaxy { edits, homes, stars, count, .. }: &Galaxy) -> bool {
    let is_mostly_generated = 2 * edits.count() < (stars * count) as usize;
    *homes > 0 && edits.homes.is_empty() && edits.count() > 0 && is_mostly_generated
}

/// The lowest and the highest corner of a box round some places.
fn bounds(places: impl Iterator<Item = DVec3>) -> [DVec3; 2] {
    places.fold([DVec3::MAX, DVec3::MIN], |[low, high], place| [low.min(place), high.max(place)])
}

/// The number of the place that is nearest `to` another.
fn nearest(places: impl Iterator<Item = DVec3>, to: DVec3) -> usize {
    let squares = places.map(|place| place.distance_squared(to)).enumerate();
    squares.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(number, _)| number)
}

/// Where the map had to depart from what the settings ask for.
fn notices(settings: &Galaxy, assets: &MapAssets, placement: &Placement) -> Vec<String> {
    let (total, fold, arms) = ((settings.stars * settings.count) as usize, settings.fold(), universe::arms(settings));
    let (spare, listed) = (settings.stars % fold, assets.names.len());
    let mut notices = Vec::new();
    if placement.crowded_out * 50 > total {
        let percent = placement.crowded_out * 100 / total;
        notices
            .push(format!("The spacing crowded {percent}% of the stars out of the shape; lower it to keep the shape."));
    }
    if (1..total).contains(&listed) {
        notices.push(format!("The name list has {listed} names for {total} stars; the other names are generated."));
    }
    if settings.homes as usize > total {
        notices.push(format!("There are more homes than stars, so the map has only {total}."));
    }
    if settings.homes > 0 && !settings.lanes.enabled {
        notices.push("Lanes are off, so the homes' jumps count the lanes that the map would have.".into());
    }
    if settings.symmetric && !settings.can_be_symmetric() {
        notices.push("A symmetric map needs one galaxy and at least two homes, so this one is not symmetric.".into());
    }
    if settings.has_arms() && arms != settings.arms {
        notices.push(format!("To be symmetric for {fold} homes, the galaxy has {arms} arms."));
    }
    if spare > 1 {
        let exact = settings.stars - spare + fold;
        notices.push(format!("{spare} stars at the centre have no copies; {exact} stars would be exactly symmetric."));
    }
    notices
}
