//! A black-hole frame, pass by pass: lens map, sky and disk in linear light, bloom, display.

use std::sync::Arc;

use super::accumulate::{Accumulator, Layers};
use super::disk::DiskLayer;
use super::gas::{GasUniform, RADII, radial_table};
use super::palette::Palette;
use super::particles::{Effort, ParticleLayer, Swarm, TooManyParticles};
use super::sky::{self, SkyUniform};
use super::stars::{StarImages, Starfield};
use super::tile::{footprint_scale, jitter};
use super::{Bloom, Gpu, Lens, LensMap, Recorder, SkyStar, StarCatalogue, Tile, volume};
use crate::assets::SkyCube;
use crate::physics::{DiskProfile, Geometry};
use crate::scene::{Scene, SkySource};

/// The textures of one tile. It remembers what they hold, so that a frame redraws only what has changed.
pub struct Canvas {
    tile: Tile,
    lens_map: LensMap,
    traced: Option<Lens>,
    sky_light: wgpu::TextureView,
    shaded_sky: Option<SkyState>,
    disk: DiskLayer,
    /// Made when a scene first has a thick disk or jets.
    volume_light: Option<wgpu::TextureView>,
    /// Made when a scene first has particles.
    particles: Option<ParticleLayer>,
    /// The scene time of the particles' dots.
    dots_time: f64,
    pub accumulator: Accumulator,
    pub(super) picture: wgpu::TextureView,
}

/// All that the sky layer depends on besides the lens.
#[derive(PartialEq)]
struct SkyState {
    source: SkySource,
    diffuse: SkyUniform,
    image: wgpu::TextureView,
    stars: Option<(wgpu::TextureView, Starfield)>,
}

impl Canvas {
    pub fn new(gpu: &Gpu, tile: Tile) -> Self {
        let lens_map = LensMap::new(gpu, tile);
        Self {
            tile,
            traced: None,
            sky_light: gpu.target("sky", tile.padded_size(), wgpu::TextureFormat::Rgba16Float),
            shaded_sky: None,
            disk: DiskLayer::new(gpu, &lens_map),
            volume_light: None,
            particles: None,
            dots_time: 0.0,
            accumulator: Accumulator::new(gpu, tile.size),
            picture: gpu.target("picture", tile.size, wgpu::TextureFormat::Rgba8Unorm),
            lens_map,
        }
    }

    /// A canvas for `tile`, which takes over the textures of `used` if they are of the right size.
    pub fn reusing(gpu: &Gpu, tile: Tile, used: Option<Self>) -> Self {
        match used.filter(|canvas| canvas.tile.size == tile.size) {
            Some(canvas) => Self { tile, ..canvas },
            None => Self::new(gpu, tile),
        }
    }

    pub fn tile(&self) -> Tile {
        self.tile
    }

    /// The mean of the samples so far, in linear light before bloom and exposure.
    pub fn light(&self) -> &wgpu::TextureView {
        &self.accumulator.mean
    }

    /// The last sample's layers, in half floats: the sky, the thin disk, and the volumes if there have been any.
    pub fn layers(&self) -> impl Iterator<Item = &wgpu::TextureView> {
        [&self.sky_light, &self.disk.light].into_iter().chain(&self.volume_light)
    }

    pub fn particles(&self) -> Option<&ParticleLayer> {
        self.particles.as_ref()
    }

    /// The developed picture, sRGB-encoded.
    pub fn picture(&self) -> &wgpu::TextureView {
        &self.picture
    }
}

/// Draws scenes on canvases. The viewport, the exports and the benchmark all use it.
pub struct Renderer {
    gpu: Gpu,
    pub(super) palette: Palette,
    star_images: StarImages,
    /// With the seed that it stands for.
    catalogue: Option<(u32, StarCatalogue)>,
    sky_cube: Arc<SkyCube>,
    sky_image: wgpu::TextureView,
    swarm: Option<Swarm>,
    /// What a frame may spend on bringing the particles to its time.
    pub effort: Effort,
}

