//! The window that asks what an exported clip is to be.

use egui::{DragValue, Ui};
use glam::UVec2;

use super::form::{self, ImageChoices};
use crate::app::theme;
use crate::export::{Clip, ClipFormat, ImageFormat, ImageOptions};
use crate::scene::{Animation, Scene};

const FORMATS: [((ClipFormat, ImageFormat), &str, &str); 4] = [
    ((ClipFormat::Mp4, ImageFormat::Png), "MP4", "H.264 video. It needs the program ffmpeg."),
    ((ClipFormat::Gif, ImageFormat::Png), "GIF", "256 colours, and best kept small."),
    (
        (ClipFormat::Frames, ImageFormat::Png),
        "PNG frames",
        "A numbered file for each frame. An export that was stopped resumes.",
    ),
    ((ClipFormat::Frames, ImageFormat::Exr), "EXR frames", "The same in linear light, for compositing."),
];
const SIZES: [(&str, UVec2); 4] = [
    ("360p", UVec2::new(640, 360)),
    ("720p", UVec2::new(1280, 720)),
    ("HD", UVec2::new(1920, 1080)),
    ("4K", UVec2::new(3840, 2160)),
];

pub struct ClipWindow {
    is_open: bool,
    format: (ClipFormat, ImageFormat),
    choices: ImageChoices,
    seconds: f64,
    fps: f64,
    /// The first and last frames to write. The last is cut to the clip's.
    range: (u32, u32),
    is_seamless: bool,
    has_motion_blur: bool,
    may_overwrite: bool,
}

impl ClipWindow {
    pub fn new() -> Self {
        Self {
            is_open: false,
            format: FORMATS[0].0,
            choices: ImageChoices::new(),
            seconds: 10.0,
            fps: Clip::DEFAULT_FPS,
            range: (0, u32::MAX),
            is_seamless: true,
            has_motion_blur: false,
            may_overwrite: false,
        }
    }

    /// Opens on the whole clip, which is as long as the timeline if that has keyframes.
    pub fn open(&mut self, animation: &Animation) {
        (self.is_open, self.range, self.may_overwrite) = (true, (0, u32::MAX), false);
        if animation.is_keyed() {
            self.seconds = animation.loop_seconds;
        }
    }

    fn clip(&self) -> Clip {
        let (format, image_format) = self.format;
        let image = match format {
            ClipFormat::Frames => self.choices.options(image_format),
            ClipFormat::Gif | ClipFormat::Mp4 => ImageOptions::new(self.choices.still(), image_format),
        };
        let shutter_seconds = if self.has_motion_blur { Clip::USUAL_SHUTTER / self.fps } else { 0.0 };
        let frames = Clip::frames_in(self.seconds, self.fps);
        Clip {
            format,
            image: ImageOptions { shutter_seconds, ..image },
            frames,
            fps: self.fps,
            range: (format == ClipFormat::Frames).then(|| self.range.0..=self.range.1.min(frames - 1)),
            is_seamless: self.is_seamless,
            may_overwrite: self.may_overwrite,
        }
    }

    /// Returns the clip once it is confirmed.
    pub fn show(&mut self, context: &egui::Context, scene: &Scene) -> Option<Clip> {
        let mut is_open = self.is_open;
        let clip = form::window(context, &mut is_open, "Export a clip", |ui| {
            // It is taller than the smallest window.
            let height = context.content_rect().height() - 140.0;
            let area = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            area.auto_shrink([false, true]).show(ui, |ui| self.show_choices(ui, scene));
            let clip = self.clip();
            for notice in clip.notices(scene) {
                ui.label(egui::RichText::new(notice).small().color(theme::ACCENT));
            }
            form::buttons(ui, clip.check(), |_| ()).then_some(clip)
        });
        self.is_open = is_open;
        clip
    }

    fn show_choices(&mut self, ui: &mut Ui, scene: &Scene) {
        form::row(ui, "Format", |ui, _| {
            for (value, name, help) in FORMATS {
                form::choice(ui, &mut self.format, value, name).on_hover_text(help);
            }
        });
        self.choices.show_size(ui, &SIZES, scene.camera.aspect());
        self.choices.show_samples(ui);
        let frames = Clip::frames_in(self.seconds, self.fps);
        form::row(ui, "Length", |ui, label| {
            let lengths = Animation::SHORTEST_LOOP..=Animation::LONGEST_LOOP;
            form::field(ui, label, DragValue::new(&mut self.seconds).range(lengths).speed(0.1).suffix(" s"));
            form::hint(ui, &format!("{frames} frames"));
        });
        form::row(ui, "Frame rate", |ui, label| {
            form::field(ui, label, DragValue::new(&mut self.fps).range(Clip::FPS).suffix(" fps"));
        });
        let (format, image_format) = self.format;
        if format == ClipFormat::Frames {
            form::row(ui, "From frame", |ui, label| {
                form::field(ui, label, DragValue::new(&mut self.range.0).range(0..=frames - 1));
                let mut last = self.range.1.min(frames - 1);
                let label = ui.label("to").id;
                form::field(ui, label, DragValue::new(&mut last).range(0..=frames - 1));
                self.range.1 = if last == frames - 1 { u32::MAX } else { last };
            });
        }
        let help = "Fits the scene's loop and keyframes to this length, so that the last frame leads into the first.";
        form::switch(ui, &mut self.is_seamless, "Seamless loop", help);
        form::switch(ui, &mut self.has_motion_blur, "Motion blur", "Spreads a frame's samples over half of its time.");
        if format == ClipFormat::Frames {
            self.choices.show_options(ui, image_format);
            let help = "Replaces frames that are of another scene, or were made with other options.";
            form::switch(ui, &mut self.may_overwrite, "Allow overwriting", help);
        }
    }
}
