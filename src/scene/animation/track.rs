//! One parameter's keyframes, and its value between them.

use serde::{Deserialize, Serialize};

use crate::scene::{Control, Structured, choice};

choice! {
    /// How a value moves from one keyframe to the next.
    pub enum Easing {
        /// Starts and stops gently.
        Smooth,
        /// At a steady rate.
        Linear,
        /// Starts gently, and arrives at speed.
        EaseIn,
        /// Starts at speed, and arrives gently.
        EaseOut,
        /// Stays, and jumps at the next keyframe.
        Hold,
    }
}

impl Easing {
    /// The share of the way that is covered in `share` of the time.
    fn ease(self, share: f64) -> f64 {
        match self {
            Self::Smooth => share * share * (3.0 - 2.0 * share),
            Self::Linear => share,
            Self::EaseIn => share * share,
            Self::EaseOut => share * (2.0 - share),
            Self::Hold => 0.0,
        }
    }

    fn usual() -> Self {
        Self::Smooth
    }
}

/// A parameter's value at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Keyframe {
    /// Seconds from the start of the loop.
    pub time: f64,
    pub value: f64,
    /// How the value goes on to the next keyframe.
    #[serde(default = "Easing::usual")]
    pub easing: Easing,
}

/// The keyframes of one parameter: at least one, in order of time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Track {
    pub key: String,
    pub keyframes: Vec<Keyframe>,
}

impl Track {
    /// The value at `time`. It rests before the first keyframe and after the last, and moves as its slider would:
    /// a logarithmic one by equal factors.
    pub fn value_at(&self, time: f64, control: &Control) -> f64 {
        let passed = self.keyframes.partition_point(|keyframe| keyframe.time <= time);
        let from = self.keyframes[passed.saturating_sub(1)];
        let Some(to) = self.keyframes.get(passed).filter(|_| passed > 0) else { return from.value };
        let share = from.easing.ease((time - from.time) / (to.time - from.time));
        let value = match control.logarithmic && from.value > 0.0 && to.value > 0.0 {
            true => from.value * (to.value / from.value).powf(share),
            false => from.value * (1.0 - share) + to.value * share,
        };
        // Rounding must not carry a value out of its range.
        value.clamp(from.value.min(to.value), from.value.max(to.value))
    }

    /// The index of the keyframe at `time`, if there is one.
    pub fn index_at(&self, time: f64) -> Option<usize> {
        const SAME_MOMENT_SECONDS: f64 = 1e-4;
        self.keyframes.iter().position(|keyframe| (keyframe.time - time).abs() < SAME_MOMENT_SECONDS)
    }
}

/// A track for each parameter that has keyframes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Tracks(pub Vec<Track>);

impl Tracks {
    pub fn of(&self, key: &str) -> Option<&Track> {
        self.0.iter().find(|track| track.key == key)
    }

    /// Gives a parameter this value at `time`, in the keyframe that is there or in a new one.
    pub fn set(&mut self, key: &str, time: f64, value: f64) {
        let keyframe = Keyframe { time, value, easing: Easing::usual() };
        let Some(track) = self.0.iter_mut().find(|track| track.key == key) else {
            return self.0.push(Track { key: key.into(), keyframes: vec![keyframe] });
        };
        if let Some(index) = track.index_at(time) {
            return track.keyframes[index].value = value;
        }
        // It takes the easing of the stretch that it divides.
        let index = track.keyframes.partition_point(|keyframe| keyframe.time < time);
        track.keyframes.insert(index, Keyframe { easing: track.keyframes[index.saturating_sub(1)].easing, ..keyframe });
    }

    /// Removes a parameter's keyframe at `time`, and says whether there was one. A track goes with its last keyframe.
    pub fn remove(&mut self, key: &str, time: f64) -> bool {
        let track = self.0.iter_mut().find(|track| track.key == key);
        let removed = track.and_then(|track| track.index_at(time).map(|index| track.keyframes.remove(index)));
        self.0.retain(|track| !track.keyframes.is_empty());
        removed.is_some()
    }
}

impl Structured for Tracks {
    const ALLOWED: &'static str = "a list of tracks such as \
        [(key: \"hole.spin\", keyframes: [(time: 0, value: 0, easing: Linear), (time: 5, value: 0.9)])], \
        with easings Smooth, Linear, EaseIn, EaseOut or Hold";

    /// Tracks are checked against the parameters that they name, which only the whole scene can do.
    fn is_valid(&self) -> bool {
        true
    }
}
