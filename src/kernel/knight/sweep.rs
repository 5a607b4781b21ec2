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
//! vector holds another search. Most windows have only one strip (see `row`), whose rows never leave
//! the registers.

use std::marker::PhantomData;

use super::row::{Row, STRIP};
use super::window::{LAGS, Lag, MAX_ROWS, Window};
use crate::kernel::simd::vector::{Simd, U32_LANES, U32s, Vector};

pub const LANES: usize = U32_LANES;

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
///
/// At level `k` the pacer is at `(2k, k)`, so a square has `x = 2k - axis lag` and `y = k - drop`. The
/// board runs from `-behind` to `ahead` on each axis:
///
/// ```text
/// 2k - x.ahead <= axis lag <= 2k + x.behind        k - y.ahead <= drop <= k + y.behind
/// ```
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
        squares: Row<S::U32s>,
    ) -> Row<S::U32s>;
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
        squares: Row<S::U32s>,
    ) -> Row<S::U32s> {
        let axis_lag = simd.splat_u32(ZERO + row);
        let is_off_board = edges.least_axis_lag.greater(axis_lag) | axis_lag.greater(edges.most_axis_lag);
        // Bit `b` drops by `2 * (first_bit + b) - row`, which is `offset + 2 * b` from `ZERO`. So `b` runs
        // from `(least - offset) / 2`, rounded up, to `(most - offset) / 2`, and `end` is one more.
        let offset = ZERO + 2 * first_bit - row;
        let first = edges.least_drop.saturating_sub_u16(simd.splat_u32(offset - 1)) >> 1;
        let end = edges.most_drop.saturating_sub_u16(simd.splat_u32(offset - 2)) >> 1;
        Row(squares.0.without(is_off_board)).and(Row::between(simd, first, end))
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
        squares: Row<S::U32s>,
    ) -> Row<S::U32s> {
        // Bit `b` has the axis lag `first_bit + b`.
        let first = edges.least_axis_lag.saturating_sub_u16(simd.splat_u32(ZERO + first_bit));
        let end = edges.most_axis_lag.saturating_sub_u16(simd.splat_u32(ZERO + first_bit - 1));
        let within_x = Row::between(simd, first, end);
        // It drops by `2 * row - (first_bit + b)`, which is `offset - b` from `ZERO`. So `b` runs from
        // `offset - most` to `offset - least`.
        let offset = ZERO + 2 * row - first_bit;
        let first = simd.splat_u32(offset).saturating_sub_u16(edges.most_drop);
        let end = simd.splat_u32(offset + 1).saturating_sub_u16(edges.least_drop);
        squares.and(within_x).and(Row::between(simd, first, end))
    }
}

/// The frontiers of eight windows of one orientation, and of at most `ROWS` rows.
pub struct Sweep<'a, S: Simd, O, const ROWS: usize> {
    simd: S,
    level: u32,
    edges: Edges<S::U32s>,
    first_strip: [Row<S::U32s>; ROWS],
    strips: &'a mut [[u32; LANES]],
    orientation: PhantomData<O>,
}

impl<'a, S: Simd, O: Orientation, const ROWS: usize> Sweep<'a, S, O, ROWS> {
    /// Level 0.
    #[inline(always)]
    pub fn new(simd: S, windows: &[&Window; LANES], strips: &'a mut Strips) -> Self {
        let widest = windows.iter().fold(0, |widest, window| window.last_bit.max(widest));
        assert!(ROWS < MAX_ROWS || widest < STRIP, "a tall window is short");
        strips.clear();
        strips.resize((widest / STRIP) as usize * ROWS, [0; LANES]);
        let zero = simd.splat_u32(ZERO);
        let edges = Edges {
            least_axis_lag: zero - simd.u32s(&lanes(windows, |window| window.x.ahead)),
            most_axis_lag: zero + simd.u32s(&lanes(windows, |window| window.x.behind)),
            least_drop: zero - simd.u32s(&lanes(windows, |window| window.y.ahead)),
            most_drop: zero + simd.u32s(&lanes(windows, |window| window.y.behind)),
        };
        let mut first_strip = [Row::empty(simd); ROWS];
        first_strip[0] = Row::only(simd, simd.splat_u32(0));
        Sweep { simd, level: 0, edges, first_strip, strips, orientation: PhantomData }
    }

    /// The rows of one strip.
    #[cfg(test)]
    pub fn strip(&self, index: usize) -> Vec<[u32; LANES]> {
        match index.checked_sub(1) {
            None => self.first_strip.iter().map(|row| row.0.to_array()).collect(),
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
        self.first_strip = Self::expand(simd, edges, left, [Row::empty(simd); ROWS], 0);
        let mut lit = target.within(simd, &self.first_strip, 0);
        *expanded += 1;
        // A move gains one bit, and at most two more for each row that it goes down.
        let reach = self.level + 2 * (ROWS as u32 - 1);
        let mut first_bit = STRIP;
        for stored in self.strips.chunks_exact_mut(ROWS) {
            if ROWS == MAX_ROWS || first_bit > reach {
                break;
            }
            let mut here = left;
            for (row, stored) in here.iter_mut().zip(&*stored) {
                *row = Row(simd.u32s(stored));
            }
            let next = Self::expand(simd, edges, here, left, first_bit);
            for (stored, row) in stored.iter_mut().zip(&next) {
                *stored = row.0.to_array();
            }
            lit = lit | target.within(simd, &next, first_bit);
            left = here;
            first_bit += STRIP;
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
        here: [Row<S::U32s>; ROWS],
        left: [Row<S::U32s>; ROWS],
        first_bit: u32,
    ) -> [Row<S::U32s>; ROWS] {
        let mut next = [Row::empty(simd); ROWS];
        for (row, next) in next.iter_mut().enumerate() {
            // Spelled out, because compilers keep a loop, and with it shifts by variable amounts.
            macro_rules! leap {
                ($($move:literal)*) => {$(
                    let down = O::rows(LAGS[$move]);
                    let bits = O::bits(LAGS[$move]);
                    if row >= down {
                        *next = next.or(here[row - down].leapt(bits));
                        if bits > 0 {
                            *next = next.or(left[row - down].carried(bits));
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
    fn within<const ROWS: usize>(&self, simd: S, strip: &[Row<S::U32s>; ROWS], first_bit: u32) -> S::U32s {
        let mut last_row = strip[ROWS - 1];
        if ROWS == MAX_ROWS {
            last_row = Row::empty(simd);
            for (row, &squares) in strip.iter().enumerate() {
                last_row = last_row.or(squares.and(Row(self.row.equals(simd.splat_u32(row as u32)))));
            }
        }
        last_row.and(Row::only(simd, self.bit - simd.splat_u32(first_bit))).0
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
