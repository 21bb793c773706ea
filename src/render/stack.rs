//! One sample's layers under one light model, pass by pass: lens map, sky, disk, spheres, volumes, particles and guides.

use super::accumulate::Layers;
use super::backdrop::Backdrops;
use super::disk::DiskLayer;
use super::gas::{GasUniform, RADII, radial_table};
use super::lens::Detail;
use super::palette::Palette;
use super::particles::{ParticleLayer, Swarm};
use super::sky::{DiffuseSky, SkyUniform};
use super::spheres::SphereLayer;
use super::stars::{StarImages, Starfield};
use super::tile::{footprint_scale, jitter};
use super::{Gpu, Lens, LensMap, Recorder, Side, Slot, StarCatalogue, Tile, false_colour, guides, volume};
use crate::physics::{DiskProfile, Geometry};
use crate::scene::{FalseColour, Lensing, LightModel, Scene, SkySource};

/// What a stack draws with.
pub struct Tools<'a> {
    pub gpu: &'a Gpu,
    pub palette: &'a Palette,
    pub backdrops: &'a Backdrops,
    pub star_images: &'a StarImages,
    pub swarm: Option<&'a Swarm>,
}

/// What a stack draws.
#[derive(Clone, Copy)]
pub struct Shot<'a> {
    pub scene: &'a Scene,
    /// The scene's own, or that of the right side of its split view.
    pub lensing: &'a Lensing,
    pub tile: Tile,
    pub sample: u32,
    /// Dots are anti-aliased as they are, so they are drawn again only for another moment.
    pub has_moved: bool,
    /// How many of the tile's columns, from the left, are to hold this stack's light.
    pub own_columns: u32,
}

/// All that a side of the sky layer depends on besides the lens.
#[derive(PartialEq)]
struct SkyState {
    diffuse: DiffuseSky,
    stars: Option<(StarCatalogue, Starfield)>,
}

/// It remembers what its textures hold, so that a frame redraws only what has changed. The optional ones are made
/// when a scene first needs them.
pub struct Stack {
    lens_map: LensMap,
    traced: Option<Lens>,
    /// What a false-colour view measures errors against.
    exact_map: Option<LensMap>,
    exact_traced: Option<Lens>,
    sky_light: wgpu::TextureView,
    shaded_sky: Vec<SkyState>,
    disk: DiskLayer,
    spheres: Option<SphereLayer>,
    volume_light: Option<wgpu::TextureView>,
    guide_light: Option<wgpu::TextureView>,
    /// The last drawn of those three, which holds the others.
    front: Option<wgpu::TextureView>,
    particles: Option<ParticleLayer>,
    has_particles: bool,
    /// The columns from this one on hold another stack's light.
    own_columns: u32,
}

fn light_target(gpu: &Gpu, label: &str, tile: Tile) -> wgpu::TextureView {
    gpu.target(label, tile.padded_size(), wgpu::TextureFormat::Rgba16Float)
}

impl Stack {
    pub fn new(gpu: &Gpu, tile: Tile) -> Self {
        let lens_map = LensMap::new(gpu, tile);
        Self {
            traced: None,
            exact_map: None,
            exact_traced: None,
            sky_light: light_target(gpu, "sky", tile),
            shaded_sky: Vec::new(),
            disk: DiskLayer::new(gpu, &lens_map),
            spheres: None,
            volume_light: None,
            guide_light: None,
            front: None,
            particles: None,
            has_particles: false,
            own_columns: u32::MAX,
            lens_map,
        }
    }

