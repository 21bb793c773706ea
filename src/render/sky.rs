//! The diffuse sky's pass: the Milky Way, a picture or a grid.

use glam::{DMat3, DVec2, Mat3, UVec2, Vec2, Vec3};

use super::gpu::texture_descriptor;
use super::lens_map::LensMap;
use super::palette::{Palette, WHITE_TEMPERATURE_K};
use super::{Gpu, Groups, Kernel, Recorder, size_of_target, uniform};
use crate::assets::SkyCube;
use crate::physics::blackbody;
use crate::scene::{Scene, SkySource};

uniform! {
    pub struct SkyUniform {
        sky_from_lens: Mat3,
        gain: Vec3,
        blur: f32,
        seed_offset: Vec2,
        line_pixels: f32,
    }
}

/// Turns the lens map's directions, which have the camera at azimuth 0, into the sky's frame.
/// There +x is the middle of the sky, +y is to the left of it and +z is up.
pub fn sky_from_lens(scene: &Scene) -> DMat3 {
    let angle = |degrees: f64| (degrees % 360.0).to_radians();
    let turned = |yaw: f64, pitch: f64, roll: f64| {
        DMat3::from_rotation_z(angle(yaw))
            * DMat3::from_rotation_y(-angle(pitch))
            * DMat3::from_rotation_x(-angle(roll))
    };
    let mut world_from_sky = turned(180.0 + scene.sky.yaw_deg, scene.sky.pitch_deg, scene.sky.roll_deg);
    if scene.sky.source == SkySource::Stars {
        // Lying in the disk's plane, the Milky Way would hide behind it.
        world_from_sky *= turned(0.0, -6.0, 24.0) * turned(-28.0, 0.0, 0.0);
    }
    world_from_sky.transpose() * DMat3::from_rotation_z(angle(scene.camera.azimuth_deg))
}

impl SkyUniform {
    pub fn new(scene: &Scene, image_size: UVec2, blur: f32) -> Self {
        const MILKY_WAY_LUMINANCE: f64 = 0.04;
        let sky = &scene.sky;
        let brightness =
            sky.brightness * if sky.source == SkySource::Stars { MILKY_WAY_LUMINANCE * sky.milky_way } else { 1.0 };
        let white = blackbody::colour(WHITE_TEMPERATURE_K) * blackbody::xyz(WHITE_TEMPERATURE_K).y;
        Self {
            sky_from_lens: sky_from_lens(scene).as_mat3(),
            gain: (brightness / white).as_vec3(),
            blur,
            seed_offset: (f64::from(sky.seed) * DVec2::new(0.732_050_808, 0.414_213_562)).fract().as_vec2(),
            line_pixels: (image_size.y as f32 / 600.0).max(1.0),
        }
    }
}

/// Fills `light` with the diffuse sky.
pub fn shade(
    recorder: &mut Recorder<'_>,
    palette: &Palette,
    map: &LensMap,
    (source, uniform, image): (SkySource, &SkyUniform, &wgpu::TextureView),
    light: &wgpu::TextureView,
) {
    let source = if uniform.gain == Vec3::ZERO { SkySource::Black } else { source };
    let uniform = recorder.upload(uniform);
    recorder.dispatch(
        &Kernel::new("sky", "shade_sky").with("SOURCE", source as u32),
        &palette.and(&[("sky", &uniform), ("ends", &map.pixels.ends), ("sky_image", image), ("sky_light", light)]),
        Groups::covering(size_of_target(light) / 2),
    );
}

/// Puts a sky picture on the device, less any levels that are too large for it.
pub fn upload(gpu: &Gpu, cube: &SkyCube) -> wgpu::TextureView {
    let largest_side = gpu.device.limits().max_texture_dimension_2d;
    let levels: Vec<_> = cube.levels.iter().filter(|level| level.side <= largest_side).collect();
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    let format = wgpu::TextureFormat::Rgb9e5Ufloat;
    let texture = gpu.device.create_texture(&texture_descriptor(
        "sky",
        UVec2::splat(levels[0].side),
        6,
        levels.len() as u32,
        format,
        usage,
    ));
    for (mip_level, level) in (0..).zip(levels) {
        // A face at a time, so that the staging copy stays small.
        for (z, face) in (0..).zip(level.texels.chunks(level.side.pow(2) as usize)) {
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo {
                    mip_level,
                    origin: wgpu::Origin3d { x: 0, y: 0, z },
                    ..texture.as_image_copy()
                },
                bytemuck::cast_slice(face),
                wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * level.side), rows_per_image: None },
                wgpu::Extent3d { width: level.side, height: level.side, depth_or_array_layers: 1 },
            );
            gpu.queue.submit([]);
        }
    }
    texture.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(wgpu::TextureViewDimension::Cube),
        ..Default::default()
    })
}
