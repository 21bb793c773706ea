//! The one display transform, from linear light to an sRGB picture.

use glam::DVec2;

use super::{Bloom, Canvas, Groups, Kernel, Lens, Recorder, Renderer, Tile, uniform};
use crate::physics::Geometry;
use crate::scene::{Camera, FalseColour, Look, Projection, Scene};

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

    /// Fills `bloom` from the light of a canvas that covers a whole image of the bloom's size.
    pub fn spread_bloom(&self, canvas: &Canvas, bloom: &Bloom) {
        self.feed_bloom(canvas, canvas.tile(), bloom);
        self.blur_bloom(bloom);
    }

    /// Gives `bloom` the light of `part` of a canvas, in place of what it had there.
    pub fn feed_bloom(&self, canvas: &Canvas, part: Tile, bloom: &Bloom) {
        let mut recorder = Recorder::new(self.gpu());
        bloom.take_in(&mut recorder, &canvas.accumulator.block_means, canvas.tile(), part);
        recorder.submit();
    }

    /// The same from a canvas of the image's miniature, which is [`Bloom::STEP`] times smaller.
    pub fn feed_bloom_from_miniature(&self, canvas: &Canvas, part: Tile, bloom: &Bloom) {
        // Developing it untouched gives the half floats that the bloom takes, however many samples there were.
        let look = Look { exposure: 0.0, bloom: 0.0, saturation: 1.0, ..Look::default() };
        let light = [self.gpu().target("miniature", canvas.tile().size, wgpu::TextureFormat::Rgba16Float)];
        self.develop_into(canvas, &Scene { look, ..Scene::default() }, bloom, &light);
        let enlarged =
            |tile: Tile| Tile { origin: tile.origin * Bloom::STEP as i32, size: tile.size * Bloom::STEP, ..tile };
        let mut recorder = Recorder::new(self.gpu());
        bloom.take_in(&mut recorder, &light[0], enlarged(canvas.tile()), enlarged(part));
        recorder.submit();
    }

    /// Brings the glow up to date with the light that `bloom` has been fed.
    pub fn blur_bloom(&self, bloom: &Bloom) {
        let mut recorder = Recorder::new(self.gpu());
        bloom.spread(&mut recorder, self.sampler_for(bloom));
        recorder.submit();
    }

    /// Fills a spherical bloom from one sample of all that is around the camera.
    pub fn spread_bloom_around(&mut self, scene: &Scene, is_transparent: bool, bloom: &Bloom) {
        let Some(size) = bloom.sphere_size() else { return };
        let mut around = scene.without_galaxy();
        around.camera.projection = Projection::Equirectangular;
        let used = self.sphere_canvas.take();
        let mut canvas = Canvas::reusing(self.gpu(), Tile::whole(size), used);
        canvas.accumulator.is_transparent = is_transparent;
        self.add_sample(&mut canvas, &around, 0);
        self.spread_bloom(&canvas, bloom);
        self.sphere_canvas = Some(canvas);
    }

    fn sampler_for(&self, bloom: &Bloom) -> &wgpu::Sampler {
        if bloom.sphere_size().is_some() { &self.palette.repeating } else { &self.palette.clamping }
    }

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
                    ("filtering", self.sampler_for(bloom)),
                    ("lens", &lens_uniform),
                    (picture, target),
                ],
                Groups::in_rows((tile.size + 1) / 4 + 1),
            );
        }
        recorder.submit();
    }
}
