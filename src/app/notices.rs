//! Messages that float over the viewport. Good news fades, and an error stays until it is dismissed.

use std::time::Duration;

use super::theme;

const SECONDS_SHOWN: f64 = 5.0;
const MOST_SHOWN: usize = 4;

struct Notice {
    text: String,
    is_error: bool,
    first_shown: Option<f64>,
}

#[derive(Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    pub fn tell(&mut self, text: impl ToString) {
        self.add(text.to_string(), false);
    }

    pub fn report(&mut self, error: impl ToString) {
        self.add(error.to_string(), true);
    }

    /// A message that recurs is shown once.
    fn add(&mut self, text: String, is_error: bool) {
        self.0.retain(|notice| notice.text != text);
        self.0.push(Notice { text, is_error, first_shown: None });
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
    }

    pub fn show(&mut self, context: &egui::Context, area: egui::Rect) {
        if self.0.is_empty() {
            return;
        }
        let now = context.input(|input| input.time);
        let place = egui::Area::new(egui::Id::unique("notices")).order(egui::Order::Foreground);
        place.pivot(egui::Align2::CENTER_BOTTOM).fixed_pos(area.center_bottom() - egui::vec2(0.0, 16.0)).show(
            context,
            |ui| {
                ui.set_width((area.width() - 48.0).clamp(200.0, 520.0));
                self.0.retain_mut(|notice| {
                    let dismissed =
                        egui::Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| notice.show(ui)).inner;
                    let left = SECONDS_SHOWN - (now - *notice.first_shown.get_or_insert(now));
                    if !notice.is_error {
                        context.request_repaint_after(Duration::from_secs_f64(left.max(0.0)));
                    }
                    !dismissed && (notice.is_error || left > 0.0)
                });
            },
        );
    }
}

impl Notice {
    /// Returns whether it was dismissed.
    fn show(&self, ui: &mut egui::Ui) -> bool {
        let text = egui::RichText::new(&self.text).color(if self.is_error { theme::ERROR } else { theme::TEXT });
        let sides = egui::Sides::new().shrink_left().wrap();
        sides.show(ui, |ui| ui.add(egui::Label::new(text).selectable(true)), |ui| ui.button("Dismiss").clicked()).1
    }
}
