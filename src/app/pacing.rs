//! Picks the resolution at which a slow adapter can keep up.

use std::time::Duration;

use glam::UVec2;

/// Below this many pixels the picture falls apart, and little of a frame's time depends on them any more.
const FEWEST_PIXELS: u32 = 30_000;

pub struct Pacer {
    budget: Duration,
    /// Each level halves the number of pixels.
    level: u32,
    /// The frame before, if it was at this level. One slow frame proves nothing: it may have compiled a shader.
    previous: Option<Duration>,
}

impl Pacer {
    pub fn new(budget: Duration) -> Self {
        Self { budget, level: 0, previous: None }
    }

    pub fn size_for(&mut self, full_size: UVec2) -> UVec2 {
        self.level = self.level.min((full_size.element_product() / FEWEST_PIXELS).max(1).ilog2());
        (full_size.as_vec2() * 0.5f32.powf(0.5 * self.level as f32)).ceil().as_uvec2()
    }

    /// Tries the next larger size. Much of a small frame's time is fixed, so that may fit though this one is not quick.
    pub fn try_sharper(&mut self) {
        if self.level > 0 {
            (self.level, self.previous) = (self.level - 1, None);
        }
    }

    /// Takes the time of a frame of [`Self::size_for`].
    pub fn record(&mut self, time: Duration) {
        let Some(previous) = self.previous.replace(time) else { return };
        let overrun = time.min(previous).div_duration_f32(self.budget);
        let level = if overrun > 1.0 {
            self.level + overrun.log2().ceil() as u32
        } else if time.max(previous).div_duration_f32(self.budget) < 0.5 {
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
        for (full_frame_ms, settled) in
            [(200, UVec2::new(453, 255)), (400, UVec2::new(320, 180)), (45, UVec2::new(906, 510)), (5, FULL)]
        {
            (0..20).for_each(|_| _ = run(&mut pacer, full_frame_ms));
            for _ in 0..4 {
                assert!(run(&mut pacer, full_frame_ms) <= Duration::from_millis(30));
                assert_eq!(pacer.size_for(FULL), settled);
            }
        }
    }

    #[test]
    fn a_hopeless_frame_still_shows_a_picture() {
        let mut pacer = Pacer::new(Duration::from_millis(30));
        (0..20).for_each(|_| _ = run(&mut pacer, 60_000));
        assert_eq!(pacer.size_for(FULL), UVec2::new(320, 180));
    }

    #[test]
    fn a_sharper_size_is_kept_only_if_it_fits() {
        for (sharper_ms, kept) in [(25, FULL), (40, UVec2::new(906, 510))] {
            let mut pacer = Pacer::new(Duration::from_millis(30));
            [50, 50, 20, 20].into_iter().for_each(|time_ms| pacer.record(Duration::from_millis(time_ms)));
            pacer.try_sharper();
            (0..2).for_each(|_| _ = run(&mut pacer, sharper_ms));
            assert_eq!(pacer.size_for(FULL), kept);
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
