//! Tells where one thing that the user does ends and the next begins.

use egui::Event;

/// Turns of the wheel that follow each other sooner than this are one gesture.
const WHEEL_PAUSE_SECONDS: f64 = 0.6;

#[derive(Default)]
pub struct Gestures {
    /// Whether a button or a key was down in the last frame.
    was_held: bool,
    last_wheel: Option<f64>,
}

impl Gestures {
    pub fn is_held(&self) -> bool {
        self.was_held
    }

    /// Whether this frame's input starts a gesture. One lasts while any button or key is held, so a flight is one.
    pub fn begins(&mut self, input: &egui::InputState) -> bool {
        let is_press = |event: &Event| {
            matches!(
                event,
                Event::PointerButton { pressed: true, .. }
                    | Event::Key { pressed: true, .. }
                    | Event::AccessKitActionRequest(_)
            )
        };
        let mut begins = input.events.iter().any(is_press);
        if begins {
            self.last_wheel = None;
        }
        if input.events.iter().any(|event| matches!(event, Event::MouseWheel { .. } | Event::Zoom(_))) {
            begins |= self.last_wheel.replace(input.time).is_none_or(|last| input.time - last > WHEEL_PAUSE_SECONDS);
        }
        let is_held = input.pointer.any_down() || !input.keys_down.is_empty();
        !std::mem::replace(&mut self.was_held, is_held) && begins
    }
}
