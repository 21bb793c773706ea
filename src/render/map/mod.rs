//! Draws the layout of a star map.

mod lettering;
mod specks;

use glam::{UVec2, Vec2};
use half::f16;
use wgpu::util::DeviceExt;
use wgpu::{BlendState, TextureFormat};

use self::lettering::Lettering;
use self::specks::Specks;
use super::{Brush, Gpu, Named, Recorder, Tile, size_of_target, uniform};
use crate::galaxy::layout::{DENSITY_SIDE, Layout, Mark, Scenery, Spark};
use crate::scene::MapStyle;

/// The most shapes in one draw, which keeps their buffer within every adapter's limit.
const BATCH: usize = 1 << 20;
/// A star narrower than this would twinkle as the view moves, so it is widened and dimmed.
const LEAST_SPARK_PIXELS: f32 = 0.55;

uniform! {
    struct Page {
        origin: Vec2,
        size: Vec2,
        pixels_per_point: f32,
        light_per_point: f32,
        least_spark_width: f32,
        backdrop: f32,
    }
}

/// A shape of which a picture may have millions.
trait Footprint: Copy {
    /// The lowest and highest corner of what it covers at this resolution, in points.
    fn footprint(&self, pixels_per_point: f32) -> [Vec2; 2];
}

impl Footprint for Spark {
    fn footprint(&self, pixels_per_point: f32) -> [Vec2; 2] {
        let reach = self.reach * (LEAST_SPARK_PIXELS / (pixels_per_point * self.width)).max(1.0);
        [self.centre - reach, self.centre + reach]
    }
}

impl Footprint for Mark {
    fn footprint(&self, pixels_per_point: f32) -> [Vec2; 2] {
        let reach = self.outline + 0.5 * self.width + 0.5 / pixels_per_point;
        [self.from.min(self.to) - reach, self.from.max(self.to) + reach]
    }
}

/// The shapes that reach between two corners.
fn touching<Shape: Footprint>(shapes: &[Shape], [low, high]: [Vec2; 2], pixels_per_point: f32) -> Vec<Shape> {
    let touches = |shape: &Shape| {
        let [from, to] = shape.footprint(pixels_per_point);
        from.cmple(high).all() && to.cmpge(low).all()
    };
    shapes.iter().copied().filter(touches).collect()
}

/// Draws pictures of one map.
pub struct MapRenderer {
    gpu: Gpu,
    densities: wgpu::TextureView,
    clamping: wgpu::Sampler,
    /// Linear light.
    light: Option<wgpu::TextureView>,
    picture: Option<wgpu::TextureView>,
    /// Whether the processor paints crowds of tiny shapes. The picture looks the same either way.
    pub paints_specks: bool,
}

impl MapRenderer {
    pub fn new(gpu: &Gpu, scenery: &Scenery) -> Self {
        let mut texels: Vec<[f16; 2]> = scenery.densities.iter().map(|texel| texel.map(f16::from_f32)).collect();
        texels.resize(texels.len().max(DENSITY_SIDE), Default::default());
        let size = UVec2::new(DENSITY_SIDE as u32, (texels.len() / DENSITY_SIDE) as u32);
        let densities = gpu.table("densities", size, 1, TextureFormat::Rg16Float, &texels);
        Self {
            gpu: gpu.clone(),
            densities,
            clamping: gpu.sampler(wgpu::AddressMode::ClampToEdge),
            light: None,
            picture: None,
            paints_specks: gpu.adapter.get_info().device_type == wgpu::DeviceType::Cpu,
        }
    }

    /// Whether the font has every letter of a text.
    pub fn can_letter(text: &str) -> bool {
        let font = lettering::font();
        text.chars().all(|letter| ab_glyph::Font::glyph_id(&font, letter).0 != 0)
    }

    /// Draws a tile of the picture, and returns it as 8-bit sRGB.
    pub fn draw(&mut self, layout: &Layout, pixels_per_point: f32, tile: Tile) -> &wgpu::TextureView {
        self.draw_draft(layout, pixels_per_point, tile, tile.size)
    }

