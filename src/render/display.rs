//! The one display transform, from linear light to an sRGB picture.

use glam::{UVec2, Vec2};

use super::{Bloom, Groups, Kernel, Recorder, Tile, uniform};
use crate::scene::Look;

uniform! {
    struct Display {
        origin: UVec2,
        bloom_scale: Vec2,
        sharp_gain: f32,
        bloom_gain: f32,
        saturation: f32,
        dither: f32,
    }
}

/// Turns a tile's `light` into its `picture`. The bloom is of the whole image, at any resolution.
pub fn develop(
    recorder: &mut Recorder<'_>,
    sampler: &wgpu::Sampler,
    look: &Look,
    tile: Tile,
    (light, bloom): (&wgpu::TextureView, &Bloom),
    picture: &wgpu::TextureView,
) {
    let exposure = look.exposure.exp2() as f32;
    let display = recorder.upload(&Display {
        origin: tile.origin,
        bloom_scale: bloom.extent() / tile.image_size.as_vec2(),
        sharp_gain: exposure * (1.0 - look.bloom as f32 * bloom.share()),
        bloom_gain: exposure * look.bloom as f32,
        saturation: look.saturation as f32,
        dither: if look.dither { 0.98 / 255.0 } else { 0.0 },
    });
    recorder.dispatch(
        &Kernel::new("display", "develop").with("TONE_MAP", look.tone_map as u32),
        &[
            ("display", &display),
            ("light", light),
            ("bloom", bloom.glow()),
            ("clamping", sampler),
            ("picture", picture),
        ],
        Groups::covering(tile.size),
    );
}
