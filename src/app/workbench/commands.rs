//! What each command does, and when it can.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use egui::ViewportCommand;

use super::{Sheet, Workbench};
use crate::app::command::{Action, Command, Status};
use crate::app::exports::Studio;
use crate::app::history::Change;
use crate::app::timeline::Editor;
use crate::app::{Document, viewport_keys};
use crate::physics::facing_centre;
use crate::scene::{Scene, Workspace};

impl Workbench {
    pub(super) fn status_of(&mut self, command: Command) -> Status {
        let scene = &self.document.scene;
        let is_available = match command {
            Command::Undo => self.history.can_undo(scene),
            Command::Redo => self.history.can_redo(scene),
            Command::Reload => self.document.file().is_some(),
            Command::UnlockAll => !self.parameters.locks.is_empty(),
            Command::FlyOrOrbit => scene.camera.can_turn(),
            _ => true,
        };
        let is_on = match command {
            Command::ShowBlackHole => scene.workspace == Workspace::BlackHole,
            Command::ShowGalaxy => scene.workspace == Workspace::Galaxy,
            Command::FlyOrOrbit => self.black_hole.is_flying(),
            Command::SplitView => scene.lensing.split.enabled,
            Command::InspectRays => self.black_hole.is_inspecting_rays(),
            Command::Timeline => self.timeline.is_open,
            Command::FullScreen => self.context.input(|input| input.viewport().fullscreen) == Some(true),
            _ => false,
        };
        match (is_available, is_on) {
            (false, _) => Status::Unavailable,
            (true, false) => Status::Ready,
            (true, true) => Status::On,
        }
    }

    pub(super) fn act(&mut self, action: Action) {
        match action {
            Action::Run(command) => self.run(command),
            Action::OpenShipped(preset) => self.offer(Document::shipped(preset)),
            Action::OpenFile(path) => self.open_file(path),
            Action::AddPreset(name) => self.add_preset(name),
            Action::Find { key, workspace } => {
                (self.document.scene.workspace, self.shows_panels) = (workspace, true);
                self.parameters.find(key);
            }
        }
        self.context.request_repaint();
    }

    pub(super) fn run(&mut self, command: Command) {
        self.end_step();
        let (status, context) = (self.status_of(command), self.context.clone());
        if status == Status::Unavailable {
            return;
        }
        let scene = &mut self.document.scene;
        if command.shows_black_hole() {
            scene.workspace = Workspace::BlackHole;
        }
        let scale_by = |factor: f32| context.set_zoom_factor((context.zoom_factor() * factor).clamp(0.64, 3.052));
        match command {
            Command::New => {
                let scene = Scene { workspace: scene.workspace, ..Scene::default() };
                self.offer(Document::opened(scene, None));
            }
            Command::Gallery => {
                self.gallery.workspace = scene.workspace;
                self.toggle_sheet(Sheet::Gallery);
            }
            Command::Reload => self.reload(true),
            Command::Open => self.choose_and_open(),
            Command::Save => self.save(self.document.file().map(Path::to_path_buf)),
            Command::SaveAs => self.save(None),
            Command::ExportImage => self.image_window.open(),
            Command::CopyImage => self.studio().copy_image(&mut self.tasks, self.image_window.options()),
            Command::ExportClip => self.clip_window.open(&scene.animation),
            Command::ExportMap => self.galaxy.open_export_window(),
            Command::ExportSkyboxes => self.image_window.open_for_skyboxes(),
            Command::Quit => context.send_viewport_cmd(ViewportCommand::Close),

            Command::Undo | Command::Redo => {
                let (history, document) = (&mut self.history, &mut self.document);
                match if command == Command::Undo { history.undo(document) } else { history.redo(document) } {
                    Some(Change::Document) => self.follow_new_document(),
                    _ => self.follow_new_scene(),
                }
            }
            Command::CopyScene => self.copy_scene(),
            Command::PasteScene => context.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::CopyCommandLine => self.copy_command_line(),
            Command::Surprise => {
                *scene = scene.surprise(RandomState::new().hash_one(()), |key| self.parameters.locks.contains(key));
                self.follow_new_scene();
            }
            Command::UnlockAll => self.parameters.locks.clear(),
            Command::Search => {
                self.shows_panels = true;
                self.parameters.focus_search();
            }

            Command::ShowBlackHole => scene.workspace = Workspace::BlackHole,
            Command::ShowGalaxy => scene.workspace = Workspace::Galaxy,
            Command::FaceCentre if scene.workspace == Workspace::Galaxy => self.galaxy.show_everything(&scene.galaxy),
            Command::FaceCentre => (scene.camera.yaw_deg, scene.camera.pitch_deg) = facing_centre(scene),
            Command::FlyOrOrbit => self.black_hole.fly_or_orbit(),
            Command::SplitView => scene.lensing.split.enabled ^= true,
            Command::InspectRays => self.black_hole.open_ray_inspector(status != Status::On),
            Command::FocusViewport => viewport_keys::focus(&context),
            Command::HidePanels => {
                self.shows_panels ^= true;
                let hint = format!("{} brings the panels back.", command.keys(&context));
                if self.shows_panels { self.notices.withdraw(&hint) } else { self.notices.tell(hint) }
            }
            Command::FullScreen => context.send_viewport_cmd(ViewportCommand::Fullscreen(status != Status::On)),
            Command::Larger => scale_by(1.25),
            Command::Smaller => scale_by(0.8),
            Command::UsualSize => context.set_zoom_factor(1.0),

            Command::PlayOrPause => self.black_hole.set_playing(!self.black_hole.is_playing()),
            Command::Step => self.black_hole.step(scene),
            Command::Restart => scene.time = 0.0,
            Command::Timeline => self.timeline.is_open ^= true,
            Command::Turntable => {
                scene.add_turntable();
                self.timeline.is_open = true;
                self.black_hole.set_playing(true);
            }

            Command::Palette => self.toggle_sheet(Sheet::Palette(Default::default())),
            Command::Help => self.toggle_sheet(Sheet::Help),
        }
        self.follow_keyframes(Editor::Widgets);
        context.request_repaint();
    }

    pub(super) fn studio(&self) -> Studio {
        let (scene, name) = (self.scene().clone(), self.document.name().into());
        Studio { adapter: self.gpu.adapter.clone(), skies: self.black_hole.skies(&scene), scene, name }
    }
}
