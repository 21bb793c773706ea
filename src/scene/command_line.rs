//! A scene as the command that renders it.

use std::path::Path;

use super::{Scene, ShippedPreset, Workspace};

impl Scene {
    /// Each key with its value as text, for all that a render depends on.
    fn texts(&mut self, workspace: Workspace) -> Vec<(String, String)> {
        let matters = |key: &str| key != "workspace" && (key != "time" || workspace == Workspace::BlackHole);
        let parameters = self.parameters().into_iter().filter(|parameter| matters(&parameter.key));
        parameters.map(|parameter| (parameter.key.clone(), parameter.text())).collect()
    }

    /// The shortest command for a POSIX shell that writes this scene's picture or map to a file called `stem`.
    /// It starts from the default scene, a shipped preset or the preset in `file`.
    pub fn to_command_line(&self, stem: &str, file: Option<&Path>) -> String {
        let (command, extension) = match self.workspace {
            Workspace::BlackHole => ("render", "png"),
            Workspace::Galaxy => ("galaxy", "json"),
        };
        let wanted = self.clone().texts(self.workspace);
        let line_from = |(preset, mut start): (Option<String>, Self)| {
            let changed = wanted.iter().zip(start.texts(self.workspace)).filter(|(wanted, had)| *wanted != had);
            let mut changed: Vec<_> = changed.map(|(wanted, _)| wanted).collect();
            // `--set` refuses a key that has keyframes, so the tracks go first and speak for their keys.
            changed.retain(|(key, _)| self.animation.tracks.of(key).is_none());
            changed.sort_by_key(|(key, _)| key != "animation.tracks");
            let mut words = vec!["ergosphere".to_owned(), command.to_owned()];
            words.extend(preset);
            words.extend(changed.into_iter().flat_map(|(key, text)| ["--set".into(), format!("{key}={text}")]));
            // A name that starts with a dash would be taken for an option.
            words.extend(["-o".into(), format!("{}{stem}.{extension}", if stem.starts_with('-') { "./" } else { "" })]);
            words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
        };
        let shipped = ShippedPreset::all().map(|preset| (Some(preset.name.to_owned()), preset.scene()));
        let own = file.and_then(|file| Some((Some(file.to_str()?.to_owned()), Self::load(file).ok()?)));
        let from_default = line_from((None, Self::default()));
        shipped
            .chain(own)
            .map(line_from)
            .fold(from_default, |best, line| if line.len() < best.len() { line } else { best })
    }
}

fn quoted(word: &str) -> String {
    match word.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.,/=+:".contains(letter)) {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}
