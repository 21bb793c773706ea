//! The window that asks what an exported image is to be.

use glam::UVec2;

use super::form::{self, ImageChoices};
use crate::export::{ExportError, ImageFormat, ImageOptions, check_skyboxes, skybox_camera};
use crate::scene::{Camera, Scene, Workspace};

const FORMATS: [(ImageFormat, &str, &str); 3] = [
    (ImageFormat::Png, "PNG", "Lossless, as the viewport shows it."),
    (ImageFormat::Jpeg, "JPEG", "A small file, for sharing."),
    (ImageFormat::Exr, "EXR", "Linear light before the tone map, for compositing."),
];

pub enum ImageRequest {
    File(ImageOptions),
    Clipboard(ImageOptions),
    /// For these stars, or for the homes if there are none.
    Skyboxes(ImageOptions, Vec<u32>),
}

pub struct ImageWindow {
    is_open: bool,
    is_for_skyboxes: bool,
    /// The ids of the skyboxes' stars, as typed.
    stars: String,
    format: ImageFormat,
    choices: ImageChoices,
}

impl ImageWindow {
    pub fn new() -> Self {
        Self {
            is_open: false,
            is_for_skyboxes: false,
            stars: String::new(),
            format: ImageFormat::Png,
            choices: ImageChoices::new(),
        }
    }

    pub fn open(&mut self) {
        (self.is_open, self.is_for_skyboxes) = (true, false);
    }

    pub fn open_for_skyboxes(&mut self) {
        (self.is_open, self.is_for_skyboxes) = (true, true);
    }

    /// The choices as they stand.
    pub fn options(&self) -> ImageOptions {
        self.choices.options(self.format)
    }

    /// Returns the request once it is confirmed. A star map is always a PNG, and only its size is asked for.
    pub fn show(&mut self, context: &egui::Context, viewport_size: UVec2, scene: &Scene) -> Option<ImageRequest> {
        let Self { is_open, is_for_skyboxes, stars, format, choices } = self;
        let (heading, camera) = match scene.workspace {
            _ if *is_for_skyboxes && *is_open => ("Export skyboxes", skybox_camera(&scene.camera)),
            Workspace::BlackHole => ("Export an image", scene.camera.clone()),
            Workspace::Galaxy => ("Export a PNG image", Camera::default()),
        };
        let is_black_hole = scene.workspace == Workspace::BlackHole || *is_for_skyboxes;
        form::window(context, is_open, heading, |ui| {
            if *is_for_skyboxes {
                form::row(ui, "Stars", |ui, label| {
                    ui.add(egui::TextEdit::singleline(stars).hint_text("Each home, or ids such as 12, 408"))
                        .labelled_by(label);
                });
            }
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
            choices.show_size(ui, &sizes, if camera.is_whole_cube() { Some(1.0) } else { camera.aspect() });
            if camera.is_whole_cube() {
                form::row(ui, "", |ui, _| {
                    form::hint(ui, "Six faces of this size, ending in _px, _nx, _py, _ny, _pz and _nz")
                });
            }
            if is_black_hole {
                choices.show_samples(ui);
                choices.show_options(ui, *format);
            }
            let options = choices.options(*format);
            if *is_for_skyboxes {
                let ids = parse_ids(stars);
                let checked =
                    ids.clone().map_err(ExportError::Refused).and_then(|ids| check_skyboxes(scene, &ids, &options));
                return form::buttons(ui, checked, |_| ())
                    .then(|| ImageRequest::Skyboxes(options, ids.unwrap_or_default()));
            }
            let mut copies = false;
            let saves = form::buttons(ui, options.check(), |ui| {
                copies = is_black_hole && ui.button("Copy to clipboard").clicked();
            });
            copies.then_some(ImageRequest::Clipboard(options)).or(saves.then_some(ImageRequest::File(options)))
        })
    }
}

fn parse_ids(text: &str) -> Result<Vec<u32>, String> {
    let words = text.split([',', ' ']).filter(|word| !word.is_empty());
    words.map(|word| word.parse().map_err(|_| format!("{word} is not a star's id"))).collect()
}
