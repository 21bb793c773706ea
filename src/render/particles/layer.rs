//! The particles' light: each one's images are found, and then added as dots and trails.

use glam::{DVec2, UVec3, Vec2, Vec3};
use half::f16;

use super::aim::Aim;
use super::pen::{dimming, pen_for};
use super::swarm::{Course, SLOTS_IN_A_ROW, Swarm};
use crate::physics::{Geometry, ROUND, radians};
use crate::render::work_list::WorkList;
use crate::render::{Gpu, GpuError, Groups, Kernel, Lens, Named, Recorder, Tile, size_of_target, uniform};
use crate::scene::{Lensing, Scene};

/// Rows of particles in a batch, which bounds both the marks' memory and the length of a pass.
const BATCH_ROWS: u32 = 32;
const TRAIL_STROKES: u32 = 6;
const THREADS: u32 = 64;
const BYTES_IN_A_PIXEL: u32 = 16;

uniform! {
    /// See `shaders/particles/locate.wgsl`.
    struct Moment {
        camera_turn: Vec2,
        tile_middle: Vec2,
        unit: f32,
        period_steps: f32,
        lead: f32,
        trail: f32,
        temperature_k: f32,
        disk_opacity: f32,
        faintest_gain: f32,
    }
}

uniform! {
    struct MarkBatch {
        first_row: u32,
        rows: u32,
        images: u32,
    }
}

/// Where the camera sees a particle.
#[derive(Clone, Copy, Debug)]
pub struct ParticleImage {
    /// In the tile, whose top left pixel has its centre at (0.5, 0.5).
    pub point: Vec2,
    /// In units of a plain dot's light. It is 0 behind an opaque disk.
    pub light: Vec3,
}

/// The particles' light on one tile.
pub struct ParticleLayer {
    sums: wgpu::Buffer,
    /// The sums again, as a texture, which is quicker to read.
    pub(in crate::render) units: wgpu::TextureView,
    /// The light of one of those units.
    pub(in crate::render) unit_light: f32,
    marks: Option<wgpu::TextureView>,
    aim: Option<Aim>,
    /// The slots of a batch whose secondary images are to be found.
    secondaries: WorkList,
}

fn stride(tile: Tile) -> u32 {
    tile.size.x.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT / BYTES_IN_A_PIXEL)
}

impl ParticleLayer {
    /// The most pixels that a tile with particles can have.
    pub fn most_pixels(gpu: &Gpu) -> u32 {
        // The rest is room for the padding of the rows.
        (0.95 * gpu.device.limits().max_storage_buffer_binding_size as f64 / f64::from(BYTES_IN_A_PIXEL)) as u32
    }

    pub fn new(gpu: &Gpu, tile: Tile) -> Self {
        Self {
            sums: gpu.storage("particle sums", u64::from(BYTES_IN_A_PIXEL * stride(tile)) * u64::from(tile.size.y)),
            units: gpu.target("particles", tile.size, wgpu::TextureFormat::Rgba32Uint),
            unit_light: 0.0,
            marks: None,
            aim: None,
            secondaries: WorkList::new(gpu, "secondaries", BATCH_ROWS * SLOTS_IN_A_ROW),
        }
    }

