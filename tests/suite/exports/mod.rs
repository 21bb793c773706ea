//! Images and clips.

mod carried;
mod clips;
mod images;
mod keyframes;
mod movies;
mod panoramas;
mod window;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ergosphere::export::{
    Clip, ClipFormat, ExportError, ImageFormat, ImageOptions, ImageSize, PendingClip, PendingStill, Still,
};
use ergosphere::jobs::Progress;
use ergosphere::render::Renderer;
use ergosphere::scene::Scene;
use tempfile::TempDir;

use crate::support::{GPU, scene};

/// A scene that is quick to set up: a grid for a sky, and no particles.
const PLAIN: &str = "sky.source=Grid particles.count=0";

fn plain(settings: &str) -> Scene {
    scene(&format!("{PLAIN} {settings}"))
}

fn options(format: ImageFormat, [width, height]: [u32; 2], samples: u32) -> ImageOptions {
    ImageOptions::new(Still { size: ImageSize::new(width, height).unwrap(), samples }, format)
}

/// A folder to export into, with one renderer for all its exports.
struct Desk {
    folder: TempDir,
    renderer: Renderer,
}

impl Desk {
    fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), renderer: Renderer::new(&GPU) }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn still(&mut self, scene: &Scene, options: ImageOptions) -> PathBuf {
        let path = self.path("still").with_extension(options.format.extensions()[0]);
        let pending = PendingStill::open(&scene.camera, &options, &path).unwrap();
        pending.write(&mut self.renderer, scene, &Progress::default()).unwrap();
        path
    }

    /// Returns the clip's notices.
    fn clip(&mut self, scene: &Scene, clip: &Clip, name: &str) -> Result<String, ExportError> {
        let pending = PendingClip::open(scene, clip, &self.path(name))?;
        let notices = pending.notices.join("\n");
        pending.write(&mut self.renderer, &Progress::default()).map(|()| notices)
    }
}

fn small_clip(format: ClipFormat, frames: u32) -> Clip {
    Clip::new(format, options(ImageFormat::Png, [64, 36], 1), frames)
}

fn rgb(path: impl AsRef<Path>) -> image::RgbImage {
    image::open(path).unwrap().into_rgb8()
}

fn largest_difference(a: &[u8], b: &[u8]) -> u8 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

fn channels_of(exr: impl AsRef<Path>) -> BTreeMap<String, Vec<f32>> {
    let layer = exr::prelude::read_first_flat_layer_from_file(exr).unwrap().layer_data;
    let channels = layer.channel_data.list.iter();
    channels.map(|channel| (channel.name.to_string(), channel.sample_data.values_as_f32().collect())).collect()
}

fn names_in(folder: impl AsRef<Path>) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}
