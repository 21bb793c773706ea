//! What every format's writer shares: the map, the progress, and notes for the user.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::{fmt, io};

use super::MapExport;
use crate::galaxy::layout::counted;
use crate::galaxy::{StarMap, one_line};
use crate::jobs::Progress;

/// An export under way.
pub struct Writing<'a> {
    pub export: &'a MapExport<'a>,
    pub map: &'a StarMap,
    pub progress: &'a Progress,
    steps: Cell<usize>,
    done: Cell<usize>,
    notes: RefCell<Vec<String>>,
}

impl<'a> Writing<'a> {
    pub fn new(export: &'a MapExport<'a>, progress: &'a Progress) -> Self {
        let map = &export.atlas.map;
        let steps = Cell::new(map.stars().len() + map.lanes.len());
        Self { export, map, progress, steps, done: Cell::new(0), notes: RefCell::default() }
    }

    /// Says how many steps there will be, if not one for each star and each lane.
    pub fn expect(&self, steps: usize) {
        self.steps.set(steps);
    }

    /// Counts a step, and fails if the export has been cancelled.
    pub fn step(&self) -> io::Result<()> {
        let done = self.done.replace(self.done.get() + 1);
        if !done.is_multiple_of(1024) {
            return Ok(());
        }
        self.progress.report(done as f32 / self.steps.get().max(1) as f32).map_err(io::Error::other)
    }

    /// The last chance to cancel.
    pub fn finish(&self) -> io::Result<()> {
        self.progress.report(1.0).map_err(io::Error::other)
    }

    pub fn note(&self, note: impl Into<String>) {
        self.notes.borrow_mut().push(note.into());
    }

    /// Notes what happened to some names, if to any, with the first as an example.
    pub fn note_names<'name>(&self, mut names: impl Iterator<Item = &'name str>, what_happened: &str) {
        if let Some(first) = names.next() {
            self.note(format!("{what_happened}: {}, such as {first:?}.", counted(1 + names.count(), "name")));
        }
    }

    /// Each star's name on one line.
    pub fn names(&self) -> Vec<Cow<'a, str>> {
        let mut names: Vec<_> = self.map.stars().iter().map(|star| Cow::Borrowed(star.name.as_str())).collect();
        self.rewrite(&mut names, "Control characters became blanks", |name| match one_line(name) {
            Cow::Borrowed(_) => None,
            Cow::Owned(changed) => Some(changed),
        });
        names
    }

    /// Changes the names for which `rule` gives another, and notes that.
    pub fn rewrite(
        &self,
        names: &mut [Cow<'a, str>],
        what_happened: &str,
        mut rule: impl FnMut(&str) -> Option<String>,
    ) {
        let changed = names.iter_mut().zip(self.map.stars()).filter_map(|(name, star)| {
            *name = rule(name)?.into();
            Some(star.name.as_str())
        });
        self.note_names(changed, what_happened);
    }

    /// For each star, its number as a home, counting from 1, or 0.
    pub fn home_numbers(&self) -> Vec<u8> {
        let mut numbers = vec![0; self.map.stars().len()];
        (1..).zip(&self.map.homes).for_each(|(number, home)| numbers[home.star as usize] = number);
        numbers
    }

    pub fn into_notes(self) -> Vec<String> {
        self.notes.into_inner()
    }
}

/// An sRGB colour as `#rrggbb`, made without the cost of formatting.
pub struct Hex([u8; 7]);

impl Hex {
    pub fn of(colour: [u8; 3]) -> Self {
        let digit = |place: usize| b"0123456789abcdef"[usize::from(colour[place / 2] >> (4 - place % 2 * 4) & 15)];
        Self(std::array::from_fn(|place| place.checked_sub(1).map_or(b'#', digit)))
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("digits are ASCII")
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}

impl serde::Serialize for Hex {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}
