//! A poster's margin: its title, and what the colours and symbols mean. It lies beside or below the map, never over it.

use glam::Vec2;

use super::marks::{Colour, GATEWAY, INK, LANE, border_colour, diamond, faded, home_badge, home_colour, line, ring};
use super::{Atlas, Label, Layer, Layout, Mark, counted, grouped, light_years};
use crate::galaxy::{CLASSES, Home, srgb_of};
use crate::scene::Shape;

const PAPER: Colour = [7, 10, 19, 255];
const RULE: Colour = [44, 56, 82, 255];
const FAINT_INK: Colour = [140, 154, 182, 255];
const ACCENT: Colour = [232, 190, 128, 255];

/// The shorter side of the page for which the lengths below are in points.
const USUAL_SIDE: f32 = 720.0;
const SIDE_WIDTH: f32 = 250.0;
const FOOT_HEIGHT: f32 = 124.0;
const PADDING: f32 = 28.0;
const ROW: f32 = 17.0;

/// Where a poster's margin is.
pub(super) struct Margin {
    /// The part of the page that is left for the map, from its top left.
    pub map_size: Vec2,
    page_size: Vec2,
    is_beside: bool,
    scale: f32,
}

/// A line of the legend.
struct Entry {
    /// Centred on the origin.
    symbol: Vec<Mark>,
    text: String,
    figure: String,
}

impl Margin {
    /// `None` if the page is too small for one.
    pub fn of(page_size: Vec2) -> Option<Self> {
        let is_beside = page_size.x >= 1.2 * page_size.y;
        let share = page_size.min_element() / USUAL_SIDE;
        // On a page with more detail the legend shrinks less than the names do.
        let scale = share.min(share.powf(0.75));
        let taken = if is_beside { Vec2::X * SIDE_WIDTH } else { Vec2::Y * FOOT_HEIGHT };
        (share >= 0.5).then_some(Self { map_size: page_size - taken * scale, page_size, is_beside, scale })
    }

    /// Adds the margin to the layout of the map beside it.
    pub fn draw(&self, layout: &mut Layout, atlas: &Atlas, title: &str) {
        let origin = self.map_size * if self.is_beside { Vec2::X } else { Vec2::Y };
        let size = self.page_size - origin;
        let (along, depth) = if self.is_beside { (size * Vec2::Y, size.x) } else { (size * Vec2::X, size.y) };
        let middle = origin + (size - along) / 2.0;
        let strip = [line(middle, middle + along, depth, PAPER), line(origin, origin + along, self.scale, RULE)];

        let mut pen = Pen { origin, scale: self.scale, marks: Vec::new(), labels: Vec::new() };
        let (classes, symbols) = (classes(atlas), symbols(layout));
        let size = size / self.scale;
        if self.is_beside {
            let width = SIDE_WIDTH - 2.0 * PADDING;
            pen.title(Vec2::new(PADDING, 52.0), width, title, atlas);
            let mut top = 158.0;
            let homes = if layout.marks.of(Layer::Homes).is_empty() { Vec::new() } else { homes(atlas) };
            for (heading, entries) in [("Spectral classes", classes), ("Symbols", symbols), ("Homes", homes)] {
                let height = ROW * (entries.len() as f32 + 1.3);
                // The homes are named on the map too, so a list that does not fit is no loss.
                if !entries.is_empty() && top + height < size.y - 10.0 {
                    pen.table(Vec2::new(PADDING, top), width, heading, &entries, entries.len());
                    top += height + 22.0;
                }
            }
        } else {
            let symbols_width = 100.0 * symbols.len().div_ceil(4) as f32;
            let symbols_left = size.x - PADDING - symbols_width;
            let classes_left = symbols_left - 280.0;
            pen.title(Vec2::new(PADDING, 37.0), classes_left - PADDING - 18.0, title, atlas);
            let classes: Vec<_> = classes.into_iter().map(|entry| Entry { figure: String::new(), ..entry }).collect();
            pen.table(Vec2::new(classes_left, 25.0), 262.0, "Spectral classes", &classes, 4);
            pen.table(Vec2::new(symbols_left, 25.0), symbols_width, "Symbols", &symbols, 4);
        }
        layout.marks.add(Layer::Margin, strip);
        layout.marks.add(Layer::Legend, pen.marks);
        layout.labels.extend(pen.labels);
    }
}

