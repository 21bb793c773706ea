//! The cases that time the writing of a finished star map, up to the file on disk.

use std::time::Duration;

use super::generator::generated;
use super::{Bench, Case, median_of, scratch_folder};
use crate::cli::Failure;
use crate::export::ImageSize;
use crate::export::map::{MapExport, MapFormat, MapTarget, Poster, write_map};
use crate::jobs::Progress;

/// The name, the stars and a picture's size.
const SCALES: [(&str, u32, [u32; 2]); 2] = [("small", 1000, [1920, 1080]), ("large", 1_000_000, [7680, 4320])];

pub fn cases() -> Vec<Case> {
    let case = |(format, (scale, stars, [width, height])): (MapFormat, (&str, u32, [u32; 2]))| {
        let stars = format.most_stars().map_or(stars, |most| stars.min(most as u32));
        let size = ImageSize::new(width, height).expect("the size is within the limit");
        let (name, help) =
            (format!("map-{}-{scale}", format.name()), format!("Writing a map of {stars} stars as {}", format.label()));
        Case::new(name, help, move |bench| time_map(bench, format, stars, size)).optional_if(scale == "large")
    };
    SCALES.into_iter().flat_map(|scale| MapFormat::ALL.iter().map(move |&format| (format, scale))).map(case).collect()
}

fn time_map(bench: &mut Bench, format: MapFormat, stars: u32, size: ImageSize) -> Result<Duration, Failure> {
    let (mut scene, progress) = (bench.scene.clone(), Progress::default());
    (scene.galaxy.stars, scene.galaxy.count) = (stars, 1);
    if format.is_folder() {
        scene.galaxy.homes = scene.galaxy.homes.max(4);
    }
    let (atlas, assets) = generated(&scene.galaxy)?;
    let (gpu, poster) = (format.needs_gpu().then(|| bench.gpu()).transpose()?, Poster { size, ..Poster::default() });
    let export = MapExport { scene: &scene, atlas: &atlas, assets: &assets, poster: &poster, gpu: gpu.as_ref() };
    let folder = scratch_folder()?;
    let path = folder.path().join("map").with_extension(format.extensions().first().unwrap_or(&""));
    median_of(3, Duration::ZERO, |_| Ok(write_map(MapTarget::open(&path, format)?, &export, &progress).map(drop)?))
}
