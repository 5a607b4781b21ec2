//! Breadth-first search on frontier bitboards, for eight trips at once.
//!
//! ```text
//! frontier = the start's bit
//! until each lane has lit its target, or reached its bound:
//!     frontier = the union of its eight shifted copies, masked by the edges of the board
//! ```
//!
//! A level's frontier is every square of the window (see `window`) that the knight can stand on
//! after that many moves. No visited set is needed: a square seen before lags more when it is seen
//! again. One search is a chain of dependent shifts that leaves the core idle, so each lane of a
//! vector holds another search. A window is cut into *strips* of 32 bits. Most have only one, whose
//! rows never leave the registers.

use std::marker::PhantomData;

use super::window::{LAGS, Lag, MAX_ROWS, Window};
use crate::kernel::simd::vector::{Simd, U32s, Vector};

pub const LANES: usize = 8;

/// The strips after the first, row after row.
pub type Strips = Vec<[u32; LANES]>;

/// The levels, and the words of frontier, that have been expanded.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub levels: u64,
    pub words: u64,
}

/// Stands for zero among the edges. No edge is this far from it, so all fit 16 bits.
const ZERO: u32 = 1 << 15;

/// Where the board's edges are at one level, as limits on a square's lags, counted from `ZERO`.
#[derive(Clone, Copy)]
pub struct Edges<V> {
    least_axis_lag: V,
    most_axis_lag: V,
    /// The *drop* is how far a square's `y` is below the pacer's: twice its sum lag, less its axis lag.
    least_drop: V,
    most_drop: V,
}

/// Which lag numbers the rows of a window. The other numbers the bits.
pub trait Orientation {
    /// The rows, and the bits, that a move adds.
    fn rows(lag: Lag) -> usize;
    fn bits(lag: Lag) -> u32;
    /// Those of `squares` that are on the board, in one row of the strip from `first_bit`.
    fn on_board<S: Simd>(
        simd: S,
        edges: &Edges<S::U32s>,
        row: u32,
        first_bit: u32,
        squares: S::U32s,
    ) -> S::U32s;
}

pub struct AxisRows;
pub struct SumRows;

impl Orientation for AxisRows {
    inlined! {
        fn rows(lag: Lag) -> usize { lag.axis as usize }
        fn bits(lag: Lag) -> u32 { lag.sum }
    }

    #[inline(always)]
    fn on_board<S: Simd>(
        simd: S,
        edges: &Edges<S::U32s>,
        row: u32,
        first_bit: u32,
        squares: S::U32s,
    ) -> S::U32s {
        let axis_lag = simd.splat_u32(ZERO + row);
        let is_off_board = edges.least_axis_lag.greater(axis_lag) | axis_lag.greater(edges.most_axis_lag);
        let offset = ZERO + 2 * first_bit - row;
        let first = edges.least_drop.saturating_sub(simd.splat_u32(offset - 1)) >> 1;
        let end = edges.most_drop.saturating_sub(simd.splat_u32(offset - 2)) >> 1;
        squares.without(is_off_board) & bits_between(simd, first, end)
    }
}

impl Orientation for SumRows {
    inlined! {
        fn rows(lag: Lag) -> usize { lag.sum as usize }
        fn bits(lag: Lag) -> u32 { lag.axis }
    }

    #[inline(always)]
    fn on_board<S: Simd>(
        simd: S,
        edges: &Edges<S::U32s>,
        row: u32,
        first_bit: u32,
        squares: S::U32s,
    ) -> S::U32s {
        let first = edges.least_axis_lag.saturating_sub(simd.splat_u32(ZERO + first_bit));
        let end = edges.most_axis_lag.saturating_sub(simd.splat_u32(ZERO + first_bit - 1));
        let within_x = bits_between(simd, first, end);
        let offset = ZERO + 2 * row - first_bit;
        let first = simd.splat_u32(offset).saturating_sub(edges.most_drop);
        let end = simd.splat_u32(offset + 1).saturating_sub(edges.least_drop);
        squares & within_x & bits_between(simd, first, end)
    }
}

