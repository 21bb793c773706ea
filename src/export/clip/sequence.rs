//! Numbered frames. Each is stamped with a hash of all that made it, which is how an interrupted clip resumes.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::Clip;
use crate::export::{ExportError, ImageOptions, PendingFile, codecs};
use crate::scene::{Scene, Value, Workspace};

pub struct Sequence {
    folder: PathBuf,
    /// A file's name before and after its number.
    name: (String, String),
    digits: usize,
    image: ImageOptions,
    fingerprint: u64,
}

impl Sequence {
    /// Makes the folder if need be, and takes the frames that are already in it out of `numbers`.
    pub fn open(
        pattern: &Path,
        scene: &Scene,
        clip: &Clip,
        numbers: &mut Vec<u32>,
        notices: &mut Vec<String>,
    ) -> Result<Self, ExportError> {
        let refuse = |reason: String| ExportError::bad_path(pattern, reason);
        let name = pattern.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        let (before, rest) = name.split_at(name.find('#').unwrap_or(name.len()));
        let after = rest.trim_start_matches('#');
        if rest.is_empty() || after.contains('#') {
            return Err(refuse("its name needs one run of # for the frame's number, as in frames/####.png".into()));
        }
        let sequence = Self {
            folder: pattern.with_file_name("."),
            name: (before.into(), after.into()),
            digits: rest.len() - after.len(),
            image: clip.image,
            fingerprint: fingerprint(scene, clip),
        };
        std::fs::create_dir_all(pattern.parent().unwrap_or(pattern)).map_err(|error| refuse(error.to_string()))?;

        let present = sequence.numbers_present().map_err(|error| refuse(error.to_string()))?;
        let (done, foreign): (BTreeSet<u32>, BTreeSet<u32>) = present.into_iter().partition(|&number| {
            codecs::stamp_of(&sequence.path(number), clip.image.format) == Some(sequence.stamp(number))
        });
        if let Some(&first) = foreign.first().filter(|_| !clip.may_overwrite) {
            return Err(refuse(format!(
                "{} is not a frame of this scene with these options. Choose another name, or allow overwriting (--overwrite)",
                sequence.name_of(first)
            )));
        }
        let asked = numbers.len();
        numbers.retain(|number| !done.contains(number));
        if numbers.len() < asked {
            notices.push(format!("Kept {} of the {asked} frames from an earlier run.", asked - numbers.len()));
        }
        let (replaced, left): (Vec<u32>, Vec<u32>) =
            foreign.into_iter().partition(|number| numbers.binary_search(number).is_ok());
        if let Some(&first) = left.first() {
            let (count, first) = (left.len(), sequence.name_of(first));
            notices
                .push(format!("The folder still holds {count} other frames that are not of this clip, from {first}."));
        }
        for &number in replaced.iter().chain(numbers.first()) {
            PendingFile::open(&sequence.path(number))?;
        }
        Ok(sequence)
    }

    /// Writes a frame from the next texels. `scene` is at that frame's time.
    pub fn write(&self, number: u32, scene: &Scene, texels: &mut dyn Read) -> Result<(), ExportError> {
        let file = PendingFile::open(&self.path(number))?;
        file.commit(|writer| codecs::encode(writer, texels, &self.image, scene, Some(&self.stamp(number))))
    }

    fn name_of(&self, number: u32) -> String {
        format!("{}{number:0digits$}{}", self.name.0, self.name.1, digits = self.digits)
    }

    fn path(&self, number: u32) -> PathBuf {
        self.folder.join(self.name_of(number))
    }

    fn stamp(&self, number: u32) -> String {
        format!("{:016x}/{number}", self.fingerprint)
    }

    /// The numbers of the files in the folder whose names fit the pattern.
    fn numbers_present(&self) -> io::Result<Vec<u32>> {
        let number_in = |name: &str| {
            let number = name.strip_prefix(&self.name.0)?.strip_suffix(&self.name.1)?.parse().ok()?;
            (self.name_of(number) == name).then_some(number)
        };
        let entries = std::fs::read_dir(&self.folder)?;
        entries.filter_map(|entry| entry.map(|entry| number_in(entry.file_name().to_str()?)).transpose()).collect()
    }
}

/// A hash of all that decides the frames. It leaves out the clip's length, so that a clip can be made longer,
/// and takes the scene's files by their contents, so that the work can move to another folder or machine.
fn fingerprint(scene: &Scene, clip: &Clip) -> u64 {
    let mut scene = Scene { workspace: Workspace::BlackHole, ..scene.at(scene.time) };
    let mut hasher = DefaultHasher::new();
    (env!("CARGO_PKG_VERSION"), scene.to_public_ron(), format!("{:?} {}", clip.image, clip.fps)).hash(&mut hasher);
    for parameter in scene.parameters().into_iter().filter(|parameter| parameter.control.shown) {
        // A file that is needed but cannot be read stops the clip when it is loaded.
        if let Value::File(Some(path)) = parameter.value
            && path.is_file()
            && let Ok(mut reader) = std::fs::File::open(path).map(BufReader::new)
        {
            while let Ok(bytes @ [_, ..]) = reader.fill_buf() {
                let length = bytes.len();
                hasher.write(bytes);
                reader.consume(length);
            }
        }
    }
    hasher.finish()
}
