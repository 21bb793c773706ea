//! The black hole's exports, as tasks.

use std::path::PathBuf;

use super::ImageRequest;
use crate::app::FileKind;
use crate::app::tasks::{Outcome, Tasks};
use crate::export::{
    Clip, ClipFormat, ExportError, ImageFormat, ImageOptions, PendingClip, PendingStill, Skies, render_rgba,
    write_skyboxes,
};
use crate::jobs::Progress;
use crate::render::{Gpu, Renderer};
use crate::scene::Scene;

/// All that an export takes with it from the workbench, which then goes on without it.
pub struct Studio {
    pub adapter: wgpu::Adapter,
    pub scene: Scene,
    /// The scene's, if the viewport has loaded them.
    pub skies: Option<Skies>,
    /// The stem of the file name to suggest.
    pub name: String,
}

impl Studio {
    fn renderer(&self, progress: &Progress) -> Result<Renderer, ExportError> {
        let skies = self.skies.clone().map_or_else(|| Skies::load(&self.scene, progress), Ok)?;
        Ok(skies.renderer(&Gpu::open(self.adapter.clone())?))
    }

    pub fn carry_out(self, tasks: &mut Tasks, request: ImageRequest) {
        match request {
            ImageRequest::File(options) => self.export_image(tasks, options),
            ImageRequest::Skyboxes(options, stars) => self.export_skyboxes(tasks, options, stars),
            ImageRequest::Clipboard(options) => self.copy_image(tasks, options),
        }
    }

    fn export_image(self, tasks: &mut Tasks, options: ImageOptions) {
        tasks.start("Exporting the image", move |dialogs, progress| {
            let Some(path) = dialogs.choose_target("Export image", kind_of(options.format), &self.name)? else {
                return Ok(Outcome::Nothing);
            };
            let pending = PendingStill::open(&self.scene.camera, &options, &path)?;
            let news = format!("Exported {}", pending.name);
            pending.write(&mut self.renderer(progress)?, &self.scene, progress)?;
            Ok(Outcome::Told(news))
        });
    }

    fn export_skyboxes(self, tasks: &mut Tasks, options: ImageOptions, stars: Vec<u32>) {
        tasks.start("Exporting the skyboxes", move |dialogs, progress| {
            let Some(path) = dialogs.choose_target("Export skyboxes", kind_of(options.format), &self.name)? else {
                return Ok(Outcome::Nothing);
            };
            let count = write_skyboxes(&Gpu::open(self.adapter)?, &self.scene, &stars, &options, &path, progress)?;
            let skyboxes = if count == 1 { "1 skybox".into() } else { format!("{count} skyboxes") };
            Ok(Outcome::Told(format!("Exported {skyboxes} beside {}", path.display())))
        });
    }

    pub fn copy_image(self, tasks: &mut Tasks, mut options: ImageOptions) {
        /// The window's thread hands the pixels over, and would stall on more.
        const MOST_PIXELS: u32 = 7680 * 4320;
        options.still.size = options.still.size.shaped_for(&self.scene.camera);
        tasks.start("Copying the image", move |_, progress| {
            let size = options.still.size.pixels();
            if size.element_product() > MOST_PIXELS {
                return Err(
                    format!("{} is too large for the clipboard, which takes up to 8K.", options.still.size).into()
                );
            }
            let pixels = render_rgba(
                &mut self.renderer(progress)?,
                &self.scene,
                options.still,
                options.is_transparent,
                progress,
            )?;
            let size = [size.x as usize, size.y as usize];
            Ok(Outcome::Copied(egui::ColorImage::from_rgba_unmultiplied(size, pixels.as_flattened())))
        });
    }

    /// The clip starts at time 0, wherever the playhead is.
    pub fn export_clip(mut self, tasks: &mut Tasks, clip: Clip) {
        self.scene = self.scene.at(0.0);
        tasks.start("Exporting the clip", move |dialogs, progress| {
            clip.format.find_tools()?;
            let (kind, stem) = match clip.format {
                ClipFormat::Frames => (kind_of(clip.image.format), format!("{}{NUMBER}", self.name)),
                ClipFormat::Gif => (FileKind { name: "GIF animation", extensions: &["gif"] }, self.name.clone()),
                ClipFormat::Mp4 => (FileKind { name: "MP4 video", extensions: &["mp4"] }, self.name.clone()),
            };
            let Some(path) = dialogs.choose_target("Export clip", kind, &stem)? else { return Ok(Outcome::Nothing) };
            let path = if clip.format == ClipFormat::Frames { numbered(path) } else { path };
            let pending = PendingClip::open(&self.scene, &clip, &path)?;
            let news = [vec![format!("Exported {}", path.display())], pending.notices.clone()].concat();
            pending.write(&mut self.renderer(progress)?, progress)?;
            Ok(Outcome::Told(news.join("\n")))
        });
    }
}

const NUMBER: &str = "-####";

/// Gives a name a place for the frame's number, unless it has one.
fn numbered(path: PathBuf) -> PathBuf {
    let (stem, extension) =
        (path.file_stem().unwrap_or_default().display(), path.extension().unwrap_or_default().display());
    if stem.to_string().contains('#') {
        path.clone()
    } else {
        path.with_file_name(format!("{stem}{NUMBER}.{extension}"))
    }
}

fn kind_of(format: ImageFormat) -> FileKind {
    match format {
        ImageFormat::Png | ImageFormat::DeepPng => FileKind::PNG,
        ImageFormat::Jpeg => FileKind { name: "JPEG image", extensions: format.extensions() },
        ImageFormat::Exr => FileKind { name: "OpenEXR image", extensions: format.extensions() },
    }
}