/// The bits `first..end`. Both may be past the lane.
#[inline(always)]
fn bits_between<S: Simd>(simd: S, first: S::U32s, end: S::U32s) -> S::U32s {
    let ones = simd.splat_u32(u32::MAX);
    (ones << first).without(ones << end)
}

/// The frontiers of eight windows of one orientation, and of at most `ROWS` rows.
pub struct Sweep<'a, S: Simd, O, const ROWS: usize> {
    simd: S,
    level: u32,
    edges: Edges<S::U32s>,
    first_strip: [S::U32s; ROWS],
    strips: &'a mut [[u32; LANES]],
    orientation: PhantomData<O>,
}

impl<'a, S: Simd, O: Orientation, const ROWS: usize> Sweep<'a, S, O, ROWS> {
    /// Level 0.
    #[inline(always)]
    pub fn new(simd: S, windows: &[&Window; LANES], strips: &'a mut Strips) -> Self {
        let widest = windows.iter().fold(0, |widest, window| window.last_bit.max(widest));
        assert!(ROWS < MAX_ROWS || widest < 32, "a tall window is short");
        strips.clear();
        strips.resize(widest as usize / 32 * ROWS, [0; LANES]);
        let zero = simd.splat_u32(ZERO);
        let edges = Edges {
            least_axis_lag: zero - simd.u32s(&lanes(windows, |window| window.x.ahead)),
            most_axis_lag: zero + simd.u32s(&lanes(windows, |window| window.x.behind)),
            least_drop: zero - simd.u32s(&lanes(windows, |window| window.y.ahead)),
            most_drop: zero + simd.u32s(&lanes(windows, |window| window.y.behind)),
        };
        let mut first_strip = [simd.splat_u32(0); ROWS];
        first_strip[0] = simd.splat_u32(1);
        Sweep { simd, level: 0, edges, first_strip, strips, orientation: PhantomData }
    }

    /// The rows of one strip.
    #[cfg(test)]
    pub fn strip(&self, index: usize) -> Vec<[u32; LANES]> {
        match index.checked_sub(1) {
            None => self.first_strip.iter().map(|row| row.to_array()).collect(),
            Some(stored) => self.strips[stored * ROWS..][..ROWS].to_vec(),
        }
    }

    /// Expands one level. Gives the lanes that now hold their `target`, and counts the strips.
    #[inline(always)]
    pub fn advance(&mut self, target: &Target<S>, expanded: &mut u64) -> S::U32s {
        let simd = self.simd;
        let edges = &mut self.edges;
        edges.least_axis_lag = edges.least_axis_lag + simd.splat_u32(2);
        edges.most_axis_lag = edges.most_axis_lag + simd.splat_u32(2);
        edges.least_drop = edges.least_drop + simd.splat_u32(1);
        edges.most_drop = edges.most_drop + simd.splat_u32(1);
        self.level += 1;

        let mut left = self.first_strip;
        self.first_strip = Self::expand(simd, edges, left, [simd.splat_u32(0); ROWS], 0);
        let mut lit = target.within(simd, &self.first_strip, 0);
        *expanded += 1;
        // A move gains one bit, and at most two more for each row that it goes down.
        let reach = self.level + 2 * (ROWS as u32 - 1);
        let mut first_bit = 32;
        for stored in self.strips.chunks_exact_mut(ROWS) {
            if ROWS == MAX_ROWS || first_bit > reach {
                break;
            }
            let mut here = left;
            for (row, stored) in here.iter_mut().zip(&*stored) {
                *row = simd.u32s(stored);
            }
            let next = Self::expand(simd, edges, here, left, first_bit);
            for (stored, row) in stored.iter_mut().zip(&next) {
                *stored = row.to_array();
            }
            lit = lit | target.within(simd, &next, first_bit);
            left = here;
            first_bit += 32;
            *expanded += 1;
        }
        lit
    }

