//! The lines, dots and rings of a picture.

use glam::{DVec2, Vec2};

use super::borders::Border;
use super::{Layer, Mark, Marks, Seen, Sheet, fade};
use crate::galaxy::shapes::sector_grid_corner;
use crate::galaxy::srgb_of;
use crate::scene::Shape;

/// sRGB and opacity.
pub type Colour = [u8; 4];

pub(super) const INK: Colour = [214, 224, 240, 255];
pub(super) const HIGHLIGHT: Colour = [255, 205, 96, 255];
pub(super) const LANE: Colour = [132, 168, 222, 255];
pub(super) const GATEWAY: Colour = [214, 140, 255, 255];
const CHOKEPOINT: Colour = [255, 122, 96, 255];
const PALETTE: [[u8; 3]; 12] = [
    [96, 190, 255],
    [255, 150, 100],
    [120, 220, 150],
    [235, 130, 200],
    [240, 215, 105],
    [160, 145, 255],
    [90, 220, 215],
    [255, 120, 125],
    [185, 220, 105],
    [205, 160, 125],
    [135, 165, 215],
    [215, 170, 245],
];

/// The colour of a home or of a region, by its number.
pub fn home_colour(number: usize) -> Colour {
    let [red, green, blue] = PALETTE[number % PALETTE.len()];
    [red, green, blue, 255]
}

pub(super) fn faded([red, green, blue, opacity]: Colour, share: f32) -> Colour {
    [red, green, blue, (f32::from(opacity) * share).round() as u8]
}

pub(super) fn line(from: Vec2, to: Vec2, width: f32, colour: Colour) -> Mark {
    Mark { from, to, width, outline: 0.0, dash: 0.0, colour }
}

pub(super) fn ring(centre: Vec2, radius: f32, width: f32, colour: Colour) -> Mark {
    Mark { outline: radius, ..line(centre, centre, width, colour) }
}

pub(super) fn diamond(centre: Vec2, radius: f32) -> [Mark; 4] {
    [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y]
        .map(|corner| line(centre + corner * radius, centre + corner.perp() * radius, 1.1, CHOKEPOINT))
}

pub(super) fn home_badge(centre: Vec2, radius: f32, number: usize) -> [Mark; 2] {
    let colour = home_colour(number);
    [line(centre, centre, 2.0 * radius, faded(colour, 0.22)), ring(centre, radius, 1.8, colour)]
}

/// Dim rather than translucent, so that the joints do not show.
pub(super) fn border_colour(region: usize) -> Colour {
    let [red, green, blue, _] = home_colour(region).map(|channel| (f32::from(channel) * 0.62) as u8);
    [red, green, blue, 255]
}

/// The largest of 1, 2 or 5 times a power of ten that is at most `length`.
fn round_length(length: f64) -> f64 {
    let power = 10f64.powf(length.log10().floor());
    [5.0, 2.0].map(|digit| digit * power).into_iter().find(|&round| round <= length).unwrap_or(power)
}

