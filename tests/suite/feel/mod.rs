//! Undo, the palette, search, locks and the gallery.

mod files;
mod keyboard;
mod scenes;
mod undo;

use egui::{Event, Key, Modifiers};
use ergosphere::scene::Scene;

use crate::driver::Driver;
use crate::support::scene;

const CTRL: Modifiers = Modifiers::COMMAND;
const NONE: Modifiers = Modifiers::NONE;

/// A scene that costs the viewport next to nothing.
fn dark(settings: &str) -> Scene {
    scene(&format!("sky.source=Black disk.enabled=false particles.count=0 look.bloom=0 {settings}"))
}

impl Driver {
    /// The smallest window that the workbench is made for.
    fn laptop(scene: Scene) -> Self {
        let mut driver = Self::open(scene);
        driver.harness.set_size(egui::vec2(1024.0, 600.0));
        driver.settle();
        driver
    }

    fn type_text(&mut self, text: &str) {
        self.harness.event(Event::Text(text.into()));
        self.settle();
    }

    /// Takes the palette's best match.
    fn ask_palette(&mut self, words: &str) {
        self.press_keys(CTRL, Key::K);
        self.type_text(words);
        self.press_keys(NONE, Key::Enter);
    }

    fn is_modified(&mut self) -> bool {
        self.harness.state_mut().document().is_modified()
    }
}
