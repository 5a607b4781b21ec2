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
//! lags. At the lowest bound, one of its sides is at most four long. That side goes in the rows
//! of a vector, and the other in the bits of each row.

use super::Trip;

/// What each of the eight moves adds to (axis lag, sum lag): first the pacer's own (2, 1), then
/// (2, -1), (1, 2), (1, -2), (-1, 2), (-1, -2), (-2, 1) and (-2, -1).
pub const LAGS: [(u32, u32); 8] = [(0, 0), (0, 1), (1, 0), (1, 2), (3, 1), (3, 3), (4, 2), (4, 3)];

/// The slope of an edge that takes whole rows: steeper than any window is long.
const STEEP: i64 = 1 << 14;

/// One axis, mirrored so that the target is ahead, with the start at 0.
#[derive(Clone, Copy)]
pub struct Axis {
    pub target: i64,
    first: i64,
    last: i64,
}

/// The far axis and the near one.
#[inline(always)]
pub fn axes(trip: Trip) -> (Axis, Axis) {
    let mirrored = |from: u32, to: u32| {
        let start = i64::from(if to < from { trip.last - from } else { from });
        Axis { target: i64::from(from.abs_diff(to)), first: -start, last: i64::from(trip.last) - start }
    };
    let (down, across) = (mirrored(trip.from.0, trip.to.0), mirrored(trip.from.1, trip.to.1));
    if down.target >= across.target { (down, across) } else { (across, down) }
}

/// Where an edge of the board crosses the window, in half bits.
#[derive(Clone, Copy)]
pub struct Edge {
    pub at: i64,
    pub per_row: i64,
    pub per_level: i64,
}

/// The window for one bound. The start is its first bit, and the target its last.
pub struct Window {
    pub rows_are_axis_lags: bool,
    pub last_row: usize,
    pub last_bit: usize,
    /// The board begins at the later of the first two, and ends at the earlier of the others.
    pub edges: [Edge; 4],
}

impl Window {
    /// `bound` is at least the lower bound, and of the same parity.
    #[inline(always)]
    pub fn new(x: Axis, y: Axis, bound: u32) -> Window {
        let axis_lag = (2 * i64::from(bound) - x.target) as usize;
        let sum_lag = (3 * i64::from(bound) - x.target - y.target) as usize / 2;
        let edge = |at, per_row, per_level| Edge { at, per_row, per_level };
        // Each edge solves `x = 2k - axis lag` or `y = k + axis lag - 2 sum lag` for the bit.
        if axis_lag <= sum_lag {
            let edges = [
                edge(-STEEP * x.last, -STEEP, 2 * STEEP),
                edge(1 - y.last, 1, 1),
                edge(STEEP * (1 - x.first), -STEEP, 2 * STEEP),
                edge(2 - y.first, 1, 1),
            ];
            Window { rows_are_axis_lags: true, last_row: axis_lag, last_bit: sum_lag, edges }
        } else {
            let edges = [
                edge(-2 * x.last, 0, 4),
                edge(2 * y.first, 4, -2),
                edge(2 - 2 * x.first, 0, 4),
                edge(2 + 2 * y.last, 4, -2),
            ];
            Window { rows_are_axis_lags: false, last_row: sum_lag, last_bit: axis_lag, edges }
        }
    }
}