impl Sheet<'_> {
    pub(super) fn marks(&self, seen: &[Seen]) -> Marks {
        let mut marks = Marks::default();
        if self.layers.grid {
            marks.add(Layer::Grid, self.grid());
        }
        if self.layers.regions {
            let width = 0.8 + 0.7 * fade(100.0, 400.0, self.radius());
            let is_shown = |border: &&Border| self.shows(self.map.regions[border.region as usize].seat);
            marks.add(
                Layer::Borders,
                self.atlas.scenery.borders.iter().filter(is_shown).filter_map(|border| {
                    let [from, to] = border.ends.map(|end| self.camera.project(end));
                    self.clipped(line(from, to, width, border_colour(border.region as usize)))
                }),
            );
        }
        if self.layers.lanes {
            marks.add(Layer::Lanes, self.lanes());
            marks.add(Layer::Gateways, self.gateways());
        }
        let route = self.highlights.route.array_windows();
        marks.add(
            Layer::Route,
            route.filter_map(|&[from, to]| self.clipped(line(self.point(from), self.point(to), 2.2, HIGHLIGHT))),
        );
        if self.is_chart() {
            marks.add(
                Layer::Stars,
                seen.iter().map(|seen| {
                    let [red, green, blue] = srgb_of(self.map.stars()[seen.star as usize].temperature_k);
                    let colour = faded([red, green, blue, 255], 0.3 + 0.7 * fade(0.0, 5.0, self.gap));
                    line(
                        seen.point,
                        seen.point,
                        2.0 * self.dot_radius() * (1.25 - 0.45 * seen.faintness.sqrt()),
                        colour,
                    )
                }),
            );
        }
        self.badges(seen, &mut marks);
        if let Some((_, [from, to])) = self.scale_bar() {
            let tick = |at: Vec2| line(at, at - 5.0 * Vec2::Y, 1.2, INK);
            marks.add(Layer::ScaleBar, [line(from, to, 1.2, INK), tick(from), tick(to)]);
        }
        marks
    }

    /// About how large a star is drawn.
    pub(super) fn dot_radius(&self) -> f32 {
        self.view.star_size as f32 * (0.45 * self.gap.sqrt()).clamp(0.5, 3.8)
    }

    /// The scale bar's length in light years, and its ends.
    pub(super) fn scale_bar(&self) -> Option<(f64, [Vec2; 2])> {
        let length = round_length(f64::from((self.camera.size.x / 4.0).min(160.0)) / self.camera.points_per_ly);
        let start = Vec2::new(20.5, self.camera.size.y.floor() - 20.5);
        self.layers
            .scale_bar
            .then_some((length, [start, start + Vec2::X * (length * self.camera.points_per_ly) as f32]))
    }

    /// The part of a line that is in the picture.
    fn clipped(&self, mark: Mark) -> Option<Mark> {
        let (low, high, along) = (Vec2::splat(-8.0), self.camera.size + 8.0, mark.to - mark.from);
        if mark.from.max(mark.to).cmplt(low).any() || mark.from.min(mark.to).cmpgt(high).any() {
            return None;
        }
        let (at_low, at_high) = ((low - mark.from) / along, (high - mark.from) / along);
        let (start, end) = (at_low.min(at_high).max_element().max(0.0), at_low.max(at_high).min_element().min(1.0));
        (start <= end).then(|| Mark { from: mark.from + along * start, to: mark.to - along * (1.0 - end), ..mark })
    }

    fn lanes(&self) -> Vec<Mark> {
        let mut marks = Vec::new();
        // In a deep map lanes lie over one another, so they need more room than their length says.
        let room = self.gap.min((self.atlas.scenery.lane_length * self.camera.points_per_ly) as f32);
        let tangle = ((self.atlas.scenery.lane_length / self.atlas.star_gap()) as f32).clamp(1.0, 3.0);
        let opacity = match self.is_chart() {
            true => 0.5 * fade(1.5, 6.0, room) + 0.15 * fade(10.0, 40.0, room),
            false => 0.2 * fade(3.5, 8.0, room) + 0.3 * fade(9.0, 36.0, room),
        } / tangle;
        let width = 0.8 + 0.5 * fade(10.0, 60.0, room);
        let patches = self.patches().take_while(|_| opacity > 0.02);
        for &[from, to] in patches.flat_map(|patch| &self.map.lanes[patch.lanes.clone()]) {
            let region = self.map.region_of.get(from as usize).filter(|_| self.layers.regions);
            let colour = match region {
                Some(&region) if self.map.region_of[to as usize] == region => home_colour(region as usize),
                _ => LANE,
            };
            if !self.map.is_gateway([from, to]) {
                let opacity = opacity * self.roominess(self.map.stars()[from as usize].galaxy).min(1.0).powi(2);
                marks.extend(self.clipped(line(self.point(from), self.point(to), width, faded(colour, opacity))));
            }
        }
        // A lane added by hand shows even where the others have faded.
        let added = self.atlas.settings.edits.added_lanes.iter().take_while(|_| !self.map.lanes.is_empty());
        for (from, to) in added.filter_map(|&(from, to)| self.map.roster.find(from).zip(self.map.roster.find(to))) {
            marks.extend(
                self.clipped(line(self.point(from), self.point(to), 1.2, faded(LANE, 0.8)))
                    .filter(|_| self.shows(from)),
            );
        }
        marks
    }

    fn gateways(&self) -> Vec<Mark> {
        let mut marks = Vec::new();
        for [from, to] in self
            .atlas
            .scenery
            .gateways
            .iter()
            .filter(|lane| lane.iter().any(|&star| self.shows(star)))
            .map(|lane| lane.map(|star| self.point(star)))
        {
            marks.extend(self.clipped(Mark { dash: 8.0, ..line(from, to, 1.2, faded(GATEWAY, 0.7)) }));
            marks.extend([from, to].map(|end| ring(end, self.dot_radius() + 2.5, 1.2, GATEWAY)));
        }
        marks
    }

    /// What singles a star out: pins, chokepoints, homes and the selection.
    fn badges(&self, seen: &[Seen], marks: &mut Marks) {
        let radius = self.dot_radius();
        if self.layers.chokepoints {
            let points = self.map.chokepoints.iter().filter(|&&star| self.shows(star)).map(|&star| self.point(star));
            let points = points.filter(|&point| self.camera.sees(point, 10.0));
            marks.add(Layer::Chokepoints, points.flat_map(|point| diamond(point, 1.5 * radius + 2.5)));
        }
        if self.layers.pins {
            let pinned = seen.iter().filter(|seen| self.map.stars()[seen.star as usize].pinned);
            let opacity = 0.7 * fade(3.0, 12.0, self.gap);
            marks.add(Layer::Pins, pinned.map(|seen| ring(seen.point, 1.3 * radius + 2.0, 0.9, faded(INK, opacity))));
        }
        let homes = self.map.homes.iter().enumerate().filter(|(_, home)| self.layers.homes && self.shows(home.star));
        marks.add(
            Layer::Homes,
            homes.flat_map(|(number, home)| home_badge(self.point(home.star), radius + 6.5, number)),
        );
        let ends = self.highlights.selected.iter().chain(self.highlights.route.last());
        marks.add(Layer::Selection, ends.map(|&star| ring(self.point(star), radius + 9.5, 1.6, HIGHLIGHT)));
    }

    fn grid(&self) -> Vec<Mark> {
        let mut marks = Vec::new();
        let settings = &self.atlas.settings;
        let mut lattice = |place: &dyn Fn(DVec2) -> Vec2, [columns, rows]: [u32; 2], opacity: f32| {
            let size = DVec2::new(columns.into(), rows.into());
            let upright = (0..=columns).map(|x| [DVec2::new(x.into(), 0.0), size.with_x(x.into())]);
            let level = (0..=rows).map(|y| [DVec2::new(0.0, y.into()), size.with_y(y.into())]);
            let lines = upright.chain(level).map(|[from, to]| line(place(from), place(to), 1.0, faded(LANE, opacity)));
            marks.extend(lines.filter_map(|line| self.clipped(line)));
        };
        if settings.uses(Shape::Sectors) {
            let cells = [settings.sectors.columns, settings.sectors.rows];
            let corner = sector_grid_corner(cells[0], cells[1]) * settings.radius;
            let side = 2.0 * corner.x / f64::from(cells[0]);
            for island in self.map.islands.iter().take_while(|_| side * self.camera.points_per_ly > 3.0) {
                let place = |cell: DVec2| {
                    self.camera.project(island.centre + island.map_from_galaxy * (cell * side - corner).extend(0.0))
                };
                lattice(&place, cells, 0.26);
            }
            return marks;
        }
        let step = round_length(160.0 / self.camera.points_per_ly);
        let half = (self.camera.size.max_element() / 32.0).ceil() as u32;
        let first = (self.camera.centre.truncate() / step).round() - f64::from(half);
        lattice(&|cell| self.camera.project(((first + cell) * step).extend(0.0)), [2 * half; 2], 0.14);
        marks
    }
}