/// Draws in the margin's own units.
struct Pen {
    origin: Vec2,
    scale: f32,
    marks: Vec<Mark>,
    labels: Vec<Label>,
}

impl Pen {
    fn mark(&mut self, at: Vec2, mark: Mark) {
        let [from, to] = [mark.from, mark.to].map(|end| self.origin + (at + end) * self.scale);
        let [width, outline, dash] = [mark.width, mark.outline, mark.dash].map(|length| length * self.scale);
        self.marks.push(Mark { from, to, width, outline, dash, ..mark });
    }

    /// Writes a label, smaller if it would be wider than `room`.
    fn write(&mut self, label: Label, room: f32) {
        let [low, high] = label.bounds();
        let size = label.size * self.scale * (room / (high.x - low.x)).min(1.0);
        self.labels.push(Label { anchor: self.origin + label.anchor * self.scale, size, ..label });
    }

    fn title(&mut self, at: Vec2, width: f32, title: &str, atlas: &Atlas) {
        let heading = |text, at, size| Label { alignment: 0.0, ..Label::heading(Layer::Legend, text, at, size, INK) };
        // An SVG's reader may use a wider font.
        let fitting_size = |text| {
            let [low, high] = heading(text, Vec2::ZERO, 1.0).bounds();
            0.92 * width / (high.x - low.x)
        };
        let blanks = title.match_indices(' ').map(|(place, _)| place);
        match blanks.min_by_key(|place| place.abs_diff(title.len() / 2)).filter(|_| fitting_size(title) < 15.0) {
            None => self.write(heading(title, at, fitting_size(title).min(24.0)), width),
            Some(middle) => {
                let lines = [&title[..middle], &title[middle + 1..]];
                let size = lines.into_iter().map(fitting_size).fold(15.0, f32::min);
                self.write(heading(lines[0], at + Vec2::Y * (4.0 - 1.25 * size), size), width);
                self.write(heading(lines[1], at + Vec2::Y * 4.0, size), width);
            }
        }
        self.mark(at + Vec2::new(1.0, 21.0), line(Vec2::ZERO, 34.0 * Vec2::X, 1.2, ACCENT));
        for (row, fact) in facts(atlas).iter().enumerate() {
            let at = at + Vec2::Y * (37.0 + 15.0 * row as f32);
            self.write(Label::new(Layer::Legend, fact, at, 10.5, FAINT_INK), width);
        }
    }

    /// A heading over columns of `rows` entries each.
    fn table(&mut self, at: Vec2, width: f32, heading: &str, entries: &[Entry], rows: usize) {
        if entries.is_empty() {
            return;
        }
        self.write(Label { alignment: 0.0, ..Label::heading(Layer::Legend, heading, at, 9.0, ACCENT) }, width);
        self.mark(at + 10.0 * Vec2::Y, line(Vec2::ZERO, width * Vec2::X, 0.7, RULE));
        let width = width / entries.len().div_ceil(rows) as f32;
        for (number, entry) in entries.iter().enumerate() {
            let at = at + Vec2::new(width * (number / rows) as f32, ROW * ((number % rows) as f32 + 1.4));
            entry.symbol.iter().for_each(|&mark| self.mark(at + 8.0 * Vec2::X, mark));
            let room = width - if entry.figure.is_empty() { 26.0 } else { 76.0 };
            self.write(Label::new(Layer::Legend, &entry.text, at + 23.0 * Vec2::X, 10.5, faded(INK, 0.92)), room);
            if !entry.figure.is_empty() {
                let figure = Label::new(Layer::Legend, &entry.figure, at + width * Vec2::X, 10.0, FAINT_INK);
                self.write(Label { alignment: 1.0, ..figure }, 50.0);
            }
        }
    }
}

