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
//!     0 1 2 3 4 5 6 7  x         and must reach the last at level 5.
//! ```

use super::trip::{Trip, lower_bound};

/// What each of the eight moves adds to (axis lag, sum lag): first the pacer's own (2, 1), then
/// (2, -1), (1, 2), (1, -2), (-1, 2), (-1, -2), (-2, 1) and (-2, -1).
pub const LAGS: [(u32, u32); 8] = [(0, 0), (0, 1), (1, 0), (1, 2), (3, 1), (3, 3), (4, 2), (4, 3)];

/// The slope of an edge that takes whole rows: steeper than any window is long.
const STEEP: i32 = 1 << 14;

/// The window for one bound. The start is its first bit, and the target its last.
#[derive(Clone, Copy)]
pub struct Window {
    pub bound: u32,
    pub rows_are_axis_lags: bool,
    pub last_row: usize,
    pub last_bit: usize,
    /// Where the board's edges cross the first row at level 0, in half bits. The board begins at
    /// the later of the first two, and ends at the earlier of the others.
    pub edges: [i32; 4],
}

/// How the first and third edges, and the other two, move: (a row, a level).
pub const fn slopes(rows_are_axis_lags: bool) -> [(i32, i32); 2] {
    if rows_are_axis_lags { [(-STEEP, 2 * STEEP), (1, 1)] } else { [(0, 4), (4, -2)] }
}

/// One axis, mirrored so that the target is ahead, with the start at 0.
struct Axis {
    target: i32,
    first: i32,
    last: i32,
}

impl Window {
    /// The window for the lower bound plus `slack`, which is even.
    #[inline(always)]
    pub fn new(trip: Trip, slack: u32) -> Window {
        let mirrored = |from: u32, to: u32| {
            let start = if to < from { trip.last - from } else { from } as i32;
            Axis { target: from.abs_diff(to) as i32, first: -start, last: trip.last as i32 - start }
        };
        let (down, across) = (mirrored(trip.from.0, trip.to.0), mirrored(trip.from.1, trip.to.1));
        let (x, y) = if down.target >= across.target { (down, across) } else { (across, down) };
        let bound = lower_bound(x.target as u32, y.target as u32) + slack;
        let axis_lag = (2 * bound as i32 - x.target) as usize;
        let sum_lag = (3 * bound as i32 - x.target - y.target) as usize / 2;
        // Each edge solves `x = 2k - axis lag` or `y = k + axis lag - 2 sum lag` for the bit.
        let edges = if axis_lag <= sum_lag {
            [-STEEP * x.last, 1 - y.last, STEEP * (1 - x.first), 2 - y.first]
        } else {
            [-2 * x.last, 2 * y.first, 2 - 2 * x.first, 2 + 2 * y.last]
        };
        let (last_row, last_bit) = (axis_lag.min(sum_lag), axis_lag.max(sum_lag));
        Window { bound, rows_are_axis_lags: axis_lag <= sum_lag, last_row, last_bit, edges }
    }
}