    /// The same with the light at a lower resolution, though no lower than half. Lines and text stay sharp.
    pub fn draw_draft(
        &mut self,
        layout: &Layout,
        pixels_per_point: f32,
        tile: Tile,
        light_size: UVec2,
    ) -> &wgpu::TextureView {
        let (gpu, light_size) = (&self.gpu, light_size.max((tile.size + 1) / 2));
        let light = resized(gpu, &mut self.light, light_size, TextureFormat::Rgba16Float);
        let picture = resized(gpu, &mut self.picture, tile.size, TextureFormat::Rgba8Unorm);
        let (origin, size) = (tile.origin.as_vec2(), tile.size.as_vec2());
        let lettering = Lettering::new(&layout.labels, pixels_per_point, [origin, origin + size]);
        let sheet = gpu.table("lettering", lettering.size, 1, TextureFormat::R8Unorm, &lettering.coverage);

        let recorder = Recorder::new(gpu);
        let light_per_point = pixels_per_point * light_size.x as f32 / size.x;
        let page = recorder.upload(&Page {
            origin,
            size,
            pixels_per_point,
            light_per_point,
            least_spark_width: LEAST_SPARK_PIXELS / light_per_point,
            backdrop: layout.backdrop,
        });
        let shared: &[Named<'_>] = &[
            ("page", &page),
            ("densities", &self.densities),
            ("clamping", &self.clamping),
            ("light", light),
            ("lettering", &sheet),
        ];
        let mut painter = Painter { recorder, shared };
        let corners = [origin, origin + size].map(|corner| corner / pixels_per_point);
        let glow = |vertex, fragment| over("map_light", vertex, fragment);
        let ink = |vertex, fragment| over("map_marks", vertex, fragment);
        let [bulge, disc, develop] = match layout.style {
            MapStyle::Photograph => ["bulge", "disc", "develop"],
            MapStyle::Chart => ["chart_bulge", "chart_disc", "chart_develop"],
        };

        painter.recorder.clear(light);
        painter.quads(glow("cloud_corner", bulge), light, ("clouds", &layout.bulges), &[]);
        painter.quads(glow("cloud_corner", disc), light, ("clouds", &layout.discs), &[]);
        let mut sparks = touching(&layout.sparks, corners, light_per_point);
        if self.paints_specks {
            painter.specks(Specks::take_sparks(&mut sparks, corners, light_per_point), light);
        }
        painter.quads(glow("spark_corner", "shine"), light, ("sparks", &sparks), &[]);
        painter.recorder.draw(Brush { blend: None, ..glow("whole_page", develop) }, picture, shared, 6);
        for layer in layout.marks.by_layer() {
            let mut marks = touching(layer, corners, pixels_per_point);
            if self.paints_specks {
                painter.specks(Specks::take_marks(&mut marks, corners, pixels_per_point), picture);
            }
            painter.quads(ink("mark_corner", "stroke"), picture, ("marks", &marks), &[]);
        }
        painter.quads(ink("plate_corner", "letter"), picture, ("plates", &lettering.plates), &[]);
        painter.recorder.submit();
        picture
    }
}

/// The target in a slot, which is made anew unless it has this size.
fn resized<'a>(
    gpu: &Gpu,
    slot: &'a mut Option<wgpu::TextureView>,
    size: UVec2,
    format: TextureFormat,
) -> &'a wgpu::TextureView {
    slot.take_if(|target| size_of_target(target) != size);
    slot.get_or_insert_with(|| gpu.target("map", size, format))
}

fn over(shader: &'static str, vertex: &'static str, fragment: &'static str) -> Brush {
    Brush { shader, vertex, fragment, blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING) }
}

/// A recorder, with the resources that all of a tile's passes share.
struct Painter<'a> {
    recorder: Recorder<'a>,
    shared: &'a [Named<'a>],
}

impl Painter<'_> {
    /// Draws a quad for each shape. The shader finds the shapes in the array called `name`.
    fn quads<Shape: bytemuck::Pod>(
        &mut self,
        brush: Brush,
        target: &wgpu::TextureView,
        (name, shapes): (&'static str, &[Shape]),
        more: &[Named<'_>],
    ) {
        for batch in shapes.chunks(BATCH) {
            let buffer = self.recorder.gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: Some(name),
                contents: bytemuck::cast_slice(batch),
                usage: wgpu::BufferUsages::STORAGE,
            });
            let resources = [self.shared, more, &[(name, &buffer)]].concat();
            self.recorder.draw(brush, target, &resources, 6 * batch.len() as u32);
        }
    }

    fn specks(&mut self, specks: Option<Specks>, target: &wgpu::TextureView) {
        let Some(specks) = specks else { return };
        let picture =
            self.recorder.gpu.table("specks", specks.size, 1, TextureFormat::Rgba16Float, &specks.half_floats());
        let brush = over("map_specks", "picture_corner", "lay_over");
        self.quads(brush, target, ("corners", &[specks.corners()]), &[("specks", &picture)]);
    }
}
