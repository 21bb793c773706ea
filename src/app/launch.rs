//! Opening the window.

mod autosave;
mod leftover;
mod recovery;
mod session;
mod typed_path;

use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use session::Session;

use super::Document;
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
    #[error("{0}.\nThe workbench could not start again by itself. Its next start offers any unsaved changes")]
    Collapsed(GpuError),
}

/// A workbench's start in place of one whose device collapsed.
#[derive(Clone)]
struct Restart {
    cause: String,
    time: Instant,
}

impl Restart {
    /// Carries the cause to the new process.
    const VARIABLE: &str = "ERGOSPHERE_RESTARTED_BECAUSE";

    fn of_this_process() -> Option<Self> {
        std::env::var(Self::VARIABLE).ok().map(|cause| Self { cause, time: Instant::now() })
    }

    /// A device that collapses again at once would do so for ever.
    fn is_recent(&self) -> bool {
        self.time.elapsed() < Duration::from_secs(60)
    }

    /// It takes a new process, since an event loop that was unwound cannot run again.
    fn begin(cause: &GpuError) -> std::io::Result<()> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(std::env::args_os().skip(1)).env(Self::VARIABLE, cause.to_string());
        #[cfg(unix)]
        return Err(std::os::unix::process::CommandExt::exec(&mut command));
        #[cfg(not(unix))]
        command.spawn().map(drop)
    }
}

/// Asks for a device that the renderer can use.
pub fn wgpu_setup() -> egui_wgpu::WgpuSetup {
    let device_descriptor = Arc::new(Gpu::device_descriptor);
    egui_wgpu::WgpuSetupCreateNew {
        device_descriptor,
        instance_descriptor: Gpu::instance_descriptor(),
        native_adapter_selector: Gpu::adapter_picker()
            .map(|pick| -> egui_wgpu::NativeAdapterSelectorMethod { Arc::new(move |adapters, _| pick(adapters)) }),
        ..egui_wgpu::WgpuSetupCreateNew::without_display_handle()
    }
    .into()
}

/// Runs the workbench until its window is closed. If its device collapses, it starts again on the same scene.
pub fn run(document: Document) -> Result<(), LaunchError> {
    let restart = Restart::of_this_process();
    let work = {
        let restart = restart.clone();
        || show_window(document, restart)
    };
    Gpu::catch_collapse(work, move |cause| {
        if restart.as_ref().is_some_and(Restart::is_recent) {
            return Err(LaunchError::Collapsed(cause));
        }
        eprintln!("note: starting again, because {cause}");
        Restart::begin(&cause).map_err(|_| LaunchError::Collapsed(cause))
    })
}

fn show_window(document: Document, restart: Option<Restart>) -> Result<(), LaunchError> {
    let options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default().with_inner_size([1280.0, 720.0]).with_min_inner_size([720.0, 420.0]),
        wgpu_options: egui_wgpu::WgpuConfiguration { wgpu_setup: wgpu_setup(), ..Default::default() },
        // The renderer dithers for itself.
        dithering: false,
        ..Default::default()
    };
    let create: eframe::AppCreator<'_> = Box::new(|context| Ok(Box::new(Session::new(context, document, restart)?)));
    eframe::run_native("Ergosphere", options, create).map_err(|error| match error {
        eframe::Error::Wgpu(cause) => GpuError::of_refusal(cause).into(),
        eframe::Error::AppCreation(cause) => match cause.downcast::<GpuError>() {
            Ok(cause) => LaunchError::Gpu(*cause),
            Err(cause) => LaunchError::Window(cause.to_string()),
        },
        other => LaunchError::Window(other.to_string()),
    })
}
