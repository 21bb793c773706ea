//! A clip of the black hole: numbered frames, a GIF or an MP4.

mod gif;
mod mp4;
mod sequence;

use std::ops::RangeInclusive;
use std::path::Path;

use sequence::Sequence;

use super::options::has_extension;
use super::overlap::overlap;
use super::strips::{StripRenderer, StripSink};
use super::{ExportError, ImageFormat, ImageOptions, ImageSize, PendingFile};
use crate::jobs::Progress;
use crate::physics::{Flow, Geometry};
use crate::render::Renderer;
use crate::scene::{Animation, Scene};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClipFormat {
    /// A file for each frame, in the image's format.
    Frames,
    Gif,
    Mp4,
}

impl ClipFormat {
    /// Fails if the format needs a program that this machine lacks.
    pub fn find_tools(self) -> Result<(), ExportError> {
        if self == Self::Mp4 { mp4::find_ffmpeg() } else { Ok(()) }
    }

    /// The format that a file's name promises, with that of its frames.
    pub fn of_path(path: &Path) -> Option<(Self, ImageFormat)> {
        let movies = [(Self::Gif, "gif"), (Self::Mp4, "mp4")];
        match movies.into_iter().find(|(_, extension)| has_extension(path, &[extension])) {
            Some((movie, _)) => Some((movie, ImageFormat::Png)),
            None => ImageFormat::of_path(path)
                .filter(|&image| image != ImageFormat::Jpeg)
                .map(|image| (Self::Frames, image)),
        }
    }
}

/// All that decides a clip besides the scene. Frame `n` shows the moment `n / fps` after the scene's time.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    pub format: ClipFormat,
    /// What each frame is to be. A GIF's and an MP4's are opaque [`ImageFormat::Png`].
    pub image: ImageOptions,
    pub frames: u32,
    pub fps: f64,
    /// The frames to write, counted from 0, if not all.
    pub range: Option<RangeInclusive<u32>>,
    /// Stretches the scene's loop to the clip's length, so that the last frame leads into the first.
    pub is_seamless: bool,
    /// Lets numbered frames replace files that are not frames of this clip.
    pub may_overwrite: bool,
}

impl Clip {
    pub const DEFAULT_FPS: f64 = 30.0;
    pub const FPS: RangeInclusive<f64> = 1.0..=240.0;
    pub const MOST_FRAMES: u32 = 1_000_000;
    /// The share of a frame's time that a film camera's shutter is open.
    pub const USUAL_SHUTTER: f64 = 0.5;

    /// All of `frames` at the default rate, with the scene's loop as it is.
    pub fn new(format: ClipFormat, image: ImageOptions, frames: u32) -> Self {
        Self { format, image, frames, fps: Self::DEFAULT_FPS, range: None, is_seamless: false, may_overwrite: false }
    }

    /// How many frames last this long.
    pub fn frames_in(seconds: f64, fps: f64) -> u32 {
        ((seconds * fps).round() as u32).max(1)
    }

    fn seconds(&self) -> f64 {
        f64::from(self.frames) / self.fps
    }

    /// The scene as the clip plays it.
    fn fit(&self, scene: &Scene) -> Scene {
        let mut scene = scene.clone();
        if self.is_seamless {
            scene.animation.stretch_to(self.seconds());
        }
        scene
    }

    /// Where the clip of this scene may not be what the user expects.
    pub fn notices(&self, scene: &Scene) -> Vec<String> {
        let fitted = self.fit(scene);
        let mut notices: Vec<String> = fitted.animation.notices().collect();
        if self.is_seamless {
            notices.extend(fitted.seams());
        }
        let life_in_rounds = |scene: &Scene| Flow::of(scene, &Geometry::of(scene)).clock.period_rounds;
        if scene.particles.count > 0 && 3 * life_in_rounds(&fitted) < 2 * life_in_rounds(scene) {
            notices.push("The particles live no longer than the loop, so in this short one they spread less.".into());
        }
        notices
    }

