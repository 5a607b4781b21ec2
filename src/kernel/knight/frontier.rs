//! Breadth-first search on frontier bitboards, for a trip in each lane of a vector.
//!
//! ```text
//! frontier = the start's bit
//! until each lane has lit its target, or reached its bound:
//!     frontier = the union of its eight shifted copies, masked by the edges of the board
//! ```
//!
//! A level's frontier is every square of the window (see `window`) that the knight can stand on
//! after that many moves. No visited set is needed: a square seen before lags more when it is seen
//! again.
//!
//! One search is a chain of dependent shifts that leaves the core idle, so each lane of a vector holds
//! another search. A row is one word of 16 bits, and never leaves its register. `slide` takes a longer
//! trip on from the first few levels.

use std::marker::PhantomData;

use super::edges::{Edges, Orientation};
use super::window::{LAGS, Windows};
use crate::kernel::simd::vector::{Simd, U16s, Vector};

/// The squares of a row that one word holds, the one that lags least in bit 0.
pub const ROW_BITS: u16 = u16::BITS as u16;

/// The levels, and the words of frontier, that have been expanded.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub levels: u64,
    pub words: u64,
}

/// One level of windows of one orientation, and of at most `ROWS` rows.
pub struct Frontier<S: Simd, O, const ROWS: usize> {
    pub rows: [S::U16s; ROWS],
    pub edges: Edges<S::U16s>,
    orientation: PhantomData<O>,
}

impl<S: Simd, O: Orientation, const ROWS: usize> Frontier<S, O, ROWS> {
    #[inline(always)]
    pub fn new(rows: [S::U16s; ROWS], edges: Edges<S::U16s>) -> Self {
        Frontier { rows, edges, orientation: PhantomData }
    }

    /// Returns level 0, in which only the first bit is lit.
    #[inline(always)]
    pub fn start(simd: S, windows: &Windows<S::U16s>) -> Self {
        let mut rows = [simd.splat_u16(0); ROWS];
        rows[0] = simd.splat_u16(1);
        Frontier::new(rows, Edges::at_level_zero(windows))
    }

    /// Moves on to the next level: the squares of the board that are one move from these.
    #[inline(always)]
    pub fn advance(&mut self, simd: S) {
        self.edges = self.edges.at_next_level(simd);
        let before = self.rows;
        for (row, squares) in self.rows.iter_mut().enumerate() {
            // Spelled out, because compilers keep a loop, and with it shifts by variable amounts.
            macro_rules! leap {
                ($($move:literal)*) => {$(
                    let (down, bits) = O::place(LAGS[$move]);
                    if row >= down as usize {
                        *squares = *squares | before[row - down as usize] << bits;
                    }
                )*};
            }
            leap!(0 1 2 3 4 5 6 7);
            *squares = *squares & O::on_board(simd, &self.edges, row as u16);
        }
    }

    /// Returns the row that each lane names, or zero if it has no such row.
    #[inline(always)]
    pub fn row(&self, simd: S, wanted: S::U16s) -> S::U16s {
        let mut chosen = simd.splat_u16(0);
        for (row, &squares) in self.rows.iter().enumerate() {
            chosen = chosen | squares & wanted.equals(simd.splat_u16(row as u16));
        }
        chosen
    }
}

/// Where the target is in each lane's window, and how its search stands.
pub struct Targets<V> {
    pub row: V,
    pub bit: V,
    /// All ones in the lanes whose target has not been lit within the bound.
    pub is_dark: V,
    /// The bound less the level, which is negative in a lane that only runs on with the others.
    pub levels_left: V,
}

impl<V: U16s> Targets<V> {
    #[inline(always)]
    pub fn new<S: Simd<U16s = V>, O: Orientation>(simd: S, windows: &Windows<V>) -> Self {
        let (row, bit) = O::place(windows.target);
        // A target in the first bit is lit from the start.
        let is_dark = (row | bit).greater(simd.splat_u16(0));
        Targets { row, bit, is_dark, levels_left: windows.bound }
    }

    /// Returns whether some lane has a dark target, and a level left to light it in.
    #[inline(always)]
    pub fn are_open<S: Simd<U16s = V>>(&self, simd: S) -> bool {
        !(self.is_dark & self.levels_left.greater(simd.splat_u16(0))).is_zero()
    }

    /// Counts one level, and returns the `squares` of the lanes for which it is within the bound.
    #[inline(always)]
    pub fn in_time<S: Simd<U16s = V>>(&mut self, simd: S, squares: V) -> V {
        let is_in_time = self.levels_left.greater(simd.splat_u16(0));
        self.levels_left = self.levels_left - simd.splat_u16(1);
        squares & is_in_time
    }

    /// Lights the targets that are among these `squares` of their rows.
    #[inline(always)]
    pub fn light<S: Simd<U16s = V>>(&mut self, simd: S, squares: V) {
        let target = V::bits_between(self.bit, self.bit + simd.splat_u16(1));
        self.is_dark = self.is_dark & (squares & target).equals(simd.splat_u16(0));
    }
}

/// Searches whole windows for at most `most_levels`, and returns their last frontier. A lane whose bound
/// is no higher then has a certain verdict, if its target lies within `ROWS` rows of one word.
#[inline(always)]
pub fn search<S: Simd, O: Orientation, const ROWS: usize>(
    simd: S,
    windows: &Windows<S::U16s>,
    targets: &mut Targets<S::U16s>,
    most_levels: u32,
    effort: &mut Effort,
) -> Frontier<S, O, ROWS> {
    let mut frontier = Frontier::start(simd, windows);
    for _ in 0..most_levels {
        if !targets.are_open(simd) {
            break;
        }
        frontier.advance(simd);
        let squares = targets.in_time(simd, frontier.row(simd, targets.row));
        targets.light(simd, squares);
        effort.levels += 1;
        effort.words += ROWS as u64;
    }
    frontier
}
