//! Ergosphere: a workbench for black holes and galaxies.
//!
//! A module imports only from those listed before it in `docs/architecture.md`.

pub mod assets;
pub mod export;
pub mod galaxy;
pub mod jobs;
pub mod physics;
pub mod scene;
