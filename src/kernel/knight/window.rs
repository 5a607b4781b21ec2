//! The squares that can still reach the target within a bound, as a thin rectangle of bits.
//!
//! Mirror the board so that the target lies at `(far, near)` from the start, `far >= near >= 0`.
//! A pacer who leaps (2, 1) at every level gains as fast as any knight can, both on the far axis
//! and on the sum of the axes. Name a square `(x, y)` of level `k` by how far it lags behind him:
//!
//! ```text
//! axis lag = 2k - x          sum lag = (3k - x - y) / 2
//! ```
//!
//! The halving is exact, because a level holds squares of one colour. In these terms each move adds
//! a constant to both lags, and none takes anything away. So a square that lags more than the
//! target does at the last level is out of the race, and the window is the rectangle of smaller
//! lags. At the lowest bound, one of its sides is at most four long. That side gives the rows,
//! and the other the bits of each row.
//!
//! From corner S to T = (7, 0), the bound is 5, so T lags by (3, 4). Here is level 3 on the board,
//! with the pacer at P, and the same squares in the window. The board's edge y = 0 cuts it
//! slantwise: `-` is off the board. With each level, that edge slides half a bit to the right.
//!
//! ```text
//!  y                                 sum lag
//!  6  . . . d . . . .                0 1 2 3 4
//!  5  . . . . c . . .            0   P e - - -      (2, 1) stays in its place,
//!  4  . . . i . b . .      axis  1   b f j - -      (2, -1) goes a bit right,
//!  3  . . . . h . P .      lag   2   c h k - -      (1, 2) goes a row down,
//!  2  . . . l . f . .            3   d i l m -      and so on: see `LAGS`.
//!  1  . . . . k . e .
//!  0  S . . m . j . T            The frontier starts as the first bit,
//!     0 1 2 3 4 5 6 7  x         and must light the last by level 5.
//! ```
//!
//! A search ends as soon as the target's bit is lit. Only the pacer's leap is left from there, and
//! that runs along a straight line between two squares of the board, so it stays on the board.

use super::trip::{Trips, lower_bounds};
use crate::kernel::simd::vector::{MOST_LANES, Simd, U32_LANES, U32s};

/// The most rows of a window at the lowest bound.
pub const FEW_ROWS: usize = 4;
/// The most rows of any window. The bound rises only on short trips, and on a 3×3 board at most to 8.
/// So a window of more than `FEW_ROWS` is short too, and its rows are always sum lags.
pub const MAX_ROWS: usize = 13;

/// How far a square is behind the pacer, or what a move adds to that.
#[derive(Clone, Copy)]
pub struct Lag {
    pub axis: u32,
    pub sum: u32,
}

/// The eight moves: first the pacer's own (2, 1), then (2, -1), (1, 2), (1, -2), (-1, 2), (-1, -2),
/// (-2, 1) and (-2, -1).
pub const LAGS: [Lag; 8] = [
    Lag { axis: 0, sum: 0 },
    Lag { axis: 0, sum: 1 },
    Lag { axis: 1, sum: 0 },
    Lag { axis: 1, sum: 2 },
    Lag { axis: 3, sum: 1 },
    Lag { axis: 3, sum: 3 },
    Lag { axis: 4, sum: 2 },
    Lag { axis: 4, sum: 3 },
];

/// A *shape* is an orientation and a count of rows: first those whose rows are axis lags. The last
/// shape also takes all taller windows.
pub const SHAPES: usize = 2 * FEW_ROWS;
/// The classes, within a shape, by how many levels a search is likely to take.
pub const LENGTHS: usize = 32;

/// The lines of the board that lie behind the start on one axis, and those ahead of it.
#[derive(Clone, Copy)]
pub struct Clearance<V> {
    pub behind: V,
    pub ahead: V,
}

/// Windows, a lane each. The start is a window's first bit, and the target its last.
#[derive(Clone, Copy)]
pub struct Windows<V> {
    pub x: Clearance<V>,
    pub y: Clearance<V>,
    pub bound: V,
    pub last_bit: V,
    pub last_row: V,
    /// Its shape times `LENGTHS`, plus its class by length. Windows of one bucket share a search well.
    pub bucket: V,
    /// Which case of the batch it is for.
    pub case: V,
}

/// One window in 16 bytes, so that sorting moves it with one load and one store. Up to `search::MAX_SIDE`,
/// each field fits 16 bits, and `last_row` and `bucket` eight.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct Packed([u32; 4]);