    /// The squares of the board, in one strip, that are a move from the frontier there or in the
    /// strip to its `left`.
    #[inline(always)]
    fn expand(
        simd: S,
        edges: &Edges<S::U32s>,
        here: [S::U32s; ROWS],
        left: [S::U32s; ROWS],
        first_bit: u32,
    ) -> [S::U32s; ROWS] {
        let mut next = [simd.splat_u32(0); ROWS];
        for (row, next) in next.iter_mut().enumerate() {
            // Spelled out, because compilers keep a loop, and with it shifts by variable amounts.
            macro_rules! leap {
                ($($move:literal)*) => {$(
                    let down = O::rows(LAGS[$move]);
                    let bits = O::bits(LAGS[$move]);
                    if row >= down {
                        *next = *next | here[row - down] << bits;
                        if bits > 0 {
                            *next = *next | left[row - down] >> (32 - bits);
                        }
                    }
                )*};
            }
            leap!(0 1 2 3 4 5 6 7);
            *next = O::on_board(simd, edges, row as u32, first_bit, *next);
        }
        next
    }
}

/// Each window's last square.
pub struct Target<S: Simd> {
    row: S::U32s,
    bit: S::U32s,
}

impl<S: Simd> Target<S> {
    #[inline(always)]
    pub fn new(simd: S, windows: &[&Window; LANES]) -> Self {
        Target {
            row: simd.u32s(&lanes(windows, |window| window.last_row)),
            bit: simd.u32s(&lanes(windows, |window| window.last_bit)),
        }
    }

    /// Not zero in the lanes whose target is lit in this strip. With fewer than `MAX_ROWS` rows,
    /// every window must have them all.
    #[inline(always)]
    fn within<const ROWS: usize>(&self, simd: S, strip: &[S::U32s; ROWS], first_bit: u32) -> S::U32s {
        let mut last_row = strip[ROWS - 1];
        if ROWS == MAX_ROWS {
            last_row = simd.splat_u32(0);
            for (row, &squares) in strip.iter().enumerate() {
                last_row = last_row | squares & self.row.equals(simd.splat_u32(row as u32));
            }
        }
        last_row & simd.splat_u32(1) << (self.bit - simd.splat_u32(first_bit))
    }
}

#[inline(always)]
fn lanes(windows: &[&Window; LANES], field: impl Fn(&Window) -> u32) -> [u32; LANES] {
    let mut lanes = [0; LANES];
    for (lane, window) in lanes.iter_mut().zip(windows) {
        *lane = field(window);
    }
    lanes
}

/// Searches eight windows, and tells, a bit each, which light their targets within their bounds.
/// The effort is that of one lane.
#[inline(always)]
pub fn search<S: Simd, O: Orientation, const ROWS: usize>(
    simd: S,
    windows: &[&Window; LANES],
    strips: &mut Strips,
) -> (u32, Effort) {
    let mut sweep = Sweep::<S, O, ROWS>::new(simd, windows, strips);
    let target = Target::new(simd, windows);
    let mut levels_left = simd.u32s(&lanes(windows, |window| window.bound));
    let zero = simd.splat_u32(0);
    let mut lit = target.within(simd, &sweep.first_strip, 0);
    let mut searching = simd.splat_u32(u32::MAX);
    let mut met = zero;
    let mut expanded = 0;
    loop {
        let is_dark = lit.equals(zero);
        met = met | searching.without(is_dark);
        searching = (searching & is_dark).without(levels_left.equals(zero));
        levels_left = levels_left - simd.splat_u32(1);
        if searching.is_zero() {
            return (met.bits(), Effort { levels: sweep.level.into(), words: expanded * ROWS as u64 });
        }
        lit = sweep.advance(&target, &mut expanded);
    }
}
