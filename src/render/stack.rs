//! One sample's layers under one light model, pass by pass: lens map, sky, disk, spheres, volumes, particles and guides.

use super::accumulate::Layers;
use super::disk::DiskLayer;
use super::gas::{GasUniform, RADII, radial_table};
use super::lens::Detail;
use super::particles::ParticleLayer;
use super::shot::{Shot, Tools};
use super::sky::SkyLayer;
use super::spheres::SphereLayer;
use super::tile::{footprint_scale, jitter};
use super::volume::VolumeLayer;
use super::{Gpu, Lens, LensMap, Recorder, Tile, false_colour, guides};
use crate::physics::{DiskProfile, Geometry};
use crate::scene::{FalseColour, Lensing, LightModel};

/// It remembers what its textures hold, so that a frame redraws only what has changed. The optional ones are made
/// when a scene first needs them.
pub struct Stack {
    lens_map: LensMap,
    traced: Option<Lens>,
    /// What a false-colour view measures errors against.
    exact_map: Option<LensMap>,
    exact_traced: Option<Lens>,
    sky: SkyLayer,
    disk: DiskLayer,
    spheres: Option<SphereLayer>,
    volume: Option<VolumeLayer>,
    guide_light: Option<wgpu::TextureView>,
    /// The last drawn of those three, which holds the others.
    front: Option<wgpu::TextureView>,
    particles: Option<ParticleLayer>,
    has_particles: bool,
    /// The columns from this one on hold another stack's light.
    own_columns: u32,
}

impl Stack {
    pub fn new(gpu: &Gpu, tile: Tile) -> Self {
        let lens_map = LensMap::new(gpu, tile);
        Self {
            traced: None,
            exact_map: None,
            exact_traced: None,
            sky: SkyLayer::new(gpu, &lens_map),
            disk: DiskLayer::new(gpu, &lens_map),
            spheres: None,
            volume: None,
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
        Layers { sky: &self.sky.light, disk: &self.disk.light, volume: self.front.as_ref(), particles }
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
            self.sky.forget();
            self.disk.clear(&mut recorder);
        }

        (self.front, self.has_particles) = (None, false);
        if scene.lab.false_colour == FalseColour::Off {
            self.sky.shade(&mut recorder, tools, shot, (&self.lens_map, &geometry));
            // The adapter gets on with those while the tables for the rest are worked out.
            std::mem::replace(&mut recorder, Recorder::new(tools.gpu)).submit();
            self.shade_matter(&mut recorder, tools, shot, (&geometry, &lens));
        } else {
            self.paint_false_colour(&mut recorder, tools, shot, &geometry);
        }
        if guides::are_needed(scene) {
            let light = self.guide_light.get_or_insert_with(|| self.lens_map.new_layer(tools.gpu, "guides"));
            guides::draw(&mut recorder, scene, (&self.lens_map, &lens, tile), self.front.as_ref(), light);
            self.front = Some(light.clone());
        }
        recorder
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
            layer.draw(recorder, shot, (map, lens, geometry), &shared);
            self.front = Some(layer.light.clone());
        }
        if scene.has_volumes() {
            let layer = self.volume.get_or_insert_with(|| VolumeLayer::new(gpu, map));
            layer.march(recorder, shot, (map, lens, geometry), &gas, spheres);
            self.front = Some(layer.light.clone());
        }
        if let Some(swarm) = tools.swarm {
            self.has_particles = true;
            let layer = self.particles.get_or_insert_with(|| ParticleLayer::new(gpu, tile));
            if shot.has_moved {
                layer.draw(
                    recorder,
                    tile,
                    (scene, geometry),
                    (swarm, tools.particle_share),
                    &gas,
                    spheres.map(|layer| &layer.depth),
                );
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
        false_colour::paint(recorder, (quantity, geometry), (&self.lens_map, exact), &self.sky.light);
        self.sky.forget();
        self.disk.clear(recorder);
    }

    /// Overwrites the columns that are not its own with those of another stack.
    pub fn take_columns(&self, recorder: &mut Recorder<'_>, other: &Self) {
        for (source, target) in other.layers().textures().zip(self.layers().textures()) {
            recorder.copy_columns(source, target, self.own_columns);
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
