//! Opening the window.

use std::sync::Arc;

use super::dialogs::NativeDialogs;
use super::{Document, Workbench};
use crate::render::{Gpu, GpuError};

/// The window could not be opened.
#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error(
        "cannot open a window ({0}).\nThe commands `render`, `animate`, `galaxy`, `preset` and `bench` need no display"
    )]
    Window(String),
}

/// Asks for a device that the renderer can use.
pub fn wgpu_setup() -> egui_wgpu::WgpuSetup {
    let device_descriptor = Arc::new(Gpu::device_descriptor);
    egui_wgpu::WgpuSetupCreateNew {
        device_descriptor,
        instance_descriptor: Gpu::instance_descriptor(),
        ..egui_wgpu::WgpuSetupCreateNew::without_display_handle()
    }
    .into()
}

/// Runs the workbench until its window is closed.
pub fn run(document: Document) -> Result<(), LaunchError> {
    let options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default().with_inner_size([1280.0, 720.0]).with_min_inner_size([720.0, 420.0]),
        wgpu_options: egui_wgpu::WgpuConfiguration { wgpu_setup: wgpu_setup(), ..Default::default() },
        // The renderer dithers for itself.
        dithering: false,
        ..Default::default()
    };
    let create: eframe::AppCreator<'_> =
        Box::new(|context| Ok(Box::new(Workbench::new(context, document, Arc::new(NativeDialogs))?)));
    eframe::run_native("Ergosphere", options, create).map_err(|error| match error {
        eframe::Error::Wgpu(cause) => GpuError::NoAdapter(cause.to_string()).into(),
        eframe::Error::AppCreation(cause) => match cause.downcast::<GpuError>() {
            Ok(cause) => LaunchError::Gpu(*cause),
            Err(cause) => LaunchError::Window(cause.to_string()),
        },
        other => LaunchError::Window(other.to_string()),
    })
}
