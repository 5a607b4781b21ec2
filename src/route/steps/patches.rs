//! A board as patches of 8 × 8 squares, a word each: bit `8 * row + column`.
//!
//! Patches are made from the board's walls a block of 64 × 64 squares at a time, when a search
//! comes near, and are kept for the next search of the same board. So a near target on a huge board
//! stays quick. Closed patches surround the board, in place of bounds checks.

use bytemuck::{Pod, Zeroable};

use crate::Square;
use crate::error::Error;
use crate::memory::{Pages, reserve, zeros};
use crate::route::board::Board;
use crate::route::layout::Layout;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Patch {
    pub free: u64,
    /// The free squares that the search has not reached.
    pub unseen: u64,
    /// The squares by which an even layer, and an odd one, is about to enter.
    pub entries: [u64; 2],
}

/// Where a patch is, counted in patches.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(8))] // So that a list stores one in a single move.
pub struct Spot {
    pub row: u32,
    pub column: u32,
}

pub const WEST_EDGE: u64 = 0x0101_0101_0101_0101;
pub const EAST_EDGE: u64 = WEST_EDGE << 7;

/// A square's patch, and its bit there.
#[inline(always)]
pub fn locate((row, column): Square) -> (Spot, u64) {
    (Spot { row: row / 8, column: column / 8 }, 1 << (row % 8 * 8 + column % 8))
}

const MADE: u8 = 1;
/// It is made, and so are the four blocks beside it.
pub const SURROUNDED: u8 = 2;

#[derive(Default)]
pub struct Patches {
    pub all: Pages<Patch>,
    /// From a patch to the one below it.
    pub stride: usize,
    /// The state of each block, row by row, and how many are in a row.
    pub blocks: Vec<u8>,
    pub strips: usize,
    made: Vec<usize>,
    pub layout: Layout,
    edition: u64,
}

impl Patches {
    /// Forgets the patches of any other board.
    pub fn prepare(&mut self, board: &Board) -> Result<(), Error> {
        if self.layout != board.layout {
            *self = Patches::default();
            let tall = board.rows().div_ceil(8) as usize;
            let stride = board.columns().div_ceil(8) as usize + 1;
            let strips = board.layout.strips() as usize;
            let all = Pages::zeroed((tall + 2) * stride)?;
            let blocks = zeros(tall.div_ceil(8) * strips)?;
            *self = Patches { all, stride, blocks, strips, layout: board.layout, ..Patches::default() };
        }
        if std::mem::replace(&mut self.edition, board.edition()) != self.edition {
            self.made.drain(..).for_each(|block| self.blocks[block] = 0);
        }
        Ok(())
    }

    /// Has the next `prepare` make them anew, since they no longer match their board.
    pub fn spoil(&mut self) {
        self.edition = 0;
    }

    #[inline(always)]
    pub fn is_surrounded(&self, spot: Spot) -> bool {
        self.blocks[spot.row as usize / 8 * self.strips + spot.column as usize / 8] == SURROUNDED
    }

    /// At least as many as a search can have touched.
    pub fn made(&self) -> usize {
        64 * self.made.len()
    }

    #[inline(always)]
    pub fn index(&self, Spot { row, column }: Spot) -> usize {
        (row as usize + 1) * self.stride + column as usize
    }

    /// Makes the blocks that a step from `spot` can reach.
    pub fn surround(&mut self, board: &Board, spot: Spot) -> Result<(), Error> {
        let band = spot.row / 8;
        let strip = spot.column / 8;
        reserve(&mut self.made, 5)?;
        for (down, across) in [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)] {
            let band = band.wrapping_add_signed(down);
            let strip = strip.wrapping_add_signed(across);
            let block = band as usize * self.strips + strip as usize;
            if (strip as usize) < self.strips && self.blocks.get(block) == Some(&0) {
                self.make(board, band, strip);
                self.blocks[block] = MADE;
                self.made.push(block);
            }
        }
        self.blocks[band as usize * self.strips + strip as usize] = SURROUNDED;
        Ok(())
    }

    fn make(&mut self, board: &Board, band: u32, strip: u32) {
        let wide = (self.stride - 1 - 8 * strip as usize).min(8);
        for row in 8 * band..(8 * band + 8).min(board.rows().div_ceil(8)) {
            let first = self.index(Spot { row, column: 8 * strip });
            let words =
                transposed(std::array::from_fn(|line| board.free_in_strip(8 * row + line as u32, strip)));
            for (patch, free) in self.all[first..first + wide].iter_mut().zip(words) {
                *patch = Patch { free, unseen: free, entries: [0; 2] };
            }
        }
    }
}

/// Byte `j` of word `i` becomes byte `i` of word `j`, by swapping ever smaller corners.
fn transposed(mut words: [u64; 8]) -> [u64; 8] {
    for (half, low) in [(4, 0xffff_ffff), (2, 0xffff_0000_ffff), (1, 0x00ff_00ff_00ff_00ff)] {
        for upper in (0..8).filter(|word| word & half == 0) {
            let differing = (words[upper] >> (8 * half) ^ words[upper + half]) & low;
            words[upper] ^= differing << (8 * half);
            words[upper + half] ^= differing;
        }
    }
    words
}
