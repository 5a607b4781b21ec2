//! The board's edges, as masks on the rows of a window (see `window`).
//!
//! At level `k` the pacer is at `(2k, k)`, so a square has `x = 2k - axis lag` and `y = k - drop`. Its
//! *drop* is twice its sum lag, less its axis lag. The board runs from `-behind` to `ahead` on each axis:
//!
//! ```text
//! 2k - x.ahead <= axis lag <= 2k + x.behind        k - y.ahead <= drop <= k + y.behind
//! ```

use super::window::{Lag, MAX_SIDE, Windows};
use crate::kernel::simd::vector::{Simd, U16s, Vector};

// No search has more levels than the board has lines, so `2k + behind` fits a signed lane.
const _: () = assert!(3 * MAX_SIDE <= i16::MAX as u32);

/// Those four limits at one level, as signed lanes.
#[derive(Clone, Copy)]
pub struct Edges<V> {
    least_axis_lag: V,
    most_axis_lag: V,
    least_drop: V,
    most_drop: V,
}

impl<V: U16s> Edges<V> {
    #[inline(always)]
    pub fn at_level_zero(windows: &Windows<V>) -> Self {
        let Windows { x_behind, y_behind, last_line, .. } = *windows;
        Edges {
            least_axis_lag: x_behind - last_line,
            most_axis_lag: x_behind,
            least_drop: y_behind - last_line,
            most_drop: y_behind,
        }
    }

    #[inline(always)]
    pub fn at_next_level<S: Simd<U16s = V>>(self, simd: S) -> Self {
        self.raised(simd.splat_u16(2), simd.splat_u16(1))
    }

    /// Returns the same edges for a window whose first bit is the square at `origin`.
    #[inline(always)]
    pub fn counted_from<S: Simd<U16s = V>>(self, simd: S, origin: Lag<V>) -> Self {
        self.raised(simd.splat_u16(0) - origin.axis, origin.axis - origin.sum - origin.sum)
    }

    #[inline(always)]
    fn raised(self, axis_lag: V, drop: V) -> Self {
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
    /// Returns the row and the bit of the square with that `lag`.
    fn place<T>(lag: Lag<T>) -> (T, T);
    /// Returns the lag of the square in that `row` and `bit`.
    fn lag<T>(row: T, bit: T) -> Lag<T>;
    /// Returns the bits of `row` whose squares are on the board.
    fn on_board<S: Simd>(simd: S, edges: &Edges<S::U16s>, row: u16) -> S::U16s;
}

pub struct AxisRows;

impl Orientation for AxisRows {
    #[inline(always)]
    fn place<T>(lag: Lag<T>) -> (T, T) {
        (lag.axis, lag.sum)
    }

    #[inline(always)]
    fn lag<T>(row: T, bit: T) -> Lag<T> {
        Lag { axis: row, sum: bit }
    }

    #[inline(always)]
    fn on_board<S: Simd>(simd: S, edges: &Edges<S::U16s>, row: u16) -> S::U16s {
        let axis_lag = simd.splat_u16(row);
        let is_off_x = edges.least_axis_lag.greater(axis_lag) | axis_lag.greater(edges.most_axis_lag);
        // Bit `b` drops by `2b - row`, so `b` runs from `(least + row) / 2`, rounded up, to `(most + row) / 2`.
        let first = (edges.least_drop + simd.splat_u16(row + 1)).signed_half();
        let end = (edges.most_drop + simd.splat_u16(row + 2)).signed_half();
        U16s::bits_between(first, end).without(is_off_x)
    }
}

pub struct SumRows;

impl Orientation for SumRows {
    #[inline(always)]
    fn place<T>(lag: Lag<T>) -> (T, T) {
        (lag.sum, lag.axis)
    }

    #[inline(always)]
    fn lag<T>(row: T, bit: T) -> Lag<T> {
        Lag { axis: bit, sum: row }
    }

    #[inline(always)]
    fn on_board<S: Simd>(simd: S, edges: &Edges<S::U16s>, row: u16) -> S::U16s {
        // Bit `b` has the axis lag `b`.
        let within_x = S::U16s::bits_between(edges.least_axis_lag, edges.most_axis_lag + simd.splat_u16(1));
        // It drops by `2 * row - b`, so `b` runs from `2 * row - most` to `2 * row - least`.
        let first = simd.splat_u16(2 * row) - edges.most_drop;
        let end = simd.splat_u16(2 * row + 1) - edges.least_drop;
        within_x & U16s::bits_between(first, end)
    }
}
