//! Atomic writes.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::ExportError;
use super::options::has_extension;

/// A file that appears whole or not at all. Opening it before the work starts reports a bad path early.
pub struct PendingFile {
    path: PathBuf,
    file: AtomicWriteFile,
}

impl PendingFile {
    pub fn open(path: &Path) -> Result<Self, ExportError> {
        let refuse = |reason: String| ExportError::bad_path(path, reason);
        // The final rename would replace a device or a pipe, and would fail late on a folder.
        if path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return Err(refuse("it exists, and is not a plain file".into()));
        }
        if path.metadata().is_ok_and(|existing| existing.permissions().readonly()) {
            return Err(refuse("it is read-only".into()));
        }
        // A link stays a link, and the file behind it is replaced.
        let file = AtomicWriteFile::open(path.canonicalize().unwrap_or_else(|_| path.into()))
            .map_err(|error| refuse(error.to_string()))?;
        Ok(Self { path: path.into(), file })
    }

    /// Opens a file for one format, and refuses a name that promises another.
    pub fn open_as(path: &Path, extension: &str) -> Result<Self, ExportError> {
        if !has_extension(path, &[extension]) {
            return Err(ExportError::bad_path(path, format!("its name must end in .{extension}")));
        }
        Self::open(path)
    }

    /// The folder that the file goes into.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// Writes the contents, which nobody sees until [`Self::publish`].
    pub(super) fn fill(
        &mut self,
        write: impl FnOnce(&mut BufWriter<&mut AtomicWriteFile>) -> io::Result<()>,
    ) -> Result<(), ExportError> {
        let mut writer = BufWriter::with_capacity(1 << 18, &mut self.file);
        let written = write(&mut writer).and_then(|()| writer.flush());
        written.map_err(|source| ExportError::Write { path: self.path.clone(), source })
    }

    pub(super) fn publish(self) -> Result<(), ExportError> {
        self.file.commit().map_err(|source| ExportError::Write { path: self.path, source })
    }

    /// Writes the contents and puts the file in place.
    pub fn commit(
        mut self,
        write: impl FnOnce(&mut BufWriter<&mut AtomicWriteFile>) -> io::Result<()>,
    ) -> Result<(), ExportError> {
        self.fill(write)?;
        self.publish()
    }
}
