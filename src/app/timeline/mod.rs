//! The timeline under the viewport: a playhead, and a lane for each parameter that has keyframes.

mod keyer;
mod lane;
mod ruler;

use egui::{Rect, RichText, Sense, Stroke, Ui, pos2, vec2};
pub use keyer::{Editor, Keyer};
use lane::Touch;
use ruler::Ruler;

use super::command::Command;
use super::{parameters, theme};
use crate::scene::{Animation, Scene};

/// How far a lane reaches beyond the ends of the loop, so that a keyframe there lies within it.
const OVERHANG: f32 = 9.0;

#[derive(Default)]
pub struct Timeline {
    pub is_open: bool,
    /// The key and the time of the selected keyframe.
    selected: Option<(String, f64)>,
}

impl Timeline {
    /// Open if the scene has keyframes.
    pub fn for_scene(scene: &Scene) -> Self {
        Self { is_open: scene.animation.is_keyed(), selected: None }
    }

    /// Adds a keyframe at the playhead, or removes the one that is there.
    pub fn toggle_keyframe(&mut self, scene: &mut Scene, key: String, value: f64) {
        let time = scene.animation.loop_time(scene.time);
        if !scene.animation.tracks.remove(&key, time) {
            scene.animation.tracks.set(&key, time, value);
            (self.is_open, self.selected) = (true, Some((key, time)));
        }
    }

    /// Returns the command of the button that was clicked, if any.
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) -> Option<Command> {
        const NAME_WIDTH: f32 = 126.0;
        const MOST_LANES_IN_SIGHT: f32 = 5.5;
        const GAP: f32 = 2.0;

        let command = self.show_tools(ui, scene);
        ui.spacing_mut().item_spacing.y = GAP;
        let (_, row) = ui.allocate_space(vec2(ui.available_width(), 20.0));
        let left = row.left() + NAME_WIDTH.min(0.4 * row.width()) + OVERHANG;
        let span = (left..=(row.right() - OVERHANG).max(left + 1.0)).into();
        let ruler = Ruler { span, seconds: scene.animation.loop_seconds };
        let scale = Rect::from_x_y_ranges(span.expand(OVERHANG), row.y_range());
        let scrub = ui.interact(scale, egui::Id::unique("ruler"), Sense::CLICK | Sense::DRAG);
        scrub.widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Group, true, "Ruler"));
        if let Some(pointer) = scrub.interact_pointer_pos() {
            scene.time = ruler.time_at(pointer.x);
        }
        ruler.paint(ui.painter(), row.y_range());

        let height = (scene.animation.tracks.0.len() as f32).min(MOST_LANES_IN_SIGHT) * (lane::HEIGHT + GAP);
        if scene.animation.is_keyed() {
            let lanes = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            lanes.show(ui, |ui| self.show_lanes(ui, ruler, scene));
        } else {
            let hint =
                "Click the diamond beside a slider to give it a keyframe. Then move the playhead, and the slider.";
            ui.add_space(2.0);
            ui.vertical_centered(|ui| {
                ui.add(egui::Label::new(RichText::new(hint).color(theme::FAINT_TEXT)).truncate())
            });
        }
        for notice in scene.animation.notices() {
            ui.add(egui::Label::new(RichText::new(notice).small().color(theme::ACCENT)).truncate());
        }

        let time = scene.animation.loop_time(scene.time);
        let clock = egui::FontId::monospace(12.0);
        ui.painter().text(row.left_center(), egui::Align2::LEFT_CENTER, format!("{time:.2} s"), clock, theme::TEXT);
        let x = ruler.x_of(time);
        ui.painter().vline(x, row.bottom() - 4.0..=row.bottom() + height, Stroke::new(1.0, theme::TEXT));
        let head = [(-4.5, -8.0), (4.5, -8.0), (0.0, -1.0)].map(|(dx, dy)| pos2(x + dx, row.bottom() + dy));
        ui.painter().add(egui::Shape::convex_polygon(head.into(), theme::TEXT, Stroke::NONE));
        command
    }

    fn show_tools(&mut self, ui: &mut Ui, scene: &mut Scene) -> Option<Command> {
        let mut chosen = None;
        ui.horizontal_wrapped(|ui| {
            let label = ui.weak("Loop");
            let mut seconds = scene.animation.loop_seconds;
            let lengths = Animation::SHORTEST_LOOP..=Animation::LONGEST_LOOP;
            let field =
                egui::DragValue::new(&mut seconds).range(lengths).speed(0.1).update_while_editing(false).suffix(" s");
            let help = "The loop's length. Changing it here stretches the keyframes with it.";
            if ui.add(field).labelled_by(label.id).on_hover_text(help).changed() {
                scene.time = scene.time / scene.animation.loop_seconds * seconds;
                scene.animation.stretch_to(seconds);
            }
            let command = Command::Turntable;
            chosen = command.offer(ui, egui::Button::new(command.label())).then_some(command);
            self.show_selection(ui, scene);
        });
        chosen
    }

    /// The selected keyframe's easing, and the button that deletes it.
    fn show_selection(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let Some((key, time)) = &self.selected else { return };
        let tracks = &mut scene.animation.tracks;
        let track = tracks.0.iter_mut().find(|track| track.key == *key);
        let Some(keyframe) = track.and_then(|track| track.index_at(*time).map(|index| &mut track.keyframes[index]))
        else {
            return self.selected = None;
        };
        ui.add_space(14.0);
        let label = ui.weak("Easing");
        ui.allocate_ui(vec2(88.0, ui.spacing().interact_size.y), |ui| {
            parameters::choice_widget(ui, &mut keyframe.easing).labelled_by(label.id);
        });
        let is_pressed = !ui.ctx().text_edit_focused() && ui.input(|input| input.key_pressed(egui::Key::Delete));
        if ui.button("Delete keyframe").on_hover_text("Or press Delete.").clicked() || is_pressed {
            tracks.remove(key, *time);
        }
    }

    fn show_lanes(&mut self, ui: &mut Ui, ruler: Ruler, scene: &mut Scene) {
        let mut controls = Vec::new();
        scene.for_each_keyed(|track, parameter| controls.push((track.key.clone(), parameter.control.clone())));
        let tracks = &mut scene.animation.tracks;
        for (key, control) in controls {
            let Some(track) = tracks.0.iter_mut().find(|track| track.key == key) else { continue };
            let selected = self.selected.as_ref().filter(|(selected, _)| *selected == key);
            let selected = selected.and_then(|&(_, time)| track.index_at(time));
            match lane::show(ui, ruler, track, &control, selected) {
                Some(Touch::Picked(time)) => (scene.time, self.selected) = (time.min(ruler.seconds), Some((key, time))),
                Some(Touch::Scrubbed(time)) => (scene.time, self.selected) = (time, None),
                Some(Touch::Added(time)) => {
                    let value = track.value_at(time, &control);
                    tracks.set(&key, time, value);
                    self.selected = Some((key, time));
                }
                Some(Touch::Removed) => tracks.0.retain(|track| track.key != key),
                None => {}
            }
        }
    }
}
