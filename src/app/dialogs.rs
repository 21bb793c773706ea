//! Asking the user for a file.

use std::path::PathBuf;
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
}

/// File dialogs. They block, so only tasks call them. `Ok(None)` means that the user cancelled.
pub trait FileDialogs: Send + Sync {
    fn open(&self, title: &str, kind: FileKind) -> Result<Option<PathBuf>, String>;
    fn save(&self, title: &str, kind: FileKind, suggested_name: &str) -> Result<Option<PathBuf>, String>;
}

impl dyn FileDialogs {
    /// Asks where to save, and adds the extension, which not every dialog does.
    pub fn choose_target(&self, title: &str, kind: FileKind, stem: &str) -> Result<Option<PathBuf>, String> {
        let extension = kind.extensions[0];
        let Some(typed) = self.save(title, kind, &format!("{stem}.{extension}"))? else { return Ok(None) };
        if typed.extension().is_some_and(|given| kind.extensions.iter().any(|known| given.eq_ignore_ascii_case(known)))
        {
            return Ok(Some(typed));
        }
        let completed = typed.with_added_extension(extension);
        // The dialog asked about replacing the name as typed, not this one.
        if completed.exists() {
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
    const QUICKEST_CANCEL: Duration = Duration::from_millis(200);
    let mut dialog = rfd::AsyncFileDialog::new().set_title(title);
    if kind.extensions != FileKind::ANY.extensions {
        dialog = dialog.add_filter(kind.name, kind.extensions);
    }
    let start = Instant::now();
    match pollster::block_on(show(dialog)) {
        // rfd answers a missing dialog as it does a cancel, only faster than anyone could click.
        None if start.elapsed() < QUICKEST_CANCEL => {
            Err("No file dialog could open. Install zenity or xdg-desktop-portal.".into())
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
