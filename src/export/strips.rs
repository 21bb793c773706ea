//! Renders frames of any size, a strip of tiles at a time, so that memory does not grow with the height.

use glam::UVec2;

use super::tiling::{Piece, fits_one_tile, rows_of_pieces, rows_of_pieces_around};
use super::{ExportError, ImageOptions};
use crate::jobs::Progress;
use crate::render::particles::{Effort, TooManyParticles};
use crate::render::{Bloom, Canvas, Renderer, Tile, star_reach};
use crate::scene::{Camera, CubeFace, Scene};

/// From this size on, the narrowest glow is wider than a pixel of the image's miniature, and so can be drawn from that.
const LEAST_SIDE_FOR_A_MINIATURE: u32 = 2048;

/// How many pixels around a tile can shine into it.
fn margin_for(image_size: UVec2) -> u32 {
    star_reach(image_size) + 8
}

/// Takes whole rows of texels, from the top. Each row of the image is followed by that row of each layer.
pub type StripSink<'a> = &'a mut dyn FnMut(Vec<u8>) -> Result<(), ExportError>;

/// Keeps its textures from tile to tile and from frame to frame.
pub struct StripRenderer<'a> {
    renderer: &'a mut Renderer,
    options: ImageOptions,
    strips: Vec<Vec<Piece>>,
    used_canvas: Option<Canvas>,
    bloom: Bloom,
    /// The scene that a spherical bloom holds, which is the same for all of a cube's faces.
    bloomed: Option<Scene>,
    /// One for each plane.
    targets: Vec<wgpu::TextureView>,
}

impl<'a> StripRenderer<'a> {
    /// The renderer must already hold the scene's skies. Every scene must have this camera's projection.
    pub fn new(renderer: &'a mut Renderer, camera: &Camera, options: &ImageOptions) -> Self {
        let (gpu, size) = (renderer.gpu(), options.still.size.pixels());
        let split = if camera.sees_all_round() { rows_of_pieces_around } else { rows_of_pieces };
        let strips = split(size, margin_for(size));
        let target = |_| gpu.target("developed", strips[0][0].drawn.size, options.texel_format());
        let (mut bloom, targets) = (Bloom::new(gpu, size), (0..options.planes()).map(target).collect());
        bloom.suit(gpu, camera, size);
        Self { renderer, options: *options, strips, used_canvas: None, bloom, bloomed: None, targets }
    }

    /// Renders the scene at its time, with its keyframes applied.
    pub fn render(&mut self, scene: &Scene, progress: &Progress, sink: StripSink<'_>) -> Result<(), ExportError> {
        let (scene, options) = (&scene.without_galaxy().at(scene.time), self.options);
        let size = options.still.size.pixels();
        let settled = scene.particle_count() as f32 / (scene.particle_count() as f32 + 200_000.0);
        self.settle_particles(scene, &progress.part(0.0, settled))?;

        let mut progress = progress.part(settled, 1.0);
        let is_spherical = self.bloom.sphere_size().is_some();
        let around = Scene { camera: Camera { cube_face: CubeFace::All, ..scene.camera.clone() }, ..scene.clone() };
        if is_spherical && scene.look.bloom > 0.0 && self.bloomed.as_ref() != Some(&around) {
            self.renderer.spread_bloom_around(self.bloomed.insert(around), options.is_transparent, &self.bloom);
        }
        let samples = options.still.samples;
        let mut feeds_bloom = !is_spherical && fits_one_tile(size);
        // Every pixel's glow reaches every other, so all of the image is seen once before any tile is developed.
        if !is_spherical && !fits_one_tile(size) && scene.look.bloom > 0.0 {
            let is_large = size.min_element() >= LEAST_SIDE_FOR_A_MINIATURE;
            let share = 1.0 / (1 + if is_large { Bloom::STEP.pow(2) } else { samples }) as f32;
            let fill = if is_large { Self::bloom_from_miniature } else { Self::bloom_from_draft };
            fill(self, scene, &progress.part(0.0, share))?;
            self.renderer.blur_bloom(&self.bloom);
            progress = progress.part(share, 1.0);
            // A draft is good enough for the glow from afar, but that from nearby needs all the samples.
            feeds_bloom = !is_large && samples > 1;
        }
        for (index, pieces) in self.strips.clone().iter().enumerate() {
            let progress = progress.step(index, self.strips.len());
            let mut strip = vec![0; pieces[0].kept.size.y as usize * options.planes() * options.row_bytes()];
            for (index, piece) in pieces.iter().enumerate() {
                let canvas = self.expose(scene, piece.drawn, samples, &progress.step(index, pieces.len()))?;
                if feeds_bloom {
                    self.renderer.feed_bloom(&canvas, piece.kept, &self.bloom);
                    self.renderer.blur_bloom(&self.bloom);
                }
                self.renderer.develop_into(&canvas, scene, &self.bloom, &self.targets);
                self.used_canvas = Some(canvas);
                match options.texel_format() {
                    wgpu::TextureFormat::Rgba8Unorm => self.paste::<[u8; 4]>(piece, &mut strip)?,
                    _ => self.paste::<[u16; 4]>(piece, &mut strip)?,
                }
            }
            sink(strip)?;
        }
        Ok(())
    }

