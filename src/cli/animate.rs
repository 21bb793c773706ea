//! `ergosphere animate`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::image::{ImageArguments, number_in};
use super::progress::with_bar;
use super::render::renderer_for;
use super::{Failure, SceneArguments, note};
use crate::export::{Clip, ClipFormat, ExportError, ImageOptions, ImageSize, PendingClip};
use crate::physics::notices;
use crate::render::Gpu;
use crate::scene::Scene;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneArguments,
    /// What to write: frames/####.png, frames/####.exr, clip.mp4 or clip.gif. Frames that are already there are kept.
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// How many frames the clip has. Without it, as many as fill the scene's loop.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(Clip::MOST_FRAMES)))]
    frames: Option<u32>,
    /// Frames in a second.
    #[arg(long, value_name = "N", default_value_t = Clip::DEFAULT_FPS, value_parser = number_in(Clip::FPS))]
    fps: f64,
    /// Write only these frames, counted from 0.
    #[arg(long, value_name = "FIRST-LAST", value_parser = parse_range)]
    range: Option<RangeInclusive<u32>>,
    /// Fit the scene's loop and keyframes to the clip, so that its last frame leads into its first.
    #[arg(long = "loop")]
    seamless: bool,
    /// Circle the hole once, in a seamless loop.
    #[arg(long)]
    turntable: bool,
    /// Blur motion over this share of each frame's time, or over half of it.
    #[arg(long, value_name = "SHARE", num_args = 0..=1, value_parser = number_in(0.0..=1.0))]
    motion_blur: Option<Option<f64>>,
    /// Replace numbered frames that are of another scene, or were made with other options.
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    image: ImageArguments,
}

fn parse_range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let ends = first.parse().ok().zip(last.parse().ok());
    ends.map(|(first, last)| first..=last).ok_or("it must be FIRST-LAST, such as 30-59, or one frame's number")
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    // A preset's own time is only where its playhead was left.
    let mut scene = arguments.scene.change(Scene { time: 0.0, ..arguments.scene.load_unchanged()? })?;
    if arguments.turntable {
        scene.add_turntable();
    }
    let (format, image_format) = ClipFormat::of_path(&arguments.output).ok_or_else(|| ExportError::BadPath {
        path: arguments.output.clone(),
        reason: "its name must be like frames/####.png, frames/####.exr, clip.mp4 or clip.gif".into(),
    })?;
    let shutter = arguments.motion_blur.map_or(0.0, |share| share.unwrap_or(Clip::USUAL_SHUTTER));
    let clip = Clip {
        format,
        image: ImageOptions {
            shutter_seconds: shutter / arguments.fps,
            ..arguments.image.options(image_format, ImageSize::usual_for(&scene.camera, false))?
        },
        frames: arguments.frames.unwrap_or_else(|| Clip::frames_in(scene.animation.loop_seconds, arguments.fps)),
        fps: arguments.fps,
        range: arguments.range.clone(),
        is_seamless: arguments.seamless || arguments.turntable,
        may_overwrite: arguments.overwrite,
    };
    let pending = PendingClip::open(&scene, &clip, &arguments.output)?;
    notices(&scene).iter().chain(&pending.notices).for_each(note);

    let mut renderer = renderer_for(&Gpu::headless()?, &scene)?;
    Ok(with_bar("Rendering", |progress| pending.write(&mut renderer, progress))?)
}
