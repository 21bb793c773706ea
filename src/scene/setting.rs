//! Parameters as text: `--set KEY=VALUE`, and the range check with its messages.

use super::{Parameter, Scene, Value};

/// A key or a value that the scene does not accept.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SettingError {
    #[error("`{0}` is not of the form KEY=VALUE")]
    NotAnAssignment(String),
    #[error("unknown key `{key}`; the nearest is `{nearest}`, and `ergosphere preset keys` lists them all")]
    UnknownKey { key: String, nearest: String },
    #[error("`{key}` is {found}, but must be {allowed}")]
    BadValue { key: String, found: String, allowed: String },
    #[error("`{0}` has keyframes, which would override this; set `animation.tracks=[]` first to remove them all")]
    Keyed(String),
    #[error("`animation.tracks`: `{key}` {fault}")]
    BadTrack { key: String, fault: String },
}

/// The candidate that is spelt most like `name`.
pub(super) fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |candidate: &str| strsim::jaro_winkler(&name.to_lowercase(), &candidate.to_lowercase());
    candidates.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

fn without_case_or_separators(name: &str) -> String {
    name.to_lowercase().replace(['-', '_'], "")
}

impl Scene {
    /// Applies one `KEY=VALUE`. On an error the scene stays as it was.
    pub fn set(&mut self, assignment: &str) -> Result<(), SettingError> {
        let (key, text) = assignment.split_once('=').ok_or_else(|| SettingError::NotAnAssignment(assignment.into()))?;
        let key = key.trim();
        if self.animation.tracks.of(key).is_some() {
            return Err(SettingError::Keyed(key.into()));
        }
        let mut changed = self.clone();
        changed.parameter(key)?.set_from_text(text.trim())?;
        changed.check_tracks()?;
        *self = changed;
        Ok(())
    }

    /// The parameter with this key.
    pub fn parameter(&mut self, key: &str) -> Result<Parameter<'_>, SettingError> {
        let mut parameters = self.parameters();
        let Some(index) = parameters.iter().position(|parameter| parameter.key == key) else {
            let nearest = nearest(key, parameters.iter().map(|parameter| parameter.key.as_str())).unwrap_or_default();
            return Err(SettingError::UnknownKey { key: key.into(), nearest: nearest.into() });
        };
        Ok(parameters.swap_remove(index))
    }

    /// Finds the first value that is out of its range.
    pub fn check(&mut self) -> Result<(), SettingError> {
        self.parameters().iter().try_for_each(Parameter::check)?;
        self.check_tracks()
    }
}

impl Parameter<'_> {
    /// The value as `--set` would take it.
    pub fn text(&self) -> String {
        match &self.value {
            Value::Real(number) => number_text(**number),
            Value::OptionalReal(number) => number.map_or("auto".into(), number_text),
            Value::Count(count) => count.to_string(),
            Value::Flag(flag) => flag.to_string(),
            Value::Choice(choice) => choice.variants()[choice.index()].name.into(),
            Value::File(path) => path.as_ref().map_or("auto".into(), |path| path.display().to_string()),
            Value::Data(data) => data.to_ron(),
        }
    }

    /// The values that the parameter takes, in words.
    pub fn allowed(&self) -> String {
        let (least, most) = (*self.control.range.start(), *self.control.range.end());
        let number = || match most == f64::MAX {
            true => "a finite number".to_owned(),
            false => format!("a number from {} to {}", number_text(least), number_text(most)),
        };
        match &self.value {
            Value::Real(_) => number(),
            Value::OptionalReal(_) => format!("{}, or auto (None in a preset)", number()),
            Value::Count(_) => format!("a whole number from {} to {}", least as u32, most as u32),
            Value::Flag(_) => "true or false".into(),
            Value::Choice(choice) => {
                format!("one of {}", choice.variants().iter().map(|v| v.name).collect::<Vec<_>>().join(", "))
            }
            Value::File(_) => "a path, or auto (None in a preset) for no file".into(),
            Value::Data(data) => data.allowed().into(),
        }
    }

    /// Sets the value from what [`Self::text`] gives or a user types, then checks it.
    pub fn set_from_text(&mut self, text: &str) -> Result<(), SettingError> {
        let unset = text.eq_ignore_ascii_case("auto") || text.eq_ignore_ascii_case("none");
        let understood = match &mut self.value {
            Value::Real(number) => text.parse().ok().map(|parsed| **number = parsed),
            Value::OptionalReal(number) if unset => {
                **number = None;
                Some(())
            }
            Value::OptionalReal(number) => text.parse().ok().map(|parsed| **number = Some(parsed)),
            // Through f64, so that 1e6 is a count too.
            Value::Count(count) => {
                let whole = text.parse().ok().filter(|&number: &f64| f64::from(number as u32) == number);
                whole.map(|number| **count = number as u32)
            }
            Value::Flag(flag) => text.to_lowercase().parse().ok().map(|parsed| **flag = parsed),
            Value::Choice(choice) => {
                let wanted = without_case_or_separators(text);
                let index = choice.variants().iter().position(|v| without_case_or_separators(v.name) == wanted);
                index.map(|index| choice.choose(index))
            }
            Value::File(path) if unset => {
                **path = None;
                Some(())
            }
            Value::File(path) => std::path::absolute(text).ok().map(|absolute| **path = Some(absolute)),
            Value::Data(data) => data.set_from_ron(text),
        };
        understood.ok_or_else(|| self.refusal(format!("`{text}`")))?;
        self.check()
    }

    fn check(&self) -> Result<(), SettingError> {
        let range = &self.control.range;
        let valid = match &self.value {
            Value::Real(number) => range.contains(number),
            Value::OptionalReal(number) => number.is_none_or(|number| range.contains(&number)),
            Value::Count(count) => range.contains(&f64::from(**count)),
            Value::Data(data) => data.holds_valid_value(),
            Value::Flag(_) | Value::Choice(_) | Value::File(_) => true,
        };
        if valid { Ok(()) } else { Err(self.refusal(self.text())) }
    }

    fn refusal(&self, mut found: String) -> SettingError {
        const MOST_CHARACTERS: usize = 120;
        if let Some((cut, _)) = found.char_indices().nth(MOST_CHARACTERS) {
            found.replace_range(cut.., "...");
        }
        SettingError::BadValue { key: self.key.clone(), found, allowed: self.allowed() }
    }
}

/// The shortest text that reads back as the same number, with an exponent only at extreme sizes.
fn number_text(number: f64) -> String {
    let text = format!("{number:?}");
    text.strip_suffix(".0").unwrap_or(&text).to_owned()
}
