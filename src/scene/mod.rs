//! The one plain-data document: every parameter with its default, range, unit and help, and its RON form.

mod animation;
mod camera;
mod command_line;
mod declare;
mod disk;
mod file;
mod galaxy;
mod hole;
mod lab;
mod lensing;
mod look;
mod objects;
mod parameter;
mod particles;
mod preset;
mod relevance;
mod setting;
mod surprise;

pub use animation::*;
pub use camera::*;
pub use disk::*;
pub(crate) use file::read_at_most;
pub use galaxy::*;
pub use hole::*;
pub use lab::*;
pub use lensing::*;
pub use look::*;
pub use objects::*;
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
        /// The thing at the centre.
        hole: Hole = Hole::default() => control("Lens"),
        /// How light bends.
        lensing: Lensing = Lensing::default() => control("Lensing"),
        /// The accretion disk.
        disk: Disk = Disk::default() => control("Disk"),
        /// The jets.
        jets: Jets = Jets::default() => control("Jets"),
        /// Matter that streams in, orbits and falls.
        particles: Particles = Particles::default() => control("Particles"),
        /// Spheres that stand in the bent light.
        objects: Objects = Objects::default() => control("Objects"),
        /// The observer.
        camera: Camera = Camera::default() => control("Camera"),
        /// The background.
        sky: Sky = Sky::default() => control("Sky"),
        /// The background on a wormhole's far side.
        far_sky: Sky = Sky::default() => control("Far sky"),
        /// Aids for teaching.
        lab: Lab = Lab::default() => control("Lab"),
        /// The step from linear light to the display.
        look: Look = Look::default() => control("Look"),
        /// How scene time maps to the hole's time.
        animation: Animation = Animation::default() => control("Animation"),
        /// The star map.
        galaxy: Galaxy = Galaxy::default() => control("Galaxy"),
    }
}

impl Scene {
    /// All that a renderer reads of the scene. The star map's edits can be large, and reach it only as a loaded sky.
    pub fn without_galaxy(&self) -> Self {
        let Self {
            version,
            workspace,
            time,
            hole,
            lensing,
            disk,
            jets,
            particles,
            objects,
            camera,
            sky,
            far_sky,
            lab,
            look,
            animation,
            galaxy: _,
        } = self;
        Self {
            version: *version,
            workspace: *workspace,
            time: *time,
            hole: hole.clone(),
            lensing: lensing.clone(),
            disk: disk.clone(),
            jets: jets.clone(),
            particles: particles.clone(),
            objects: objects.clone(),
            camera: camera.clone(),
            sky: sky.clone(),
            far_sky: far_sky.clone(),
            lab: lab.clone(),
            look: look.clone(),
            animation: animation.clone(),
            galaxy: Default::default(),
        }
    }

    /// Lets `read` see the scene without its pinned stars, which are too many to copy in every frame.
    pub fn without_pinned_stars<T>(&mut self, read: impl FnOnce(&Self) -> T) -> T {
        let pinned = std::mem::take(&mut self.galaxy.edits.pinned);
        let result = read(self);
        self.galaxy.edits.pinned = pinned;
        result
    }

    /// Every parameter, in the order of declaration.
    pub fn parameters(&mut self) -> Vec<Parameter<'_>> {
        let (mut parameters, irrelevant) = (Vec::new(), self.irrelevant());
        self.collect(Place::root("Animation"), &mut parameters);
        for (key, verdict) in irrelevant {
            let is_under =
                |own: &str| own.strip_prefix(key).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
            for parameter in parameters.iter_mut().filter(|parameter| is_under(&parameter.key)) {
                verdict.apply(&mut parameter.control);
            }
        }
        parameters
    }
}

impl Parameter<'_> {
    /// The workspace whose panel shows the parameter.
    pub fn workspace(&self) -> Workspace {
        if self.key.starts_with("galaxy") { Workspace::Galaxy } else { Workspace::BlackHole }
    }
}
