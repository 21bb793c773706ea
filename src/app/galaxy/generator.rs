//! Keeps a map up to date with the settings, on a thread of its own.

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::app::tasks::{show_progress, spawn_and_repaint};
use crate::assets::MapAssets;
use crate::galaxy::layout::Atlas;
use crate::galaxy::{Census, MapError, StarMap};
use crate::jobs::{Job, Progress};
use crate::scene::{Edits, Galaxy};

/// A newer request cancels an older one, except that a map this quick may finish first. Otherwise a dragged slider
/// would cancel every map, and show none until it stopped.
const QUICK: Duration = Duration::from_millis(250);

/// A finished map with all that the workspace shows of it.
pub struct Generated {
    pub atlas: Atlas,
    pub census: Census,
    pub took: Duration,
    files: [Option<PathBuf>; 2],
    pub assets: Arc<MapAssets>,
}

impl Generated {
    /// Makes the map of `recipe`. What `earlier` has read or worked out is used again where it can be.
    pub fn new(recipe: Galaxy, earlier: Option<&Self>, progress: &Progress) -> Result<Self, MapError> {
        let files = MapAssets::files(&recipe);
        let earlier = earlier.filter(|earlier| earlier.files == files);
        let assets = match earlier {
            Some(earlier) => Arc::clone(&earlier.assets),
            None => Arc::new(MapAssets::load(&recipe)?),
        };
        let start = Instant::now();
        let unedited = |settings: &Galaxy| Galaxy { edits: Edits::default(), ..settings.clone() };
        let twin = earlier.map(|earlier| &earlier.atlas).filter(|atlas| unedited(&atlas.settings) == unedited(&recipe));
        let unedited_homes = twin.and_then(|twin| twin.map.unedited_homes.clone());
        let map = StarMap::generate_knowing(unedited_homes, &recipe, &assets, progress)?;
        let census = Census::of(&map);
        Ok(Self { atlas: Atlas::new(recipe, map), census, took: start.elapsed(), files, assets })
    }
}

#[derive(Default)]
pub struct Generator {
    /// The newest map. It stays while a later request is under way or refused.
    pub latest: Option<Arc<Generated>>,
    /// Why the last request gave no map.
    pub refusal: Option<Box<dyn Error>>,
    /// The last request, and when it was made.
    requested: Option<(Galaxy, Instant)>,
    job: Option<Job<Result<Generated, MapError>>>,
    must_read_files: bool,
}

impl Generator {
    /// Makes the next map read its files afresh.
    pub fn reload(&mut self) {
        (self.requested, self.job, self.must_read_files) = (None, None, true);
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// The newest map, if it is the map of these settings.
    pub fn current(&self, settings: &Galaxy) -> Option<Arc<Generated>> {
        self.latest.clone().filter(|latest| !self.must_read_files && latest.atlas.settings == settings.recipe())
    }

    /// Tells whether a new map has arrived.
    pub fn collect(&mut self) -> bool {
        let Some(outcome) = Job::take_finished(&mut self.job) else { return false };
        match outcome {
            Ok(Ok(generated)) => {
                let old = self.latest.replace(Arc::new(generated));
                // Freeing a million names takes several frames.
                rayon::spawn(move || drop(old));
                (self.refusal, self.must_read_files) = (None, false);
                return true;
            }
            Ok(Err(MapError::Cancelled(_))) => self.requested = None,
            Ok(Err(refusal)) => self.refusal = Some(refusal.into()),
            Err(crash) => self.refusal = Some(crash.into()),
        }
        false
    }

    /// Starts on the map of `settings`, unless that has been done.
    pub fn follow(&mut self, context: &egui::Context, settings: &Galaxy) {
        // Given the same look, the request compares with the settings as they are, and no pinned star is copied.
        if let Some((requested, _)) = &mut self.requested {
            (requested.view, requested.layers) = (settings.view.clone(), settings.layers.clone());
        }
        let is_quick =
            |since: &Instant| since.elapsed() < QUICK && self.latest.as_ref().is_some_and(|latest| latest.took < QUICK);
        match (&self.requested, &self.job) {
            (Some((requested, _)), _) if requested == settings => {}
            (Some((_, since)), Some(_)) if is_quick(since) => context.request_repaint_after(QUICK),
            // The next waits for this one to stop, or a drag would pile up large maps in memory.
            (_, Some(job)) => job.progress().cancel(),
            _ => {
                let recipe = settings.recipe();
                self.requested = Some((settings.clone(), Instant::now()));
                let earlier = self.latest.clone().filter(|_| !self.must_read_files);
                self.job = Some(spawn_and_repaint(context, move |progress| {
                    Generated::new(recipe, earlier.as_deref(), progress)
                }));
            }
        }
    }

    pub fn show_progress(&self, ui: &mut egui::Ui) {
        match (&self.job, &self.requested) {
            (Some(job), Some((_, since))) if since.elapsed() >= QUICK => {
                show_progress(ui, "Generating the map", job.progress())
            }
            (Some(_), _) => ui.ctx().request_repaint_after(QUICK),
            _ => {}
        }
    }
}
