//! The one plain-data document: every parameter with its default, range, unit and help, and its RON form.

mod animation;
mod black_hole;
mod declare;
mod disk;
mod file;
mod galaxy;
mod look;
mod parameter;
mod particles;
mod preset;
mod setting;

pub use animation::*;
pub use black_hole::*;
pub use disk::*;
pub(crate) use file::read_at_most;
pub use galaxy::*;
pub use look::*;
pub use parameter::{Choice, Control, Data, Field, Parameter, Place, Structured, Value, Variant};
pub use particles::*;
pub use preset::{FormatVersion, PresetError, PresetFault, ShippedPreset};
pub use setting::SettingError;

use declare::{choice, section};
use parameter::control;

choice! {
    /// A half of the workbench.
    pub enum Workspace {
        /// The lensed black hole.
        BlackHole,
        /// The star map.
        Galaxy,
    }
}

section! {
    /// Everything that a preset holds. A frame depends on this alone.
    pub struct Scene {
        /// The version of the file format.
        version: FormatVersion = FormatVersion::CURRENT => control("Version"),
        /// The workspace that the workbench shows on opening the preset.
        workspace: Workspace = Workspace::BlackHole => control("Workspace").shown_if(false),
        /// The moment of the animation that is shown.
        time: f64 = 0.0 => control("Time").range(-1e9, 1e9).slider(0.0, 60.0).unit("s"),
        /// The black hole.
        hole: Hole = Hole::default() => control("Black hole"),
        /// How light bends.
        lensing: Lensing = Lensing::default() => control("Lensing"),
        /// The accretion disk.
        disk: Disk = Disk::default() => control("Disk"),
        /// The jets.
        jets: Jets = Jets::default() => control("Jets"),
        /// Matter that streams in, orbits and falls.
        particles: Particles = Particles::default() => control("Particles"),
        /// The observer.
        camera: Camera = Camera::default() => control("Camera"),
        /// The background.
        sky: Sky = Sky::default() => control("Sky"),
        /// The step from linear light to the display.
        look: Look = Look::default() => control("Look"),
        /// How scene time maps to the hole's time.
        animation: Animation = Animation::default() => control("Animation"),
        /// The star map.
        galaxy: Galaxy = Galaxy::default() => control("Galaxy"),
    }
}

impl Scene {
    /// Every parameter, in the order of declaration.
    pub fn parameters(&mut self) -> Vec<Parameter<'_>> {
        let mut parameters = Vec::new();
        self.collect(Place::root("Animation"), &mut parameters);
        parameters
    }
}

impl Parameter<'_> {
    /// The workspace whose panel shows the parameter.
    pub fn workspace(&self) -> Workspace {
        if self.key.starts_with("galaxy") { Workspace::Galaxy } else { Workspace::BlackHole }
    }
}