fn facts(Atlas { settings, map, .. }: &Atlas) -> [String; 3] {
    let kind = match map.islands[0].shape {
        Shape::Spiral => "Spiral galaxy",
        Shape::Barred => "Barred spiral",
        Shape::Ring => "Ring galaxy",
        Shape::Cluster => "Star cluster",
        Shape::Ellipsoid => "Elliptical galaxy",
        Shape::MultiCluster => "Group of clusters",
        Shape::Sectors => "Sector map",
        Shape::WeightedGrid | Shape::Image => "Galaxy",
    };
    let across = light_years(2.0 * settings.radius);
    let extent = match map.islands.len() {
        1 => format!("{kind}, {across} across"),
        count => format!("{} galaxies, each {across} across", grouped(count)),
    };
    let counts = format!("{} and {}", counted(map.stars().len(), "star"), counted(map.lanes.len(), "lane"));
    [extent, counts, format!("Seed {}", settings.seed)]
}

fn classes(atlas: &Atlas) -> Vec<Entry> {
    let entry = |(place, &(class, coolest)): (usize, &(char, u32))| {
        let hottest = place.checked_sub(1).map(|hotter| CLASSES[hotter].1);
        let range = match hottest.map(|hottest| grouped(hottest as usize)) {
            None => format!("over {}", grouped(coolest as usize)),
            Some(hottest) if place == CLASSES.len() - 1 => format!("under {hottest}"),
            Some(hottest) => format!("{}–{hottest}", grouped(coolest as usize)),
        };
        let [red, green, blue] = srgb_of(coolest.midpoint(hottest.unwrap_or(coolest)));
        let dot = |width, opacity| line(Vec2::ZERO, Vec2::ZERO, width, [red, green, blue, opacity]);
        let count = atlas.map.stars().iter().filter(|star| star.class() == class).count();
        Entry {
            symbol: vec![dot(11.0, 36), dot(6.0, 255)],
            text: format!("{class}  {range} K"),
            figure: grouped(count),
        }
    };
    CLASSES.iter().enumerate().map(entry).collect()
}

/// The symbols that the picture uses.
fn symbols(layout: &Layout) -> Vec<Entry> {
    let stroke = |width, colour| line(-7.0 * Vec2::X, 7.0 * Vec2::X, width, colour);
    let all = [
        (Layer::Lanes, "Lane", vec![stroke(1.0, faded(LANE, 0.8))]),
        (Layer::Gateways, "Gateway", vec![Mark { dash: 7.0, ..stroke(1.2, GATEWAY) }]),
        (Layer::Borders, "Region border", vec![stroke(1.6, border_colour(1))]),
        (Layer::Homes, "Home", home_badge(Vec2::ZERO, 5.5, 0).into()),
        (Layer::Chokepoints, "Chokepoint", diamond(Vec2::ZERO, 5.0).into()),
        (Layer::Pins, "Pinned star", vec![ring(Vec2::ZERO, 4.0, 0.9, faded(INK, 0.7))]),
    ];
    let used = all.into_iter().filter(|(layer, ..)| !layout.marks.of(*layer).is_empty());
    used.map(|(_, text, symbol)| Entry { symbol, text: text.into(), figure: String::new() }).collect()
}

fn homes(Atlas { map, .. }: &Atlas) -> Vec<Entry> {
    let entry = |(number, home): (usize, &Home)| Entry {
        symbol: vec![ring(Vec2::ZERO, 4.0, 1.5, home_colour(number))],
        text: format!("{}  {}", number + 1, map.stars()[home.star as usize].name),
        figure: counted(home.territory as usize, "star"),
    };
    map.homes.iter().enumerate().map(entry).collect()
}
