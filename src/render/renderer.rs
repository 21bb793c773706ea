//! A black-hole frame: a stack of layers for each sample, their mean, then bloom and display.

use std::sync::Arc;

use half::f16;

use super::accumulate::Accumulator;
use super::guides::divider_column;
use super::palette::Palette;
use super::particles::{Effort, ParticleLayer, Swarm, TooManyParticles};
use super::shot::{Shot, Tools};
use super::stack::Stack;
use super::stars::StarImages;
use super::{Backdrops, Bloom, Gpu, GpuError, Tile};
use crate::scene::Scene;

/// The textures of one tile.
pub struct Canvas {
    tile: Tile,
    stack: Stack,
    /// For the right side of a split view.
    right_stack: Option<Stack>,
    /// The scene time of the particles' dots.
    dots_time: f64,
    pub accumulator: Accumulator,
    pub(super) picture: wgpu::TextureView,
}

impl Canvas {
    pub fn new(gpu: &Gpu, tile: Tile) -> Self {
        Self {
            tile,
            stack: Stack::new(gpu, tile),
            right_stack: None,
            dots_time: 0.0,
            accumulator: Accumulator::new(gpu, tile.size),
            picture: gpu.target("picture", tile.size, wgpu::TextureFormat::Rgba8Unorm),
        }
    }

    /// A canvas for `tile`, which takes over the textures of `used` if they are of the right size.
    pub fn reusing(gpu: &Gpu, tile: Tile, used: Option<Self>) -> Self {
        match used.filter(|canvas| canvas.tile.size == tile.size) {
            Some(canvas) => Self { tile, ..canvas },
            None => Self::new(gpu, tile),
        }
    }

    /// Makes the next sample trace its rays, even if they have not changed.
    pub fn forget(&mut self) {
        self.stack.forget();
    }

    pub fn tile(&self) -> Tile {
        self.tile
    }

    /// The mean of the samples so far, in linear light before bloom and exposure.
    pub fn light(&self) -> &wgpu::TextureView {
        self.accumulator.mean()
    }

    /// Reads [`Self::light`] back, row by row from the top.
    pub fn read_light(&self, gpu: &Gpu) -> Result<Vec<[f32; 4]>, GpuError> {
        if self.light().texture().format() == wgpu::TextureFormat::Rgba32Float {
            return gpu.read(self.light());
        }
        Ok(gpu.read::<[f16; 4]>(self.light())?.into_iter().map(|texel| texel.map(f16::to_f32)).collect())
    }

    /// The last sample's layers, in half floats: the sky, the thin disk, and anything in front of those.
    pub fn layers(&self) -> impl Iterator<Item = &wgpu::TextureView> {
        let layers = self.stack.layers();
        [layers.sky, layers.disk].into_iter().chain(layers.volume)
    }

    pub fn particles(&self) -> Option<&ParticleLayer> {
        self.stack.layers().particles
    }

    /// The developed picture, sRGB-encoded.
    pub fn picture(&self) -> &wgpu::TextureView {
        &self.picture
    }
}

/// Draws scenes on canvases. The viewport, the exports and the benchmark all use it.
pub struct Renderer {
    gpu: Gpu,
    pub(super) palette: Arc<Palette>,
    star_images: StarImages,
    pub backdrops: Backdrops,
    swarm: Option<Swarm>,
    /// What a panorama's bloom is fed from.
    pub(super) sphere_canvas: Option<Canvas>,
    /// What a frame may spend on bringing the particles to its time.
    pub effort: Effort,
    /// About what share of the particles is drawn. Those are brightened to make up for the rest.
    pub particle_share: f32,
}

impl Renderer {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            palette: Palette::of(gpu),
            star_images: StarImages::new(gpu),
            backdrops: Backdrops::new(gpu),
            swarm: None,
            sphere_canvas: None,
            effort: Effort::COMPLETE,
            particle_share: 1.0,
        }
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The particles, if the last scene had any.
    pub fn swarm(&self) -> Option<&Swarm> {
        self.swarm.as_ref()
    }

    /// Goes back to a [`Swarm::duplicate`], which is far quicker than simulating an earlier time afresh.
    pub fn rewind_to(&mut self, swarm: Swarm) {
        self.swarm = Some(swarm);
    }

    /// Moves the particles towards the scene's time, and returns their [`Swarm::readiness`].
    /// More than the adapter can hold are left out: see [`TooManyParticles::check`].
    pub fn move_particles(&mut self, scene: &Scene, effort: Effort) -> f32 {
        let count = scene.particle_count();
        self.swarm.take_if(|swarm| swarm.count() != count);
        if count == 0 || TooManyParticles::check(&self.gpu, scene).is_err() {
            return 1.0;
        }
        let swarm = self.swarm.get_or_insert_with(|| Swarm::new(&self.gpu, count));
        swarm.advance(&self.gpu, scene, effort);
        swarm.readiness()
    }

    /// Adds one sample to the canvas's light. Sample 0 starts afresh, with its rays at the pixels' centres.
    /// Later samples may be of other moments, which blurs motion.
    pub fn add_sample(&mut self, canvas: &mut Canvas, scene: &Scene, sample: u32) {
        let has_moved = std::mem::replace(&mut canvas.dots_time, scene.time) != scene.time || sample == 0;
        if has_moved {
            self.move_particles(scene, self.effort);
        }
        self.backdrops.prepare(scene);
        let Self { gpu, palette, backdrops, star_images, .. } = &*self;
        let (tools, tile) = (
            Tools {
                gpu,
                palette,
                backdrops,
                star_images,
                swarm: self.swarm.as_ref(),
                particle_share: self.particle_share,
            },
            canvas.tile,
        );
        let right_side = scene.lensing.right_side();
        let divider = divider_column(scene, tile).saturating_add_signed(-tile.origin.x);
        let whole = Shot { scene, lensing: &scene.lensing, tile, sample, has_moved, own_columns: u32::MAX };
        let shot = if right_side.is_some() { Shot { own_columns: divider, ..whole } } else { whole };
        let mut recorder = canvas.stack.draw(&tools, shot);
        if let Some(lensing) = &right_side {
            let right_stack = canvas.right_stack.get_or_insert_with(|| Stack::new(gpu, tile));
            recorder.submit();
            recorder = right_stack.draw(&tools, Shot { lensing, ..whole });
            canvas.stack.take_columns(&mut recorder, right_stack);
        } else {
            canvas.right_stack = None;
        }
        canvas.accumulator.add(&mut recorder, &canvas.stack.layers(), sample, tile.last_in_image());
        recorder.submit();
    }

    /// Adds a sample to a view and brings its picture up to date: one displayed frame.
    pub fn draw(&mut self, view: &mut View, scene: &Scene, sample: u32) {
        self.add_sample(&mut view.canvas, scene, sample);
        view.bloom.suit(&self.gpu, &scene.camera, view.canvas.tile.size);
        if view.bloom.sphere_size().is_none() {
            self.spread_bloom(&view.canvas, &view.bloom);
        } else if sample == 0 {
            self.spread_bloom_around(scene, false, &view.bloom);
        }
        self.develop(&view.canvas, scene, &view.bloom);
    }
}

/// A canvas that covers a whole image, with its bloom.
pub struct View {
    pub canvas: Canvas,
    pub bloom: Bloom,
}

impl View {
    pub fn new(gpu: &Gpu, size: glam::UVec2) -> Self {
        Self { canvas: Canvas::new(gpu, Tile::whole(size)), bloom: Bloom::new(gpu, size) }
    }
}
