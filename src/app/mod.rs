//! The window: panels that edit a scene, around a viewport that shows it.

mod black_hole;
mod command;
mod dialogs;
mod document;
mod exports;
mod file_watch;
mod galaxy;
mod gesture;
mod help_sheet;
mod history;
mod icon;
mod launch;
mod library;
mod menu;
mod notices;
mod pacing;
mod palette;
mod parameters;
mod search;
mod software_painter;
mod tasks;
mod theme;
mod timeline;
mod unsaved;
mod viewport_keys;
mod viewport_texture;
mod workbench;

pub use dialogs::{FileDialogs, FileKind};
pub use document::Document;
pub use launch::{LaunchError, run, wgpu_setup};
pub use library::Folders;
pub use workbench::Workbench;
