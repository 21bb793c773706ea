//! The window: panels that edit a scene, around a viewport that shows it.

mod black_hole;
mod command;
mod dialogs;
mod document;
mod exports;
mod galaxy;
mod gesture;
mod gradient_editor;
mod history;
mod launch;
mod menu;
mod notices;
mod parameter_panel;
mod parameter_row;
mod preset_panel;
mod tasks;
mod theme;
mod timeline;
mod unsaved;
mod viewport_texture;
mod workbench;

pub use dialogs::{FileDialogs, FileKind};
pub use document::Document;
pub use launch::{LaunchError, run, wgpu_setup};
pub use workbench::Workbench;
