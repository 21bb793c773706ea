//! The timeline's scale of seconds.

use egui::{Align2, FontId, Painter, Rangef, Stroke, pos2};

use crate::app::theme;

/// Maps the loop onto a span of the window.
#[derive(Clone, Copy)]
pub struct Ruler {
    pub span: Rangef,
    pub seconds: f64,
}

impl Ruler {
    /// Times after the loop's end stand at its end.
    pub fn x_of(self, time: f64) -> f32 {
        egui::lerp(self.span, (time / self.seconds).min(1.0) as f32)
    }

    /// The round time that is nearest to `x`.
    pub fn time_at(self, x: f32) -> f64 {
        let time = f64::from((x - self.span.min) / self.span.span()) * self.seconds;
        let round_time = (time / self.grain()).round() * self.grain();
        ((round_time * 1e3).round() / 1e3).clamp(0.0, self.seconds)
    }

    /// The seconds that the playhead and the keyframes snap to.
    pub fn grain(self) -> f64 {
        self.round_step(2.0).max(0.01)
    }

    /// The shortest of 1, 2, 5, 10 and so on seconds that spans this many points.
    fn round_step(self, points: f32) -> f64 {
        let least = self.seconds * f64::from(points / self.span.span());
        let power = 10f64.powf(least.log10().floor());
        [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power).find(|&step| step >= least).unwrap_or(10.0 * power)
    }

    /// Paints labelled ticks within `height`.
    pub fn paint(self, painter: &Painter, height: Rangef) {
        const TICKS_TO_A_LABEL: u32 = 5;
        let step = self.round_step(52.0) / f64::from(TICKS_TO_A_LABEL);
        for tick in 0..=(self.seconds / step + 1e-6) as u32 {
            let (time, is_labelled) = (f64::from(tick) * step, tick % TICKS_TO_A_LABEL == 0);
            let (x, length) = (self.x_of(time), if is_labelled { 6.0 } else { 3.0 });
            painter.vline(x, height.max - length..=height.max, Stroke::new(1.0, theme::FAINT_TEXT.gamma_multiply(0.5)));
            if is_labelled {
                let text = ((time * 1e3).round() / 1e3).to_string();
                painter.text(
                    pos2(x, height.min),
                    Align2::CENTER_TOP,
                    text,
                    FontId::proportional(10.0),
                    theme::FAINT_TEXT,
                );
            }
        }
    }
}
