//! Large images are drawn in tiles, which bounds both the adapter's memory and the length of any one pass.

use glam::UVec2;

use crate::render::Tile;

/// The side of the part of a tile that is kept.
pub const TILE_SIDE: u32 = 1024;

/// Whether an image is small enough to be drawn as one tile.
pub fn fits_one_tile(image_size: UVec2) -> bool {
    image_size.element_product() <= 2 * TILE_SIDE * TILE_SIDE && image_size.max_element() <= 4 * TILE_SIDE
}

/// A part of an image, with the larger tile that must be drawn for that part to be right up to its borders.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub kept: Tile,
    pub drawn: Tile,
}

impl Piece {
    /// The kept rows of the drawn tile's texels, each with the place of its first pixel in the image.
    pub fn rows<'a, T>(&self, texels: &'a [T]) -> impl Iterator<Item = (UVec2, &'a [T])> {
        let Self { kept, drawn } = *self;
        let inset = (kept.origin - drawn.origin).as_uvec2();
        let rows = texels.chunks(drawn.size.x as usize).skip(inset.y as usize);
        (0..kept.size.y).zip(rows).map(move |(y, row)| {
            (kept.origin.as_uvec2() + UVec2::Y * y, &row[inset.x as usize..][..kept.size.x as usize])
        })
    }
}

/// Splits an image into rows of pieces, each drawn with at least `margin` more pixels all round.
pub fn rows_of_pieces(image_size: UVec2, margin: u32) -> Vec<Vec<Piece>> {
    if fits_one_tile(image_size) {
        return vec![vec![Piece { kept: Tile::whole(image_size), drawn: Tile::whole(image_size) }]];
    }
    let margin = UVec2::splat(margin.next_multiple_of(Tile::ALIGNMENT));
    // Pieces of one size can share a canvas, so the image is divided evenly and those at its borders shift inwards.
    let step = image_size.map(|side| side.div_ceil(side.div_ceil(TILE_SIDE)).next_multiple_of(Tile::ALIGNMENT));
    let padded_size = image_size.map(|side| side.next_multiple_of(Tile::ALIGNMENT));
    let drawn_size = (step + 2 * margin).min(padded_size);
    let piece = |origin: UVec2| Piece {
        kept: Tile { image_size, origin: origin.as_ivec2(), size: step.min(image_size - origin) },
        drawn: Tile {
            image_size,
            origin: origin.saturating_sub(margin).min(padded_size - drawn_size).as_ivec2(),
            size: drawn_size,
        },
    };
    let starts = |side: u32, step: u32| (0..side).step_by(step as usize);
    starts(image_size.y, step.y)
        .map(|y| starts(image_size.x, step.x).map(|x| piece(UVec2::new(x, y))).collect())
        .collect()
}

/// The same for a panorama, whose margins reach beyond its borders, since what lies there shines into it too.
pub fn rows_of_pieces_around(image_size: UVec2, margin: u32) -> Vec<Vec<Piece>> {
    let mut rows = rows_of_pieces(image_size, 0);
    let margin = margin.next_multiple_of(Tile::ALIGNMENT);
    let size = rows[0][0].kept.size + 2 * margin;
    for Piece { kept, drawn } in rows.iter_mut().flatten() {
        *drawn = Tile { image_size, origin: kept.origin - margin as i32, size };
    }
    rows
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn pieces_cover_the_image_once(width in 1u32..=16384, height in 1u32..=16384, margin in 0u32..200) {
            let size = UVec2::new(width, height);
            let pieces = rows_of_pieces(size, margin).concat();
            prop_assert_eq!(pieces.iter().map(|piece| piece.kept.size.element_product()).sum::<u32>(), width * height);
            for Piece { kept, drawn } in pieces {
                let (start, kept_start) = (drawn.origin.as_uvec2(), kept.origin.as_uvec2());
                prop_assert_eq!(start % Tile::ALIGNMENT, UVec2::ZERO);
                prop_assert!(start.cmple(kept_start.saturating_sub(UVec2::splat(margin))).all());
                prop_assert!((start + drawn.size).cmpge((kept_start + kept.size + margin).min(size)).all());
            }
        }
    }
}
