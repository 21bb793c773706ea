//! What a scene's skies and spheres need from outside the scene.

use std::sync::Arc;

use super::ExportError;
use crate::backdrop::SkyRequest;
use crate::jobs::Progress;
use crate::render::{Backdrop, Gpu, Renderer, Slot};
use crate::scene::Scene;

/// A backdrop, or none, for each of [`Slot::ALL`].
#[derive(Clone, Default)]
pub struct Skies(pub [Option<Arc<Backdrop>>; Slot::ALL.len()]);

impl Skies {
    pub fn load(scene: &Scene, progress: &Progress) -> Result<Self, ExportError> {
        let mut skies = Self::default();
        for (backdrop, slot) in skies.0.iter_mut().zip(Slot::ALL) {
            *backdrop = SkyRequest::of(scene, slot).map(|request| request.load(progress)).transpose()?.map(Arc::new);
        }
        Ok(skies)
    }

    pub fn give_to(&self, renderer: &mut Renderer) {
        for (backdrop, slot) in self.0.iter().zip(Slot::ALL) {
            renderer.backdrops.set(slot, backdrop.as_ref());
        }
    }

    /// A renderer that holds these skies.
    pub fn renderer(&self, gpu: &Gpu) -> Renderer {
        let mut renderer = Renderer::new(gpu);
        self.give_to(&mut renderer);
        renderer
    }
}
