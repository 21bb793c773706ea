//! The whole window: what it holds, and the order of a frame.

mod commands;
mod departure;
mod files;
mod panels;
mod sheets;

use std::sync::Arc;

use departure::Departure;
use sheets::Sheet;

use super::black_hole::BlackHoleWorkspace;
use super::command::{Action, Command};
use super::exports::{ClipWindow, ImageWindow};
use super::file_watch::FileWatch;
use super::galaxy::GalaxyWorkspace;
use super::gesture::Gestures;
use super::history::History;
use super::library::{Folders, Gallery, Library};
use super::notices::Notices;
use super::parameters::ParameterPanel;
use super::software_painter::SoftwarePainter;
use super::tasks::Tasks;
use super::timeline::{Editor, Keyer, Timeline};
use super::{Document, FileDialogs, icon, theme};
use crate::render::{Gpu, GpuError};
use crate::scene::{Scene, Workspace};

pub struct Workbench {
    context: egui::Context,
    document: Document,
    history: History,
    gestures: Gestures,
    watch: Option<FileWatch>,
    gpu: Gpu,
    black_hole: BlackHoleWorkspace,
    galaxy: GalaxyWorkspace,
    parameters: ParameterPanel,
    library: Library,
    gallery: Gallery,
    image_window: ImageWindow,
    clip_window: ClipWindow,
    timeline: Timeline,
    keyer: Keyer,
    tasks: Tasks,
    notices: Notices,
    sheet: Option<Sheet>,
    /// What was chosen in the palette. It waits until that has gone, since nothing behind it can take the keyboard.
    from_palette: Option<Action>,
    shows_panels: bool,
    /// Waits for the user to say what becomes of unsaved changes.
    departure: Option<Departure>,
    may_quit: bool,
    title: String,
    /// Whether the document may have changed since the title was set. Finding out takes a pass over every pinned star.
    is_title_stale: bool,
}

impl Workbench {
    /// Keeps presets, thumbnails and recent files in the user's own folders.
    pub fn new(
        context: &eframe::CreationContext<'_>,
        document: Document,
        dialogs: Arc<dyn FileDialogs>,
    ) -> Result<Self, GpuError> {
        Self::with_folders(context, document, dialogs, Folders::of_user())
    }

    pub fn with_folders(
        context: &eframe::CreationContext<'_>,
        document: Document,
        dialogs: Arc<dyn FileDialogs>,
        folders: Option<Folders>,
    ) -> Result<Self, GpuError> {
        let state =
            context.wgpu_render_state.as_ref().ok_or_else(|| GpuError::NoAdapter("the window has none".into()))?;
        let gpu = Gpu::adopt(state.adapter.clone(), state.device.clone(), state.queue.clone());
        let context = &context.egui_ctx;
        theme::apply(context);
        SoftwarePainter::install(context, state);
        context.options_mut(|options| options.zoom_with_keyboard = false);
        context.send_viewport_cmd(egui::ViewportCommand::Icon(Some(Arc::new(icon::icon()))));
        let mut library = Library::new(context, folders);
        if let Some(file) = document.file() {
            library.remember(file);
        }
        Ok(Self {
            context: context.clone(),
            timeline: Timeline::for_scene(&document.scene),
            keyer: Keyer::default(),
            history: History::new(&document.scene),
            gestures: Gestures::default(),
            watch: None,
            document,
            black_hole: BlackHoleWorkspace::new(&gpu, state),
            galaxy: GalaxyWorkspace::new(&gpu, state),
            parameters: ParameterPanel::default(),
            gallery: Gallery::new(&library, gpu.adapter.clone()),
            library,
            gpu,
            image_window: ImageWindow::new(),
            clip_window: ClipWindow::new(),
            tasks: Tasks::new(context, dialogs),
            notices: Notices::default(),
            sheet: None,
            from_palette: None,
            shows_panels: true,
            departure: None,
            may_quit: false,
            title: String::new(),
            is_title_stale: true,
        })
    }

    pub fn scene(&self) -> &Scene {
        &self.document.scene
    }

    pub fn document(&mut self) -> &mut Document {
        self.is_title_stale = true;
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

    /// Shows a failure until the user dismisses it.
    pub fn report(&mut self, failure: String) {
        self.notices.report(failure);
    }

    /// Whether a dialog, a save, an export or a map is under way.
    pub fn is_busy(&self) -> bool {
        !self.tasks.is_idle()
            || self.library.is_busy()
            || self.from_palette.is_some()
            || self.scene().workspace == Workspace::Galaxy && self.galaxy.is_busy()
    }

    /// Whether the black hole's viewport shows the open scene at full resolution.
    pub fn is_sharp(&self) -> bool {
        self.black_hole.is_sharp(self.scene())
    }

    /// Applies the keyframes. An edit of a keyed parameter pauses, or it would leave a keyframe in every frame.
    fn follow_keyframes(&mut self, editor: Editor) {
        if self.keyer.follow(&mut self.document.scene, editor) {
            self.black_hole.set_playing(false);
        }
    }

    /// Catches up with a scene that was replaced whole, whose values are no edits of its keyframes.
    fn follow_new_scene(&mut self) {
        (self.keyer, self.is_title_stale) = (Keyer::default(), true);
        self.galaxy.stop_gliding();
        self.follow_keyframes(Editor::Widgets);
        self.context.request_repaint();
    }

    fn follow_new_document(&mut self) {
        (self.timeline, self.watch) = (Timeline::for_scene(self.scene()), None);
        self.notices.withdraw_offers();
        self.black_hole.reload();
        self.galaxy.start_afresh();
        self.follow_new_scene();
    }

    /// Ends the undo step under way.
    fn end_step(&mut self) {
        self.history.record(&mut self.document.scene);
        self.is_title_stale = true;
    }

    fn update_title(&mut self) {
        let is_hover = |event: &egui::Event| matches!(event, egui::Event::PointerMoved(_) | egui::Event::MouseMoved(_));
        let has_input = self.context.input(|input| self.gestures.is_held() || !input.events.iter().all(is_hover));
        // A text field hands over its value in the frame after the key.
        let was_stale = std::mem::replace(&mut self.is_title_stale, has_input);
        if !(was_stale || has_input || self.galaxy.is_gliding()) {
            return;
        }
        let mark = if self.document.is_modified() { " *" } else { "" };
        let title = format!("{}{mark} - Ergosphere", self.document.name());
        if title != self.title {
            self.context.send_viewport_cmd(egui::ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for Workbench {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if ui.input(|input| self.gestures.begins(input)) {
            self.end_step();
        }
        self.library.collect();
        self.follow_file();
        self.finish_tasks();
        self.take_paste();
        self.take_from_palette();
        for command in Command::pressed(&self.context, self.scene().workspace, self.black_hole.is_flying()) {
            self.run(command);
        }
        if self.shows_panels {
            self.show_panels(ui);
        }
        let area = self.show_viewport(ui);
        self.take_drop(ui, area);
        self.show_export_windows(area);
        self.show_sheet();
        self.settle_departure();
        let room = match self.scene().workspace {
            Workspace::BlackHole => self.black_hole.room_for_toasts(area),
            Workspace::Galaxy => area,
        };
        if let Some(command) = self.notices.show(&self.context, room) {
            self.run(command);
        }
        self.update_title();
    }

    /// The panels have no fill of their own, since a software adapter clears far faster than it paints.
    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        theme::PANEL.to_normalized_gamma_f32()
    }
}