    /// Draws a share of the swarm as it stands on a tile of this layer's size. `gas` holds what `shared/gas` needs.
    pub(in crate::render) fn draw(
        &mut self,
        recorder: &mut Recorder<'_>,
        tile: Tile,
        (scene, geometry): (&Scene, &Geometry),
        (swarm, share): (&Swarm, f32),
        gas: &[Named<'_>],
        sphere_depth: Option<&wgpu::TextureView>,
    ) {
        let Some(course) = swarm.course else { return };
        let lens = finder_lens(geometry, tile);
        let farthest = f64::from(course.rules.uniform.escape_radius) / geometry.unit;
        let previous_aim = self.aim.take();
        let aim = self.aim.insert(Aim::new(recorder.gpu, geometry, farthest, previous_aim));
        let height = geometry.eye.nominal_height(tile.image_size) as f32;
        let (pen, unit_light) = pen_for(&scene.particles, tile, stride(tile), height);
        self.unit_light = unit_light;

        let has_trails = scene.particles.trail > 0.0;
        let images = if geometry.photon_orbit() > 0.0 || lens.is_warped() { 2 } else { 1 };
        let points = if has_trails { TRAIL_STROKES + 1 } else { 1 };
        let state = &swarm.states[0];
        let slots = swarm.first_slots(share);
        self.unit_light *= (swarm.count() as f32 / slots.element_product() as f32).max(1.0);
        let marks_size = swarm.slots().with_y(swarm.slots().y.min(BATCH_ROWS) * images * points);
        let kept_marks = self.marks.take().filter(|marks| size_of_target(marks) == marks_size);
        let marks = self.marks.insert(
            kept_marks.unwrap_or_else(|| recorder.gpu.target("marks", marks_size, wgpu::TextureFormat::Rgba32Uint)),
        );

        let (lens_uniform, flow) = (recorder.upload(&lens.uniform), recorder.upload(&course.rules.uniform));
        let (moment, aim_uniform, pen) = (
            recorder.upload(&moment_of(scene, geometry, &course, tile)),
            recorder.upload(&aim.uniform),
            recorder.upload(&pen),
        );
        let own: [Named<'_>; 13] = [
            ("sphere_depth", sphere_depth.unwrap_or(&aim.outline)),
            ("chosen", &self.secondaries.items),
            ("lens", &lens_uniform),
            ("flow", &flow),
            ("moment", &moment),
            ("aim", &aim_uniform),
            ("aim_table", &aim.table),
            ("shadow_outline", &aim.outline),
            ("positions", &state.positions),
            ("momenta", &state.momenta),
            ("marks", marks),
            ("pen", &pen),
            ("sums", &self.sums),
        ];
        let locate = |entry_point| {
            let kernel = lens.stepping(course.rules.kernel("particles/locate", entry_point)).with("TIMED", false);
            let kernel = kernel.with("HAS_SPHERES", sphere_depth.is_some());
            kernel.with("COLOUR", scene.particles.colour as u32).with("HAS_TRAILS", has_trails)
        };

        recorder.encoder().clear_buffer(&self.sums, 0, None);
        for first_row in (0..slots.y).step_by(BATCH_ROWS as usize) {
            let rows = BATCH_ROWS.min(slots.y - first_row);
            let batch = recorder.upload(&MarkBatch { first_row, rows, images });
            let resources = [gas, &own, &[("batch", &batch)]].concat();
            let each_slot = |times: u32| Groups::Exactly(UVec3::new(slots.x / THREADS, times, rows));
            recorder.dispatch(&locate("locate_primaries"), &resources, each_slot(points));
            if images == 2 {
                self.secondaries.empty(recorder);
                recorder.dispatch(&locate("choose_secondaries"), &resources, each_slot(points));
                self.secondaries.dispatch(recorder, &locate("locate_secondaries"), &resources, points);
            }
            recorder.dispatch(&Kernel::new("particles/splat", "splat_dots"), &resources, each_slot(images));
            if has_trails {
                recorder.dispatch(
                    &Kernel::new("particles/splat", "splat_trails"),
                    &resources,
                    each_slot(images * TRAIL_STROKES),
                );
            }
        }
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(BYTES_IN_A_PIXEL * stride(tile)),
            rows_per_image: None,
        };
        let texture = self.units.texture();
        recorder.encoder().copy_buffer_to_texture(
            wgpu::TexelCopyBufferInfo { buffer: &self.sums, layout },
            texture.as_image_copy(),
            texture.size(),
        );
    }

    /// Reads back the images that were last drawn, for a swarm of at most 2,048: the primaries, then any secondaries.
    pub fn read_images(&self, gpu: &Gpu) -> Result<Vec<Vec<Option<ParticleImage>>>, GpuError> {
        let Some(marks) = &self.marks else { return Ok(Vec::new()) };
        let image = |texel: &[u32; 4]| {
            let [red, green, blue, found] = bytemuck::cast::<_, [f16; 4]>([texel[2], texel[3]]).map(f16::to_f32);
            let point = Vec2::new(f32::from_bits(texel[0]), f32::from_bits(texel[1])) + 0.5;
            (found > 0.0).then_some(ParticleImage { point, light: Vec3::new(red, green, blue) })
        };
        let width = size_of_target(marks).x as usize;
        Ok(gpu.read(marks)?.chunks(width).take(2).map(|row| row.iter().map(image).collect()).collect())
    }
}

/// The pixels' own lens, but with longer steps, since a pixel's error will do, and ending only at the black sphere.
fn finder_lens(geometry: &Geometry, tile: Tile) -> Lens {
    const LONGER_STEP: f32 = 1.6;
    let mut lens = Lens::new(&Lensing::default(), geometry, tile, DVec2::ZERO).reaching_sphere();
    lens.uniform.step *= LONGER_STEP;
    lens
}

fn moment_of(scene: &Scene, geometry: &Geometry, course: &Course, tile: Tile) -> Moment {
    let clock = &course.rules.clock;
    let lead = if course.step == course.goal { clock.steps_at(scene.time).fract() } else { 0.0 };
    Moment {
        camera_turn: DVec2::from_angle(radians(scene.camera.azimuth_deg)).as_vec2(),
        tile_middle: tile.size.as_vec2() / 2.0,
        unit: geometry.unit as f32,
        period_steps: (course.step.rem_euclid(clock.period_rounds * ROUND) as f64 + lead) as f32,
        lead: lead as f32,
        trail: scene.particles.trail as f32,
        temperature_k: scene.particles.temperature_k as f32,
        disk_opacity: if scene.disk.enabled { scene.disk.opacity as f32 } else { 0.0 },
        faintest_gain: 0.25 * (1.0 - dimming(&scene.particles)).powi(2) + 1e-20,
    }
}
