//! The whole window: its layout, and what each command does.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::UVec2;

use super::black_hole::BlackHoleWorkspace;
use super::command::Command;
use super::exports::{ClipWindow, ImageRequest, ImageWindow, Studio};
use super::galaxy::GalaxyWorkspace;
use super::gesture::Gestures;
use super::history::{Change, History};
use super::notices::Notices;
use super::parameter_row::Request;
use super::preset_panel::PresetPanel;
use super::tasks::{Outcome, Tasks};
use super::timeline::{Editor, Keyer, Timeline};
use super::{Document, FileDialogs, FileKind, menu, parameter_panel, theme, unsaved};
use crate::assets::open_scene;
use crate::export::write_preset;
use crate::render::{Gpu, GpuError};
use crate::scene::{Scene, Value, Workspace};

/// A step that would discard the open scene.
enum Departure {
    Open(Box<Document>),
    /// Waits for the exports, and then becomes `Quit`.
    QuitAfterExports,
    Quit,
}

pub struct Workbench {
    document: Document,
    history: History,
    gestures: Gestures,
    gpu: Gpu,
    black_hole: BlackHoleWorkspace,
    galaxy: GalaxyWorkspace,
    presets: PresetPanel,
    image_window: ImageWindow,
    clip_window: ClipWindow,
    timeline: Timeline,
    keyer: Keyer,
    tasks: Tasks,
    notices: Notices,
    /// Waits for the user to say what becomes of unsaved changes.
    departure: Option<Departure>,
    may_quit: bool,
    title: String,
}

impl Workbench {
    pub fn new(
        context: &eframe::CreationContext<'_>,
        document: Document,
        dialogs: Arc<dyn FileDialogs>,
    ) -> Result<Self, GpuError> {
        let state =
            context.wgpu_render_state.as_ref().ok_or_else(|| GpuError::NoAdapter("the window has none".into()))?;
        let gpu = Gpu::adopt(state.adapter.clone(), state.device.clone(), state.queue.clone());
        theme::apply(&context.egui_ctx);
        Ok(Self {
            timeline: Timeline::for_scene(&document.scene),
            keyer: Keyer::default(),
            history: History::new(&document.scene),
            gestures: Gestures::default(),
            document,
            black_hole: BlackHoleWorkspace::new(&gpu, state),
            galaxy: GalaxyWorkspace::new(&gpu, state),
            gpu,
            presets: PresetPanel::new(),
            image_window: ImageWindow::new(),
            clip_window: ClipWindow::new(),
            tasks: Tasks::new(&context.egui_ctx, dialogs),
            notices: Notices::default(),
            departure: None,
            may_quit: false,
            title: String::new(),
        })
    }

    pub fn scene(&self) -> &Scene {
        &self.document.scene
    }

    pub fn document(&mut self) -> &mut Document {
        &mut self.document
    }

    /// Opens a document, after asking about any unsaved changes.
    pub fn offer(&mut self, document: Document) {
        self.departure = Some(Departure::Open(Box::new(document)));
    }

    /// Shows a toast.
    pub fn tell(&mut self, news: String) {
        self.notices.tell(news);
    }

    /// Whether a dialog, a save, an export or a map is under way.
    pub fn is_busy(&self) -> bool {
        !self.tasks.is_idle() || self.scene().workspace == Workspace::Galaxy && self.galaxy.is_busy()
    }

    /// Whether the black hole's viewport shows the open scene at full resolution.
    pub fn is_sharp(&self) -> bool {
        self.black_hole.is_sharp(self.scene())
    }

