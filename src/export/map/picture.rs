//! A picture of a star map, at any size.

use crate::export::tiling::rows_of_pieces;
use crate::export::{ExportError, ImageSize, PendingFile, Picture};
use crate::galaxy::layout::{Atlas, Highlights, Layout};
use crate::jobs::Progress;
use crate::render::{Gpu, MapRenderer};
use crate::scene::Galaxy;

/// A picture is laid out as a viewport of this many points on its shorter side, so a larger one is only sharper.
const SHORTER_SIDE_POINTS: f32 = 720.0;
/// Past one star to this many pixels, the faintest add nothing that can be seen.
const PIXELS_PER_STAR: usize = 4;

/// Renders a map with the view and layers of `look`.
pub fn render_map(
    gpu: &Gpu,
    atlas: &Atlas,
    look: &Galaxy,
    size: ImageSize,
    progress: &Progress,
) -> Result<Picture, ExportError> {
    let size = size.pixels();
    let pixels_per_point = (size.min_element() as f32 / SHORTER_SIDE_POINTS).max(1.0);
    let most_stars = size.element_product() as usize / PIXELS_PER_STAR;
    let layout = Layout::new(atlas, look, &Highlights::default(), size.as_vec2() / pixels_per_point, most_stars);
    let mut renderer = MapRenderer::new(gpu, &atlas.scenery);
    let mut picture = Picture::black(size);
    let pieces = rows_of_pieces(size, 0).concat();
    for (index, piece) in pieces.iter().enumerate() {
        progress.report(index as f32 / pieces.len() as f32)?;
        picture.paste(piece, &gpu.read(renderer.draw(&layout, pixels_per_point, piece.drawn))?);
    }
    Ok(picture)
}

/// Renders a map into a PNG file.
pub fn write_map_png(
    gpu: &Gpu,
    atlas: &Atlas,
    look: &Galaxy,
    size: ImageSize,
    file: PendingFile,
    progress: &Progress,
) -> Result<(), ExportError> {
    let picture = render_map(gpu, atlas, look, size, progress)?;
    progress.report(1.0)?;
    file.commit(|writer| picture.write_png(writer))
}
