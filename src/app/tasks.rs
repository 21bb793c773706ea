//! Dialogs, file access and exports, each on a thread of its own so that the window never waits.

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::FileDialogs;
use crate::jobs::{Job, Progress};
use crate::scene::Scene;

/// What a finished task asks of the workbench.
pub enum Outcome {
    /// The user cancelled a dialog.
    Nothing,
    Opened(Box<Scene>, PathBuf),
    /// The open preset was read again, because the user asked or because its file changed.
    Reread {
        scene: Box<Scene>,
        file: PathBuf,
        is_asked_for: bool,
    },
    Pasted(Box<Scene>),
    Saved(Box<Scene>, PathBuf),
    Exported(PathBuf),
    /// A picture for the clipboard.
    Copied(egui::ColorImage),
    /// Text for the clipboard, and what it is.
    CopiedText(String, &'static str),
    /// Something to tell the user.
    Told(String),
    /// A file was chosen for the parameter with this key.
    FileChosen(String, PathBuf),
}

pub type TaskResult = Result<Outcome, Box<dyn Error + Send + Sync>>;

struct Task {
    label: &'static str,
    job: Option<Job<TaskResult>>,
}

pub struct Tasks {
    context: egui::Context,
    dialogs: Arc<dyn FileDialogs>,
    running: Vec<Task>,
}

impl Tasks {
    pub fn new(context: &egui::Context, dialogs: Arc<dyn FileDialogs>) -> Self {
        Self { context: context.clone(), dialogs, running: Vec::new() }
    }

    pub fn start(
        &mut self,
        label: &'static str,
        work: impl FnOnce(&(dyn FileDialogs + 'static), &Progress) -> TaskResult + Send + 'static,
    ) {
        let dialogs = Arc::clone(&self.dialogs);
        let job = spawn_and_repaint(&self.context, move |progress| work(&*dialogs, progress));
        self.running.push(Task { label, job: Some(job) });
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_empty()
    }

    pub fn is_running(&self, label: &str) -> bool {
        self.running.iter().any(|task| task.label == label)
    }

    /// Whether a task is past its dialog and at work, as an export is.
    pub fn is_working(&self) -> bool {
        self.running.iter().flat_map(|task| &task.job).any(|job| job.progress().fraction() > 0.0)
    }

    pub fn take_finished(&mut self) -> Vec<TaskResult> {
        let finished = self.running.iter_mut().filter_map(|task| Job::take_finished(&mut task.job));
        let results = finished.map(|outcome| outcome.unwrap_or_else(|crash| Err(crash.into()))).collect();
        self.running.retain(|task| task.job.is_some());
        results
    }

    /// A bar and a cancel button for each task that has begun to report progress.
    pub fn show(&mut self, ui: &mut egui::Ui) {
        self.running.retain(|task| {
            let Some(progress) = task.job.as_ref().map(Job::progress) else { return false };
            let cancelled = progress.fraction() > 0.0 && ui.small_button("Cancel").clicked();
            show_progress(ui, task.label, progress);
            !cancelled
        });
    }
}

/// Starts a job that wakes the window when it is done.
pub fn spawn_and_repaint<T: Send + 'static>(
    context: &egui::Context,
    work: impl FnOnce(&Progress) -> T + Send + 'static,
) -> Job<T> {
    let context = context.clone();
    Job::spawn(work, move || context.request_repaint())
}

/// A job's line in the status bar, which is laid out from the right.
pub fn show_progress(ui: &mut egui::Ui, label: &str, progress: &Progress) {
    if progress.fraction() > 0.0 {
        ui.add(
            egui::ProgressBar::new(progress.fraction())
                .desired_width(120.0)
                .desired_height(6.0)
                .fill(super::theme::ACCENT),
        );
    }
    ui.small(label);
    ui.ctx().request_repaint_after(Duration::from_millis(200));
}