impl Packed {
    inlined! {
        pub fn side(&self) -> u32 { (self.0[0] & 0xffff) + (self.0[0] >> 16) + 1 }
        pub fn bound(&self) -> u32 { self.0[2] & 0xffff }
        pub fn case(&self) -> usize { self.0[3] as usize & 0xffff }
        pub fn bucket(&self) -> usize { self.0[3] as usize >> 24 }
    }
}

impl<V: U32s> Windows<V> {
    /// The windows of valid `trips`, for the lower bound plus `slack`, which is even.
    #[inline(always)]
    pub fn new<S: Simd<U32s = V>>(simd: S, trips: Trips<V>, case: V, slack: u32) -> Self {
        let Trips { from, to, .. } = trips;
        let last = trips.largest_coordinate().max(trips.side - simd.splat_u32(1));
        let rows_behind = from.0.greater(to.0).select(last - from.0, from.0);
        let columns_behind = from.1.greater(to.1).select(last - from.1, from.1);
        let (down, across) = trips.offset();
        let x_behind = across.greater(down).select(columns_behind, rows_behind);
        let y_behind = rows_behind + columns_behind - x_behind;

        let far = down.max(across);
        let bound = lower_bounds(simd, far, down.min(across)) + simd.splat_u32(slack);
        let axis_lag = bound + bound - far;
        let sum_lag = (bound + bound + bound - down - across) >> 1;
        let few_rows = simd.splat_u32(FEW_ROWS as u32);
        let rows_are_axis_lags = few_rows.greater(axis_lag).without(axis_lag.greater(sum_lag));
        let last_row = rows_are_axis_lags.select(axis_lag, sum_lag);
        let last_bit = axis_lag + sum_lag - last_row;

        let shape = few_rows.without(rows_are_axis_lags) + last_row.min(few_rows - simd.splat_u32(1));
        // A level gains a bit, but each leap of (2, -1) that the board's edge holds up costs one more.
        let likely_levels = last_bit + (last_bit.saturating_sub_u16(y_behind) & rows_are_axis_lags);
        Windows {
            x: Clearance { behind: x_behind, ahead: last - x_behind },
            y: Clearance { behind: y_behind, ahead: last - y_behind },
            bound,
            last_bit,
            last_row,
            bucket: shape << LENGTHS.trailing_zeros() | length_class(simd, likely_levels),
            case,
        }
    }

    #[inline(always)]
    pub fn pack<S: Simd<U32s = V>>(self, simd: S, packed: &mut [Packed; U32_LANES]) {
        let words = simd.transposed([
            self.x.behind | self.x.ahead << 16,
            self.y.behind | self.y.ahead << 16,
            self.bound | self.last_bit << 16,
            self.case | self.last_row << 16 | self.bucket << 24,
        ]);
        for (lane, two) in words.iter().enumerate() {
            let mut halves = [0; U32_LANES];
            two.store(&mut halves);
            packed[lane].0.copy_from_slice(&halves[..4]);
            packed[lane + 4].0.copy_from_slice(&halves[4..]);
        }
    }

    /// The first `WIDEST_LANES` of `packed`.
    #[inline(always)]
    pub fn unpack<S: Simd<Widest = V>>(simd: S, packed: &[Packed]) -> Self {
        let mut words = [[0; MOST_LANES]; 4];
        for first in (0..S::WIDEST_LANES).step_by(U32_LANES) {
            let mut rows = [simd.splat_u32(0); 4];
            for (lane, row) in rows.iter_mut().enumerate() {
                *row = simd.quads(&packed[first + lane].0, &packed[first + lane + 4].0);
            }
            for (lanes, eight) in words.iter_mut().zip(simd.transposed(rows)) {
                eight.store(&mut lanes[first..]);
            }
        }
        let [x, y] = [simd.widest(&words[0]), simd.widest(&words[1])];
        let [limits, rest] = [simd.widest(&words[2]), simd.widest(&words[3])];
        let low = simd.splat_widest(0xffff);
        Windows {
            x: Clearance { behind: x & low, ahead: x >> 16 },
            y: Clearance { behind: y & low, ahead: y >> 16 },
            bound: limits & low,
            last_bit: limits >> 16,
            last_row: rest << 8 >> 24,
            bucket: rest >> 24,
            case: rest & low,
        }
    }
}

/// Four classes to each doubling of `levels`: the exponent of a float, and the two bits after it.
#[inline(always)]
fn length_class<S: Simd>(simd: S, levels: S::U32s) -> S::U32s {
    let four = simd.splat_u32(4);
    let class = (((levels >> 1) + four).float_bits() >> 21) - (four.float_bits() >> 21);
    class.min(simd.splat_u32(LENGTHS as u32 - 1))
}
