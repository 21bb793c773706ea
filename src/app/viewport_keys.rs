//! The keyboard in a viewport, which has it unless a widget, a menu or a dialog does.

use egui::{Key, Vec2};

use super::theme;

/// A stall moves the camera on by no more than this.
const LONGEST_TICK_SECONDS: f32 = 0.1;

fn id() -> egui::Id {
    egui::Id::unique("viewport")
}

pub fn focus(context: &egui::Context) {
    context.memory_mut(|memory| memory.request_focus(id()));
}

/// Gives the rest of `ui` to a viewport.
pub fn allocate(ui: &mut egui::Ui, name: &str) -> egui::Response {
    let (_, area) = ui.allocate_space(ui.available_size());
    let response = ui.interact(area, id(), egui::Sense::click_and_drag());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Image, true, name));
    let arrows = egui::EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(id(), arrows));
    response
}

/// While the viewport has the focus, frames it and marks its middle, where Enter clicks.
pub fn show_focus(ui: &egui::Ui, viewport: &egui::Response) {
    if viewport.has_focus() {
        let (stroke, middle) = (egui::Stroke::new(1.0, theme::ACCENT), viewport.rect.center());
        ui.painter().rect_stroke(viewport.rect, 0.0, stroke, egui::StrokeKind::Inside);
        for way in [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT] {
            ui.painter().line_segment([middle + 5.0 * way, middle + 12.0 * way], stroke);
        }
    }
}

pub fn is_entered(viewport: &egui::Response) -> bool {
    viewport.has_focus() && viewport.ctx.input(|input| input.key_pressed(Key::Enter))
}

/// Whether keys without Ctrl are the viewport's.
pub fn are_free(context: &egui::Context) -> bool {
    !context.any_popup_open()
        && context.memory(|memory| {
            memory.focused().is_none_or(|focused| focused == id()) && memory.top_modal_layer().is_none()
        })
}

/// The keys that steer a viewport in this frame.
#[derive(Default)]
pub struct Held {
    keys: Vec<Key>,
    pub shift: bool,
    /// The seconds for which they count.
    pub tick: f32,
}

impl Held {
    pub fn read(context: &egui::Context) -> Self {
        if !are_free(context) || context.input(|input| input.modifiers.command || input.modifiers.alt) {
            return Self::default();
        }
        context.input(|input| {
            // A tap may begin and end within one slow frame.
            let tapped = input.events.iter().filter_map(|event| match event {
                egui::Event::Key { key, pressed: true, modifiers, .. } if !modifiers.command => Some(*key),
                _ => None,
            });
            let keys = input.keys_down.iter().copied().chain(tapped).collect();
            Self { keys, shift: input.modifiers.shift, tick: input.stable_dt.min(LONGEST_TICK_SECONDS) }
        })
    }

    pub fn has(&self, key: Key) -> bool {
        self.keys.contains(&key)
    }

    pub fn axis(&self, more: Key, less: Key) -> f32 {
        f32::from(self.has(more)) - f32::from(self.has(less))
    }

    /// The arrow keys, as a drag in points.
    pub fn drag(&self) -> Vec2 {
        const POINTS_PER_SECOND: f32 = 240.0;
        let way = egui::vec2(self.axis(Key::ArrowRight, Key::ArrowLeft), self.axis(Key::ArrowDown, Key::ArrowUp));
        POINTS_PER_SECOND * self.tick * way
    }

    /// Page Up and Page Down, as a turn of the wheel in points.
    pub fn scroll(&self) -> f32 {
        const POINTS_PER_SECOND: f32 = 450.0;
        POINTS_PER_SECOND * self.tick * self.axis(Key::PageUp, Key::PageDown)
    }
}
