//! What the user has picked on the map, and the edits that they make to it.

use crate::galaxy::layout::Highlights;
use crate::galaxy::{Edit, StarMap};
use crate::scene::{Galaxy, StarId};

/// What a click or a drag on the map does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    Route,
    Move,
    Add,
    Lane,
}

impl Tool {
    /// Each tool with its label and how to use it.
    pub const ALL: [(Self, &str, &str); 5] = [
        (Self::Select, "Select", "Click a star to inspect it. Drag to pan, right-drag to orbit, and scroll to zoom."),
        (Self::Route, "Route", "Click one star and then another for the shortest route between them."),
        (Self::Move, "Move", "Drag a star to move it."),
        (Self::Add, "Add", "Click to add a star."),
        (Self::Lane, "Lane", "Click one star and then another to add or cut the lane between them."),
    ];
}

/// Stars are held by identity, so that they stay picked when the map is made again.
#[derive(Default)]
pub struct Editor {
    pub tool: Tool,
    selected: Option<StarId>,
    destination: Option<StarId>,
    pub highlights: Highlights,
    /// Why the last edit was refused.
    pub refusal: Option<String>,
}

impl Editor {
    /// Finds the picked stars, and the route between them, on this map.
    pub fn refresh(&mut self, map: &StarMap) {
        let [selected, destination] = [self.selected, self.destination].map(|id| map.roster.find(id?));
        let route = selected.zip(destination).and_then(|(from, to)| map.route(from, to));
        self.highlights = Highlights { selected, route: route.unwrap_or_default() };
    }

    pub fn select(&mut self, map: &StarMap, star: Option<u32>) {
        (self.selected, self.destination) = (star.map(|star| map.stars()[star as usize].id), None);
        self.refresh(map);
    }

    /// Whether a route was asked for and none exists.
    pub fn is_cut_off(&self) -> bool {
        self.destination.is_some() && self.highlights.route.is_empty()
    }

    /// A click on a star, or on empty space at `place`.
    pub fn click(&mut self, map: &StarMap, settings: &mut Galaxy, star: Option<u32>, place: glam::DVec3) {
        match (self.tool, self.highlights.selected, star) {
            (Tool::Add, _, None) => {
                self.apply(map, settings, Edit::Add(place));
                (self.selected, self.destination) = (settings.edits.pinned.last().map(|added| added.id), None);
            }
            (Tool::Lane, Some(from), Some(to)) if from != to => {
                self.apply(map, settings, Edit::ToggleLane(from, to));
                self.select(map, None);
            }
            (Tool::Route, Some(from), Some(to)) if from != to && self.destination.is_none() => {
                self.destination = Some(map.stars()[to as usize].id);
                self.refresh(map);
            }
            _ => self.select(map, star),
        }
    }

    pub fn apply(&mut self, map: &StarMap, settings: &mut Galaxy, edit: Edit) {
        self.refusal = map.edit(settings, edit).err().map(|refusal| refusal.to_string());
    }
}
