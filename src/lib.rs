//! Ergosphere: a workbench for black holes and galaxies.
//!
//! A module imports only from those listed before it in `docs/architecture.md`.

pub mod export;
pub mod jobs;
pub mod scene;
