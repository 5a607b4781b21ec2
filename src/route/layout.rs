//! Where each square's bit is, in the walls and in every plane of a search.
//!
//! A board is cut into strips 64 columns wide. Within a strip the rows are adjacent words, so a
//! vertical move is an unaligned load. Sixteen rows make a band; a band of a strip is a tile.
//!
//! ```text
//! | zeros | strip 0: band 0 | band 1 | ... | zeros | strip 1: band 0 | band 1 | ... | zeros |
//! ```
//!
//! A very thin board would be mostly padding, so it is stored row after row, and has no tiles.

use crate::Square;

pub const TILE_ROWS: usize = 16;
/// The most that padding may multiply the bits by. Any thinner board has too small a frontier for tiles.
const MOST_PADDING: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub rows: u32,
    pub columns: u32,
    pub words: usize,
    /// The first square's bit, and the bits from row to row and from strip to strip.
    origin: usize,
    row_step: usize,
    strip_step: usize,
}

impl Layout {
    pub fn new(rows: u32, columns: u32) -> Layout {
        let words = (rows as usize * columns as usize).div_ceil(64);
        let flat = Layout { rows, columns, words, origin: 0, row_step: columns as usize, strip_step: 64 };
        let strip_words = (flat.bands() as usize + 1) * TILE_ROWS;
        let padded = flat.strips() as usize * strip_words + TILE_ROWS;
        if padded > MOST_PADDING * words {
            return flat;
        }
        Layout { words: padded, origin: 64 * TILE_ROWS, row_step: 64, strip_step: 64 * strip_words, ..flat }
    }

    pub fn is_tiled(&self) -> bool {
        self.origin > 0
    }

    #[inline(always)]
    pub fn strips(&self) -> u32 {
        self.columns.div_ceil(64)
    }

    #[inline(always)]
    pub fn bands(&self) -> u32 {
        self.rows.div_ceil(TILE_ROWS as u32)
    }

    #[inline(always)]
    pub fn contains(&self, (row, column): Square) -> bool {
        row < self.rows && column < self.columns
    }

    #[inline(always)]
    pub fn bit(&self, (row, column): Square) -> usize {
        let row = row as usize;
        let column = column as usize;
        self.origin + row * self.row_step + column / 64 * self.strip_step + column % 64
    }

    /// The first word of the zeros above a strip of a tiled board.
    #[inline(always)]
    pub fn above_strip(&self, strip: u32) -> usize {
        strip as usize * (self.strip_step / 64)
    }
}
