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
//! The code departs from that sketch twice. One search is a chain of dependent shifts that leaves the
//! core idle, so each lane of a vector holds another search. And a row wider than 32 bits is cut into
//! strips (see `row`). Most windows have only the first, whose rows never leave the registers.

use std::marker::PhantomData;

use super::row::{Row, STRIP};
use super::window::{LAGS, Lag, MAX_ROWS, Windows};
use crate::kernel::simd::vector::{MOST_LANES, Simd, U32s, Vector};

/// The strips after the first, row after row, with a word for each lane.
pub type Strips = Vec<u32>;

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

impl<V: U32s> Edges<V> {
    #[inline(always)]
    fn moved<S: Simd<Widest = V>>(self, simd: S, axis_lag: i32, drop: i32) -> Self {
        let [axis_lag, drop] = [simd.splat_widest(axis_lag as u32), simd.splat_widest(drop as u32)];
        Edges {
            least_axis_lag: self.least_axis_lag + axis_lag,
            most_axis_lag: self.most_axis_lag + axis_lag,
            least_drop: self.least_drop + drop,
            most_drop: self.most_drop + drop,
        }
    }
}

/// Which lag numbers the rows of a window. The other numbers the bits.
pub trait Orientation {
    /// The rows, and the bits, that a move adds.
    fn rows(lag: Lag) -> usize;
    fn bits(lag: Lag) -> u32;
    /// The same `edges`, as the next strip sees them: with bits counted from its own first.
    fn for_next_strip<S: Simd>(simd: S, edges: Edges<S::Widest>) -> Edges<S::Widest>;
    /// Those of `squares` that are on the board, in one row of a strip.
    fn on_board<S: Simd>(
        simd: S,
        edges: &Edges<S::Widest>,
        row: u32,
        squares: Row<S::Widest>,
    ) -> Row<S::Widest>;
}

pub struct AxisRows;
pub struct SumRows;

impl Orientation for AxisRows {
    inlined! {
        fn rows(lag: Lag) -> usize { lag.axis as usize }
        fn bits(lag: Lag) -> u32 { lag.sum }
    }

    #[inline(always)]
    fn for_next_strip<S: Simd>(simd: S, edges: Edges<S::Widest>) -> Edges<S::Widest> {
        edges.moved(simd, 0, -2 * STRIP as i32)
    }

    #[inline(always)]
    fn on_board<S: Simd>(
        simd: S,
        edges: &Edges<S::Widest>,
        row: u32,
        squares: Row<S::Widest>,
    ) -> Row<S::Widest> {
        let axis_lag = simd.splat_widest(ZERO + row);
        let is_off_board = edges.least_axis_lag.greater(axis_lag) | axis_lag.greater(edges.most_axis_lag);
        // Bit `b` drops by `2 * b - row`, which is `offset + 2 * b` from `ZERO`. So `b` runs
        // from `(least - offset) / 2`, rounded up, to `(most - offset) / 2`, and `end` is one more.
        let offset = ZERO - row;
        let first = edges.least_drop.saturating_sub_u16(simd.splat_widest(offset - 1)) >> 1;
        let end = edges.most_drop.saturating_sub_u16(simd.splat_widest(offset - 2)) >> 1;
        Row(squares.0.without(is_off_board)).and(Row::between(simd, first, end))
    }
}

impl Orientation for SumRows {
    inlined! {
        fn rows(lag: Lag) -> usize { lag.sum as usize }
        fn bits(lag: Lag) -> u32 { lag.axis }
    }

    #[inline(always)]
    fn for_next_strip<S: Simd>(simd: S, edges: Edges<S::Widest>) -> Edges<S::Widest> {
        edges.moved(simd, -(STRIP as i32), STRIP as i32)
    }

    #[inline(always)]
    fn on_board<S: Simd>(
        simd: S,
        edges: &Edges<S::Widest>,
        row: u32,
        squares: Row<S::Widest>,
    ) -> Row<S::Widest> {
        // Bit `b` has the axis lag `b`.
        let first = edges.least_axis_lag.saturating_sub_u16(simd.splat_widest(ZERO));
        let end = edges.most_axis_lag.saturating_sub_u16(simd.splat_widest(ZERO - 1));
        let within_x = Row::between(simd, first, end);
        // It drops by `2 * row - b`, which is `offset - b` from `ZERO`. So `b` runs from
        // `offset - most` to `offset - least`.
        let offset = ZERO + 2 * row;
        let first = simd.splat_widest(offset).saturating_sub_u16(edges.most_drop);
        let end = simd.splat_widest(offset + 1).saturating_sub_u16(edges.least_drop);
        squares.and(within_x).and(Row::between(simd, first, end))
    }
}

/// The frontiers of windows of one orientation, and of at most `ROWS` rows.
pub struct Frontiers<'a, S: Simd, O, const ROWS: usize> {
    simd: S,
    level: u32,
    edges: Edges<S::Widest>,
    first_strip: [Row<S::Widest>; ROWS],
    strips: &'a mut [u32],
    orientation: PhantomData<O>,
}

