//! The named layers of a picture.

use std::ops::Range;

use super::{Label, Mark};

/// What a mark or a label belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Grid,
    Borders,
    Lanes,
    Gateways,
    Route,
    Stars,
    Chokepoints,
    Pins,
    Homes,
    Selection,
    StarNames,
    RegionNames,
    GalaxyNames,
    ScaleBar,
    /// The strip of a poster that holds its legend.
    Margin,
    Legend,
}

impl Layer {
    /// Each layer with its name, from back to front.
    pub const NAMED: [(Self, &str); 16] = [
        (Self::Grid, "Grid"),
        (Self::Borders, "Region borders"),
        (Self::Lanes, "Lanes"),
        (Self::Gateways, "Gateways"),
        (Self::Route, "Route"),
        (Self::Stars, "Stars"),
        (Self::Chokepoints, "Chokepoints"),
        (Self::Pins, "Pins"),
        (Self::Homes, "Homes"),
        (Self::Selection, "Selection"),
        (Self::StarNames, "Star names"),
        (Self::RegionNames, "Region names"),
        (Self::GalaxyNames, "Galaxy names"),
        (Self::ScaleBar, "Scale bar"),
        (Self::Margin, "Margin"),
        (Self::Legend, "Legend"),
    ];
}

/// Marks from back to front. It reads as one list.
#[derive(Default)]
pub struct Marks {
    all: Vec<Mark>,
    layers: Vec<(Layer, Range<usize>)>,
}

impl Marks {
    /// Puts a whole layer in front of the others.
    pub(super) fn add(&mut self, layer: Layer, marks: impl IntoIterator<Item = Mark>) {
        let start = self.all.len();
        self.all.extend(marks);
        self.layers.push((layer, start..self.all.len()));
    }

    /// Puts the strips that labels lie on in front of the layers.
    pub(super) fn add_backings(&mut self, labels: &[Label]) {
        self.all.extend(labels.iter().filter_map(Label::backing));
    }

    /// The whole list, cut wherever a layer starts or ends.
    pub fn by_layer(&self) -> impl Iterator<Item = &[Mark]> {
        let cuts = self.layers.iter().flat_map(|(_, range)| [range.start, range.end]).chain([self.all.len()]);
        cuts.scan(0, |start, end| Some(&self.all[std::mem::replace(start, end)..end]))
    }

    /// The marks of one layer. The strips behind labels are in none: they go with their labels.
    pub fn of(&self, layer: Layer) -> &[Mark] {
        self.layers.iter().find(|(known, _)| *known == layer).map_or(&[], |(_, range)| &self.all[range.clone()])
    }
}

impl std::ops::Deref for Marks {
    type Target = [Mark];

    fn deref(&self) -> &[Mark] {
        &self.all
    }
}
