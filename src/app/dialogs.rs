//! Asking the user for a file.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// A kind of file that a dialog offers. The first extension is the one that saving uses.
#[derive(Clone, Copy, Debug)]
pub struct FileKind {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
}

impl FileKind {
    pub const PRESET: Self = Self { name: "Ergosphere preset", extensions: &["ron", "RON"] };
    pub const SCENE: Self =
        Self { name: "Preset, exported PNG or star map", extensions: &["ron", "RON", "png", "PNG", "json", "JSON"] };
    pub const PNG: Self = Self { name: "PNG image", extensions: &["png"] };
    pub const JSON: Self = Self { name: "Star map", extensions: &["json"] };
    pub const ANY: Self = Self { name: "Any file", extensions: &["*"] };

    /// Whether any name will do, as for a mod's folder.
    pub(super) fn is_any(self) -> bool {
        self.extensions == Self::ANY.extensions
    }

    /// The path with this kind's extension added, unless it has one.
    pub(super) fn complete(self, path: &Path) -> PathBuf {
        let is_known = |given: &OsStr| self.extensions.iter().any(|known| given.eq_ignore_ascii_case(known));
        if path.extension().is_some_and(is_known) { path.into() } else { path.with_added_extension(self.extensions[0]) }
    }
}

/// File dialogs. They block, so only tasks call them. `Ok(None)` means that the user cancelled.
pub trait FileDialogs: Send + Sync {
    fn open(&self, title: &str, kind: FileKind) -> Result<Option<PathBuf>, String>;
    fn save(&self, title: &str, kind: FileKind, suggested_name: &str) -> Result<Option<PathBuf>, String>;
}

impl dyn FileDialogs {
    /// Asks where to save, and adds the extension, which not every dialog does.
    pub fn choose_target(&self, title: &str, kind: FileKind, stem: &str) -> Result<Option<PathBuf>, String> {
        let Some(typed) = self.save(title, kind, &format!("{stem}.{}", kind.extensions[0]))? else { return Ok(None) };
        let completed = kind.complete(&typed);
        // The dialog asked about replacing the name as typed, not this one.
        if completed != typed && completed.exists() {
            return Err(format!("{} exists. To replace it, choose it by its full name.", completed.display()));
        }
        Ok(Some(completed))
    }
}

/// The desktop's own dialogs.
pub struct NativeDialogs;

fn ask<Answer: Future<Output = Option<rfd::FileHandle>>>(
    title: &str,
    kind: FileKind,
    show: impl FnOnce(rfd::AsyncFileDialog) -> Answer,
) -> Result<Option<PathBuf>, String> {
    const QUICKEST_CANCEL: Duration = Duration::from_millis(500);
    let mut dialog = rfd::AsyncFileDialog::new().set_title(title);
    if !kind.is_any() {
        dialog = dialog.add_filter(kind.name, kind.extensions);
    }
    let start = Instant::now();
    match pollster::block_on(show(dialog)) {
        // rfd answers a missing dialog as it does a cancel, only faster than anyone could click.
        None if start.elapsed() < QUICKEST_CANCEL => {
            Err("No file dialog could open. To have one, install zenity or xdg-desktop-portal.".into())
        }
        answer => Ok(answer.map(|file| file.path().into())),
    }
}

impl FileDialogs for NativeDialogs {
    fn open(&self, title: &str, kind: FileKind) -> Result<Option<PathBuf>, String> {
        ask(title, kind, rfd::AsyncFileDialog::pick_file)
    }

    fn save(&self, title: &str, kind: FileKind, suggested_name: &str) -> Result<Option<PathBuf>, String> {
        ask(title, kind, |dialog| dialog.set_file_name(suggested_name).save_file())
    }
}
