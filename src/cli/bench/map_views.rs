//! The cases that time the viewport's work on a finished star map, of a million stars unless the scene says otherwise.

use std::hint::black_box;
use std::time::Duration;

use glam::Vec2;

use super::generator::generated;
use super::{Bench, Case, median_time};
use crate::cli::Failure;
use crate::galaxy::layout::{Highlights, Layout};
use crate::render::{MapRenderer, Tile};

pub fn cases() -> Vec<Case> {
    let view =
        |name, help, star_gap, shrinking| Case::new(name, help, move |bench| time_view(bench, star_gap, shrinking));
    let cases = [
        view("galaxy-view", "A finished picture of a million stars, while the map turns", None, 1),
        view("galaxy-view-draft", "The same as a draft, with the light at half the resolution", None, 2),
        view("galaxy-view-lanes", "A finished picture from just near enough to show lanes", Some(6.0), 1),
        view("galaxy-view-labels", "One from near enough to name every star that has room", Some(40.0), 1),
        Case::new("galaxy-pick", "Finding the star under the pointer, with the whole map in view", time_picking),
        Case::new("galaxy-search", "Finding the best matches for two letters among the names", |bench| {
            let (atlas, _) = generated(&bench.scene.galaxy)?;
            median_time(|_| {
                black_box(atlas.map.search("an", 8));
                Ok(())
            })
        }),
    ];
    cases.map(|case| case.optional_if(true)).into()
}

/// With a `star_gap` in points, the view closes in on a star until its neighbours are typically that far apart.
fn time_view(bench: &mut Bench, star_gap: Option<f64>, shrinking: u32) -> Result<Duration, Failure> {
    let (gpu, mut look, pixels) = (bench.gpu()?, bench.scene.galaxy.clone(), bench.size);
    let (atlas, _) = generated(&look)?;
    let stars = atlas.map.stars();
    if let Some((star_gap, star)) = star_gap.zip(stars.get(stars.len() / 3)) {
        atlas.camera(&look.view, pixels.as_vec2()).aim(&mut look.view, star.position, star_gap / atlas.star_gap());
    }
    let (mut renderer, detail) = (MapRenderer::new(&gpu, &atlas.scenery), pixels / shrinking);
    median_time(|round| {
        look.view.turn_deg = round.into();
        let layout = Layout::new(&atlas, &look, &Highlights::default(), pixels.as_vec2(), Layout::most_stars(detail));
        renderer.draw_draft(&layout, 1.0, Tile::whole(pixels), detail);
        Ok(gpu.wait()?)
    })
}

fn time_picking(bench: &mut Bench) -> Result<Duration, Failure> {
    let (atlas, _) = generated(&bench.scene.galaxy)?;
    let camera = atlas.camera(&bench.scene.galaxy.view, bench.size.as_vec2());
    median_time(|round| {
        let pointer = camera.size / 2.0 + Vec2::from_angle(round as f32) * camera.size.min_element() / 4.0;
        black_box(atlas.pick(&camera, pointer, 12.0));
        Ok(())
    })
}
