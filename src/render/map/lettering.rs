//! Sets a picture's labels in type, onto one sheet for the shader to copy from.

use ab_glyph::{Font, FontRef, PxScale, ScaleFont, point};
use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};

use crate::galaxy::layout::{Colour, Label};

/// No texture need be larger than this, on any adapter.
const MOST_SIDE: u32 = 8192;

/// One label: where it goes in the whole picture and where it is on the sheet, in pixels.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Plate {
    corner: Vec2,
    size: Vec2,
    source: Vec2,
    halo: f32,
    colour: Colour,
}

pub struct Lettering {
    pub plates: Vec<Plate>,
    pub size: UVec2,
    pub coverage: Vec<u8>,
}

pub fn font() -> FontRef<'static> {
    FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("the font is built in")
}

impl Lettering {
    /// Sets the labels that touch the part of the picture between the pixels `low` and `high`.
    pub fn new(labels: &[Label], pixels_per_point: f32, [low, high]: [Vec2; 2]) -> Self {
        let font = font();
        let halo = 2.0 * pixels_per_point;
        // The halo is drawn in one margin, and looks as far again.
        let margin = halo.ceil() + 1.0;
        let width = ((high.x - low.x + 8.0 * margin) as u32 + 2).max((1024.0 * pixels_per_point) as u32).min(MOST_SIDE);
        let mut sheet = Self { plates: Vec::new(), size: UVec2::new(width, 1), coverage: vec![0; width as usize] };
        let mut shelf = Vec2::ZERO;
        for label in labels {
            let font = font.as_scaled(PxScale::from(1.12 * label.size * pixels_per_point));
            let (mut glyphs, mut pen) = (Vec::new(), 0.0);
            for letter in label.text.chars() {
                let id = font.glyph_id(letter);
                glyphs.push((id, pen));
                pen += font.h_advance(id) + label.tracking * label.size * pixels_per_point;
            }
            let text_size = Vec2::new(pen, font.height()).ceil();
            let corner =
                (label.anchor * pixels_per_point - text_size * Vec2::new(label.alignment, 0.5)).round() - margin;
            let size = text_size + 2.0 * margin;
            if corner.cmpgt(high).any() || (corner + size).cmplt(low).any() {
                continue;
            }
            // Only the part near the tile is set, since on a large poster a long name is wider than the sheet.
            let skipped = (low.x - 2.0 * margin - corner.x).max(0.0);
            let corner = corner + Vec2::X * skipped;
            let size = size.with_x((size.x - skipped).min(high.x + 2.0 * margin - corner.x));
            let cell = size + 2.0 * margin;
            if shelf.x + cell.x > width as f32 {
                shelf = Vec2::new(0.0, sheet.size.y as f32);
            }
            if shelf.y + cell.y > MOST_SIDE as f32 {
                break;
            }
            sheet.size.y = sheet.size.y.max((shelf.y + cell.y) as u32);
            sheet.coverage.resize(sheet.size.element_product() as usize, 0);
            for (id, pen) in glyphs {
                let glyph = id.with_scale_and_position(font.scale(), point(pen - skipped, font.ascent().round()));
                let Some(outline) = font.outline_glyph(glyph) else { continue };
                let start = Vec2::new(outline.px_bounds().min.x, outline.px_bounds().min.y) + 2.0 * margin;
                if start.x > cell.x || start.x + outline.px_bounds().width() < 0.0 {
                    continue;
                }
                outline.draw(|x, y, cover| {
                    let inside = start + UVec2::new(x, y).as_vec2();
                    if inside.min_element() >= 0.0 && inside.cmplt(cell).all() {
                        let at = (shelf + inside).as_uvec2();
                        let texel = &mut sheet.coverage[(at.y * width + at.x) as usize];
                        *texel = texel.saturating_add((cover * 255.0) as u8);
                    }
                });
            }
            sheet.plates.push(Plate { corner, size, source: shelf + margin, halo, colour: label.colour });
            shelf.x += cell.x;
        }
        sheet
    }
}
