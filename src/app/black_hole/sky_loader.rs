//! Keeps the skies and the spheres' pictures in step with the scene, loading them in the background.

use std::sync::Arc;

use crate::app::tasks::{show_progress, spawn_and_repaint};
use crate::assets::SkyError;
use crate::backdrop::SkyRequest;
use crate::export::Skies;
use crate::jobs::Job;
use crate::render::{Backdrop, Gpu, Slot, UploadedBackdrop};
use crate::scene::Scene;

#[derive(Default)]
struct Loading {
    /// What was last asked for. It is kept while the scene wants nothing, so that switching back is instant.
    wanted: Option<SkyRequest>,
    /// The same without a map's pinned stars.
    outline: Option<SkyRequest>,
    is_shown: bool,
    job: Option<Job<Result<UploadedBackdrop, SkyError>>>,
    loaded: Option<Arc<Backdrop>>,
    failure: Option<String>,
}

#[derive(Default)]
pub struct SkyLoader {
    slots: [Loading; Slot::ALL.len()],
}

impl SkyLoader {
    /// Calls `show` for each slot whose backdrop has changed.
    pub fn follow(
        &mut self,
        context: &egui::Context,
        gpu: &Gpu,
        scene: &mut Scene,
        mut show: impl FnMut(Slot, Option<UploadedBackdrop>),
    ) {
        for (loading, slot) in self.slots.iter_mut().zip(Slot::ALL) {
            let outline = scene.without_pinned_stars(|scene| SkyRequest::of(scene, slot));
            loading.is_shown = outline.is_some();
            let has_other_stars = matches!(&loading.wanted, Some(SkyRequest::Galaxy { recipe, .. })
                if loading.is_shown && recipe.edits.pinned != scene.galaxy.edits.pinned);
            if (outline != loading.outline || has_other_stars)
                && let Some(request) = SkyRequest::of(scene, slot)
            {
                let (wanted, gpu) = (Some(request.clone()), gpu.clone());
                let job = Some(spawn_and_repaint(context, move |progress| {
                    let backdrop = Arc::new(request.load(progress)?);
                    progress.check()?;
                    Ok(UploadedBackdrop::new(&gpu, backdrop))
                }));
                *loading = Loading { wanted, outline, is_shown: true, job, loaded: None, failure: None };
                show(slot, None);
            }
            match Job::take_finished(&mut loading.job) {
                None => {}
                Some(Ok(Ok(uploaded))) => {
                    loading.loaded = Some(Arc::clone(&uploaded.source));
                    show(slot, Some(uploaded));
                }
                Some(Ok(Err(SkyError::Unnamed { .. }))) => {
                    loading.failure = Some("Choose an image in the panel.".into())
                }
                Some(Ok(Err(error))) => loading.failure = Some(error.to_string()),
                Some(Err(crash)) => loading.failure = Some(crash.to_string()),
            }
        }
    }

    /// The skies of `scene`, if they are all here.
    pub fn loaded(&self, scene: &Scene) -> Option<Skies> {
        let is_ready = |(loading, slot): (&Loading, Slot)| {
            SkyRequest::of(scene, slot)
                .is_none_or(|request| loading.wanted == Some(request) && loading.loaded.is_some())
        };
        let skies = || Skies(self.slots.each_ref().map(|loading| loading.loaded.clone()));
        self.slots.iter().zip(Slot::ALL).all(is_ready).then(skies)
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
