//! Ergosphere: a workbench for black holes and galaxies.
//!
//! `docs/architecture.md` says which module may import which.

pub mod app;
pub mod assets;
pub mod backdrop;
pub mod cli;
pub mod export;
pub mod galaxy;
pub mod jobs;
pub mod physics;
pub mod render;
pub mod scene;
