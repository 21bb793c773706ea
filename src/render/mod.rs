//! Scene in, texture out. Each pass has a file here and a twin in `shaders/`.

mod accumulate;
mod bloom;
mod disk;
mod display;
mod download;
mod gas;
mod gpu;
mod lens;
mod lens_map;
mod map;
mod palette;
pub mod particles;
mod pipeline;
mod recorder;
mod renderer;
mod shader;
mod sky;
mod star_catalogue;
mod stars;
mod tile;
mod volume;
mod work_list;

pub use bloom::Bloom;
pub use download::Download;
pub use gpu::{Gpu, GpuError, size_of_target};
pub use lens::Lens;
pub use lens_map::{LensMap, Sight};
pub use map::MapRenderer;
pub use pipeline::{Brush, Kernel};
pub(crate) use recorder::uniform;
pub use recorder::{Groups, Named, Recorder, Resource, Uniform, Uploaded, Vertices};
pub use renderer::{Canvas, Renderer, View};
pub use sky::sky_from_lens;
pub use star_catalogue::{SkyStar, StarCatalogue};
pub use stars::star_reach;
pub use tile::Tile;
