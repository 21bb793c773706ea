//! The page of a picture of a star map, and its pixels at any size.

use std::ops::RangeInclusive;

use glam::Vec2;

use super::writing::Writing;
use crate::export::tiling::rows_of_pieces;
use crate::export::{ExportError, ImageSize, Picture};
use crate::galaxy::layout::{Atlas, Highlights, Layer, Layout, counted, grouped};
use crate::jobs::Progress;
use crate::render::{Gpu, MapRenderer};
use crate::scene::Galaxy;

/// A picture is laid out as a viewport of this many points on its shorter side, so a larger one is only sharper.
const SHORTER_SIDE_POINTS: f32 = 720.0;

/// The choices for a PNG or an SVG.
#[derive(Clone, Debug, PartialEq)]
pub struct Poster {
    pub size: ImageSize,
    /// The page is laid out as a viewport this many times larger, so it has finer lettering and more of it.
    pub detail: f32,
    pub has_legend: bool,
    /// Whether a PNG opens as the scene that made it.
    pub carries_preset: bool,
    /// Blank for [`Self::usual_title`].
    pub title: String,
}

impl Default for Poster {
    fn default() -> Self {
        Self { has_legend: true, ..Self::plain(ImageSize::new(1920, 1080).expect("the size is allowed")) }
    }
}

impl Poster {
    pub const DETAILS: RangeInclusive<f32> = 1.0..=8.0;

    /// Only what the viewport shows.
    pub fn plain(size: ImageSize) -> Self {
        Self { size, detail: 1.0, has_legend: false, carries_preset: true, title: String::new() }
    }

    pub fn usual_title(atlas: &Atlas) -> String {
        let names = &atlas.map.galaxy_names;
        if names.len() > 1 { format!("{} Group", names[0]) } else { names[0].clone() }
    }

    pub(super) fn title(&self, atlas: &Atlas) -> String {
        if self.title.trim().is_empty() { Self::usual_title(atlas) } else { self.title.clone() }
    }

    fn pixels_per_point(&self) -> f32 {
        (self.size.pixels().min_element() as f32 / SHORTER_SIDE_POINTS).max(1.0) / self.detail
    }

    /// The page's size in points.
    pub(super) fn points(&self) -> Vec2 {
        self.size.pixels().as_vec2() / self.pixels_per_point()
    }

    fn layout(&self, atlas: &Atlas, look: &Galaxy, most_stars: usize) -> Layout {
        let poster =
            self.has_legend.then(|| Layout::poster(atlas, look, &self.title(atlas), self.points(), most_stars));
        poster.flatten().unwrap_or_else(|| Layout::new(atlas, look, &Highlights::default(), self.points(), most_stars))
    }
}

/// Lays out the page, and notes what is not on it.
pub(super) fn lay_out(writing: &Writing<'_>, most_stars: usize) -> Layout {
    let (poster, look) = (writing.export.poster, &writing.export.scene.galaxy);
    let layout = poster.layout(writing.export.atlas, look, most_stars);
    let (shown, all) = (layout.stars.len(), writing.map.stars().len());
    if shown < all && shown == most_stars {
        writing.note(format!("The picture holds the brightest {} of {} stars.", grouped(shown), grouped(all)));
    } else if shown < all {
        writing.note(format!("The view leaves out {}.", counted(all - shown, "star")));
    }
    let has_lanes = writing.map.lanes.len() > writing.map.gateways().count();
    if look.layers.lanes && has_lanes && shown > 1 && layout.marks.of(Layer::Lanes).is_empty() {
        writing.note("The lanes are too fine to draw at this scale; zoom in, or raise the detail.");
    }
    if poster.has_legend && layout.marks.of(Layer::Legend).is_empty() {
        writing.note("The picture is too small for a legend.");
    }
    layout
}

/// The pixels of an export.
pub(super) fn render(writing: &Writing<'_>) -> Result<Picture, ExportError> {
    let export = writing.export;
    let gpu = export.gpu.cloned().map_or_else(Gpu::headless, Ok)?;
    let layout = lay_out(writing, Layout::most_stars(export.poster.size.pixels()));
    let texts = layout.labels.iter().map(|label| label.text.as_str());
    writing.note_names(
        texts.filter(|text| !MapRenderer::can_letter(text)),
        "The picture's font lacks letters that an SVG would keep",
    );
    draw(&gpu, export.atlas, &layout, export.poster, writing.progress)
}

/// Renders a map as the viewport shows it, with the view and layers of `look`.
pub fn render_map(
    gpu: &Gpu,
    atlas: &Atlas,
    look: &Galaxy,
    size: ImageSize,
    progress: &Progress,
) -> Result<Picture, ExportError> {
    let poster = Poster::plain(size);
    draw(gpu, atlas, &poster.layout(atlas, look, Layout::most_stars(size.pixels())), &poster, progress)
}

fn draw(
    gpu: &Gpu,
    atlas: &Atlas,
    layout: &Layout,
    poster: &Poster,
    progress: &Progress,
) -> Result<Picture, ExportError> {
    let size = poster.size.pixels();
    let mut renderer = MapRenderer::new(gpu, &atlas.scenery);
    let mut picture = Picture::black(size);
    let pieces = rows_of_pieces(size, 0).concat();
    for (index, piece) in pieces.iter().enumerate() {
        progress.report(index as f32 / pieces.len() as f32)?;
        picture.paste(piece, &gpu.read(renderer.draw(layout, poster.pixels_per_point(), piece.drawn))?);
    }
    Ok(picture)
}
