//! The scenes that are at hand: the shipped presets, the user's own, and recent files.

mod folders;
mod gallery;
mod picker;
mod recent;
mod thumbnails;

use std::path::{Path, PathBuf};

pub use folders::Folders;
pub use gallery::Gallery;
pub use picker::show_picker;

use super::command::Action;
use super::file_watch::{Stamp, stamp_of};
use super::tasks::{Outcome, TaskResult, spawn_and_repaint};
use crate::export::write_preset;
use crate::jobs::Job;
use crate::scene::{PresetError, Scene, ShippedPreset, Workspace};

#[derive(Clone)]
enum Source {
    Shipped(ShippedPreset),
    File(PathBuf),
}

#[derive(Clone)]
pub struct Preset {
    pub title: String,
    pub summary: String,
    /// What a document that was opened from it is called.
    name: String,
    /// A file that cannot be read has none, and is listed in both.
    workspace: Option<Workspace>,
    source: Source,
    stamp: Stamp,
}

impl Preset {
    fn shipped(preset: ShippedPreset) -> Self {
        let mut letters = preset.summary.chars();
        Self {
            title: preset.title.into(),
            summary: letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect(),
            name: preset.name.into(),
            workspace: Some(preset.scene().workspace),
            source: Source::Shipped(preset),
            stamp: None,
        }
    }

    fn of_file(file: PathBuf) -> Self {
        let name: String = file.file_stem().unwrap_or_default().to_string_lossy().into();
        Self {
            title: name.clone(),
            summary: file.display().to_string(),
            name,
            stamp: stamp_of(&file),
            workspace: Scene::load(&file).ok().map(|scene| scene.workspace),
            source: Source::File(file),
        }
    }

    fn is_own(&self) -> bool {
        matches!(self.source, Source::File(_))
    }

    fn is_for(&self, workspace: Workspace) -> bool {
        self.workspace.is_none_or(|own| own == workspace)
    }

    fn scene(&self) -> Result<Scene, PresetError> {
        match &self.source {
            Source::Shipped(preset) => Ok(preset.scene()),
            Source::File(file) => Scene::load(file),
        }
    }

    /// What opens it.
    pub fn action(&self) -> Action {
        match &self.source {
            Source::Shipped(preset) => Action::OpenShipped(*preset),
            Source::File(file) => Action::OpenFile(file.clone()),
        }
    }
}

pub struct Library {
    context: egui::Context,
    folders: Option<Folders>,
    shipped: Vec<Preset>,
    own: Vec<Preset>,
    recent: Vec<PathBuf>,
    listing_own: Option<Job<Vec<Preset>>>,
    listing_recent: Option<Job<Vec<PathBuf>>>,
}

impl Library {
    pub fn new(context: &egui::Context, folders: Option<Folders>) -> Self {
        let mut shipped: Vec<_> = ShippedPreset::all().map(Preset::shipped).collect();
        shipped.sort_by(|a, b| a.title.cmp(&b.title));
        let state = folders.as_ref().map(|folders| folders.state.clone());
        let listing_recent = state.map(|state| spawn_and_repaint(context, move |_| recent::read(&state)));
        let (own, recent) = Default::default();
        Self { context: context.clone(), folders, shipped, own, recent, listing_own: None, listing_recent }
    }

    /// The user's own first.
    pub fn presets(&self) -> impl Iterator<Item = &Preset> {
        self.own.iter().chain(&self.shipped)
    }

    pub fn recent(&self) -> &[PathBuf] {
        &self.recent
    }

    pub fn is_busy(&self) -> bool {
        self.listing_own.is_some() || self.listing_recent.is_some()
    }

    /// Takes in the lists that have been read.
    pub fn collect(&mut self) {
        if let Some(Ok(own)) = Job::take_finished(&mut self.listing_own) {
            self.own = own;
        }
        if let Some(Ok(recent)) = Job::take_finished(&mut self.listing_recent) {
            self.recent = recent;
        }
    }

    /// Reads the user's presets again, for a list that is about to show them.
    pub fn refresh(&mut self) {
        let Some(folder) = self.folders.as_ref().map(|folders| folders.presets.clone()) else { return };
        self.listing_own = Some(spawn_and_repaint(&self.context, move |_| {
            let files = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
            let is_preset =
                |file: &PathBuf| file.is_file() && file.extension().is_some_and(|end| end.eq_ignore_ascii_case("ron"));
            let mut presets: Vec<_> = files.filter(is_preset).map(Preset::of_file).collect();
            presets.sort_by_key(|preset| preset.title.to_lowercase());
            presets
        }));
    }

    /// Puts a file first among the recent ones.
    pub fn remember(&mut self, file: &Path) {
        if let Some(folders) = &self.folders {
            let (state, file) = (folders.state.clone(), file.to_owned());
            self.listing_recent = Some(spawn_and_repaint(&self.context, move |_| recent::add(&state, &file)));
        }
    }

    /// The work of saving a scene among the user's presets. It replaces none.
    pub fn adding(&self, scene: Scene, name: String) -> impl FnOnce() -> TaskResult + use<> {
        let folders = self.folders.clone();
        move || {
            let folder = folders.ok_or("There is no home folder to keep presets in. Use Save As.")?.presets;
            if name.is_empty() || name.contains(|letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter)) {
                return Err(r#"A preset needs a name, without any of / \ : * ? " < > |"#.into());
            }
            let file = folder.join(format!("{name}.ron"));
            if file.exists() {
                return Err(format!("You already have a preset called {name}. Choose another name.").into());
            }
            std::fs::create_dir_all(&folder).map_err(|error| format!("cannot create {}: {error}", folder.display()))?;
            write_preset(&scene, &file)?;
            Ok(Outcome::Saved(Box::new(scene), file))
        }
    }
}
