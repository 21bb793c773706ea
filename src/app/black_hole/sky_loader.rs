//! Keeps the skies and the spheres' pictures in step with the scene, loading them in the background.

use std::sync::Arc;

use crate::app::tasks::{show_progress, spawn_and_repaint};
use crate::assets::SkyError;
use crate::backdrop::SkyRequest;
use crate::export::Skies;
use crate::jobs::Job;
use crate::render::{Backdrop, Slot};
use crate::scene::Scene;

#[derive(Default)]
struct Loading {
    /// What was last asked for. It is kept while the scene wants nothing, so that switching back is instant.
    wanted: Option<SkyRequest>,
    /// The same without a map's pinned stars, which are too many to copy in every frame.
    outline: Option<SkyRequest>,
    is_shown: bool,
    job: Option<Job<Result<Backdrop, SkyError>>>,
    failure: Option<String>,
}

#[derive(Default)]
pub struct SkyLoader {
    slots: [Loading; Slot::ALL.len()],
    pub skies: Skies,
}

impl SkyLoader {
    /// Returns whether [`Self::skies`] has changed.
    pub fn follow(&mut self, context: &egui::Context, scene: &mut Scene) -> bool {
        let mut has_changed = false;
        for ((loading, backdrop), slot) in self.slots.iter_mut().zip(&mut self.skies.0).zip(Slot::ALL) {
            let pinned = std::mem::take(&mut scene.galaxy.edits.pinned);
            let outline = SkyRequest::of(scene, slot);
            scene.galaxy.edits.pinned = pinned;
            loading.is_shown = outline.is_some();
            let has_other_stars = matches!(&loading.wanted, Some(SkyRequest::Galaxy { recipe, .. })
                if loading.is_shown && recipe.edits.pinned != scene.galaxy.edits.pinned);
            if (outline != loading.outline || has_other_stars)
                && let Some(request) = SkyRequest::of(scene, slot)
            {
                let wanted = Some(request.clone());
                let job = Some(spawn_and_repaint(context, move |progress| request.load(progress)));
                (*loading, *backdrop, has_changed) =
                    (Loading { wanted, outline, is_shown: true, job, failure: None }, None, true);
            }
            match Job::take_finished(&mut loading.job) {
                None => {}
                Some(Ok(Ok(loaded))) => (*backdrop, has_changed) = (Some(Arc::new(loaded)), true),
                Some(Ok(Err(SkyError::Unnamed { .. }))) => {
                    loading.failure = Some("Choose an image in the panel.".into())
                }
                Some(Ok(Err(error))) => loading.failure = Some(error.to_string()),
                Some(Err(crash)) => loading.failure = Some(crash.to_string()),
            }
        }
        has_changed
    }

    /// The skies of `scene`, if they are all here.
    pub fn loaded(&self, scene: &Scene) -> Option<Skies> {
        let is_ready = |((loading, backdrop), slot): ((&Loading, &Option<_>), Slot)| {
            SkyRequest::of(scene, slot).is_none_or(|request| loading.wanted == Some(request) && backdrop.is_some())
        };
        self.slots.iter().zip(&self.skies.0).zip(Slot::ALL).all(is_ready).then(|| self.skies.clone())
    }

    /// Why a sky or a sphere is shown black.
    pub fn troubles(&self) -> impl Iterator<Item = String> {
        self.slots.iter().filter(|loading| loading.is_shown).filter_map(|loading| loading.failure.clone())
    }

    pub fn show_progress(&self, ui: &mut egui::Ui) {
        if let Some(job) = self.slots.iter().find_map(|loading| loading.job.as_ref()) {
            show_progress(ui, "Loading the sky", job.progress());
        }
    }
}