    fn run(&mut self, command: Command, context: &egui::Context) {
        self.history.record(&mut self.document.scene);
        if command.shows_black_hole() {
            self.document.scene.workspace = Workspace::BlackHole;
        }
        match command {
            Command::New => self.open(Scene { workspace: self.scene().workspace, ..Scene::default() }, None),
            Command::Open => self.tasks.start("Opening a preset", |dialogs, _| {
                let Some(path) = dialogs.open("Open a preset", FileKind::SCENE)? else { return Ok(Outcome::Nothing) };
                Ok(Outcome::Opened(Box::new(open_scene(&path)?), path))
            }),
            Command::Save => self.save(self.document.file().map(Path::to_path_buf)),
            Command::SaveAs => self.save(None),
            Command::ExportImage => self.image_window.open(&self.document.scene),
            Command::ExportSkyboxes => self.image_window.open_for_skyboxes(),
            Command::CopyImage => self.studio().copy_image(&mut self.tasks, self.image_window.options()),
            Command::ExportClip => self.clip_window.open(&self.document.scene.animation),
            Command::ExportMap => self.galaxy.open_export_window(),
            Command::Quit => context.send_viewport_cmd(egui::ViewportCommand::Close),
            Command::Undo | Command::Redo => {
                let step = if command == Command::Undo { History::undo } else { History::redo };
                self.keyer = Keyer::default();
                if step(&mut self.history, &mut self.document) == Some(Change::Document) {
                    self.black_hole.reload();
                    self.galaxy.start_afresh();
                }
            }
            Command::ShowBlackHole => self.document.scene.workspace = Workspace::BlackHole,
            Command::ShowGalaxy => self.document.scene.workspace = Workspace::Galaxy,
            Command::PlayOrPause => self.black_hole.play_or_pause(),
            Command::Step => self.black_hole.step(&mut self.document.scene),
            Command::Restart => self.document.scene.time = 0.0,
            Command::Timeline => self.timeline.is_open ^= true,
            Command::Turntable => {
                self.document.scene.add_turntable();
                self.timeline.is_open = true;
                self.set_playing(true);
            }
        }
    }

    fn set_playing(&mut self, is_playing: bool) {
        if self.black_hole.is_playing() != is_playing {
            self.black_hole.play_or_pause();
        }
    }

    /// Applies the keyframes. An edit of a keyed parameter pauses, or it would leave a keyframe in every frame.
    fn follow_keyframes(&mut self, editor: Editor) {
        if self.keyer.follow(&mut self.document.scene, editor) {
            self.set_playing(false);
        }
    }

    fn studio(&self) -> Studio {
        let (scene, name) = (self.scene().clone(), self.document.name().into());
        Studio { adapter: self.gpu.adapter.clone(), skies: self.black_hole.skies(&scene), scene, name }
    }

