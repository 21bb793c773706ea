//! The solid spheres' pass. Their rays are marched again.

use glam::{DVec2, DVec3, DVec4, Mat4, Vec2, Vec3, Vec4};

use super::gas::styled;
use super::lens_map::{CELL, QUAD};
use super::palette::white_gain;
use super::shot::Shot;
use super::tile::footprint_scale;
use super::work_list::WorkList;
use super::{Gpu, Groups, Kernel, Lens, LensMap, Named, Recorder, size_of_target, uniform};
use crate::physics::{Geometry, PlacedSphere, blackbody, radians, world_from_frame};
use crate::scene::{Scene, Sphere, Surface};

uniform! {
    /// See `shaders/spheres.wgsl`.
    struct Spheres {
        places: Mat4,
        shapes: Mat4,
        lights: Mat4,
        sun: Vec3,
        count: u32,
        camera_turn: Vec2,
        reach: f32,
        blur: f32,
    }
}

fn direction_of(inclination_deg: f64, azimuth_deg: f64) -> DVec3 {
    -world_from_frame(inclination_deg.to_radians(), radians(azimuth_deg)).z_axis
}

fn light_of(sphere: &Sphere) -> DVec4 {
    const STAR_LUMINANCE: f64 = 3.0;
    const DAYLIGHT: f64 = 1.2;
    match sphere.surface {
        Surface::Star => DVec3::splat(STAR_LUMINANCE * sphere.brightness / blackbody::xyz(sphere.temperature_k).y)
            .extend(sphere.temperature_k),
        _ => (DAYLIGHT * sphere.brightness * white_gain()).extend(super::palette::WHITE_TEMPERATURE_K),
    }
}

impl Spheres {
    fn new(scene: &Scene, geometry: &Geometry, sample: u32) -> Self {
        let objects = &scene.objects;
        let [mut places, mut shapes, mut lights] = [Mat4::ZERO; 3];
        let mut reach: f64 = 0.0;
        let (placed, spheres): (_, Vec<&Sphere>) = (PlacedSphere::all(scene, geometry), objects.spheres().collect());
        for (column, &PlacedSphere { index, direction, along, girth, radius }) in placed.iter().enumerate() {
            reach = reach.max(1.05 * (along.abs() + radius));
            *places.col_mut(column) = direction.extend(along).as_vec4();
            *shapes.col_mut(column) =
                Vec4::new(radius as f32, girth as f32, (spheres[index].surface as u32) as f32, index as f32);
            *lights.col_mut(column) = light_of(spheres[index]).as_vec4();
        }
        Self {
            places,
            shapes,
            lights,
            sun: direction_of(objects.sun_inclination_deg, objects.sun_azimuth_deg).as_vec3(),
            count: placed.len() as u32,
            camera_turn: DVec2::from_angle(radians(scene.camera.azimuth_deg)).as_vec2(),
            reach: reach as f32,
            blur: footprint_scale(sample),
        }
    }
}

pub struct SphereLayer {
    /// Opaque where there is a sphere, with any of the thin disk that lies in front of it.
    pub light: wgpu::TextureView,
    /// The Mino time to the sphere, or 0.
    pub depth: wgpu::TextureView,
    misses: wgpu::TextureView,
    cells: WorkList,
}

impl SphereLayer {
    pub fn new(gpu: &Gpu, map: &LensMap) -> Self {
        let size = map.padded_size();
        Self {
            light: map.new_layer(gpu, "spheres"),
            depth: gpu.target("sphere depth", size, wgpu::TextureFormat::R32Float),
            misses: gpu.target("misses", size / QUAD + 1, wgpu::TextureFormat::Rgba32Float),
            cells: map.new_cell_list(gpu, "sphere cells"),
        }
    }

    /// `shared` holds what `shared/gas` and `shared/surfaces` need.
    pub fn draw(
        &self,
        recorder: &mut Recorder<'_>,
        Shot { scene, sample, .. }: Shot<'_>,
        (map, lens, geometry): (&LensMap, &Lens, &Geometry),
        shared: &[Named<'_>],
    ) {
        let lens = lens.reaching_sphere();
        let (lens_uniform, spheres) =
            (recorder.upload(&lens.uniform), recorder.upload(&Spheres::new(scene, geometry, sample)));
        let own: [Named<'_>; 7] = [
            ("lens", &lens_uniform),
            ("spheres", &spheres),
            ("new_misses", &self.misses),
            ("misses", &self.misses),
            ("sphere_cells", &self.cells.items),
            ("sphere_light", &self.light),
            ("sphere_depth", &self.depth),
        ];
        let resources = [shared, &own, &map.resources()].concat();
        let marching = |entry_point| lens.stepping(Kernel::new("spheres", entry_point)).with("TIMED", false);
        let surfaces = scene.objects.spheres().fold(0u32, |bits, sphere| bits | 1 << sphere.surface as u32);
        let shade = marching("shade_spheres").with("SURFACES", surfaces);
        let shade = styled(shade, &scene.disk).with("THIN_DISK", scene.has_thin_disk());

        recorder.clear(&self.light);
        recorder.clear(&self.depth);
        self.cells.empty(recorder);
        recorder.dispatch(&marching("march_nodes"), &resources, Groups::covering(size_of_target(&self.misses)));
        let cells = Groups::covering(map.padded_size() / CELL);
        recorder.dispatch(&Kernel::new("spheres", "choose_cells"), &resources, cells);
        self.cells.dispatch(recorder, &shade, &resources, CELL * CELL);
    }
}
