//! A still image of the black hole, at any size.

use super::tiling::{fits_one_tile, rows_of_pieces};
use super::{ExportError, ImageSize, PendingFile, Picture};
use crate::jobs::Progress;
use crate::render::particles::{Effort, TooManyParticles};
use crate::render::{Canvas, Renderer, View, star_reach};
use crate::scene::Scene;

/// The size and quality of a still.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Still {
    pub size: ImageSize,
    /// Rays to each pixel.
    pub samples: u32,
}

impl Still {
    pub const DEFAULT_SAMPLES: u32 = 8;
    pub const MOST_SAMPLES: u32 = 4096;
}

/// Renders a still. The renderer must already hold the scene's sky image, if it has one.
pub fn render_still(
    renderer: &mut Renderer,
    scene: &Scene,
    still: Still,
    progress: &Progress,
) -> Result<Picture, ExportError> {
    /// Bloom is wide, so a tiled image takes it from a whole frame of about this many pixels.
    const BLOOM_FRAME_PIXELS: f32 = 1280.0 * 720.0;

    let gpu = renderer.gpu().clone();
    let settling_share = settle_particles(renderer, scene, progress)?;
    let size = still.size.pixels();
    let pieces = rows_of_pieces(size, star_reach(size) + 8).concat();
    let shrink = (BLOOM_FRAME_PIXELS / size.element_product() as f32).sqrt().min(2048.0 / size.max_element() as f32);
    let whole_size = if fits_one_tile(size) { size } else { (size.as_vec2() * shrink).ceil().as_uvec2() };
    let mut whole = View::new(&gpu, whole_size);
    if whole_size != size {
        renderer.draw(&mut whole, scene, 0);
    }

    let mut picture = Picture::black(size);
    let mut used_canvas = Some(whole.canvas);
    for (index, piece) in pieces.iter().enumerate() {
        let mut canvas = Canvas::reusing(&gpu, piece.drawn, used_canvas.take());
        for sample in 0..still.samples {
            let done = (index as f32 + sample as f32 / still.samples as f32) / pieces.len() as f32;
            progress.report(settling_share + (1.0 - settling_share) * done)?;
            renderer.add_sample(&mut canvas, scene, sample);
            gpu.wait()?;
        }
        if whole_size == size {
            renderer.spread_bloom(&canvas, &whole.bloom);
        }
        renderer.develop(&canvas, scene, &whole.bloom);
        picture.paste(piece, &gpu.read(canvas.picture())?);
        used_canvas = Some(canvas);
    }
    Ok(picture)
}

/// Brings the particles to the scene's time, a little at a time, and returns the share of the progress that took.
fn settle_particles(renderer: &mut Renderer, scene: &Scene, progress: &Progress) -> Result<f32, ExportError> {
    const EFFORT: Effort = Effort { most_work: 32_000_000, may_carry_on: false };
    TooManyParticles::check(renderer.gpu(), scene)?;
    let share = scene.particles.count as f32 / (scene.particles.count as f32 + 200_000.0);
    loop {
        let readiness = renderer.move_particles(scene, EFFORT);
        renderer.gpu().wait()?;
        progress.report(share * readiness)?;
        if readiness >= 1.0 {
            return Ok(share);
        }
    }
}

/// Renders a still into a PNG file.
pub fn write_still(
    renderer: &mut Renderer,
    scene: &Scene,
    still: Still,
    file: PendingFile,
    progress: &Progress,
) -> Result<(), ExportError> {
    let picture = render_still(renderer, scene, still, progress)?;
    progress.report(1.0)?;
    file.commit(|writer| picture.write_png(writer))
}
