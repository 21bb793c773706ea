//! A still image of the black hole, at any size. The renderer must already hold the scene's skies.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::overlap::overlap;
use super::strips::StripRenderer;
use super::{ExportError, ImageFormat, ImageOptions, PendingFile, Picture, Still, codecs};
use crate::jobs::Progress;
use crate::render::Renderer;
use crate::scene::{Camera, CubeFace, Scene};

/// The faces of a cube, with the endings that game engines know their files by.
const FACES: [(CubeFace, &str); 6] = [
    (CubeFace::Right, "px"),
    (CubeFace::Left, "nx"),
    (CubeFace::Up, "py"),
    (CubeFace::Down, "ny"),
    (CubeFace::Front, "pz"),
    (CubeFace::Back, "nz"),
];

/// The file of a still, or the six of a cube map. Opening them before the work starts reports a bad path early.
pub struct PendingStill {
    options: ImageOptions,
    files: Vec<(CubeFace, PendingFile)>,
    /// The path or paths, in words for the user.
    pub name: String,
}

impl PendingStill {
    pub fn open(camera: &Camera, options: &ImageOptions, path: &Path) -> Result<Self, ExportError> {
        options.check_for(camera)?;
        let (files, name) = if camera.is_whole_cube() {
            let open = |(face, ending)| Ok((face, PendingFile::open(&with_ending(path, &format!("_{ending}")))?));
            (
                FACES.into_iter().map(open).collect::<Result<_, ExportError>>()?,
                format!("{} and five more faces", with_ending(path, "_px").display()),
            )
        } else {
            (vec![(camera.cube_face, PendingFile::open(path)?)], path.display().to_string())
        };
        Ok(Self { options: *options, files, name })
    }

    /// Each file is encoded as its strips arrive. None appears until all are whole.
    pub fn write(mut self, renderer: &mut Renderer, scene: &Scene, progress: &Progress) -> Result<(), ExportError> {
        let (options, count) = (&self.options, self.files.len());
        let (mut strips, mut shown) = (StripRenderer::new(renderer, &scene.camera, options), scene.without_galaxy());
        for (index, (face, file)) in self.files.iter_mut().enumerate() {
            shown.camera.cube_face = *face;
            overlap(
                progress,
                |sink| strips.render(&shown, &progress.step(index, count), sink),
                |texels| file.fill(|writer| codecs::encode(writer, texels, options, scene, None)),
            )?;
        }
        self.files.into_iter().try_for_each(|(_, file)| file.publish())
    }
}

/// The path with text added before its extension.
pub(super) fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(ending);
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}

/// Renders a PNG into standard output. The options' format must be one of the two PNGs.
pub fn stream_png(
    renderer: &mut Renderer,
    scene: &Scene,
    options: &ImageOptions,
    progress: &Progress,
) -> Result<(), ExportError> {
    overlap(
        progress,
        |sink| StripRenderer::new(renderer, &scene.camera, options).render(scene, progress, sink),
        |texels| {
            let mut output = std::io::stdout().lock();
            let written = codecs::png::encode(&mut output, texels, options, scene, None).and_then(|()| output.flush());
            written.map_err(|source| ExportError::Write { path: "standard output".into(), source })
        },
    )
}

/// Renders a still into memory, as 8-bit sRGB with straight alpha.
pub fn render_rgba(
    renderer: &mut Renderer,
    scene: &Scene,
    still: Still,
    is_transparent: bool,
    progress: &Progress,
) -> Result<Vec<[u8; 4]>, ExportError> {
    let options = ImageOptions { is_transparent, ..ImageOptions::new(still, ImageFormat::Png) };
    let mut pixels = Vec::with_capacity(still.size.pixels().element_product() as usize);
    StripRenderer::new(renderer, &scene.camera, &options).render(scene, progress, &mut |strip| {
        pixels.extend_from_slice(strip.as_chunks().0);
        Ok(())
    })?;
    Ok(pixels)
}

/// Renders an opaque still into memory.
pub fn render_still(
    renderer: &mut Renderer,
    scene: &Scene,
    still: Still,
    progress: &Progress,
) -> Result<Picture, ExportError> {
    let pixels = render_rgba(renderer, scene, still, false, progress)?;
    let pixels = pixels.into_iter().map(|[red, green, blue, _]| [red, green, blue]).collect();
    Ok(Picture { size: still.size.pixels(), pixels })
}
