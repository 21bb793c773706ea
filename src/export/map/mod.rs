//! Star maps to files.

mod json;
mod picture;

pub use json::write_map_json;
pub use picture::{render_map, write_map_png};
