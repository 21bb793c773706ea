//! One layout of a map as a picture, for the viewport and for every export: lists of plain shapes, in points.

mod camera;
mod labels;
mod layers;
mod legend;
mod light;
mod marks;
mod scenery;
mod vista;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

pub use camera::MapCamera;
pub use labels::{Label, counted, grouped, light_years};
pub use layers::{Layer, Marks};
pub use marks::{Colour, home_colour};
pub use scenery::{DENSITY_SIDE, RASTER_REACH, Scenery};
pub use vista::{SeenStar, Vista};

use super::StarMap;
use crate::scene::{Galaxy, MapLayers, MapStyle, MapView};

/// A star in a photograph. These four structs have twins in `shaders/map_light.wgsl` and `shaders/map_marks.wgsl`.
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

    /// The typical distance in light years between a star and its neighbours, as seen from afar.
    pub fn star_gap(&self) -> f64 {
        1.25 * self.settings.radius / (self.map.stars().len() as f64 / self.map.islands.len() as f64).max(1.0).sqrt()
    }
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

    /// The stars in the picture, or the brightest of them if there are more than `most`.
    fn seen(&self, most: usize) -> Vec<Seen> {
        let faintness = &self.atlas.scenery.faintness;
        let all = (0..).zip(faintness).map(|(star, &faintness)| Seen { star, point: self.point(star), faintness });
        let mut seen: Vec<Seen> =
            all.filter(|seen| self.camera.sees(seen.point, 30.0) && self.shows(seen.star)).collect();
        if seen.len() > most {
            seen.select_nth_unstable_by(most, |a, b| a.faintness.total_cmp(&b.faintness));
            seen.truncate(most);
        }
        seen
    }
}

/// 0 below `low`, 1 above `high`, and smooth between.
fn fade(low: f32, high: f32, value: f32) -> f32 {
    let along = ((value - low) / (high - low)).clamp(0.0, 1.0);
    along * along * (3.0 - 2.0 * along)
}

impl Layout {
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
        marks.all.extend(labels.iter().filter_map(Label::backing));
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