    pub fn layers(&self) -> Layers<'_> {
        let particles = self.particles.as_ref().filter(|_| self.has_particles);
        Layers { sky: &self.sky_light, disk: &self.disk.light, volume: self.front.as_ref(), particles }
    }

    /// Makes the next frame draw everything.
    pub fn forget(&mut self) {
        self.traced = None;
    }

    /// Returns the passes that have yet to be submitted.
    pub fn draw<'a>(&mut self, tools: &Tools<'a>, shot: Shot<'_>) -> Recorder<'a> {
        let Shot { scene, tile, .. } = shot;
        let mut recorder = Recorder::new(tools.gpu);
        let geometry = Geometry::under(scene, shot.lensing.model);
        let lens = lens_for(shot, &geometry);
        let is_retraced = self.traced.replace(lens) != Some(lens);
        if is_retraced {
            self.lens_map.trace(&mut recorder, &lens);
        }
        if std::mem::replace(&mut self.own_columns, shot.own_columns) < shot.own_columns || is_retraced {
            self.shaded_sky.clear();
            self.disk.clear(&mut recorder);
        }

        (self.front, self.has_particles) = (None, false);
        if scene.lab.false_colour == FalseColour::Off {
            self.shade_sky(&mut recorder, tools, shot, &geometry);
            // The adapter gets on with those while the tables for the rest are worked out.
            std::mem::replace(&mut recorder, Recorder::new(tools.gpu)).submit();
            self.shade_matter(&mut recorder, tools, shot, (&geometry, &lens));
        } else {
            self.paint_false_colour(&mut recorder, tools, shot, &geometry);
        }
        if guides::are_needed(scene) {
            let light = self.guide_light.get_or_insert_with(|| light_target(tools.gpu, "guides", tile));
            guides::draw(&mut recorder, scene, (&self.lens_map, &lens, tile), self.front.as_ref(), light);
            self.front = Some(light.clone());
        }
        recorder
    }

    fn shade_sky(&mut self, recorder: &mut Recorder<'_>, tools: &Tools<'_>, shot: Shot<'_>, geometry: &Geometry) {
        let Shot { scene, tile, sample, .. } = shot;
        let (sides, height) = (Side::of(scene), geometry.eye.nominal_height(tile.image_size) as f32);
        let state_of = |&side: &Side| {
            let (source, starfield) =
                (side.sky(scene).source, Starfield::new(scene, side, (tile, height), jitter(sample)));
            let uniform =
                SkyUniform::new(scene, side, tools.backdrops.dust_axis(side), height, footprint_scale(sample));
            let image = tools.backdrops.image(Slot::Sky(side)).clone();
            let milky_way = (source == SkySource::Stars).then(|| tools.palette.milky_way(tools.gpu, side.seed(scene)));
            let catalogue = tools.backdrops.stars(side, source).filter(|_| starfield.gain > 0.0);
            SkyState {
                diffuse: DiffuseSky { source, uniform, image, milky_way },
                stars: catalogue.map(|catalogue| (catalogue.clone(), starfield)),
            }
        };
        let states: Vec<SkyState> = sides.iter().map(state_of).collect();
        if self.shaded_sky != states {
            let (map, light) = (&self.lens_map, &self.sky_light);
            states.iter().for_each(|state| state.diffuse.shade(recorder, tools.palette, map, light));
            for (catalogue, starfield) in states.iter().filter_map(|state| state.stars.as_ref()) {
                tools.star_images.draw(recorder, tools.palette, map, (catalogue, starfield), light);
            }
            self.shaded_sky = states;
        }
    }

    fn shade_matter(
        &mut self,
        recorder: &mut Recorder<'_>,
        tools: &Tools<'_>,
        shot: Shot<'_>,
        (geometry, lens): (&Geometry, &Lens),
    ) {
        let (Shot { scene, tile, sample, .. }, gpu, map) = (shot, tools.gpu, &self.lens_map);
        if !scene.has_thin_disk() {
            self.disk.clear(recorder);
            if scene.objects.count == 0 && !scene.has_volumes() && tools.swarm.is_none() {
                return;
            }
        }
        let profile = DiskProfile::of(geometry, RADII);
        let gas = recorder.upload(&GasUniform::new(scene, geometry, &profile));
        let radial_table = radial_table(gpu, &scene.disk, geometry, &profile);
        let gas = tools.palette.and(&[("gas", &gas), ("radial_table", &radial_table)]);
        if scene.has_thin_disk() {
            self.disk.shade(recorder, map, &scene.disk, &gas, footprint_scale(sample));
        }
        let spheres =
            (scene.objects.count > 0).then(|| &*self.spheres.get_or_insert_with(|| SphereLayer::new(gpu, map)));
        if let Some(layer) = spheres {
            let shared = [&gas[..], &tools.backdrops.sphere_pictures()].concat();
            layer.draw(recorder, (scene, geometry), (map, lens, sample), &shared);
            self.front = Some(layer.light.clone());
        }
        if scene.has_volumes() {
            let light = self.volume_light.get_or_insert_with(|| light_target(gpu, "volume", tile));
            volume::march(recorder, (scene, geometry), (map, lens, tile, sample), &gas, spheres, light);
            self.front = Some(light.clone());
        }
        if let Some(swarm) = tools.swarm {
            self.has_particles = true;
            let layer = self.particles.get_or_insert_with(|| ParticleLayer::new(gpu, tile));
            if shot.has_moved {
                layer.draw(recorder, tile, (scene, geometry), swarm, &gas, spheres.map(|layer| &layer.depth));
            }
        }
    }

    fn paint_false_colour(
        &mut self,
        recorder: &mut Recorder<'_>,
        tools: &Tools<'_>,
        shot: Shot<'_>,
        geometry: &Geometry,
    ) {
        let quantity = shot.scene.lab.false_colour;
        let exact = if quantity == FalseColour::Error {
            let fine = Lensing { auto_step_scale: 0.4, ..Lensing::default() };
            let exact = Geometry::under(shot.scene, LightModel::Relativity);
            let mut lens = Lens::new(&fine, &exact, shot.tile, jitter(shot.sample));
            lens.fills_pixels = true;
            let map = self.exact_map.get_or_insert_with(|| LensMap::new(tools.gpu, shot.tile));
            if self.exact_traced.replace(lens) != Some(lens) {
                map.trace(recorder, &lens);
            }
            map
        } else {
            &self.lens_map
        };
        false_colour::paint(recorder, (quantity, geometry), (&self.lens_map, exact), &self.sky_light);
        self.shaded_sky.clear();
        self.disk.clear(recorder);
    }

    /// Overwrites the columns that are not its own with those of another stack.
    pub fn take_columns(&self, recorder: &mut Recorder<'_>, other: &Self) {
        let textures = |stack: &Self| {
            let Layers { sky, disk, volume, particles } = stack.layers();
            [Some(sky), Some(disk), volume, particles.map(|layer| &layer.units)]
                .map(|view| view.map(|view| view.texture().clone()))
        };
        for (source, target) in
            textures(other).iter().zip(&textures(self)).filter_map(|(a, b)| a.as_ref().zip(b.as_ref()))
        {
            let origin = wgpu::Origin3d { x: self.own_columns.min(source.width()), y: 0, z: 0 };
            recorder.encoder.copy_texture_to_texture(
                wgpu::TexelCopyTextureInfo { origin, ..source.as_image_copy() },
                wgpu::TexelCopyTextureInfo { origin, ..target.as_image_copy() },
                wgpu::Extent3d { width: source.width() - origin.x, ..source.size() },
            );
        }
    }
}

fn lens_for(shot: Shot<'_>, geometry: &Geometry) -> Lens {
    let mut lens = Lens::new(shot.lensing, geometry, shot.tile, jitter(shot.sample));
    let quantity = shot.scene.lab.false_colour;
    lens.detail = match quantity {
        FalseColour::Off | FalseColour::Error | FalseColour::Redshift => Detail::Adaptive,
        FalseColour::Order => Detail::EveryPixel,
        FalseColour::Steps => Detail::StepCounts,
    };
    let has_disk_before_spheres = shot.scene.objects.count > 0 && shot.scene.has_thin_disk();
    lens.fills_pixels = quantity != FalseColour::Off || guides::shows_isco(shot.scene) || has_disk_before_spheres;
    // Without a disk, nothing else would count the crossings of its plane.
    let counts_crossings = quantity == FalseColour::Order && shot.scene.hole.is_black() && !lens.has_disk;
    if guides::shows_isco(shot.scene) || counts_crossings { lens.reaching_isco() } else { lens }
}
