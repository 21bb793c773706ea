//! The star map as the sky of each of its homes, or of any of its stars.

use std::path::Path;
use std::sync::Arc;

use super::still::with_ending;
use super::{ExportError, ImageOptions, PendingStill};
use crate::backdrop::{Lookout, atlas_of, galaxy_backdrop};
use crate::jobs::Progress;
use crate::render::{Gpu, Renderer, Side, Slot};
use crate::scene::{Camera, Hole, HoleKind, Projection, Scene, Sky, SkySource, Viewpoint};

/// A cube map, unless `camera` is equirectangular, with the map's +x in front and its +z up.
pub fn skybox_camera(camera: &Camera) -> Camera {
    let is_panorama = camera.projection == Projection::Equirectangular;
    let projection = if is_panorama { Projection::Equirectangular } else { Projection::Cubemap };
    Camera { projection, inclination_deg: 90.0, ..Camera::default() }
}

/// The scene's map and look as a plain sky.
fn skybox_scene(scene: &Scene) -> Scene {
    let Sky { brightness, stars, field_stars, milky_way, seed, .. } = scene.sky;
    let (source, viewpoint) = (SkySource::Galaxy, Viewpoint::Star);
    Scene {
        hole: Hole { kind: HoleKind::None, ..Hole::default() },
        camera: skybox_camera(&scene.camera),
        sky: Sky { source, viewpoint, brightness, stars, field_stars, milky_way, seed, ..Sky::default() },
        look: scene.look.clone(),
        galaxy: scene.galaxy.clone(),
        ..Scene::default()
    }
}

/// Refuses what can be seen to give no skybox.
pub fn check_skyboxes(scene: &Scene, stars: &[u32], options: &ImageOptions) -> Result<(), ExportError> {
    let refusal = if options.is_transparent {
        "a skybox is all sky, so a transparent one would be empty"
    } else if stars.is_empty() && scene.galaxy.homes == 0 && scene.galaxy.edits.homes.is_empty() {
        "the map has no homes; give it some, or list the stars' ids"
    } else {
        return options.check();
    };
    Err(ExportError::Refused(refusal.into()))
}

/// Writes a skybox for each of `stars`, or for each home if there are none, and returns how many that was.
/// The star's id goes before the extension of `path`.
pub fn write_skyboxes(
    gpu: &Gpu,
    scene: &Scene,
    stars: &[u32],
    options: &ImageOptions,
    path: &Path,
    progress: &Progress,
) -> Result<usize, ExportError> {
    check_skyboxes(scene, stars, options)?;
    let mut scene = skybox_scene(scene);
    let open =
        |scene: &Scene, star: u32| PendingStill::open(&scene.camera, options, &with_ending(path, &format!("-{star}")));
    open(&scene, stars.first().copied().unwrap_or_default())?;

    let atlas = atlas_of(&scene.galaxy, &progress.part(0.0, 0.05))?;
    let homes: Vec<u32> = atlas.map.homes.iter().map(|home| home.star).collect();
    let stars = if stars.is_empty() { &homes } else { stars };
    stars.iter().try_for_each(|&star| Lookout::Star(star).position(&atlas.map).map(drop))?;
    stars.iter().try_for_each(|&star| open(&scene, star).map(drop))?;

    let (mut renderer, progress) = (Renderer::new(gpu), progress.part(0.05, 1.0));
    for (index, &star) in stars.iter().enumerate() {
        let progress = progress.step(index, stars.len());
        let backdrop = galaxy_backdrop(&atlas, Lookout::Star(star), scene.sky.field_stars, &progress.part(0.0, 0.05))?;
        renderer.backdrops.set(Slot::Sky(Side::Near), Some(&Arc::new(backdrop)));
        scene.sky.star = star;
        open(&scene, star)?.write(&mut renderer, &scene, &progress.part(0.05, 1.0))?;
    }
    Ok(stars.len())
}