impl Renderer {
    pub fn new(gpu: &Gpu) -> Self {
        let sky_cube = Arc::new(SkyCube::black());
        Self {
            gpu: gpu.clone(),
            palette: Palette::new(gpu),
            star_images: StarImages::new(gpu),
            catalogue: None,
            sky_image: sky::upload(gpu, &sky_cube),
            sky_cube,
            swarm: None,
            effort: Effort::COMPLETE,
        }
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Sets the picture that [`SkySource::Image`] shows. It is black until then.
    pub fn set_sky_image(&mut self, cube: &Arc<SkyCube>) {
        if !Arc::ptr_eq(cube, &self.sky_cube) {
            (self.sky_cube, self.sky_image) = (Arc::clone(cube), sky::upload(&self.gpu, cube));
        }
    }

    /// Sets the stars that scenes with this sky seed show, in place of the scattered ones.
    pub fn set_stars(&mut self, seed: u32, stars: Vec<SkyStar>) {
        self.catalogue = Some((seed, StarCatalogue::new(&self.gpu, stars)));
    }

    /// The particles, if the last scene had any.
    pub fn swarm(&self) -> Option<&Swarm> {
        self.swarm.as_ref()
    }

    /// Moves the particles towards the scene's time, and returns their [`Swarm::readiness`].
    /// More than the adapter can hold are left out: see [`TooManyParticles::check`].
    pub fn move_particles(&mut self, scene: &Scene, effort: Effort) -> f32 {
        let count = scene.particles.count;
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
        let gpu = self.gpu.clone();
        let mut recorder = Recorder::new(&gpu);
        let geometry = Geometry::of(scene);
        let lens = Lens::new(&scene.lensing, &geometry, canvas.tile, jitter(sample));
        if canvas.traced.replace(lens) != Some(lens) {
            canvas.lens_map.trace(&mut recorder, &lens);
            canvas.shaded_sky = None;
            canvas.disk.clear(&mut recorder);
        }

        self.shade_sky(&mut recorder, canvas, scene, sample);
        // The adapter gets on with those while the tables for the rest are worked out.
        std::mem::replace(&mut recorder, Recorder::new(&gpu)).submit();
        let profile = DiskProfile::of(&geometry, RADII);
        let gas = recorder.upload(&GasUniform::new(scene, &geometry, &profile));
        let radial_table = radial_table(&gpu, &scene.disk, &geometry, &profile);
        let gas = self.palette.and(&[("gas", &gas), ("radial_table", &radial_table)]);
        if scene.disk.enabled && !scene.disk.is_thick() {
            canvas.disk.shade(&mut recorder, &canvas.lens_map, scene.disk.style, &gas, footprint_scale(sample));
        } else {
            canvas.disk.clear(&mut recorder);
        }
        let volume = volume::is_needed(scene).then(|| {
            let size = canvas.tile.padded_size();
            let light =
                canvas.volume_light.get_or_insert_with(|| gpu.target("volume", size, wgpu::TextureFormat::Rgba16Float));
            volume::march(&mut recorder, (scene, &geometry), (&canvas.lens_map, &lens, sample), &gas, light);
            &*light
        });
        let particles = self.swarm.as_ref().map(|swarm| {
            let layer = canvas.particles.get_or_insert_with(|| ParticleLayer::new(&gpu, canvas.tile));
            // Dots are anti-aliased as they are.
            if has_moved {
                layer.draw(&mut recorder, canvas.tile, scene, swarm, &gas);
            }
            &*layer
        });
        let layers = Layers { sky: &canvas.sky_light, disk: &canvas.disk.light, volume, particles };
        canvas.accumulator.add(&mut recorder, &layers, sample);
        recorder.submit();
    }

    fn shade_sky(&mut self, recorder: &mut Recorder<'_>, canvas: &mut Canvas, scene: &Scene, sample: u32) {
        let starfield = Starfield::new(scene, canvas.tile, jitter(sample));
        let has_stars = scene.sky.source == SkySource::Stars && starfield.gain > 0.0;
        if has_stars && self.catalogue.as_ref().is_none_or(|(seed, _)| *seed != scene.sky.seed) {
            self.set_stars(scene.sky.seed, SkyStar::scatter(scene.sky.seed));
        }
        let catalogue = self.catalogue.as_ref().filter(|_| has_stars).map(|(_, catalogue)| catalogue);
        let state = SkyState {
            source: scene.sky.source,
            diffuse: SkyUniform::new(scene, canvas.tile.image_size, footprint_scale(sample)),
            image: self.sky_image.clone(),
            stars: catalogue.map(|catalogue| (catalogue.stars.clone(), starfield)),
        };
        if canvas.shaded_sky.as_ref() != Some(&state) {
            let (map, light) = (&canvas.lens_map, &canvas.sky_light);
            sky::shade(recorder, &self.palette, map, (state.source, &state.diffuse, &state.image), light);
            if let Some(catalogue) = catalogue {
                self.star_images.draw(recorder, &self.palette, map, (catalogue, &starfield), light);
            }
            canvas.shaded_sky = Some(state);
        }
    }

    /// Adds a sample to a view and brings its picture up to date: one displayed frame.
    pub fn draw(&mut self, view: &mut View, scene: &Scene, sample: u32) {
        self.add_sample(&mut view.canvas, scene, sample);
        self.spread_bloom(&view.canvas, &view.bloom);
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
