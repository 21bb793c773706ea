//! `ergosphere skyboxes`.

use std::path::PathBuf;

use super::image::{ImageArguments, format_of};
use super::progress::with_bar;
use super::{Failure, SceneArguments};
use crate::export::{ImageSize, skybox_camera, write_skyboxes};
use crate::render::Gpu;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneArguments,
    /// The name to build on, ending in .png, .jpg or .exr: sky.png gives sky-ID_px.png and five more faces for each star.
    /// With --set camera.projection=Equirectangular it gives one panorama, sky-ID.png.
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The ids of the stars, as in the exported map. Without it, the homes.
    #[arg(long, value_name = "ID,ID...", value_delimiter = ',')]
    stars: Vec<u32>,
    #[command(flatten)]
    image: ImageArguments,
}

pub fn run(Arguments { scene, output, stars, image }: &Arguments) -> Result<(), Failure> {
    let scene = scene.load()?;
    let options = image.options(format_of(output)?, ImageSize::usual_for(&skybox_camera(&scene.camera), true))?;
    let gpu = Gpu::headless()?;
    with_bar("Rendering", |progress| write_skyboxes(&gpu, &scene, stars, &options, output, progress))?;
    Ok(())
}