    /// Opens the first of the files that were dropped on the window, and says so while they hover over `area`.
    fn take_drop(&mut self, ui: &mut egui::Ui, area: egui::Rect) {
        if ui.input(|input| !input.raw.hovered_files.is_empty()) {
            theme::overlay(
                ui,
                area,
                egui::Align2::CENTER_CENTER,
                "Drop a preset, an exported PNG or a star map to open it",
                theme::TEXT,
            );
        }
        if let Some(path) = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
            self.tasks.start("Opening a preset", |_, _| Ok(Outcome::Opened(Box::new(open_scene(&path)?), path)));
        }
    }

    fn open(&mut self, scene: Scene, source: Option<&Path>) {
        self.departure = Some(Departure::Open(Box::new(Document::opened(scene, source))));
    }

    fn save(&mut self, known_file: Option<PathBuf>) {
        let (scene, name) = (self.scene().clone(), self.document.name().to_owned());
        self.tasks.start("Saving the preset", move |dialogs, _| {
            let file = if known_file.is_some() {
                known_file
            } else {
                dialogs.choose_target("Save the preset", FileKind::PRESET, &name)?
            };
            let Some(path) = file else { return Ok(Outcome::Nothing) };
            write_preset(&scene, &path)?;
            Ok(Outcome::Saved(Box::new(scene), path))
        });
    }

    fn grant(&mut self, request: Request) {
        match request {
            Request::File { key, label } => self.tasks.start("Choosing a file", move |dialogs, _| {
                Ok(dialogs.open(label, FileKind::ANY)?.map_or(Outcome::Nothing, |path| Outcome::FileChosen(key, path)))
            }),
            Request::Keyframe { key, value } => {
                self.set_playing(false);
                self.timeline.toggle_keyframe(&mut self.document.scene, key, value);
            }
        }
    }

    fn finish_tasks(&mut self, context: &egui::Context) {
        for result in self.tasks.take_finished() {
            match result {
                Ok(Outcome::Nothing) => {}
                Ok(Outcome::Opened(scene, path)) => self.open(*scene, Some(&path)),
                Ok(Outcome::Saved(scene, path)) => {
                    self.document.mark_saved(*scene, &path);
                    self.notices.tell(format!("Saved {}", path.display()));
                }
                Ok(Outcome::Copied(image)) => {
                    self.notices.tell(format!("Copied {} × {} pixels to the clipboard", image.width(), image.height()));
                    context.copy_image(image);
                }
                Ok(Outcome::Told(news)) => self.notices.tell(news),
                Ok(Outcome::Exported(path)) => self.notices.tell(format!("Exported {}", path.display())),
                Ok(Outcome::FileChosen(key, path)) => {
                    if let Ok(Value::File(file)) = self.document.scene.parameter(&key).map(|parameter| parameter.value)
                    {
                        *file = Some(path);
                    }
                    self.black_hole.reload();
                    self.galaxy.reload();
                }
                Err(error) => {
                    // The window stays open, or nobody would learn that the export failed.
                    self.departure.take_if(|departure| matches!(departure, Departure::QuitAfterExports));
                    self.notices.report(error);
                }
            }
        }
        if let Err(error) = self.gpu.check() {
            self.notices.report(error);
        }
    }

    /// Carries out the waiting departure once nothing would be lost, asking the user until then.
    fn settle_departure(&mut self, context: &egui::Context) {
        let is_closing = context.input(|input| input.viewport().close_requested()) && !self.may_quit;
        if is_closing && (self.document.is_modified() || self.tasks.is_working()) {
            context.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            self.departure = Some(Departure::QuitAfterExports);
        }
        if matches!(self.departure, Some(Departure::QuitAfterExports)) {
            match if self.tasks.is_working() { unsaved::ask_to_abandon(context) } else { Some(true) } {
                Some(true) => self.departure = Some(Departure::Quit),
                Some(false) => return self.departure = None,
                None => return,
            }
        }
        if self.departure.is_some() && self.document.is_modified() {
            match unsaved::ask(context, self.document.name()) {
                Some(unsaved::Answer::Discard) => {}
                Some(unsaved::Answer::Save) => return self.run(Command::Save, context),
                Some(unsaved::Answer::Cancel) => return self.departure = None,
                None => return,
            }
        }
        match self.departure.take() {
            Some(Departure::Open(document)) => {
                self.history.open(&mut self.document, *document);
                (self.timeline, self.keyer) = (Timeline::for_scene(self.scene()), Keyer::default());
                self.follow_keyframes(Editor::Widgets);
                self.black_hole.reload();
                self.galaxy.start_afresh();
                context.request_repaint();
            }
            Some(Departure::Quit | Departure::QuitAfterExports) => {
                self.may_quit = true;
                context.send_viewport_cmd(egui::ViewportCommand::Close);
            }
            None => {}
        }
    }

    fn update_title(&mut self, context: &egui::Context) {
        let mark = if self.document.is_modified() { " *" } else { "" };
        let title = format!("{}{mark} - Ergosphere", self.document.name());
        if title != self.title {
            context.send_viewport_cmd(egui::ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn show_status(&mut self, ui: &mut egui::Ui) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 14.0;
            ui.visuals_mut().override_text_color = Some(theme::FAINT_TEXT);
            if self.scene().workspace == Workspace::BlackHole {
                let play = if self.black_hole.is_playing() { "Pause" } else { "Play" };
                ui.scope(|ui| {
                    ui.spacing_mut().item_spacing.x = 4.0;
                    for command in [Command::PlayOrPause, Command::Step, Command::Restart, Command::Timeline] {
                        let label = if command == Command::PlayOrPause { play } else { command.label() };
                        let button = egui::Button::new(egui::RichText::new(label).color(theme::TEXT))
                            .selected(command == Command::Timeline && self.timeline.is_open);
                        if ui.add_sized([56.0, 20.0], button).on_hover_text(command.tooltip()).clicked() {
                            self.run(command, ui.ctx());
                        }
                    }
                });
                self.black_hole.show_status(ui);
            } else {
                self.galaxy.show_status(ui);
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                ui.small(self.gpu.name());
                self.tasks.show(ui);
                match self.scene().workspace {
                    Workspace::BlackHole => self.black_hole.show_progress(ui),
                    Workspace::Galaxy => self.galaxy.show_progress(ui),
                }
            });
        });
    }

    fn show_timeline(&mut self, ui: &mut egui::Ui) {
        let time = self.scene().time;
        let chosen = self.timeline.show(ui, &mut self.document.scene);
        if self.scene().time != time {
            self.set_playing(false);
        }
        if let Some(command) = chosen {
            self.run(command, ui.ctx());
        }
    }

    fn show_export_windows(&mut self, context: &egui::Context, viewport: egui::Rect) {
        let pixels = (viewport.size() * context.pixels_per_point()).round();
        let (scene, name) = (&self.document.scene, self.document.name());
        match self.image_window.show(context, UVec2::new(pixels.x as u32, pixels.y as u32), scene) {
            Some(ImageRequest::File(options)) if scene.workspace == Workspace::Galaxy => {
                self.galaxy.export_image(&mut self.tasks, scene, name, options.still.size);
            }
            Some(request) => self.studio().carry_out(&mut self.tasks, request),
            None => {}
        }
        if let Some(clip) = self.clip_window.show(context, &self.document.scene) {
            self.studio().export_clip(&mut self.tasks, clip);
        }
    }

    fn show_side_bar(&mut self, ui: &mut egui::Ui) {
        if let Some(preset) = self.presets.show(ui, self.scene().workspace, self.document.name()) {
            self.departure = Some(Departure::Open(Box::new(Document::shipped(preset))));
        }
        ui.separator();
        if self.scene().workspace == Workspace::BlackHole {
            self.black_hole.show_inspector(ui, &mut self.document.scene, &mut self.tasks);
        } else {
            self.galaxy.show_inspector(ui, &mut self.document.scene.galaxy);
        }
    }
}

