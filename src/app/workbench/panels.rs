//! The window's layout: the bars and panels, and the viewport between them.

use egui::{Margin, Panel, Rect, Ui};
use glam::UVec2;

use super::Workbench;
use crate::app::command::Command;
use crate::app::exports::ImageRequest;
use crate::app::library::show_picker;
use crate::app::parameters::Request;
use crate::app::timeline::Editor;
use crate::app::{menu, theme};
use crate::scene::Workspace;

impl Workbench {
    pub(super) fn show_panels(&mut self, ui: &mut Ui) {
        /// In a narrower window the side bar would leave the picture no room.
        const NARROWEST_WITH_SIDE_BAR: f32 = 800.0;
        let width = ui.available_width();
        let bar = egui::Frame::NONE.inner_margin(Margin::symmetric(10, 5));
        let recent = self.library.recent().to_vec();
        let top =
            Panel::top("menu").frame(bar).show(ui, |ui| menu::show(ui, &recent, |command| self.status_of(command)));
        if let Some(action) = top.inner {
            self.act(action);
        }
        Panel::bottom("status").frame(bar).show(ui, |ui| self.show_status(ui));
        let parameters = Panel::left("parameters").frame(bar).default_size((0.3 * width).min(340.0));
        parameters.size_range(300.0..=(0.4 * width).max(300.0)).show(ui, |ui| self.show_parameters(ui));
        if width >= NARROWEST_WITH_SIDE_BAR {
            let side_bar = Panel::right("side bar").frame(bar).default_size(200.0).size_range(170.0..=0.3 * width);
            side_bar
                .show(ui, |ui| egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.show_side_bar(ui)));
        }
        if self.timeline.is_open && self.scene().workspace == Workspace::BlackHole {
            let panel = Panel::bottom("timeline").frame(bar.inner_margin(Margin::symmetric(10, 8)));
            panel.resizable(false).show(ui, |ui| self.show_timeline(ui));
        }
    }

    /// Returns its place.
    pub(super) fn show_viewport(&mut self, ui: &mut Ui) -> Rect {
        // The gallery hides the picture, and needs the adapter for its own.
        let is_covered = self.shows_gallery();
        if self.scene().workspace == Workspace::BlackHole && !is_covered {
            self.black_hole.advance_clock(&mut self.document.scene);
        }
        self.follow_keyframes(Editor::Widgets);
        let (scene, has_controls) = (&mut self.document.scene, self.shows_panels);
        let viewport = egui::CentralPanel::no_frame().show(ui, |ui| match scene.workspace {
            Workspace::BlackHole if is_covered => self.black_hole.show_last_picture(ui, scene),
            Workspace::BlackHole => self.black_hole.show_viewport(ui, scene, &mut self.tasks, has_controls),
            Workspace::Galaxy => self.galaxy.show_viewport(ui, scene, has_controls),
        });
        self.follow_keyframes(Editor::Viewport);
        if let Some(refusal) = self.galaxy.take_refusal() {
            self.notices.report(refusal);
        }
        viewport.response.rect
    }

    fn show_parameters(&mut self, ui: &mut Ui) {
        match self.parameters.show(ui, &mut self.document.scene, |key| self.galaxy.derived(key)) {
            Some(Request::File { key, label }) => self.choose_file_for(key, label),
            Some(Request::Keyframe { key, value }) => {
                self.black_hole.set_playing(false);
                self.timeline.toggle_keyframe(&mut self.document.scene, key, value);
            }
            None => {}
        }
    }

    fn show_side_bar(&mut self, ui: &mut Ui) {
        let workspace = self.scene().workspace;
        if let Some(action) = show_picker(ui, &mut self.library, workspace, self.document.name()) {
            self.act(action);
        }
        ui.add_space(4.0);
        match workspace {
            Workspace::BlackHole => self.black_hole.show_inspector(ui, &self.document.scene),
            Workspace::Galaxy => self.galaxy.show_inspector(ui, &mut self.document.scene.galaxy),
        }
    }

    fn show_status(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 14.0;
            ui.visuals_mut().override_text_color = Some(theme::FAINT_TEXT);
            if self.scene().workspace == Workspace::BlackHole {
                ui.scope(|ui| self.show_transport(ui));
                self.black_hole.show_status(ui);
            } else {
                self.galaxy.show_status(ui);
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let (is_idle, workspace) = (self.tasks.is_idle(), self.scene().workspace);
                self.tasks.show(ui);
                match workspace {
                    Workspace::BlackHole => self.black_hole.show_progress(ui),
                    Workspace::Galaxy => self.galaxy.show_progress(ui),
                }
                // These give way when there is no room.
                let hint =
                    format!("{} commands  ·  {} keys", Command::Palette.keys(ui.ctx()), Command::Help.keys(ui.ctx()));
                let (adapter, has_hint) = (self.gpu.name(), is_idle && ui.available_width() > 380.0);
                for text in [Some(adapter), has_hint.then_some(hint)].into_iter().flatten() {
                    ui.add(egui::Label::new(egui::RichText::new(text).small()).truncate());
                }
            });
        });
    }

    fn show_transport(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 4.0;
        let play = if self.black_hole.is_playing() { "Pause" } else { "Play" };
        for command in [Command::PlayOrPause, Command::Step, Command::Restart, Command::Timeline] {
            let label = if command == Command::PlayOrPause { play } else { command.label() };
            let button = egui::Button::new(egui::RichText::new(label).color(theme::TEXT))
                .selected(command == Command::Timeline && self.timeline.is_open);
            if command.offer(ui, |ui: &mut Ui| ui.add_sized([56.0, 20.0], button)) {
                self.run(command);
            }
        }
    }

    fn show_timeline(&mut self, ui: &mut Ui) {
        let time = self.scene().time;
        let chosen = self.timeline.show(ui, &mut self.document.scene);
        if self.scene().time != time {
            self.black_hole.set_playing(false);
        }
        if let Some(command) = chosen {
            self.run(command);
        }
    }

    pub(super) fn show_export_windows(&mut self, viewport: Rect) {
        let context = &self.context.clone();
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
        self.galaxy.show_export_window(context, &mut self.tasks, &self.document.scene, self.document.name());
    }
}
