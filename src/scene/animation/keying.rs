//! Keyframes in a scene: checking them, and giving the parameters their values.

use super::{Easing, Keyframe, Track};
use crate::scene::{Parameter, Scene, SettingError, Value, Workspace};

impl Parameter<'_> {
    /// Why the parameter cannot have keyframes, in words that follow its key.
    pub fn why_not_keyable(&self) -> Option<&'static str> {
        if !matches!(self.value, Value::Real(_) | Value::OptionalReal(_) | Value::Count(_)) {
            Some("is not a number")
        } else if self.key == "time" || self.key.starts_with("animation.") {
            Some("sets the clock that keyframes follow")
        } else if ["sky.star", "sky.field_stars", "sky.x_ly", "sky.y_ly", "sky.z_ly"]
            .iter()
            .any(|key| self.key.ends_with(key))
        {
            Some("picks a sky that is made once for a whole clip")
        } else {
            (self.workspace() == Workspace::Galaxy).then_some("belongs to the star map, which does not move")
        }
    }

    /// The value, if it is a number and not on auto.
    pub fn number(&self) -> Option<f64> {
        match &self.value {
            Value::Real(number) => Some(**number),
            Value::OptionalReal(number) => **number,
            Value::Count(count) => Some(f64::from(**count)),
            _ => None,
        }
    }

    /// Whether values a whole turn apart mean the same.
    pub fn is_angle_that_wraps(&self) -> bool {
        self.control.unit == "°" && self.control.range.end() - self.control.range.start() >= 360.0
    }

    fn set_number(&mut self, value: f64) {
        match &mut self.value {
            Value::Real(number) => **number = value,
            Value::OptionalReal(number) => **number = Some(value),
            Value::Count(count) => **count = value.round() as u32,
            _ => {}
        }
    }
}

impl Scene {
    /// Gives every parameter that has keyframes its value at the scene's time.
    pub fn apply_keyframes(&mut self) {
        let time = self.animation.loop_time(self.time);
        self.for_each_keyed(|track, parameter| parameter.set_number(track.value_at(time, &parameter.control)));
    }

    /// The scene at another moment, with its keyframes applied.
    pub fn at(&self, time: f64) -> Self {
        let mut scene = Self { time, ..self.clone() };
        scene.apply_keyframes();
        scene
    }

    /// Visits each parameter that has keyframes, in the order of declaration.
    pub fn for_each_keyed(&mut self, mut visit: impl FnMut(&Track, &mut Parameter<'_>)) {
        if self.animation.is_keyed() {
            let tracks = self.animation.tracks.clone();
            for mut parameter in self.parameters() {
                if let Some(track) = tracks.of(&parameter.key) {
                    visit(track, &mut parameter);
                }
            }
        }
    }

    /// Makes the camera circle the hole once in each loop, from where it is at time 0.
    pub fn add_turntable(&mut self) {
        const KEY: &str = "camera.azimuth_deg";
        let start_deg = self.at(0.0).camera.azimuth_deg % 360.0;
        let keyframes = [(0.0, start_deg), (self.animation.loop_seconds, start_deg + 360.0)]
            .map(|(time, value)| Keyframe { time, value, easing: Easing::Linear });
        self.animation.tracks.0.retain(|track| track.key != KEY);
        self.animation.tracks.0.push(Track { key: KEY.into(), keyframes: keyframes.into() });
    }

    /// What would make the picture jump where the loop starts again.
    pub fn seams(&self) -> Vec<String> {
        let mut seams = Vec::new();
        self.clone().for_each_keyed(|track, parameter| {
            let [start, end] = [0.0, self.animation.loop_seconds].map(|time| track.value_at(time, &parameter.control));
            let turns = if parameter.is_angle_that_wraps() { ((end - start) / 360.0).round() } else { 0.0 };
            if (end - start - 360.0 * turns).abs() > 1e-9 {
                seams.push(format!("The loop will jump: `{}` starts at {start} and ends at {end}.", track.key));
            }
        });
        if self.particles.count > 0 && !self.particles.emitter.established {
            seams.push("The loop will jump: `particles.emitter.established` is off, so it starts empty.".into());
        }
        seams
    }

    pub(in crate::scene) fn check_tracks(&mut self) -> Result<(), SettingError> {
        let tracks = self.animation.tracks.0.clone();
        for (index, Track { key, keyframes }) in tracks.iter().enumerate() {
            let refuse = |fault: String| Err(SettingError::BadTrack { key: key.clone(), fault });
            let parameter = match self.parameter(key) {
                Err(SettingError::UnknownKey { nearest, .. }) => {
                    return refuse(format!("is not a key; the nearest is `{nearest}`"));
                }
                found => found?,
            };
            if let Some(reason) = parameter.why_not_keyable() {
                return refuse(format!("{reason}, so it cannot have keyframes"));
            }
            if tracks[..index].iter().any(|earlier| earlier.key == *key) {
                return refuse("has two tracks".into());
            }
            if keyframes.is_empty() {
                return refuse("has a track without keyframes".into());
            }
            let mut earliest = 0.0;
            for &Keyframe { time, value, .. } in keyframes {
                if !(earliest..=f64::MAX).contains(&time) {
                    return refuse(format!("has a keyframe at {time} s, but times must increase, from 0 or later"));
                }
                if !parameter.control.range.contains(&value) {
                    return refuse(format!("is {value} at {time} s, but must be {}", parameter.allowed()));
                }
                earliest = time.next_up();
            }
        }
        Ok(())
    }
}
