//! The text in a picture. The most important comes first, and whatever would overlap it is left out.

use glam::Vec2;

use super::marks::{Colour, HIGHLIGHT, INK, faded, home_colour, line};
use super::{Layer, Mark, Seen, Sheet, fade, light_years};
use crate::galaxy::one_line;

/// The most stars that are offered a label.
const MOST_OFFERS: usize = 1500;

/// A line of text.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub layer: Layer,
    pub text: String,
    /// A point halfway up the text.
    pub anchor: Vec2,
    /// Where the anchor lies along the text: 0 at its start, 0.5 in the middle.
    pub alignment: f32,
    pub size: f32,
    /// Extra space after each letter, as a share of the size.
    pub tracking: f32,
    pub colour: Colour,
    /// Lies on a dark strip, since it matters more than the stars that it covers.
    pub(super) is_backed: bool,
}

impl Label {
    pub(super) fn new(layer: Layer, text: &str, anchor: Vec2, size: f32, colour: Colour) -> Self {
        Self {
            layer,
            text: one_line(text).into(),
            anchor,
            alignment: 0.0,
            size,
            tracking: 0.0,
            colour,
            is_backed: false,
        }
    }

    pub(super) fn heading(layer: Layer, text: &str, anchor: Vec2, size: f32, colour: Colour) -> Self {
        Self { alignment: 0.5, tracking: 0.16, ..Self::new(layer, &text.to_uppercase(), anchor, size, colour) }
    }

    fn backed(self) -> Self {
        Self { is_backed: true, ..self }
    }

    /// The strip that it lies on, if any.
    pub fn backing(&self) -> Option<Mark> {
        let ([low, high], inset) = (self.bounds(), 0.4 * self.size);
        let ends = [low.x + inset, high.x - inset].map(|x| self.anchor.with_x(x));
        self.is_backed.then(|| line(ends[0], ends[1], 1.35 * self.size, [8, 11, 20, 175]))
    }

    /// The corners of a box that about holds the text.
    pub fn bounds(&self) -> [Vec2; 2] {
        let advance = |letter: char| {
            self.tracking
                + match letter {
                    ' ' | 'i' | 'l' | 'I' | 'j' => 0.28,
                    'm' | 'w' | 'M' | 'W' => 0.86,
                    _ if letter.is_uppercase() => 0.64,
                    _ => 0.54,
                }
        };
        let size = Vec2::new(self.text.chars().map(advance).sum(), 1.15) * self.size;
        let low = self.anchor - size * Vec2::new(self.alignment, 0.5);
        [low, low + size]
    }
}

struct Page {
    size: Vec2,
    labels: Vec<Label>,
    taken: Vec<[Vec2; 2]>,
}

impl Page {
    /// Adds a label if it is wholly in the picture and at least `margin` from the others.
    fn offer(&mut self, label: Label, margin: Vec2) -> bool {
        let [low, high] = label.bounds();
        let overlaps = |[other_low, other_high]: &[Vec2; 2]| {
            (low - margin).cmplt(*other_high).all() && (high + margin).cmpgt(*other_low).all()
        };
        let fits = low.min_element() >= 0.0 && high.cmple(self.size).all() && !self.taken.iter().any(overlaps);
        if fits {
            self.taken.push([low, high]);
            self.labels.push(label);
        }
        fits
    }

    /// Offers a label to the right of its anchor, and failing that to the left.
    fn offer_beside(&mut self, label: Label, distance: f32, margin: Vec2) {
        let on_the_left = Label { anchor: label.anchor - Vec2::X * distance, alignment: 1.0, ..label.clone() };
        if !self.offer(Label { anchor: label.anchor + Vec2::X * distance, ..label }, margin) {
            self.offer(on_the_left, margin);
        }
    }
}

