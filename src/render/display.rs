//! The one display transform, from linear light to an sRGB picture.

use glam::DVec2;

use super::{Bloom, Canvas, Groups, Kernel, Lens, Recorder, Renderer, uniform};
use crate::physics::Geometry;
use crate::scene::{Camera, FalseColour, Look, Scene};

uniform! {
    struct Display {
        sharp_gain: f32,
        bloom_gain: f32,
        saturation: f32,
        dither: f32,
    }
}

impl Renderer {
    /// The layers that [`Self::develop_into`] gives after the image, to which they sum.
    pub const LAYERS: [&str; 4] = ["disk", "sky", "particles", "bloom"];

    /// Turns the canvas's light into its picture. The bloom is of the whole image.
    pub fn develop(&self, canvas: &Canvas, scene: &Scene, bloom: &Bloom) {
        self.develop_into(canvas, scene, bloom, std::slice::from_ref(&canvas.picture));
    }

    /// Develops the image into the first target, and [`Self::LAYERS`] into any others if the canvas keeps its parts.
    /// `Rgba8Unorm` and `Rgba16Uint` targets get sRGB with straight alpha, and `Rgba16Float` premultiplied linear light.
    pub fn develop_into(&self, canvas: &Canvas, scene: &Scene, bloom: &Bloom, targets: &[wgpu::TextureView]) {
        /// See `shaders/display.wgsl`.
        const UNMAPPED: u32 = 3;
        let (tile, untouched) = (canvas.tile(), Look { bloom: 0.0, dither: false, ..Look::default() });
        let (look, tone_map) = match scene.lab.false_colour {
            FalseColour::Off => (&scene.look, scene.look.tone_map as u32),
            _ => (&untouched, UNMAPPED),
        };
        // The directions of the picture in the camera's own axes.
        let Camera { projection, cube_face, dome_deg, .. } = scene.camera;
        let unturned =
            Scene { camera: Camera { projection, cube_face, dome_deg, ..Camera::default() }, ..Scene::default() };
        let lens = Lens::new(&unturned.lensing, &Geometry::of(&unturned), tile, DVec2::ZERO);
        let exposure = look.exposure.exp2() as f32;
        let image = Display {
            sharp_gain: exposure * (1.0 - look.bloom as f32 * bloom.share()),
            bloom_gain: exposure * look.bloom as f32,
            saturation: look.saturation as f32,
            dither: if look.dither { 0.98 / 255.0 } else { 0.0 },
        };
        let parts = canvas.accumulator.parts().map(|part| (part, Display { bloom_gain: 0.0, ..image }));
        let glow = (canvas.light(), Display { sharp_gain: 0.0, ..image });

        let mut recorder = Recorder::new(self.gpu());
        let lens_uniform = recorder.upload(&lens.uniform);
        for (target, (light, display)) in
            targets.iter().zip([(canvas.light(), image)].into_iter().chain(parts).chain([glow]))
        {
            let (entry_point, picture) = match target.texture().format() {
                wgpu::TextureFormat::Rgba16Uint => ("develop_deep", "deep_picture"),
                wgpu::TextureFormat::Rgba16Float => ("develop_linear", "linear_picture"),
                _ => ("develop", "picture"),
            };
            let is_first = light.texture().format() == wgpu::TextureFormat::Rgba16Float;
            let kernel = lens
                .looking(Kernel::new("display", entry_point))
                .with("TONE_MAP", tone_map)
                .with("IS_FIRST", is_first)
                .with("HAS_SPHERICAL_BLOOM", bloom.sphere_size().is_some())
                .with("IS_TRANSPARENT", canvas.accumulator.is_transparent);
            let display = recorder.upload(&display);
            recorder.dispatch(
                &kernel,
                &[
                    ("display", &display),
                    ("light", light),
                    ("first_light", if is_first { light } else { bloom.glow() }),
                    ("bloom", bloom.glow()),
                    ("filtering", bloom.sampler(&self.palette)),
                    ("lens", &lens_uniform),
                    (picture, target),
                ],
                Groups::in_rows((tile.size + 1) / 4 + 1),
            );
        }
        recorder.submit();
    }
}
