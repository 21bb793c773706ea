//! The cases that time images and clips, from the first ray to the file on disk.

use std::path::Path;
use std::time::Duration;

use super::{Bench, Case, median_of, scratch_folder};
use crate::cli::Failure;
use crate::cli::render::renderer_for;
use crate::export::{
    Clip, ClipFormat, ExportError, ImageFormat, ImageOptions, ImageSize, PendingClip, PendingStill, Still, render_rgba,
};
use crate::jobs::Progress;
use crate::render::Renderer;
use crate::scene::Scene;

/// The name, the size of a still, and the size of a clip.
const SCALES: [(&str, [u32; 2], [u32; 2]); 2] =
    [("small", [640, 360], [320, 180]), ("large", [3840, 2160], [1920, 1080])];
const CLIP_FRAMES: u32 = 12;

pub fn cases() -> Vec<Case> {
    let images = [
        ("still", None, false),
        ("png", Some(ImageFormat::Png), false),
        ("png16", Some(ImageFormat::DeepPng), false),
        ("jpeg", Some(ImageFormat::Jpeg), false),
        ("exr", Some(ImageFormat::Exr), false),
        ("exr-layers", Some(ImageFormat::Exr), true),
    ];
    let clips = [("frames-png", "####.png"), ("frames-exr", "####.exr"), ("gif", "clip.gif"), ("mp4", "clip.mp4")];

    let mut cases = Vec::new();
    for (scale, still_size, clip_size) in SCALES {
        let [still, frame] =
            [(still_size, Still::DEFAULT_SAMPLES), (clip_size, 1)].map(|([width, height], samples)| Still {
                size: ImageSize::new(width, height).expect("the size is within the limit"),
                samples,
            });
        for (name, format, has_layers) in images {
            let work = format.map_or("only rendered".into(), |_| format!("written as {name}"));
            let help = format!("A {} still at default quality, {work}", still.size);
            let case =
                Case::new(format!("{name}-{scale}"), help, move |bench| time_image(bench, still, format, has_layers));
            cases.push(case.optional_if(scale == "large"));
        }
        for (name, file_name) in clips {
            let help = format!("{CLIP_FRAMES} frames of {} at one sample, written as {file_name}", frame.size);
            let case = Case::new(format!("{name}-{scale}"), help, move |bench| time_clip(bench, frame, file_name));
            // Not every machine has ffmpeg.
            cases.push(case.optional_if(scale == "large" || name == "mp4"));
        }
    }
    cases
}

fn time_image(
    bench: &mut Bench,
    still: Still,
    format: Option<ImageFormat>,
    has_layers: bool,
) -> Result<Duration, Failure> {
    time_export(bench, still, |renderer, scene, still, folder| {
        let progress = Progress::default();
        let Some(format) = format else { return render_rgba(renderer, scene, still, false, &progress).map(drop) };
        let options = ImageOptions { has_layers, ..ImageOptions::new(still, format) };
        PendingStill::open(&scene.camera, &options, &folder.join("image"))?.write(renderer, scene, &progress)
    })
}

fn time_clip(bench: &mut Bench, frame: Still, file_name: &str) -> Result<Duration, Failure> {
    time_export(bench, frame, |renderer, scene, frame, folder| {
        let path = folder.join(file_name);
        let (format, image_format) = ClipFormat::of_path(&path).expect("the name is a clip's");
        let clip = Clip::new(format, ImageOptions::new(frame, image_format), CLIP_FRAMES);
        PendingClip::open(scene, &clip, &path)?.write(renderer, &Progress::default())
    })
}

/// An export takes too long to run many times, so it warms up on a thumbnail and then runs 3 times.
fn time_export(
    bench: &mut Bench,
    still: Still,
    export: impl Fn(&mut Renderer, &Scene, Still, &Path) -> Result<(), ExportError>,
) -> Result<Duration, Failure> {
    let thumbnail = Still { size: ImageSize::new(64, 36).expect("the size is within the limit"), ..still };
    let mut renderer = renderer_for(&bench.gpu()?, &bench.scene)?;
    median_of(3, Duration::ZERO, |round| {
        let still = if round == 0 { thumbnail } else { still };
        Ok(export(&mut renderer, &bench.scene, still, scratch_folder()?.path())?)
    })
}
