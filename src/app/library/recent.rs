//! The files that were last opened or saved, newest first, in a list that all windows share.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::export::PendingFile;

const MOST_FILES: usize = 10;
const LIST: &str = "recent.json";

/// Those that still exist.
pub fn read(folder: &Path) -> Vec<PathBuf> {
    let text = std::fs::read(folder.join(LIST)).unwrap_or_default();
    let files: Vec<PathBuf> = serde_json::from_slice(&text).unwrap_or_default();
    files.into_iter().filter(|file| file.is_file()).take(MOST_FILES).collect()
}

/// Puts a file first, and returns the list. One that cannot be stored is not worth a message.
pub fn add(folder: &Path, file: &Path) -> Vec<PathBuf> {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();
    let mut files = read(folder);
    if let Some(file) = std::path::absolute(file).ok().filter(|file| file.is_file() && file.to_str().is_some()) {
        files.retain(|other| *other != file);
        files.insert(0, file);
        files.truncate(MOST_FILES);
        _ = std::fs::create_dir_all(folder);
        if let (Ok(list), Ok(text)) = (PendingFile::open(&folder.join(LIST)), serde_json::to_vec_pretty(&files)) {
            _ = list.commit(|writer| writer.write_all(&text));
        }
    }
    files
}