impl eframe::App for Workbench {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        if context.input(|input| self.gestures.begins(input)) {
            self.history.record(&mut self.document.scene);
        }
        self.finish_tasks(&context);
        let bar = egui::Frame::side_top_panel(ui.style()).inner_margin(egui::Margin::symmetric(10, 5));
        let chosen = egui::Panel::top("menu").frame(bar).show(ui, |ui| menu::show(ui, self.scene().workspace)).inner;
        if let Some(command) = chosen.or_else(|| Command::pressed(&context)) {
            self.run(command, &context);
        }
        egui::Panel::bottom("status").frame(bar).show(ui, |ui| self.show_status(ui));
        let parameters = egui::Panel::left("parameters").frame(bar).default_size(316.0).size_range(280.0..=520.0);
        if let Some(request) = parameters
            .show(ui, |ui| parameter_panel::show(ui, &mut self.document.scene, |key| self.galaxy.derived(key)))
            .inner
        {
            self.grant(request);
        }
        egui::Panel::right("side bar").frame(bar).default_size(184.0).size_range(160.0..=420.0).show(ui, |ui| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.show_side_bar(ui));
        });

        if self.timeline.is_open && self.scene().workspace == Workspace::BlackHole {
            let panel = egui::Panel::bottom("timeline").frame(bar.inner_margin(egui::Margin::symmetric(10, 8)));
            panel.resizable(false).show(ui, |ui| self.show_timeline(ui));
        }
        self.follow_keyframes(Editor::Widgets);
        let viewport = egui::CentralPanel::no_frame().show(ui, |ui| {
            if self.scene().workspace == Workspace::BlackHole {
                self.black_hole.show_viewport(ui, &mut self.document.scene);
            } else {
                self.galaxy.show_viewport(ui, &mut self.document.scene.galaxy);
            }
        });
        self.follow_keyframes(Editor::Viewport);
        let area = viewport.response.rect;
        self.take_drop(ui, area);
        self.show_export_windows(&context, area);
        self.galaxy.show_export_window(&context, &mut self.tasks, &self.document.scene, self.document.name());
        if let Some(refusal) = self.galaxy.take_refusal() {
            self.notices.report(refusal);
        }
        self.settle_departure(&context);
        self.notices.show(&context, area);
        self.update_title(&context);
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        [0.0, 0.0, 0.0, 1.0]
    }
}