impl Sheet<'_> {
    pub(super) fn labels(&self, mut seen: Vec<Seen>) -> Vec<Label> {
        let mut page = Page { size: self.camera.size, labels: Vec::new(), taken: Vec::new() };
        let (map, radius, snug) = (self.map, self.dot_radius(), Vec2::new(2.0, 0.0));
        let name = |star: u32| &map.stars()[star as usize].name;
        if let Some((length, [from, _])) = self.scale_bar() {
            page.offer(
                Label::new(Layer::ScaleBar, &light_years(length), from + Vec2::new(6.0, -11.0), 12.0, INK),
                snug,
            );
        }
        let mut named = Vec::new();
        for &star in self.highlights.selected.iter().chain(self.highlights.route.last()) {
            page.offer_beside(
                Label::new(Layer::Selection, name(star), self.point(star), 14.0, HIGHLIGHT),
                radius + 14.0,
                snug,
            );
            named.push(star);
        }
        for (number, home) in map
            .homes
            .iter()
            .enumerate()
            .filter(|(_, home)| self.layers.homes && self.shows(home.star) && !named.contains(&home.star))
        {
            let text = if self.layers.labels {
                format!("{}  {}", number + 1, name(home.star))
            } else {
                (number + 1).to_string()
            };
            let point = self.point(home.star);
            page.offer_beside(
                Label::new(Layer::Homes, &text, point, 13.5, home_colour(number)).backed(),
                radius + 13.0,
                snug,
            );
            page.taken.push([point - radius - 7.0, point + radius + 7.0]);
        }
        named.extend(map.homes.iter().map(|home| home.star).filter(|_| self.layers.homes));
        if self.layers.labels && map.islands.len() > 1 {
            let galaxies = map.islands.iter().zip(&map.galaxy_names).zip(&self.shown_galaxies);
            for ((island, name), _) in galaxies.filter(|&(_, &is_shown)| is_shown && self.radius() > 12.0) {
                let downwards = island.map_from_galaxy.transpose() * self.camera.view_from_map.row(1);
                let height = ((downwards * island.extent).length() * self.camera.points_per_ly) as f32;
                let below = self.camera.project(island.centre) + Vec2::Y * (height + 14.0);
                page.offer(Label::heading(Layer::GalaxyNames, name, below, 11.5, faded(INK, 0.85)), snug);
            }
        }
        if self.layers.regions && self.radius() > 55.0 * (self.atlas.settings.regions as f32).sqrt() {
            for (number, region) in map.regions.iter().enumerate().filter(|(_, region)| self.shows(region.seat)) {
                page.offer(
                    Label::heading(
                        Layer::RegionNames,
                        &region.name,
                        self.point(region.seat),
                        12.0,
                        home_colour(number),
                    )
                    .backed(),
                    snug,
                );
            }
        }
        if self.layers.labels && self.radius() > 150.0 {
            let by_brightness = |a: &Seen, b: &Seen| a.faintness.total_cmp(&b.faintness);
            // The user's own stars are named first.
            seen.iter_mut().for_each(|seen| seen.faintness -= f32::from(map.stars()[seen.star as usize].pinned));
            if seen.len() > MOST_OFFERS {
                seen.select_nth_unstable_by(MOST_OFFERS, by_brightness);
            }
            // From afar a few bright stars are named, and from close by every one that has room.
            let closeness = fade(8.0, 60.0, self.gap);
            let offers = seen.len().min(MOST_OFFERS).min(12 + (seen.len() as f32 * closeness) as usize);
            seen.truncate(MOST_OFFERS);
            seen.sort_by(by_brightness);
            let margin = Vec2::new(40.0, 30.0).lerp(Vec2::new(5.0, 2.0), closeness);
            for seen in seen[..offers].iter().filter(|seen| !named.contains(&seen.star)) {
                page.offer_beside(
                    Label::new(Layer::StarNames, name(seen.star), seen.point, 11.5, faded(INK, 0.92)),
                    1.3 * radius + 4.5,
                    margin,
                );
            }
        }
        page.labels
    }
}
