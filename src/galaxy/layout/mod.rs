//! One layout of a map as a picture, for the viewport and for every export: lists of plain shapes, in points.

mod borders;
mod camera;
mod figures;
mod glow;
mod labels;
mod layers;
mod legend;
mod light;
mod marks;
mod patches;
mod raster;
mod scenery;
mod vista;

use std::f64::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{DMat3, DVec3, UVec2, Vec2, Vec3};

pub use camera::MapCamera;
pub use figures::{counted, grouped, light_years};
pub use glow::Glow;
pub use labels::Label;
pub use layers::{Layer, Marks};
pub use marks::{Colour, home_colour};
pub use raster::RASTER_REACH;
pub use scenery::{DENSITY_SIDE, Scenery};
pub use vista::{SeenStar, Vista};

use self::patches::{Patch, Ranked};
use super::StarMap;
use crate::scene::{Galaxy, MapLayers, MapStyle, MapView};

/// A star this many points outside a picture may still shine into it.
const OVERHANG: f32 = 30.0;

/// A star in a photograph. It, [`Cloud`] and [`Mark`] have twins in `shaders/map_*.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Spark {
    /// Linear light at the middle.
    pub light: Vec3,
    /// The standard deviation of its core.
    pub width: f32,
    pub centre: Vec2,
    /// How far its light reaches.
    pub reach: f32,
    /// The strength of its diffraction spikes.
    pub spikes: f32,
}

/// The light of a galaxy's disc or of a bulge. A point's offset from `centre` times `right` and `down` is where the
/// line of sight passes through the body's own space, in which its radius is 1.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Cloud {
    pub right: Vec3,
    pub brightness: f32,
    pub down: Vec3,
    /// For a disc: how far, in radians, its clouds are dragged round by the rim.
    pub swirl: f32,
    /// The direction of the line of sight.
    pub sight: Vec3,
    /// For a disc: half its thickness.
    pub half_depth: f32,
    pub centre: Vec2,
    /// Half the size of a box round it.
    pub reach: Vec2,
    /// For a disc: the number of its picture among the scenery's densities.
    pub picture: f32,
    /// For a disc: chooses its clouds.
    pub seed: f32,
    /// For a disc: the opacity of its dust.
    pub dust: f32,
    /// For a disc: the radius within which its stars are old.
    pub core: f32,
}

/// A line with round ends, which may be a dot, or the outline of one, which may be a ring.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Mark {
    pub from: Vec2,
    pub to: Vec2,
    pub width: f32,
    /// How far from the line its outline runs; 0 for the line itself.
    pub outline: f32,
    /// The length of a dash and a gap; 0 for none.
    pub dash: f32,
    pub colour: Colour,
}

/// A map with the settings that made it, ready to be drawn.
pub struct Atlas {
    pub settings: Galaxy,
    pub map: StarMap,
    pub scenery: Scenery,
}

impl Atlas {
    pub fn new(settings: Galaxy, map: StarMap) -> Self {
        Self { scenery: Scenery::new(&map, &settings), settings, map }
    }

    pub fn camera(&self, view: &MapView, size: Vec2) -> MapCamera {
        MapCamera::new(&self.map, &self.settings, view, size)
    }

    /// The star nearest to a point of the picture, if one is within `reach` of it.
    pub fn pick(&self, camera: &MapCamera, point: Vec2, reach: f32) -> Option<u32> {
        let shown = camera.shown_galaxies(&self.map);
        let patches = self.scenery.patches.within(camera, [point - reach, point + reach]);
        let stars = patches.filter(|patch| shown[patch.galaxy as usize]).flat_map(|patch| &patch.stars);
        let square = |star: u32| camera.project(self.map.stars()[star as usize].position).distance_squared(point);
        let near =
            stars.map(|ranked| (square(ranked.star), ranked.star)).filter(|&(square, _)| square <= reach * reach);
        near.min_by_key(|&(square, star)| (square.to_bits(), star)).map(|(_, star)| star)
    }

    /// A galaxy's bulges on the map, with the copies that a symmetric map has.
    fn bulges(&self, galaxy: usize) -> impl Iterator<Item = PlacedBulge> {
        let (island, fold) = (&self.map.islands[galaxy], self.settings.fold());
        let bulges = self.scenery.looks[galaxy].0.bulges.iter();
        bulges.flat_map(move |bulge| (0..fold).map(move |copy| (bulge, copy))).map(move |(bulge, copy)| {
            let turn = DMat3::from_rotation_z(TAU * f64::from(copy) / f64::from(fold));
            let map_from_radii = island.map_from_galaxy * self.settings.radius * turn;
            PlacedBulge {
                centre: island.centre + map_from_radii * bulge.centre,
                map_from_body: map_from_radii * DMat3::from_diagonal(bulge.semi_axes),
                brightness: bulge.brightness / f64::from(fold),
            }
        })
    }

    /// The typical distance in light years between a star and its neighbours, as seen from afar.
    pub fn star_gap(&self) -> f64 {
        1.25 * self.settings.radius / (self.map.stars().len() as f64 / self.map.islands.len() as f64).max(1.0).sqrt()
    }
}

/// An ellipsoid of old stars, which in its own space is the unit ball.
struct PlacedBulge {
    centre: DVec3,
    map_from_body: DMat3,
    brightness: f64,
}

/// What the user is pointing at.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Highlights {
    pub selected: Option<u32>,
    pub route: Vec<u32>,
}

