//! Toasts over the viewport. Good news fades, and an error or a question stays until it is dismissed.

use std::time::Duration;

use super::command::Command;
use super::theme;

const SECONDS_SHOWN: f64 = 5.0;
const MOST_SHOWN: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    News,
    Error,
    /// It has a button for this command.
    Offer(Command),
}

struct Notice {
    text: String,
    kind: Kind,
    first_shown: Option<f64>,
}

#[derive(Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    pub fn tell(&mut self, text: impl ToString) {
        self.add(text.to_string(), Kind::News);
    }

    pub fn report(&mut self, error: impl ToString) {
        self.add(error.to_string(), Kind::Error);
    }

    pub fn offer(&mut self, text: String, command: Command) {
        self.add(text, Kind::Offer(command));
    }

    pub fn withdraw(&mut self, text: &str) {
        self.0.retain(|notice| notice.text != text);
    }

    pub fn withdraw_offers(&mut self) {
        self.0.retain(|notice| !matches!(notice.kind, Kind::Offer(_)));
    }

    /// A message that recurs is shown once. News gives way before anything that needs an answer.
    fn add(&mut self, text: String, kind: Kind) {
        self.withdraw(&text);
        if self.0.len() >= MOST_SHOWN {
            self.0.remove(self.0.iter().position(|notice| notice.kind == Kind::News).unwrap_or(0));
        }
        self.0.push(Notice { text, kind, first_shown: None });
    }

    /// Returns the offer that was taken up, if any.
    pub fn show(&mut self, context: &egui::Context, area: egui::Rect) -> Option<Command> {
        if self.0.is_empty() {
            return None;
        }
        let (now, mut taken) = (context.input(|input| input.time), None);
        // Over any dialog, since it may be the answer to what was done there.
        let place = egui::Area::new(egui::Id::unique("notices")).order(egui::Order::Tooltip);
        let place = place.pivot(egui::Align2::CENTER_BOTTOM).fixed_pos(area.center_bottom() - egui::vec2(0.0, 16.0));
        place.show(context, |ui| {
            ui.set_width((area.width() - 48.0).clamp(200.0, 520.0));
            self.0.retain_mut(|notice| {
                let is_dismissed = notice.show(ui, &mut taken);
                let left = SECONDS_SHOWN - (now - *notice.first_shown.get_or_insert(now));
                if notice.kind == Kind::News {
                    context.request_repaint_after(Duration::from_secs_f64(left.max(0.0)));
                }
                !is_dismissed && (notice.kind != Kind::News || left > 0.0)
            });
        });
        taken
    }
}

impl Notice {
    /// Returns whether it was dismissed.
    fn show(&self, ui: &mut egui::Ui, taken: &mut Option<Command>) -> bool {
        let (text_colour, stripe_colour) = match self.kind {
            Kind::News => (theme::TEXT, theme::FAINT_TEXT),
            Kind::Error => (theme::ERROR, theme::ERROR),
            Kind::Offer(_) => (theme::TEXT, theme::ACCENT),
        };
        let text = egui::Label::new(egui::RichText::new(&self.text).color(text_colour)).selectable(true);
        let buttons = |ui: &mut egui::Ui| {
            let is_dismissed = ui.add(egui::Button::new("Dismiss").frame_when_inactive(false)).clicked();
            if let Kind::Offer(command) = self.kind
                && command.offer(ui, theme::primary_button(command.label()))
            {
                *taken = Some(command);
            }
            is_dismissed
        };
        let frame = egui::Frame::popup(ui.style()).inner_margin(egui::Margin { left: 18, ..egui::Margin::same(8) });
        let toast = frame.show(ui, |ui| egui::Sides::new().shrink_left().wrap().show(ui, |ui| ui.add(text), buttons).1);
        let inside = toast.response.rect.shrink(8.0);
        ui.painter().rect_filled(inside.with_max_x(inside.left() + 3.0), 1.5, stripe_colour);
        toast.inner
    }
}
