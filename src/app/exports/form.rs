//! The parts that the export windows share.

use egui::{Response, Ui};
use glam::UVec2;

use crate::app::theme;
use crate::export::{ExportError, ImageFormat, ImageOptions, ImageSize, Still};

const USUAL_SIZE: UVec2 = UVec2::new(1920, 1080);
const FIELD_SIZE: egui::Vec2 = egui::vec2(96.0, 20.0);

/// What the user has chosen for an image, or for each frame of a clip. A choice is kept while its format cannot use it.
pub struct ImageChoices {
    size: UVec2,
    /// That of the panorama that the size was chosen for.
    aspect: Option<f64>,
    samples: u32,
    is_deep: bool,
    is_transparent: bool,
    has_layers: bool,
    carries_preset: bool,
    jpeg_quality: u8,
}

impl ImageChoices {
    pub fn new() -> Self {
        Self {
            size: USUAL_SIZE,
            aspect: None,
            samples: Still::DEFAULT_SAMPLES,
            is_deep: false,
            is_transparent: false,
            has_layers: false,
            carries_preset: true,
            jpeg_quality: ImageOptions::DEFAULT_JPEG_QUALITY,
        }
    }

    pub fn still(&self) -> Still {
        let size = self.size.clamp(UVec2::ONE, UVec2::splat(ImageSize::LARGEST_SIDE));
        Still { size: ImageSize::new(size.x, size.y).expect("it was clamped"), samples: self.samples }
    }

    pub fn options(&self, format: ImageFormat) -> ImageOptions {
        let format = if format == ImageFormat::Png && self.is_deep { ImageFormat::DeepPng } else { format };
        ImageOptions {
            is_transparent: self.is_transparent && format != ImageFormat::Jpeg,
            has_layers: self.has_layers && format == ImageFormat::Exr,
            carries_preset: self.carries_preset,
            jpeg_quality: self.jpeg_quality,
            ..ImageOptions::new(self.still(), format)
        }
    }

    /// `aspect` is the width over the height, for a panorama, which has sizes of its own in place of `named_sizes`.
    pub fn show_size(&mut self, ui: &mut Ui, named_sizes: &[(&str, UVec2)], aspect: Option<f64>) {
        let of_width = |width: u32, aspect: f64| UVec2::new(width, (f64::from(width) / aspect).round().max(1.0) as u32);
        let panoramas = aspect.map(|aspect| {
            [("1K", 1024), ("2K", 2048), ("4K", 4096), ("8K", 8192), ("16K", 16384)]
                .map(|(name, width)| (name, of_width(width, aspect)))
        });
        if std::mem::replace(&mut self.aspect, aspect) != aspect {
            self.size = aspect.map_or(USUAL_SIZE, |aspect| of_width(if aspect < 2.0 { 2048 } else { 4096 }, aspect));
        }
        row(ui, "Size", |ui, _| {
            for &(name, size) in panoramas.as_ref().map_or(named_sizes, |sizes| sizes) {
                choice(ui, &mut self.size, size, name).on_hover_text(format!("{} × {}", size.x, size.y));
            }
        });
        let side = |number| egui::DragValue::new(number).range(1..=ImageSize::LARGEST_SIDE).suffix(" px");
        row(ui, "Width", |ui, label| field(ui, label, side(&mut self.size.x)));
        row(ui, "Height", |ui, label| {
            ui.add_enabled_ui(aspect.is_none(), |ui| field(ui, label, side(&mut self.size.y)));
            hint(ui, if aspect.is_some() { "Follows from the projection" } else { "Spans the viewport's height" });
        });
        self.size = aspect.map_or(self.size, |aspect| of_width(self.size.x, aspect));
    }

    pub fn show_samples(&mut self, ui: &mut Ui) {
        row(ui, "Samples", |ui, label| {
            field(ui, label, egui::DragValue::new(&mut self.samples).range(1..=Still::MOST_SAMPLES).speed(0.2));
            hint(ui, "More are smoother, and slower");
        });
    }

