//! Picks the resolution at which a slow adapter can keep up.

use std::time::Duration;

use glam::UVec2;

/// Each level halves the number of pixels.
const COARSEST_LEVEL: u32 = 6;

pub struct Pacer {
    budget: Duration,
    level: u32,
    /// The frame before, if it was at this level. One slow frame proves nothing: it may have compiled a shader.
    previous: Option<Duration>,
}

impl Pacer {
    pub fn new(budget: Duration) -> Self {
        Self { budget, level: 0, previous: None }
    }

    pub fn size_for(&self, full_size: UVec2) -> UVec2 {
        (full_size.as_vec2() * 0.5f32.powf(0.5 * self.level as f32)).ceil().as_uvec2()
    }

    /// Takes the time of a frame of [`Self::size_for`].
    pub fn record(&mut self, time: Duration) {
        let Some(previous) = self.previous.replace(time) else { return };
        let overrun = time.min(previous).div_duration_f32(self.budget);
        let level = if overrun > 1.0 {
            (self.level + overrun.log2().ceil() as u32).min(COARSEST_LEVEL)
        } else if time.max(previous).div_duration_f32(self.budget) < 0.42 {
            self.level.saturating_sub(1)
        } else {
            self.level
        };
        if level != self.level {
            (self.level, self.previous) = (level, None);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FULL: UVec2 = UVec2::new(1280, 720);

    fn run(pacer: &mut Pacer, full_frame_ms: u64) -> Duration {
        let share = pacer.size_for(FULL).element_product() as f32 / FULL.element_product() as f32;
        let time = Duration::from_millis(full_frame_ms).mul_f32(share);
        pacer.record(time);
        time
    }

    #[test]
    fn it_settles_on_the_sharpest_size_within_the_budget() {
        let mut pacer = Pacer::new(Duration::from_millis(30));
        for (full_frame_ms, settled) in [(200, UVec2::new(453, 255)), (45, UVec2::new(906, 510)), (5, FULL)] {
            (0..20).for_each(|_| _ = run(&mut pacer, full_frame_ms));
            for _ in 0..4 {
                assert!(run(&mut pacer, full_frame_ms) <= Duration::from_millis(30));
                assert_eq!(pacer.size_for(FULL), settled);
            }
        }
    }

    #[test]
    fn one_slow_frame_changes_nothing() {
        let mut pacer = Pacer::new(Duration::from_millis(30));
        for full_frame_ms in [900, 20, 20, 900, 20] {
            run(&mut pacer, full_frame_ms);
            assert_eq!(pacer.size_for(FULL), FULL);
        }
    }
}
