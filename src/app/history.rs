//! Undo and redo. A step is all that changed from the start of one gesture to the start of the next.

use std::mem::{replace, swap, take};

use super::document::{Document, look_as};
use crate::scene::{PinnedStar, Scene};

const MOST_STEPS: usize = 500;
/// The oldest steps go once they hold more pinned stars than this, which is about 200 MB.
const MOST_STARS: usize = 2_000_000;

/// The way to a neighbouring state. Taking it turns it into the way back.
enum Step {
    /// A frozen map's stars dwarf the rest of a scene, so `scene` goes without them and only those that differ are kept.
    Edit {
        scene: Box<Scene>,
        pinned: Splice,
    },
    Open(Box<Document>),
}

/// Stars that take the place of `length` others from `start` on.
struct Splice {
    start: usize,
    length: usize,
    stars: Vec<PinnedStar>,
}

impl Splice {
    fn between(from: &[PinnedStar], to: &[PinnedStar]) -> Self {
        let start = from.iter().zip(to).take_while(|(a, b)| a == b).count();
        let tail = from[start..].iter().rev().zip(to[start..].iter().rev()).take_while(|(a, b)| a == b).count();
        Self { start, length: from.len() - start - tail, stars: to[start..to.len() - tail].to_vec() }
    }

    fn apply(&mut self, pinned: &mut Vec<PinnedStar>) {
        let replaced = self.start..self.start + replace(&mut self.length, self.stars.len());
        self.stars = pinned.splice(replaced, take(&mut self.stars)).collect();
    }
}

impl Step {
    fn stars(&self) -> usize {
        match self {
            Self::Edit { pinned, .. } => pinned.stars.len(),
            Self::Open(document) => 2 * document.scene.galaxy.edits.pinned.len(),
        }
    }
}

/// Exchanges two scenes, but leaves each its pinned stars.
fn swap_settings(one: &mut Scene, other: &mut Scene) {
    swap(one, other);
    swap(&mut one.galaxy.edits.pinned, &mut other.galaxy.edits.pinned);
}

/// What a step through the history changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Scene,
    Document,
}

pub struct History {
    /// The scene at the end of the last step.
    recorded: Scene,
    past: Vec<Step>,
    future: Vec<Step>,
}

impl History {
    pub fn new(scene: &Scene) -> Self {
        Self { recorded: scene.clone(), past: Vec::new(), future: Vec::new() }
    }

    fn is_behind(&mut self, scene: &Scene) -> bool {
        look_as(&mut self.recorded, scene);
        self.recorded != *scene
    }

    /// Ends the step under way, if it changed anything.
    pub fn record(&mut self, scene: &mut Scene) {
        if self.is_behind(scene) {
            let mut settings = scene.without_pinned_stars(Scene::clone);
            let mut pinned = Splice::between(&self.recorded.galaxy.edits.pinned, &scene.galaxy.edits.pinned);
            swap_settings(&mut self.recorded, &mut settings);
            pinned.apply(&mut self.recorded.galaxy.edits.pinned);
            self.push(Step::Edit { scene: Box::new(settings), pinned });
        }
    }

    /// Puts another document in the place of the open one, as a step.
    pub fn open(&mut self, document: &mut Document, opened: Document) {
        self.record(&mut document.scene);
        self.recorded = opened.scene.clone();
        self.push(Step::Open(Box::new(replace(document, opened))));
    }

    fn push(&mut self, step: Step) {
        self.future.clear();
        self.past.push(step);
        while self.past.len() > MOST_STEPS || self.past.len() > 1 && self.stars() > MOST_STARS {
            self.past.remove(0);
        }
    }

    fn stars(&self) -> usize {
        self.past.iter().map(Step::stars).sum()
    }

    pub fn can_undo(&mut self, scene: &Scene) -> bool {
        !self.past.is_empty() || self.is_behind(scene)
    }

    pub fn can_redo(&mut self, scene: &Scene) -> bool {
        !self.future.is_empty() && !self.is_behind(scene)
    }