    /// The choices that this format offers.
    pub fn show_options(&mut self, ui: &mut Ui, format: ImageFormat) {
        if format == ImageFormat::Jpeg {
            row(ui, "Quality", |ui, label| {
                field(ui, label, egui::DragValue::new(&mut self.jpeg_quality).range(1..=100))
            });
            return;
        }
        let help = "Leaves the sky out. The shadow stays opaque, and the glow fades away.";
        switch(ui, &mut self.is_transparent, "Transparent background", help);
        if format == ImageFormat::Exr {
            let help = "Adds the disk, the sky, the particles and the bloom as layers that sum to the image.";
            switch(ui, &mut self.has_layers, "Layers for compositing", help);
        } else {
            switch(ui, &mut self.is_deep, "16 bits a channel", "Leaves room for grading, in a larger file.");
            let help = "Opening or dropping the PNG then restores this scene. It names files without their folders.";
            switch(ui, &mut self.carries_preset, "Include the preset", help);
        }
    }
}

/// A modal window with a heading. It closes on Escape, or when `contents` gives an answer.
pub fn window<T>(
    context: &egui::Context,
    is_open: &mut bool,
    heading: &str,
    contents: impl FnOnce(&mut Ui) -> Option<T>,
) -> Option<T> {
    if !*is_open {
        return None;
    }
    let id = egui::Id::unique(heading);
    // Its top stays put, so that the formats do not move from under the pointer as their options come and go.
    let top = (0.5 * context.content_rect().height() - 230.0).max(0.0);
    let area = egui::Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, top]);
    let modal = theme::sheet(context, id).area(area).show(context, |ui| {
        ui.set_width(380.0);
        ui.label(egui::RichText::new(heading).heading().strong());
        ui.add_space(8.0);
        contents(ui)
    });
    *is_open = modal.inner.is_none() && !modal.should_close();
    modal.inner
}

/// The window's buttons, with the reason if the choices are refused. Returns whether they were confirmed.
pub fn buttons(ui: &mut Ui, checked: Result<(), ExportError>, on_the_left: impl FnOnce(&mut Ui)) -> bool {
    if let Err(refusal) = &checked {
        ui.colored_label(theme::ERROR, format!("Not possible: {refusal}."));
    }
    ui.add_space(10.0);
    ui.spacing_mut().button_padding = egui::vec2(10.0, 4.0);
    let on_the_right = |ui: &mut Ui| {
        let confirmed = ui.add_enabled(checked.is_ok(), theme::primary_button("Choose a file…")).clicked();
        if ui.button("Cancel").clicked() {
            ui.close();
        }
        confirmed
    };
    egui::Sides::new().show(ui, on_the_left, on_the_right).1
}

/// A line with a label in the first column. `contents` is given the label's id.
pub fn row(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui, egui::Id)) {
    const LABEL_WIDTH: f32 = 76.0;
    ui.horizontal(|ui| {
        let label = ui.label(label);
        ui.add_space((LABEL_WIDTH - label.rect.width()).max(0.0));
        contents(ui, label.id);
    });
}

pub fn field(ui: &mut Ui, label: egui::Id, number: egui::DragValue<'_>) {
    ui.add_sized(FIELD_SIZE, number).labelled_by(label);
}

pub fn hint(ui: &mut Ui, text: &str) {
    ui.label(egui::RichText::new(text).small().color(theme::FAINT_TEXT));
}

/// One of a row of buttons, of which the chosen one is lit.
pub fn choice<T: PartialEq>(ui: &mut Ui, chosen: &mut T, value: T, name: &str) -> Response {
    let response = ui.add(egui::Button::new(name).selected(*chosen == value).min_size(egui::vec2(46.0, 0.0)));
    if response.clicked() {
        *chosen = value;
    }
    response
}

pub fn switch(ui: &mut Ui, is_on: &mut bool, label: &str, help: &str) {
    row(ui, "", |ui, _| _ = ui.checkbox(is_on, label).on_hover_text(help));
}
