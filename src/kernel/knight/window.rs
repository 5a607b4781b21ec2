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

use super::trip::{Trip, lower_bound};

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

/// The lines of the board that lie behind the start on one axis, and those ahead of it.
#[derive(Clone, Copy, Default)]
pub struct Clearance {
    pub behind: u32,
    pub ahead: u32,
}

/// The window for one bound. The start is its first bit, and the target its last.
#[derive(Clone, Copy, Default)]
pub struct Window {
    pub bound: u32,
    pub last_row: u32,
    pub last_bit: u32,
    pub rows_are_axis_lags: bool,
    pub x: Clearance,
    pub y: Clearance,
}

impl Window {
    /// The window for the lower bound plus `slack`, which is even.
    #[inline(always)]
    pub fn new(trip: Trip, slack: u32) -> Window {
        let behind = |from: u32, to: u32| pick(to < from, trip.last - from, from);
        let rows_behind = behind(trip.from.0, trip.to.0);
        let columns_behind = behind(trip.from.1, trip.to.1);
        let down = trip.from.0.abs_diff(trip.to.0);
        let across = trip.from.1.abs_diff(trip.to.1);
        let x_behind = pick(down >= across, rows_behind, columns_behind);
        let y_behind = rows_behind + columns_behind - x_behind;

        let far = down.max(across);
        let near = down.min(across);
        let bound = lower_bound(far, near) + slack;
        let target = Lag { axis: 2 * bound - far, sum: (3 * bound - far - near) / 2 };
        let rows_are_axis_lags = (target.axis <= target.sum) & (target.axis < FEW_ROWS as u32);
        let last_row = pick(rows_are_axis_lags, target.axis, target.sum);
        Window {
            bound,
            last_row,
            last_bit: target.axis + target.sum - last_row,
            rows_are_axis_lags,
            x: Clearance { behind: x_behind, ahead: trip.last - x_behind },
            y: Clearance { behind: y_behind, ahead: trip.last - y_behind },
        }
    }

    /// About how many levels will light the target. It only orders the searches.
    #[inline(always)]
    pub fn likely_levels(&self) -> u32 {
        // A level gains a bit, but each leap of (2, -1) that the board's edge holds up costs one more.
        self.last_bit + pick(self.rows_are_axis_lags, self.last_bit.saturating_sub(self.y.behind), 0)
    }
}

/// `if condition { yes } else { no }` with no branch, for a condition that is unpredictable.
#[inline(always)]
fn pick(condition: bool, yes: u32, no: u32) -> u32 {
    no ^ (yes ^ no) & u32::from(condition).wrapping_neg()
}
