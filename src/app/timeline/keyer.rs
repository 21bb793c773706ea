//! Keeps keyed parameters at their values, and turns an edit of one into a keyframe.

use crate::scene::Scene;

/// What may have changed the scene.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Editor {
    Widgets,
    /// Dragging there wraps angles, and a keyframe must not make the camera swing round the long way.
    Viewport,
}

#[derive(Default)]
pub struct Keyer {
    /// The time at which the values were given.
    time: f64,
    given: Vec<(String, f64)>,
}

impl Keyer {
    /// Records the edits since the last call, and applies the keyframes. Returns whether there were any edits.
    pub fn follow(&mut self, scene: &mut Scene, editor: Editor) -> bool {
        let mut edits = Vec::new();
        scene.for_each_keyed(|_, parameter| {
            let given = self.given.iter().find(|(key, _)| *key == parameter.key).map(|&(_, given)| given);
            if let Some((given, value)) = given.zip(parameter.number()).filter(|(given, value)| given != value) {
                let is_wrapped = editor == Editor::Viewport && parameter.is_angle_that_wraps();
                let value = if is_wrapped { value - 360.0 * ((value - given) / 360.0).round() } else { value };
                let range = &parameter.control.range;
                edits.push((parameter.key.clone(), value.clamp(*range.start(), *range.end())));
            }
        });
        for (key, value) in &edits {
            scene.time = self.time;
            scene.animation.tracks.set(key, scene.animation.loop_time(self.time), *value);
        }
        scene.apply_keyframes();
        self.time = scene.time;
        self.given.clear();
        scene.for_each_keyed(|track, parameter| {
            self.given.extend(parameter.number().map(|value| (track.key.clone(), value)))
        });
        !edits.is_empty()
    }
}
