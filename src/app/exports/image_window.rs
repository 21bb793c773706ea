//! The window that asks what an exported image is to be.

use glam::UVec2;

use super::form::{self, ImageChoices};
use crate::export::{ImageFormat, ImageOptions};
use crate::scene::{Scene, Workspace};

const FORMATS: [(ImageFormat, &str, &str); 3] = [
    (ImageFormat::Png, "PNG", "Lossless, as the viewport shows it."),
    (ImageFormat::Jpeg, "JPEG", "A small file, for sharing."),
    (ImageFormat::Exr, "EXR", "Linear light before the tone map, for compositing."),
];

pub enum ImageRequest {
    File(ImageOptions),
    Clipboard(ImageOptions),
}

pub struct ImageWindow {
    pub is_open: bool,
    format: ImageFormat,
    choices: ImageChoices,
}

impl ImageWindow {
    pub fn new() -> Self {
        Self { is_open: false, format: ImageFormat::Png, choices: ImageChoices::new() }
    }

    pub fn open(&mut self, _: &Scene) {
        self.is_open = true;
    }

    pub fn open_for_skyboxes(&mut self) {
        self.is_open = true;
    }

    /// The choices as they stand.
    pub fn options(&self) -> ImageOptions {
        self.choices.options(self.format)
    }

    /// Returns the request once it is confirmed. A star map is always a PNG, and only its size is asked for.
    pub fn show(&mut self, context: &egui::Context, viewport_size: UVec2, scene: &Scene) -> Option<ImageRequest> {
        let Self { is_open, format, choices } = self;
        let is_black_hole = scene.workspace == Workspace::BlackHole;
        form::window(context, is_open, if is_black_hole { "Export an image" } else { "Export a PNG image" }, |ui| {
            if is_black_hole {
                form::row(ui, "Format", |ui, _| {
                    for (value, name, help) in FORMATS {
                        form::choice(ui, format, value, name).on_hover_text(help);
                    }
                });
            }
            let sizes = [
                ("Viewport", viewport_size),
                ("HD", UVec2::new(1920, 1080)),
                ("4K", UVec2::new(3840, 2160)),
                ("8K", UVec2::new(7680, 4320)),
                ("16K", UVec2::new(15360, 8640)),
            ];
            choices.show_size(ui, &sizes);
            if is_black_hole {
                choices.show_samples(ui);
                choices.show_options(ui, *format);
            }
            let options = choices.options(*format);
            let mut copies = false;
            let saves = form::buttons(ui, options.check(), |ui| {
                copies = is_black_hole && ui.button("Copy to clipboard").clicked();
            });
            copies.then_some(ImageRequest::Clipboard(options)).or(saves.then_some(ImageRequest::File(options)))
        })
    }
}
