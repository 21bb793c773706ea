//! The one display transform, from linear light to an sRGB picture.

use glam::{UVec2, Vec2};

use super::{Bloom, Canvas, Groups, Kernel, Recorder, Renderer, Tile, uniform};
use crate::scene::{Look, Scene};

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

impl Renderer {
    /// Fills `bloom` from the light of a canvas that covers a whole image of the bloom's size.
    pub fn spread_bloom(&self, canvas: &Canvas, bloom: &Bloom) {
        let mut recorder = Recorder::new(self.gpu());
        bloom.spread(&mut recorder, &self.palette.clamping, canvas.light());
        recorder.submit();
    }

    /// Turns the canvas's light into its picture.
    pub fn develop(&self, canvas: &Canvas, scene: &Scene, bloom: &Bloom) {
        let mut recorder = Recorder::new(self.gpu());
        develop(
            &mut recorder,
            &self.palette.clamping,
            &scene.look,
            canvas.tile(),
            (canvas.light(), bloom),
            &canvas.picture,
        );
        recorder.submit();
    }
}
