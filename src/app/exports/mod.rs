//! Exporting images and clips: the windows that ask, and the tasks that do it.

mod clip_window;
mod form;
mod image_window;
mod studio;

pub use clip_window::ClipWindow;
pub use image_window::{ImageRequest, ImageWindow};
pub use studio::Studio;