    /// Feeds the bloom from a picture with one pixel for each of its texels.
    fn bloom_from_miniature(&mut self, scene: &Scene, progress: &Progress) -> Result<(), ExportError> {
        let size = self.options.still.size.pixels().map(|side| side.div_ceil(Bloom::STEP));
        let pieces = rows_of_pieces(size, margin_for(size)).concat();
        for (index, piece) in pieces.iter().enumerate() {
            let progress = progress.step(index, pieces.len());
            let canvas = self.expose(scene, piece.drawn, self.options.still.samples, &progress)?;
            self.renderer.feed_bloom_from_miniature(&canvas, piece.kept, &self.bloom);
            self.used_canvas = Some(canvas);
        }
        Ok(())
    }

    /// Feeds the bloom from one sample of every tile.
    fn bloom_from_draft(&mut self, scene: &Scene, progress: &Progress) -> Result<(), ExportError> {
        let midway = scene.at(scene.time + 0.5 * self.options.shutter_seconds);
        let pieces = self.strips.concat();
        for (index, piece) in pieces.iter().enumerate() {
            let canvas = self.expose(&midway, piece.drawn, 1, &progress.step(index, pieces.len()))?;
            self.renderer.feed_bloom(&canvas, piece.kept, &self.bloom);
            self.used_canvas = Some(canvas);
        }
        Ok(())
    }

    /// A canvas with a tile's samples. Their moments increase, so that the particles only step forwards.
    fn expose(&mut self, scene: &Scene, tile: Tile, samples: u32, progress: &Progress) -> Result<Canvas, ExportError> {
        let gpu = self.renderer.gpu().clone();
        let mut canvas = Canvas::reusing(&gpu, tile, self.used_canvas.take());
        canvas.accumulator.is_transparent = self.options.is_transparent;
        if self.options.has_layers {
            canvas.accumulator.keep_parts(&gpu);
        }
        let is_repeated = self.options.shutter_seconds > 0.0 && !fits_one_tile(self.options.still.size.pixels());
        let before = self.renderer.swarm().filter(|_| is_repeated).map(|swarm| swarm.duplicate(&gpu));
        for sample in 0..samples {
            let share = f64::from(sample) / f64::from(samples);
            let moment = (self.options.shutter_seconds > 0.0)
                .then(|| scene.at(scene.time + share * self.options.shutter_seconds));
            if let Some(moment) = &moment {
                self.settle_particles(moment, &progress.part(share as f32, share as f32))?;
            }
            self.renderer.add_sample(&mut canvas, moment.as_ref().unwrap_or(scene), sample);
            gpu.wait()?;
            progress.report((sample + 1) as f32 / samples as f32)?;
        }
        if let Some(swarm) = before {
            self.renderer.rewind_to(swarm);
        }
        Ok(canvas)
    }

    /// Brings the particles to the scene's time a little at a time, so that no pass trips a watchdog.
    fn settle_particles(&mut self, scene: &Scene, progress: &Progress) -> Result<(), ExportError> {
        const EFFORT: Effort = Effort { most_work: 32_000_000, may_carry_on: false };
        TooManyParticles::check(self.renderer.gpu(), scene)?;
        loop {
            let readiness = self.renderer.move_particles(scene, EFFORT);
            self.renderer.gpu().wait()?;
            progress.report(readiness)?;
            if readiness >= 1.0 {
                return Ok(());
            }
        }
    }

    /// Copies the kept part of each target into the piece's strip.
    fn paste<Texel: bytemuck::Pod>(&self, piece: &Piece, strip: &mut [u8]) -> Result<(), ExportError> {
        for (plane, target) in self.targets.iter().enumerate() {
            let rows = strip.chunks_mut(self.options.row_bytes()).skip(plane).step_by(self.targets.len());
            for (row, (start, texels)) in rows.zip(piece.rows(&self.renderer.gpu().read::<Texel>(target)?)) {
                let bytes: &[u8] = bytemuck::cast_slice(texels);
                row[start.x as usize * size_of::<Texel>()..][..bytes.len()].copy_from_slice(bytes);
            }
        }
        Ok(())
    }
}