impl<'a, S: Simd, O: Orientation, const ROWS: usize> Frontiers<'a, S, O, ROWS> {
    /// Level 0.
    #[inline(always)]
    pub fn new(simd: S, windows: &Windows<S::Widest>, strips: &'a mut Strips) -> Self {
        strips.clear();
        if !(windows.last_bit >> STRIP.trailing_zeros()).is_zero() {
            assert!(ROWS < MAX_ROWS, "a tall window is short");
            let mut last_bits = [0; MOST_LANES];
            windows.last_bit.store(&mut last_bits);
            let widest = last_bits.iter().fold(0, |widest, &bit| bit.max(widest));
            strips.resize((widest / STRIP) as usize * ROWS * S::WIDEST_LANES, 0);
        }
        let zero = simd.splat_widest(ZERO);
        let edges = Edges {
            least_axis_lag: zero - windows.x.ahead,
            most_axis_lag: zero + windows.x.behind,
            least_drop: zero - windows.y.ahead,
            most_drop: zero + windows.y.behind,
        };
        let mut first_strip = [Row::empty(simd); ROWS];
        first_strip[0] = Row::only(simd, simd.splat_widest(0));
        Frontiers { simd, level: 0, edges, first_strip, strips, orientation: PhantomData }
    }

    /// One lane's word of a row.
    #[cfg(test)]
    pub fn word(&self, strip: usize, row: usize, lane: usize) -> u32 {
        let mut first = [0; MOST_LANES];
        self.first_strip[row].0.store(&mut first);
        strip
            .checked_sub(1)
            .map_or(first[lane], |stored| self.strips[(stored * ROWS + row) * S::WIDEST_LANES + lane])
    }

    /// Expands one level, and counts the strips. It is not zero in the lanes whose target is now lit.
    #[inline(always)]
    pub fn advance(&mut self, windows: &Windows<S::Widest>, expanded: &mut u64) -> S::Widest {
        let simd = self.simd;
        self.edges = self.edges.moved(simd, 2, 1);
        self.level += 1;

        let mut left = self.first_strip;
        self.first_strip = Self::expand(simd, &self.edges, left, [Row::empty(simd); ROWS]);
        let mut lit = lit_targets(simd, &self.first_strip, windows.last_row, windows.last_bit);
        *expanded += 1;
        // A move gains one bit, and at most two more for each row that it goes down.
        let reach = (self.level + 2 * (ROWS as u32 - 1)) / STRIP;
        let mut edges = self.edges;
        let mut last_bit = windows.last_bit;
        for stored in self.strips.chunks_exact_mut(ROWS * S::WIDEST_LANES).take(reach as usize) {
            edges = O::for_next_strip(simd, edges);
            last_bit = last_bit - simd.splat_widest(STRIP);
            let mut here = left;
            for (row, stored) in here.iter_mut().zip(stored.chunks_exact(S::WIDEST_LANES)) {
                *row = Row(simd.widest(stored));
            }
            let next = Self::expand(simd, &edges, here, left);
            for (stored, row) in stored.chunks_exact_mut(S::WIDEST_LANES).zip(&next) {
                row.0.store(stored);
            }
            lit = lit | lit_targets(simd, &next, windows.last_row, last_bit);
            left = here;
            *expanded += 1;
        }
        lit
    }

    /// The squares of the board, in one strip, that are a move from the frontier there or in the
    /// strip to its `left`.
    #[inline(always)]
    fn expand(
        simd: S,
        edges: &Edges<S::Widest>,
        here: [Row<S::Widest>; ROWS],
        left: [Row<S::Widest>; ROWS],
    ) -> [Row<S::Widest>; ROWS] {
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
            *next = O::on_board(simd, edges, row as u32, *next);
        }
        next
    }
}

/// Not zero in the lanes whose `strip` holds that `bit` of that `row`. With fewer than `MAX_ROWS` rows,
/// every lane's row is the last.
#[inline(always)]
fn lit_targets<S: Simd, const ROWS: usize>(
    simd: S,
    strip: &[Row<S::Widest>; ROWS],
    row: S::Widest,
    bit: S::Widest,
) -> S::Widest {
    let mut chosen = strip[ROWS - 1];
    if ROWS == MAX_ROWS {
        chosen = Row::empty(simd);
        for (index, &squares) in strip.iter().enumerate() {
            chosen = chosen.or(squares.and(Row(row.equals(simd.splat_widest(index as u32)))));
        }
    }
    chosen.and(Row::only(simd, bit)).0
}

/// Searches a window in each lane, and tells, a bit each, which miss their targets within their bounds.
/// The effort is that of one lane.
#[inline(always)]
pub fn search<S: Simd, O: Orientation, const ROWS: usize>(
    simd: S,
    windows: &Windows<S::Widest>,
    strips: &mut Strips,
) -> (u32, Effort) {
    let frontiers = Frontiers::<S, O, ROWS>::new(simd, windows, strips);
    // With its strips known to be none, the first call gets a loop that does not run short of registers.
    if ROWS == MAX_ROWS || frontiers.strips.is_empty() {
        expand_until_lit(simd, Frontiers { strips: &mut [], ..frontiers }, windows)
    } else {
        expand_until_lit(simd, frontiers, windows)
    }
}

#[inline(always)]
fn expand_until_lit<S: Simd, O: Orientation, const ROWS: usize>(
    simd: S,
    mut frontiers: Frontiers<S, O, ROWS>,
    windows: &Windows<S::Widest>,
) -> (u32, Effort) {
    let zero = simd.splat_widest(0);
    let mut levels_left = windows.bound;
    let mut is_dark =
        lit_targets(simd, &frontiers.first_strip, windows.last_row, windows.last_bit).equals(zero);
    let mut expanded = 0;
    loop {
        let searching = is_dark & levels_left.greater(zero);
        if searching.is_zero() {
            return (
                is_dark.bits(),
                Effort { levels: frontiers.level.into(), words: expanded * ROWS as u64 },
            );
        }
        levels_left = levels_left - simd.splat_widest(1);
        // A lane past its bound runs on with the others, and what it lights then does not count.
        is_dark = is_dark & (frontiers.advance(windows, &mut expanded) & searching).equals(zero);
    }
}
