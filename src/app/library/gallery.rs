//! The preset gallery: a card with a picture for each preset.

use egui::{Align2, Color32, Rect, Sense, Stroke, Ui, vec2};

use super::thumbnails::{PIXELS, Thumbnail, Thumbnails};
use super::{Library, Preset};
use crate::app::command::Action;
use crate::app::theme;
use crate::scene::Workspace;

const NARROWEST_CARD: f32 = 164.0;
const GAP: f32 = 10.0;

pub struct Gallery {
    thumbnails: Thumbnails,
    /// Whose presets are on show.
    pub workspace: Workspace,
    /// The name for a preset of the user's own.
    name: String,
}

impl Gallery {
    pub fn new(library: &Library, adapter: wgpu::Adapter) -> Self {
        let cache = library.folders.as_ref().map(|folders| folders.thumbnails.clone());
        Self { thumbnails: Thumbnails::new(adapter, cache), workspace: Workspace::BlackHole, name: String::new() }
    }

    /// Stops rendering pictures that nobody will see.
    pub fn rest(&mut self) {
        self.thumbnails.stop();
    }

    /// `open_name` is the open document's. Returns what was chosen, and whether to close.
    pub fn show(&mut self, context: &egui::Context, library: &Library, open_name: &str) -> (Option<Action>, bool) {
        let room = (context.content_rect().size() - vec2(80.0, 130.0)).clamp(vec2(200.0, 100.0), vec2(1240.0, 760.0));
        let (mut chosen, mut is_closed) = (None, false);
        let modal = theme::sheet(context, egui::Id::unique("gallery")).show(context, |ui| {
            ui.set_width(room.x);
            ui.horizontal(|ui| {
                ui.heading("Presets");
                ui.add_space(12.0);
                ui.selectable_value(&mut self.workspace, Workspace::BlackHole, "Black holes");
                ui.selectable_value(&mut self.workspace, Workspace::Galaxy, "Star maps");
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    is_closed = ui.button("Close").clicked();
                    ui.add_space(12.0);
                    chosen = self.show_adding(ui);
                });
            });
            let presets: Vec<&Preset> = library.presets().filter(|preset| preset.is_for(self.workspace)).collect();
            if library.listing_own.is_none() {
                self.thumbnails.want(context, &presets);
            }
            let cards = egui::ScrollArea::vertical().id_salt(self.workspace).auto_shrink(false);
            cards.max_height(room.y).min_scrolled_height(room.y).show(ui, |ui| {
                let (own, shipped): (Vec<_>, Vec<_>) = presets.into_iter().partition(|preset| preset.is_own());
                for (title, presets) in [("Yours", own), ("Shipped", shipped)] {
                    if !presets.is_empty() {
                        theme::caption(ui, title);
                        if let Some(action) = self.show_cards(ui, &presets, open_name) {
                            (chosen, is_closed) = (Some(action), true);
                        }
                    }
                }
            });
        });
        (chosen, is_closed || modal.should_close())
    }

    fn show_adding(&mut self, ui: &mut Ui) -> Option<Action> {
        let button = ui.add_enabled(!self.name.trim().is_empty(), egui::Button::new("Add to mine"));
        let button = button.on_hover_text("Save the open scene among your own presets.");
        let field = egui::TextEdit::singleline(&mut self.name).hint_text("Name the open scene").char_limit(80);
        let field = ui.add(field.desired_width(150.0)).accessible_name("Preset name");
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        (button.clicked() || is_entered).then(|| Action::AddPreset(std::mem::take(&mut self.name).trim().into()))
    }

    fn show_cards(&self, ui: &mut Ui, presets: &[&Preset], open_name: &str) -> Option<Action> {
        let columns = ((ui.available_width() + GAP) / (NARROWEST_CARD + GAP)).floor().max(1.0);
        let width = ((ui.available_width() + GAP) / columns - GAP).floor();
        let mut chosen = None;
        for row in presets.chunks(columns as usize) {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = GAP;
                for preset in row {
                    if card(ui, preset, self.thumbnails.of(preset), width, preset.name == open_name).clicked() {
                        chosen = Some(preset.action());
                    }
                }
            });
            ui.add_space(GAP - ui.spacing().item_spacing.y);
        }
        chosen
    }
}

fn card(ui: &mut Ui, preset: &Preset, thumbnail: Option<&Thumbnail>, width: f32, is_open: bool) -> egui::Response {
    const WORDS_HEIGHT: f32 = 58.0;
    let picture_size = vec2(width, (width * PIXELS[1] as f32 / PIXELS[0] as f32).round());
    let (area, response) = ui.allocate_exact_size(picture_size + vec2(0.0, WORDS_HEIGHT), Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Button, true, &preset.title));
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    let (picture, corners) =
        (Rect::from_min_size(area.min, picture_size), egui::CornerRadius { nw: 6, ne: 6, sw: 0, se: 0 });
    ui.painter().rect_filled(area, 6.0, theme::PANEL);
    ui.painter().rect_filled(picture, corners, Color32::BLACK);
    let write = |text: &str, style: egui::TextStyle, colour, rows, anchor: Align2, place: egui::Pos2| {
        let mut job = egui::text::LayoutJob::simple(text.into(), style.resolve(ui.style()), colour, width - 16.0);
        job.wrap.max_rows = rows;
        let galley = ui.painter().layout_job(job);
        ui.painter().galley(anchor.anchor_size(place, galley.size()).min, galley, colour);
    };
    let (small, middle) = (egui::TextStyle::Small, Align2::CENTER_CENTER);
    match thumbnail {
        Some(Ok(texture)) => egui::Image::new(texture).corner_radius(corners).paint_at(ui, picture),
        Some(Err(reason)) => write(reason, small.clone(), theme::ERROR, 5, middle, picture.center()),
        None => write("Rendering…", small.clone(), theme::FAINT_TEXT, 1, middle, picture.center()),
    }
    let (corner, colour) =
        (picture.left_bottom() + vec2(8.0, 6.0), if is_open { theme::ACCENT } else { Color32::WHITE });
    write(&preset.title, egui::TextStyle::Body, colour, 1, Align2::LEFT_TOP, corner);
    write(&preset.summary, small, theme::FAINT_TEXT, 2, Align2::LEFT_TOP, corner + vec2(0.0, 19.0));
    let edge = if response.hovered() || response.has_focus() { theme::ACCENT } else { theme::LINE };
    ui.painter().rect_stroke(area, 6.0, Stroke::new(1.0, edge), egui::StrokeKind::Inside);
    response.on_hover_text(&preset.summary)
}
