//! Notices when the open preset changes on disk. It looks on a thread of its own, so an idle window stays asleep.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, SystemTime};

use crate::jobs::Job;

const BETWEEN_LOOKS: Duration = Duration::from_millis(300);

/// What tells one version of a file from the next.
pub type Stamp = Option<(SystemTime, u64)>;

pub fn stamp_of(file: &Path) -> Stamp {
    file.metadata().and_then(|facts| Ok((facts.modified()?, facts.len()))).ok()
}

pub struct FileWatch {
    file: PathBuf,
    changes: mpsc::Receiver<()>,
    _job: Job<()>,
}

impl FileWatch {
    pub fn start(context: &egui::Context, file: &Path) -> Self {
        let (context, watched, (sender, changes)) = (context.clone(), file.to_owned(), mpsc::channel());
        let watch = move |progress: &crate::jobs::Progress| {
            let mut known = stamp_of(&watched);
            let mut last = known;
            while progress.check().is_ok() {
                std::thread::sleep(BETWEEN_LOOKS);
                let now = stamp_of(&watched);
                // A file that is missing or still changing is in the middle of being written.
                if now.is_some() && now == last && now != known && sender.send(()).is_ok() {
                    known = now;
                    context.request_repaint();
                }
                last = now;
            }
        };
        Self { file: file.into(), changes, _job: Job::spawn(watch, || ()) }
    }

    pub fn file(&self) -> &Path {
        &self.file
    }

    /// Whether the file has changed since the last call.
    pub fn has_changed(&self) -> bool {
        self.changes.try_iter().count() > 0
    }
}
