//! A still image of the black hole, at any size. The renderer must already hold the scene's skies.

use std::io::Write;

use super::overlap::overlap;
use super::strips::StripRenderer;
use super::{ExportError, ImageFormat, ImageOptions, PendingFile, Picture, Still, codecs};
use crate::jobs::Progress;
use crate::render::Renderer;
use crate::scene::Scene;

/// Renders a still into a file, which is encoded as its strips arrive.
pub fn write_still(
    renderer: &mut Renderer,
    scene: &Scene,
    options: &ImageOptions,
    file: PendingFile,
    progress: &Progress,
) -> Result<(), ExportError> {
    options.check()?;
    overlap(
        progress,
        |sink| StripRenderer::new(renderer, options).render(scene, progress, sink),
        |texels| file.commit(|writer| codecs::encode(writer, texels, options, scene, None)),
    )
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
        |sink| StripRenderer::new(renderer, options).render(scene, progress, sink),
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
    StripRenderer::new(renderer, &options).render(scene, progress, &mut |strip| {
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