    pub fn undo(&mut self, document: &mut Document) -> Option<Change> {
        self.record(&mut document.scene);
        let mut step = self.past.pop()?;
        let change = self.take(&mut step, document);
        self.future.push(step);
        Some(change)
    }

    pub fn redo(&mut self, document: &mut Document) -> Option<Change> {
        self.record(&mut document.scene);
        let mut step = self.future.pop()?;
        let change = self.take(&mut step, document);
        self.past.push(step);
        Some(change)
    }

    fn take(&mut self, step: &mut Step, document: &mut Document) -> Change {
        match step {
            Step::Edit { scene, pinned } => {
                look_as(scene, &document.scene);
                swap_settings(&mut self.recorded, &mut Scene::clone(scene));
                Splice { stars: pinned.stars.clone(), ..*pinned }.apply(&mut self.recorded.galaxy.edits.pinned);
                swap_settings(&mut document.scene, scene);
                pinned.apply(&mut document.scene.galaxy.edits.pinned);
                Change::Scene
            }
            Step::Open(other) => {
                swap(document, other);
                self.recorded = document.scene.clone();
                Change::Document
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::{StarId, Workspace};

    fn frozen(stars: u32) -> Document {
        let star = |number| PinnedStar {
            id: StarId::Star(0, number),
            name: format!("Star {number}"),
            position: [number.into(), 0.0, 0.0],
            galaxy: 0,
            temperature_k: 5000,
        };
        let mut scene = Scene::default();
        scene.galaxy.edits.pinned = (0..stars).map(star).collect();
        Document::opened(scene, None)
    }

    #[test]
    fn steps_on_a_frozen_map_keep_only_the_stars_that_changed() {
        let mut document = frozen(5000);
        let (mut history, mut states) = (History::new(&document.scene), vec![document.scene.clone()]);
        let edits: [fn(&mut Scene); 4] = [
            |scene| scene.hole.spin = 0.1,
            |scene| scene.galaxy.edits.pinned[2500].position[1] = 7.0,
            |scene| _ = scene.galaxy.edits.pinned.remove(3),
            |scene| scene.galaxy.edits.pinned.push(frozen(1).scene.galaxy.edits.pinned.remove(0)),
        ];
        for edit in edits {
            edit(&mut document.scene);
            history.record(&mut document.scene);
            states.push(document.scene.clone());
        }
        assert_eq!(history.stars(), 2);
        for state in states.iter().rev().skip(1) {
            assert!(history.undo(&mut document).is_some() && document.scene == *state);
        }
        assert!(history.undo(&mut document).is_none() && !document.is_modified());
        for state in &states[1..] {
            assert!(history.redo(&mut document).is_some() && document.scene == *state);
        }
        assert!(!history.can_redo(&document.scene));
    }

    #[test]
    fn looking_around_is_no_step_and_survives_an_undo() {
        let mut document = frozen(0);
        document.scene.add_turntable();
        let mut history = History::new(&document.scene);
        document.scene.hole.spin = 0.1;
        history.record(&mut document.scene);
        document.scene = Scene { workspace: Workspace::Galaxy, ..document.scene.at(15.0) };
        document.scene.galaxy.view.zoom = 3.0;
        history.undo(&mut document);
        let scene = &document.scene;
        assert_eq!((scene.hole.spin, scene.camera.azimuth_deg, scene.galaxy.view.zoom), (0.6, 90.0, 3.0));
        assert!(!history.can_undo(scene) && history.can_redo(scene));
    }

    #[test]
    fn an_edit_ends_the_future_and_the_past_is_bounded() {
        let mut document = frozen(0);
        let mut history = History::new(&document.scene);
        for seed in 2..1000 {
            document.scene.sky.seed = seed;
            history.record(&mut document.scene);
        }
        assert_eq!(history.past.len(), MOST_STEPS);
        history.undo(&mut document);
        document.scene.hole.mass = 2.0;
        assert!(history.redo(&mut document).is_none() && document.scene.sky.seed == 998);
    }
}
