//! Atomic writes of a mod's folder.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::export::{ExportError, PendingFile};
use crate::galaxy::one_line;

/// The first line of every file of a mod. Both games read it as a comment.
const SIGNATURE: &str = "# Written by Ergosphere. A new export replaces this file.\n";
/// What file managers leave in any folder that they show.
const LITTER: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];

/// How a game finds a mod.
#[derive(Clone, Copy)]
pub struct FolderPlan {
    /// The file at the top of the folder that describes the mod.
    pub descriptor: &'static str,
    /// The extension of a file that lies beside the folder and has its name.
    pub companion: Option<&'static str>,
}

/// The texts of a mod.
pub struct FolderFiles {
    pub descriptor: String,
    /// With its path in the folder.
    pub map: (PathBuf, String),
    pub companion: String,
}

/// A folder that appears whole or not at all, and that only ever replaces an earlier export.
pub struct PendingFolder {
    path: PathBuf,
    name: String,
    plan: FolderPlan,
    companion: Option<PendingFile>,
}

impl PendingFolder {
    /// `path` is the folder, or else its descriptor or companion, since a save dialog cannot choose a folder that exists.
    pub fn open(given: &Path, plan: FolderPlan) -> Result<Self, ExportError> {
        let refuse = |reason: &str| ExportError::BadPath { path: given.into(), reason: reason.into() };
        let mut path: PathBuf =
            std::path::absolute(given).map_err(|error| refuse(&error.to_string()))?.components().collect();
        if given.file_name().is_some() && path.ends_with(plan.descriptor) {
            path.pop();
        } else if plan.companion.is_some_and(|extension| path.extension().is_some_and(|given| given == extension)) {
            path.set_extension("");
        }
        let name = given.file_name().and(path.file_name()).and_then(|name| name.to_str());
        let name = name.filter(|name| one_line(name) == *name && !name.trim().is_empty());
        let name = name.ok_or_else(|| refuse("end the path in a name for the mod, in plain text"))?.to_owned();
        let companion = plan.companion.map(|extension| path.with_added_extension(extension));

        // A link stays a link, and the folder behind it is replaced.
        let mut folder = Self { path: path.canonicalize().unwrap_or(path), name, plan, companion: None };
        let is_earlier_export = folder.inspect()?;
        folder.staging().map_err(|error| refuse(&error.kind().to_string()))?;
        if let Some(path) = companion {
            // A game's launcher may rewrite this file, so the folder vouches for it.
            if path.exists() && !is_earlier_export && !is_signed(&path) {
                return Err(ExportError::BadPath {
                    path,
                    reason: "it belongs to another mod; choose another name".into(),
                });
            }
            folder.companion = Some(PendingFile::open(&path)?);
        }
        Ok(folder)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether an earlier export is there. Refuses a folder that holds anything else.
    fn inspect(&self) -> Result<bool, ExportError> {
        let refuse = |reason: String| ExportError::BadPath { path: self.path.clone(), reason };
        match self.path.symlink_metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(false),
            Err(error) => return Err(refuse(error.to_string())),
            Ok(existing) if !existing.is_dir() => return Err(refuse("it exists, and is not a folder".into())),
            Ok(existing) if existing.permissions().readonly() => return Err(refuse("it is read-only".into())),
            Ok(_) => {}
        }
        let mut leaves = Vec::new();
        find_leaves(&self.path, &mut leaves).map_err(|error| refuse(error.to_string()))?;
        let is_ours = leaves.iter().any(|leaf| is_signed(leaf));
        let descriptor = self.path.join(self.plan.descriptor);
        match leaves.iter().find(|&leaf| !(is_signed(leaf) || is_ours && *leaf == descriptor)) {
            None => Ok(is_ours),
            Some(stranger) => Err(refuse(format!(
                "it holds {}, which is not from an earlier export; choose a new folder",
                stranger.strip_prefix(&self.path).unwrap_or(stranger).display()
            ))),
        }
    }

    /// A folder to work in. It is a neighbour, since only a rename within one file system is atomic.
    fn staging(&self) -> io::Result<tempfile::TempDir> {
        tempfile::TempDir::with_prefix_in(".ergosphere-", self.path.parent().unwrap_or(&self.path))
    }

    /// Writes the files and puts the folder in place.
    pub fn commit(self, files: &FolderFiles) -> Result<(), ExportError> {
        // Something may have been put there during the work.
        self.inspect()?;
        let failed = |source| ExportError::Write { path: self.path.clone(), source };
        let mut staging = self.staging().map_err(failed)?;
        let [new, old] = ["new", "old"].map(|name| staging.path().join(name));
        for (path, text) in [(Path::new(self.plan.descriptor), &files.descriptor), (&files.map.0, &files.map.1)] {
            create(&new.join(path), text).map_err(failed)?;
        }

        let had_old = self.path.exists();
        if had_old {
            fs::rename(&self.path, &old).map_err(failed)?;
        }
        let placed = fs::rename(&new, &self.path).map_err(failed).and_then(|()| {
            let written = self.companion.map_or(Ok(()), |file| file.commit(|out| write_signed(out, &files.companion)));
            written.inspect_err(|_| _ = fs::rename(&self.path, &new))
        });
        if placed.is_err() && had_old && fs::rename(&old, &self.path).is_err() {
            staging.disable_cleanup(true);
            return Err(failed(io::Error::other(format!("the earlier export is now in {}", old.display()))));
        }
        placed
    }
}

/// Lists the files and the empty folders below a folder. It stops early among strangers, as the tree may be huge.
fn find_leaves(folder: &Path, leaves: &mut Vec<PathBuf>) -> io::Result<()> {
    const PLENTY: usize = 16;
    for entry in fs::read_dir(folder)? {
        if leaves.iter().filter(|leaf| !is_signed(leaf)).count() > PLENTY {
            break;
        }
        let (entry, known) = (entry?, leaves.len());
        if entry.file_type()?.is_dir() {
            find_leaves(&entry.path(), leaves)?;
        }
        if leaves.len() == known && !LITTER.iter().any(|litter| entry.file_name() == *litter) {
            leaves.push(entry.path());
        }
    }
    Ok(())
}

fn is_signed(path: &Path) -> bool {
    let mut start = [0; SIGNATURE.len()];
    path.is_file()
        && fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == SIGNATURE.as_bytes()
}

fn write_signed(out: &mut impl Write, text: &str) -> io::Result<()> {
    out.write_all([SIGNATURE, text].concat().as_bytes())
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut file = fs::File::create(path)?;
    write_signed(&mut file, text)?;
    file.sync_all()
}
