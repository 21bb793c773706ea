//! Giving a bloom its light: from a whole image, from tiles, from a miniature, or from all around the camera.

use super::{Bloom, Canvas, Recorder, Renderer, Tile};
use crate::scene::{Look, Projection, Scene};

impl Renderer {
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
        bloom.spread(&mut recorder, &self.palette);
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
}
