//! How the scene changes with time.

mod keying;
mod track;

pub use track::{Easing, Keyframe, Track, Tracks};

use super::{control, section};

section! {
    /// How scene time maps to the hole's time, and the parameters that change with it.
    pub struct Animation {
        /// How many M of the hole's time pass in a second. An orbit at radius 6 M takes 92 M.
        speed: f64 = 12.0 => control("Speed").range(0.0, 1000.0).slider(0.0, 100.0).unit("M/s"),
        /// The animation repeats, without a jump, after this long.
        loop_seconds: f64 = 60.0 => control("Loop length").range(Self::SHORTEST_LOOP, Self::LONGEST_LOOP).logarithmic().unit("s"),
        /// Keyframes, which set numeric parameters at moments of the loop.
        tracks: Tracks = Tracks::default() => control("Keyframes").shown_if(false),
    }
}

impl Animation {
    pub const SHORTEST_LOOP: f64 = 1.0;
    pub const LONGEST_LOOP: f64 = 3600.0;

    /// Whether any parameter has keyframes.
    pub fn is_keyed(&self) -> bool {
        !self.tracks.0.is_empty()
    }

    /// Where `time` falls in the loop. The loop's very end is its own moment, so that a keyframe there can be seen.
    pub fn loop_time(&self, time: f64) -> f64 {
        if time == self.loop_seconds { time } else { time.rem_euclid(self.loop_seconds) }
    }

    /// Changes the loop's length, and moves each keyframe so that it keeps its share of the loop.
    pub fn stretch_to(&mut self, loop_seconds: f64) {
        if loop_seconds != self.loop_seconds {
            for keyframe in self.tracks.0.iter_mut().flat_map(|track| &mut track.keyframes) {
                keyframe.time = keyframe.time / self.loop_seconds * loop_seconds;
            }
            self.loop_seconds = loop_seconds;
        }
    }

    /// Says which parameters have keyframes that the loop never reaches.
    pub fn notices(&self) -> impl Iterator<Item = String> {
        let overruns = |track: &&Track| track.keyframes.iter().any(|keyframe| keyframe.time > self.loop_seconds);
        self.tracks
            .0
            .iter()
            .filter(overruns)
            .map(|track| format!("`{}` has keyframes after the loop ends, at {} s.", track.key, self.loop_seconds))
    }
}
