//! What a scene's sky needs from outside the scene.

use std::sync::Arc;

use super::ExportError;
use crate::assets::SkyCube;
use crate::jobs::Progress;
use crate::render::{Gpu, Renderer};
use crate::scene::Scene;

#[derive(Clone)]
pub struct Skies(pub Option<Arc<SkyCube>>);

impl Skies {
    pub fn load(scene: &Scene, progress: &Progress) -> Result<Self, ExportError> {
        Ok(Self(SkyCube::for_sky(&scene.sky, progress)?.map(Arc::new)))
    }

    /// A renderer that holds these skies.
    pub fn renderer(&self, gpu: &Gpu) -> Renderer {
        let mut renderer = Renderer::new(gpu);
        if let Some(cube) = &self.0 {
            renderer.set_sky_image(cube);
        }
        renderer
    }
}
