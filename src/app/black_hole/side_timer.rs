//! Times a whole frame of each side of a split view, on its own and out of sight.

use std::time::Duration;

use glam::UVec2;

use crate::render::{Renderer, View};
use crate::scene::{Lensing, Scene, Split};

/// A side's time is the least of so many frames in a row. The first may compile a shader, and simulates the particles
/// afresh if the model changes their rules.
const FRAMES: usize = 4;

#[derive(Default)]
pub struct SideTimer {
    view: Option<View>,
    /// The left side's, and then the right's.
    measured: Vec<Duration>,
    /// The last complete result, left then right.
    pub times: Option<[Duration; 2]>,
}

impl SideTimer {
    pub fn restart(&mut self) {
        self.measured.clear();
    }

    /// Draws the next frame to be timed, and tells whether there was one.
    pub fn draw(&mut self, renderer: &mut Renderer, scene: &Scene, size: UVec2) -> bool {
        let Some(right) = scene.lensing.right_side().filter(|_| self.measured.len() < 2 * FRAMES) else {
            self.view = None;
            return false;
        };
        let left = Lensing { split: Split::default(), ..scene.lensing.clone() };
        let lensing = if self.measured.len() < FRAMES { left } else { right };
        self.view.take_if(|view| view.canvas.tile().size != size);
        let view = self.view.get_or_insert_with(|| View::new(renderer.gpu(), size));
        view.canvas.forget();
        renderer.draw(view, &Scene { lensing, ..scene.clone() }, 0);
        true
    }

    pub fn record(&mut self, time: Duration) {
        self.measured.push(time);
        if self.measured.len() == 2 * FRAMES {
            let (left, right) = self.measured.split_at(FRAMES);
            self.times = left.iter().min().zip(right.iter().min()).map(|(&left, &right)| [left, right]);
        }
    }
}
