//! The tests of the real shaders, the real window and the real binary. They are one program, since each links everything.

#![allow(clippy::unwrap_used, reason = "a panic is how a test's helper fails")]

mod command_line;
mod disk;
mod driver;
mod exports;
mod feel;
mod galaxy;
mod image_quality;
mod lab;
mod particle_images;
mod particle_motion;
mod presets;
mod rays;
mod robustness;
mod sky;
mod support;
mod workbench;