/// A picture of a map, from back to front.
pub struct Layout {
    pub style: MapStyle,
    /// How much of the faint sky behind the map shows, from 0 to 1.
    pub backdrop: f32,
    pub bulges: Vec<Cloud>,
    pub discs: Vec<Cloud>,
    pub sparks: Vec<Spark>,
    /// The star that each spark shows, or on a chart each mark of [`Layer::Stars`].
    pub stars: Vec<u32>,
    pub marks: Marks,
    pub labels: Vec<Label>,
}

/// A star that the picture shows.
#[derive(Clone, Copy)]
struct Seen {
    star: u32,
    point: Vec2,
    faintness: f32,
}

/// What every part of the layout works from.
struct Sheet<'a> {
    atlas: &'a Atlas,
    map: &'a StarMap,
    view: &'a MapView,
    layers: &'a MapLayers,
    highlights: &'a Highlights,
    camera: MapCamera,
    /// The typical distance in points between neighbouring stars.
    gap: f32,
    shown_galaxies: Vec<bool>,
}

impl Sheet<'_> {
    fn point(&self, star: u32) -> Vec2 {
        self.camera.project(self.map.stars()[star as usize].position)
    }

    fn shows(&self, star: u32) -> bool {
        self.shown_galaxies[self.map.stars()[star as usize].galaxy as usize]
    }

    fn is_chart(&self) -> bool {
        self.view.style == MapStyle::Chart
    }

    /// The radius of a galaxy in points.
    fn radius(&self) -> f32 {
        (self.atlas.settings.radius * self.camera.points_per_ly) as f32
    }

    /// The patches that may have something in the picture or within [`OVERHANG`] of it.
    fn patches(&self) -> impl Iterator<Item = &Patch> {
        let corners = [Vec2::splat(-OVERHANG), self.camera.size + OVERHANG];
        let patches = self.atlas.scenery.patches.within(&self.camera, corners);
        patches.filter(|patch| self.shown_galaxies[patch.galaxy as usize])
    }

    /// The stars in the picture, or the brightest of them if there are more than `most`, in the order of the list.
    fn seen(&self, most: usize) -> Vec<Seen> {
        let mut unread: Vec<&[Ranked]> = self.patches().map(|patch| &patch.stars[..]).collect();
        let candidates: usize = unread.iter().map(|stars| stars.len()).sum();
        // Ever fainter stars are let in until there are enough, so that most of a large map is never looked at.
        let (mut seen, mut limit) = (Vec::new(), (most + 1) as f32 / candidates as f32 / 2.0);
        while seen.len() < most && !unread.is_empty() {
            unread.retain_mut(|stars| {
                let brighter;
                (brighter, *stars) = stars.split_at(stars.iter().take_while(|star| star.faintness < limit).count());
                let placed = |&Ranked { faintness, star }| Seen { star, point: self.point(star), faintness };
                seen.extend(brighter.iter().map(placed).filter(|seen| self.camera.sees(seen.point, OVERHANG)));
                !stars.is_empty()
            });
            limit *= (1.05 * most as f32 / seen.len() as f32).min(4.0);
        }
        if seen.len() > most {
            seen.select_nth_unstable_by_key(most, |seen| seen.faintness.to_bits());
            seen.truncate(most);
        }
        seen.sort_unstable_by_key(|seen| seen.star);
        seen
    }
}

/// 0 below `low`, 1 above `high`, and smooth between.
fn fade(low: f32, high: f32, value: f32) -> f32 {
    let along = ((value - low) / (high - low)).clamp(0.0, 1.0);
    along * along * (3.0 - 2.0 * along)
}

impl Layout {
    /// The most stars worth drawing on so many pixels. Fainter ones would add nothing that can be seen.
    pub fn most_stars(pixels: UVec2) -> usize {
        pixels.element_product() as usize / 4
    }

    /// Lays out a picture of `size` points with the view and layers of `look`. It draws at most `most_stars` stars.
    pub fn new(atlas: &Atlas, look: &Galaxy, highlights: &Highlights, size: Vec2, most_stars: usize) -> Self {
        let camera = atlas.camera(&look.view, size);
        let gap = (atlas.star_gap() * camera.points_per_ly) as f32;
        let sheet = Sheet {
            atlas,
            map: &atlas.map,
            view: &look.view,
            layers: &look.layers,
            highlights,
            camera,
            gap,
            shown_galaxies: camera.shown_galaxies(&atlas.map),
        };
        let seen = sheet.seen(most_stars);
        let (bulges, discs) = sheet.clouds();
        let mut marks = sheet.marks(&seen);
        let sparks = if sheet.is_chart() { Vec::new() } else { seen.iter().map(|seen| sheet.spark(seen)).collect() };
        let stars = seen.iter().map(|seen| seen.star).collect();
        let labels = sheet.labels(seen);
        marks.add_backings(&labels);
        let backdrop = 1.0 - fade(12.0, 24.0, gap);
        Self { style: look.view.style, backdrop, bulges, discs, sparks, stars, marks, labels }
    }

    /// The same, with a margin that holds a title and a legend. `None` if the page is too small for that.
    pub fn poster(atlas: &Atlas, look: &Galaxy, title: &str, size: Vec2, most_stars: usize) -> Option<Self> {
        let margin = legend::Margin::of(size)?;
        // A print needs more room round the map than a viewport does, above all for the regions' borders.
        let look = Galaxy { view: MapView { zoom: 0.94 * look.view.zoom, ..look.view.clone() }, ..look.clone() };
        let mut layout = Self::new(atlas, &look, &Highlights::default(), margin.map_size, most_stars);
        margin.draw(&mut layout, atlas, title);
        Some(layout)
    }
}