    /// Refuses options that do not go together.
    pub fn check(&self) -> Result<(), ExportError> {
        self.image.check()?;
        let loops = Animation::SHORTEST_LOOP..=Animation::LONGEST_LOOP;
        let is_plain = self.image.format == ImageFormat::Png && !self.image.is_transparent;
        let refusal = if self.format != ClipFormat::Frames && !is_plain {
            "a GIF or an MP4 is opaque and has 8 bits; write numbered PNG or EXR frames".into()
        } else if self.format == ClipFormat::Gif && self.fps > gif::MOST_FPS {
            format!("a GIF plays at most {} frames a second", gif::MOST_FPS)
        } else if let Some(range) = self.range.as_ref().filter(|range| range.is_empty() || *range.end() >= self.frames)
        {
            format!("{}-{} is not a range of this clip's frames, 0-{}", range.start(), range.end(), self.frames - 1)
        } else if self.is_seamless && !loops.contains(&self.seconds()) {
            format!(
                "a loop lasts from {} to {} s, but this clip lasts {:.3} s",
                loops.start(),
                loops.end(),
                self.seconds()
            )
        } else {
            return Ok(());
        };
        Err(ExportError::Refused(refusal))
    }
}

enum Target {
    Frames(Sequence),
    Gif(PendingFile),
    Mp4(PendingFile),
}

/// A clip whose options, path and tools have been checked, so that it is ready to be rendered.
pub struct PendingClip {
    scene: Scene,
    clip: Clip,
    /// The frames that are still to be rendered.
    numbers: Vec<u32>,
    target: Target,
    /// What the user should know of the result.
    pub notices: Vec<String>,
}

impl PendingClip {
    /// For numbered frames, the file name's run of `#` stands for the number.
    pub fn open(scene: &Scene, clip: &Clip, path: &Path) -> Result<Self, ExportError> {
        clip.check()?;
        let (scene, mut notices, mut clip) = (clip.fit(scene), clip.notices(scene), clip.clone());
        let mut numbers: Vec<u32> = clip.range.clone().unwrap_or(0..=clip.frames - 1).collect();
        let target = match clip.format {
            ClipFormat::Frames => Target::Frames(Sequence::open(path, &scene, &clip, &mut numbers, &mut notices)?),
            ClipFormat::Gif => Target::Gif(PendingFile::open(path)?),
            ClipFormat::Mp4 => {
                let file = PendingFile::open(path)?;
                clip.format.find_tools()?;
                let even = clip.image.still.size.pixels().map(|side| side.next_multiple_of(2));
                let even = ImageSize::new(even.x, even.y).expect("the largest side is even");
                if std::mem::replace(&mut clip.image.still.size, even) != even {
                    notices.push(format!("An MP4 needs even sides, so its size is {even}."));
                }
                Target::Mp4(file)
            }
        };
        Ok(Self { scene, clip, numbers, target, notices })
    }

    /// Renders and encodes the frames. The renderer must already hold the scene's skies.
    pub fn write(self, renderer: &mut Renderer, progress: &Progress) -> Result<(), ExportError> {
        let Self { scene, clip, numbers, target, .. } = self;
        let frame = |number: u32| scene.at(scene.time + f64::from(number) / clip.fps);
        let render = |sink: StripSink<'_>| {
            let mut strips = StripRenderer::new(renderer, &scene.camera, &clip.image);
            (0..).zip(&numbers).try_for_each(|(index, &number)| {
                strips.render(&frame(number), &progress.step(index, numbers.len()), sink)
            })
        };
        let (size, count) = (clip.image.still.size.pixels(), numbers.len());
        overlap(progress, render, |texels| match target {
            Target::Frames(sequence) => {
                numbers.iter().try_for_each(|&number| sequence.write(number, &frame(number), texels))
            }
            Target::Gif(file) => file.commit(|writer| gif::encode(writer, texels, size, count, clip.fps)),
            Target::Mp4(file) => file.commit(|writer| mp4::encode(writer, texels, size, count, clip.fps)),
        })
    }
}
