//! The tests of the real shaders, the real window and the real binary. They are one program, since each links everything.

#![allow(clippy::unwrap_used, reason = "a panic is how a test's helper fails")]

mod command_line;
mod driver;
mod galaxy;
mod presets;
mod rays;
mod support;
mod workbench;
