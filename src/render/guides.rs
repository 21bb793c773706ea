//! The pass for lines over the picture: the shadow's outline, the ISCO, and the divider of a split view.

use super::outline::outline_table;
use super::{Groups, Kernel, Lens, LensMap, Named, Recorder, Tile, size_of_target, uniform};
use crate::physics::Geometry;
use crate::scene::{HoleKind, LightModel, Scene};

uniform! {
    struct Guides {
        half_width: f32,
        divider: f32,
    }
}

pub fn shows_isco(scene: &Scene) -> bool {
    scene.lab.isco && scene.hole.is_black()
}

fn shows_outline(scene: &Scene) -> bool {
    scene.lab.shadow_outline && matches!(scene.hole.kind, HoleKind::BlackHole | HoleKind::Wormhole)
}

pub fn are_needed(scene: &Scene) -> bool {
    shows_isco(scene) || shows_outline(scene) || scene.lensing.split.enabled
}

/// The first column of the whole image that shows the right side of a split view.
pub fn divider_column(scene: &Scene, tile: Tile) -> u32 {
    (scene.lensing.split.divider * f64::from(tile.image_size.x)).round() as u32
}

/// Fills `light` with the layer `below`, if there is one, and the lines over it.
pub fn draw(
    recorder: &mut Recorder<'_>,
    scene: &Scene,
    (map, lens, tile): (&LensMap, &Lens, Tile),
    below: Option<&wgpu::TextureView>,
    light: &wgpu::TextureView,
) {
    let guides = recorder.upload(&Guides {
        half_width: (tile.image_size.y as f32 / 1000.0).max(0.7),
        divider: if scene.lensing.split.enabled { divider_column(scene, tile) as f32 } else { -1e6 },
    });
    let exact = Geometry::under(scene, LightModel::Relativity);
    let outline = outline_table(recorder.gpu, &exact, exact.sphere_radius, if shows_outline(scene) { 256 } else { 1 });
    let uniform = recorder.upload(&lens.uniform);
    let kernel = lens.looking(Kernel::new("guides", "draw_guides")).with("HAS_BELOW", below.is_some());
    let own: [Named<'_>; 5] = [
        ("lens", &uniform),
        ("guides", &guides),
        ("shadow_outline", &outline),
        ("below", below.unwrap_or(&map.pixels.ends)),
        ("guide_light", light),
    ];
    recorder.dispatch(
        &kernel.with("SHOWS_OUTLINE", shows_outline(scene)).with("SHOWS_ISCO", shows_isco(scene)),
        &[&own[..], &map.resources()].concat(),
        Groups::covering(size_of_target(light)),
    );
}
