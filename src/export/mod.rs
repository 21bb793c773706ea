//! Images, maps and presets to files. The window and the command line both come through here.

mod file;
mod map_json;

use std::path::PathBuf;

pub use file::PendingFile;
pub use map_json::write_map_json;

use crate::jobs::Cancelled;

/// Why an export did not happen. An existing file is then as it was.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    /// The path was refused before any work began.
    #[error("cannot write {path}: {reason}")]
    BadPath { path: PathBuf, reason: String },
    #[error("writing {path} failed: {source}")]
    Write { path: PathBuf, source: std::io::Error },
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}
