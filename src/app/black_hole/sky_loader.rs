//! Keeps the sky picture in step with the scene, loading it in the background.

use std::path::PathBuf;
use std::sync::Arc;

use crate::app::tasks::{show_progress, spawn_and_repaint};
use crate::assets::{SkyCube, SkyError};
use crate::jobs::Job;
use crate::scene::{Sky, SkySource};

pub struct SkyLoader {
    /// The file that was last asked for.
    wanted: Option<PathBuf>,
    job: Option<Job<Result<Option<SkyCube>, SkyError>>>,
    /// Black while there is no picture.
    pub cube: Arc<SkyCube>,
    failure: Option<String>,
}

impl SkyLoader {
    pub fn new() -> Self {
        Self { wanted: None, job: None, cube: Arc::new(SkyCube::black()), failure: None }
    }

    /// Returns whether [`Self::cube`] has changed.
    pub fn follow(&mut self, context: &egui::Context, sky: &Sky) -> bool {
        if sky.source == SkySource::Image && sky.image != self.wanted {
            let sky = sky.clone();
            *self = Self { wanted: sky.image.clone(), ..Self::new() };
            self.job = sky
                .image
                .is_some()
                .then(|| spawn_and_repaint(context, move |progress| SkyCube::for_sky(&sky, progress)));
            return true;
        }
        match Job::take_finished(&mut self.job) {
            None | Some(Ok(Ok(None))) => return false,
            Some(Ok(Ok(Some(cube)))) => self.cube = Arc::new(cube),
            Some(Ok(Err(error))) => self.failure = Some(error.to_string()),
            Some(Err(crash)) => self.failure = Some(crash.to_string()),
        }
        true
    }

    /// Loads the same file again on the next frame, since it may have changed or appeared.
    pub fn forget(&mut self) {
        *self = Self::new();
    }

    pub fn is_loading(&self) -> bool {
        self.job.is_some()
    }

    /// Why this sky is shown black.
    pub fn trouble(&self, sky: &Sky) -> Option<String> {
        match (sky.source, &sky.image) {
            (SkySource::Image, None) => Some("Choose a sky image, under Sky.".into()),
            (SkySource::Image, Some(_)) => self.failure.clone(),
            _ => None,
        }
    }

    pub fn show_progress(&self, ui: &mut egui::Ui) {
        if let Some(job) = &self.job {
            show_progress(ui, "Loading the sky", job.progress());
        }
    }
}
