//! The presets' pictures. They are rendered when first wanted, on a thread and a device of their own, and kept on disk.

use std::collections::HashMap;
use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use super::Preset;
use crate::app::file_watch::{Stamp, stamp_of};
use crate::backdrop::atlas_of;
use crate::export::map::render_map;
use crate::export::{ImageSize, PendingFile, Picture, Skies, Still, render_still};
use crate::jobs::{Job, Progress};
use crate::render::{Gpu, Renderer};
use crate::scene::{Scene, Value, Workspace};

/// Twice a card's size in points, so that it is sharp at a scale factor of 2.
pub const PIXELS: [u32; 2] = [384, 216];
const MOST_CACHED: usize = 300;

/// A picture, or why there is none.
pub type Thumbnail = Result<egui::TextureHandle, String>;
type Key = (String, Stamp);

fn key_of(preset: &Preset) -> Key {
    (preset.name.clone(), preset.stamp)
}

struct Batch {
    keys: Vec<Key>,
    finished: mpsc::Receiver<(Key, Thumbnail)>,
    _job: Job<()>,
}

pub struct Thumbnails {
    adapter: wgpu::Adapter,
    cache: Option<PathBuf>,
    ready: HashMap<Key, Thumbnail>,
    batch: Option<Batch>,
}

impl Thumbnails {
    pub fn new(adapter: wgpu::Adapter, cache: Option<PathBuf>) -> Self {
        Self { adapter, cache, ready: HashMap::new(), batch: None }
    }

    pub fn of(&self, preset: &Preset) -> Option<&Thumbnail> {
        self.ready.get(&key_of(preset))
    }

    pub fn stop(&mut self) {
        self.batch = None;
    }

    /// Takes in the finished pictures, and starts on those of `presets` that are neither here nor on their way.
    pub fn want(&mut self, context: &egui::Context, presets: &[&Preset]) {
        self.ready.extend(self.batch.iter().flat_map(|batch| batch.finished.try_iter()));
        let missing: Vec<Preset> =
            presets.iter().copied().filter(|preset| self.of(preset).is_none()).cloned().collect();
        let keys: Vec<Key> = missing.iter().map(key_of).collect();
        if keys.iter().all(|key| self.batch.as_ref().is_some_and(|batch| batch.keys.contains(key))) {
            return;
        }
        let (context, (sender, finished)) = (context.clone(), mpsc::channel());
        let (adapter, cache) = (self.adapter.clone(), self.cache.clone());
        let work = move |progress: &Progress| {
            make_all(missing, &adapter, cache.as_deref(), progress, |preset, image| {
                let texture =
                    image.map(|image| context.load_texture(&preset.name, image, egui::TextureOptions::LINEAR));
                _ = sender.send((key_of(preset), texture));
                context.request_repaint();
            });
        };
        self.batch = Some(Batch { keys, finished, _job: Job::spawn(work, || ()) });
    }
}

/// Delivers the cached pictures first, and opens a device only if some are not.
fn make_all(
    presets: Vec<Preset>,
    adapter: &wgpu::Adapter,
    cache: Option<&Path>,
    progress: &Progress,
    deliver: impl Fn(&Preset, Result<egui::ColorImage, String>),
) {
    let mut uncached = Vec::new();
    for preset in presets {
        match preset.scene() {
            Ok(mut scene) => {
                let file = cache.map(|folder| folder.join(cache_name(&mut scene)));
                match file.as_ref().and_then(|file| image::open(file).ok()).map(|image| image.into_rgb8()) {
                    Some(image) if image.dimensions() == PIXELS.into() => deliver(&preset, Ok(for_egui(&image))),
                    _ => uncached.push((preset, scene, file)),
                }
            }
            Err(error) => deliver(&preset, Err(error.fault.to_string())),
        }
    }
    // Settling particles is the slow part, so those scenes go last.
    uncached.sort_by_key(|(preset, scene, _)| (!preset.is_own(), scene.particle_count()));
    let mut renderer = None;
    for (preset, scene, file) in uncached {
        let picture = render(&mut renderer, adapter, scene, progress);
        if let (Ok(picture), Some(file)) = (&picture, file) {
            // Without a cache the gallery is only slower.
            _ = store(picture, &file);
        }
        if progress.check().is_err() {
            return;
        }
        deliver(
            &preset,
            picture.map(|picture| for_egui(picture.pixels.as_flattened())).map_err(|error| error.to_string()),
        );
    }
}

fn for_egui(rgb: &[u8]) -> egui::ColorImage {
    egui::ColorImage::from_rgb(PIXELS.map(|side| side as usize), rgb)
}

/// Changes with the scene, the files that it names and the release.
fn cache_name(scene: &mut Scene) -> String {
    let mut hasher = DefaultHasher::new();
    (env!("CARGO_PKG_VERSION"), scene.to_ron(None)).hash(&mut hasher);
    for parameter in scene.parameters() {
        if let Value::File(Some(file)) = parameter.value {
            stamp_of(file).hash(&mut hasher);
        }
    }
    format!("{:016x}.png", hasher.finish())
}

fn store(picture: &Picture, file: &Path) -> Result<(), Box<dyn Error>> {
    let folder = file.parent().unwrap_or(file);
    std::fs::create_dir_all(folder)?;
    PendingFile::open(file)?.commit(|writer| picture.write_png(writer, None))?;
    let mut cached: Vec<PathBuf> = std::fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect();
    cached.sort_by_cached_key(|file| std::cmp::Reverse(stamp_of(file)));
    Ok(cached.iter().skip(MOST_CACHED).try_for_each(std::fs::remove_file)?)
}

fn render(
    renderer: &mut Option<Renderer>,
    adapter: &wgpu::Adapter,
    mut scene: Scene,
    progress: &Progress,
) -> Result<Picture, Box<dyn Error>> {
    /// More would only make the gallery wait.
    const MOST_PARTICLES: u32 = 30_000;
    let renderer = match renderer {
        Some(renderer) => renderer,
        None => renderer.insert(Renderer::new(&Gpu::open(adapter.clone())?)),
    };
    let size = ImageSize::new(PIXELS[0], PIXELS[1])?;
    if scene.workspace == Workspace::Galaxy {
        // Lettering cannot be read at this size.
        (scene.galaxy.layers.labels, scene.galaxy.layers.scale_bar) = (false, false);
        let atlas = atlas_of(&scene.galaxy.recipe(), progress)?;
        return Ok(render_map(renderer.gpu(), &atlas, &scene.galaxy, size, progress)?);
    }
    scene.apply_keyframes();
    scene.particles.count = scene.particles.count.min(MOST_PARTICLES);
    Skies::load(&scene, progress)?.give_to(renderer);
    Ok(render_still(renderer, &scene, Still { size, samples: 2 }, progress)?)
}
