//! Draws the layout of a star map.

mod lettering;

use glam::{UVec2, Vec2};
use half::f16;
use wgpu::util::DeviceExt;
use wgpu::{BlendState, TextureFormat};

use self::lettering::Lettering;
use super::{Brush, Gpu, Named, Recorder, Tile, Vertices, size_of_target, uniform};
use crate::galaxy::layout::{DENSITY_SIDE, Layout, Scenery};
use crate::scene::MapStyle;

/// The most shapes in one draw, which keeps their buffer within every adapter's limit.
const BATCH: usize = 1 << 20;

uniform! {
    struct Page {
        origin: Vec2,
        size: Vec2,
        pixels_per_point: f32,
        light_per_point: f32,
        chart: f32,
        backdrop: f32,
    }
}

/// Draws pictures of one map.
pub struct MapRenderer {
    gpu: Gpu,
    densities: wgpu::TextureView,
    clamping: wgpu::Sampler,
    /// Linear light, the same at half the size, and the finished picture.
    targets: Option<[wgpu::TextureView; 3]>,
    /// Draws the light at half the resolution. Lines and text stay sharp.
    pub is_draft: bool,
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
            targets: None,
            is_draft: false,
        }
    }

    /// Whether the font has every letter of a text.
    pub fn can_letter(text: &str) -> bool {
        let font = lettering::font();
        text.chars().all(|letter| ab_glyph::Font::glyph_id(&font, letter).0 != 0)
    }

    /// Draws a tile of the picture, and returns it as 8-bit sRGB.
    pub fn draw(&mut self, layout: &Layout, pixels_per_point: f32, tile: Tile) -> &wgpu::TextureView {
        let gpu = &self.gpu;
        self.targets.take_if(|[light, ..]| size_of_target(light) != tile.size);
        let [full_light, half_light, picture] = &*self.targets.get_or_insert_with(|| {
            let light = |size| gpu.target("map light", size, TextureFormat::Rgba16Float);
            [light(tile.size), light((tile.size + 1) / 2), gpu.target("map", tile.size, TextureFormat::Rgba8Unorm)]
        });
        let light = if self.is_draft { half_light } else { full_light };
        let (origin, size) = (tile.origin.as_vec2(), tile.size.as_vec2());
        let lettering = Lettering::new(&layout.labels, pixels_per_point, [origin, origin + size]);
        let sheet = gpu.table("lettering", lettering.size, 1, TextureFormat::R8Unorm, &lettering.coverage);

        let mut recorder = Recorder::new(gpu);
        let chart = f32::from(layout.style == MapStyle::Chart);
        let light_per_point = pixels_per_point * size_of_target(light).x as f32 / size.x;
        let page = recorder.upload(&Page {
            origin,
            size,
            pixels_per_point,
            light_per_point,
            chart,
            backdrop: layout.backdrop,
        });
        let shared: [Named<'_>; 5] = [
            ("page", &page),
            ("densities", &self.densities),
            ("clamping", &self.clamping),
            ("light", light),
            ("lettering", &sheet),
        ];
        let over = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let glow = |vertex, fragment| Brush { shader: "map_light", vertex, fragment, blend: over };
        let ink = |vertex, fragment| Brush { shader: "map_marks", vertex, fragment, blend: over };

        recorder.clear(light);
        draw_quads(&mut recorder, glow("cloud_corner", "bulge"), light, &shared, ("clouds", &layout.bulges));
        draw_quads(&mut recorder, glow("cloud_corner", "disc"), light, &shared, ("clouds", &layout.discs));
        draw_quads(&mut recorder, glow("spark_corner", "shine"), light, &shared, ("sparks", &layout.sparks));
        recorder.draw(Brush { blend: None, ..glow("whole_page", "develop") }, picture, &shared, Vertices::Exactly(6));
        draw_quads(&mut recorder, ink("mark_corner", "stroke"), picture, &shared, ("marks", &layout.marks[..]));
        draw_quads(&mut recorder, ink("plate_corner", "letter"), picture, &shared, ("plates", &lettering.plates));
        recorder.submit();
        picture
    }
}

/// Draws a quad for each shape. The shader finds the shapes in the array called `name`.
fn draw_quads<Shape: bytemuck::Pod>(
    recorder: &mut Recorder<'_>,
    brush: Brush,
    target: &wgpu::TextureView,
    shared: &[Named<'_>],
    (name, shapes): (&'static str, &[Shape]),
) {
    for batch in shapes.chunks(BATCH) {
        let (contents, usage) = (bytemuck::cast_slice(batch), wgpu::BufferUsages::STORAGE);
        let buffer = recorder.gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some(name),
            contents,
            usage,
        });
        recorder.draw(brush, target, &[shared, &[(name, &buffer)]].concat(), Vertices::Exactly(6 * batch.len() as u32));
    }
}
