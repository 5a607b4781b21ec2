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
use crate::kernel::simd::vector::{Simd, U16_LANES, U16s, U32_LANES, U32s, Vector};

/// The largest side that a search takes.
pub const MAX_SIDE: u32 = 10_000;
/// The most rows of a window at the lowest bound, if they are axis lags, and if they are sum lags.
pub const AXIS_ROWS: usize = 4;
pub const SUM_ROWS: usize = 3;

/// How far a square is behind the pacer, or what a move adds to that.
#[derive(Clone, Copy)]
pub struct Lag<T> {
    pub axis: T,
    pub sum: T,
}

/// The eight moves: first the pacer's own (2, 1), then (2, -1), (1, 2), (1, -2), (-1, 2), (-1, -2),
/// (-2, 1) and (-2, -1).
pub const LAGS: [Lag<u32>; 8] = [
    Lag { axis: 0, sum: 0 },
    Lag { axis: 0, sum: 1 },
    Lag { axis: 1, sum: 0 },
    Lag { axis: 1, sum: 2 },
    Lag { axis: 3, sum: 1 },
    Lag { axis: 3, sum: 3 },
    Lag { axis: 4, sum: 2 },
    Lag { axis: 4, sum: 3 },
];

/// The classes by how many levels a search is likely to take.
pub const LENGTHS: usize = 32;
/// A *bucket* holds windows that share a vector well: those of one orientation and one class by length.
/// The buckets whose rows are axis lags come first.
pub const BUCKETS: usize = 2 * LENGTHS;

/// Windows, a lane each. The start is a window's first bit, and the target its last.
#[derive(Clone, Copy)]
pub struct Windows<V> {
    /// The lines of the board that lie behind the start.
    pub x_behind: V,
    pub y_behind: V,
    /// The side less one.
    pub last_line: V,
    pub bound: V,
    pub target: Lag<V>,
}

/// One window in 16 bytes, so that sorting moves it with one load and one store. Each word holds two fields.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct Packed([u32; 4]);

// No field of a window is larger than the side.
const _: () = assert!(MAX_SIDE <= u16::MAX as u32);

impl Packed {
    /// The most cases that can be told apart.
    pub const MOST_CASES: usize = 1 << 16;

    inlined! {
        pub fn bound(&self) -> u32 { self.0[1] >> 16 }
        pub fn case(&self) -> usize { self.0[3] as usize & 0xffff }
        pub fn bucket(&self) -> usize { (self.0[3] as usize >> 16) % BUCKETS }
    }
}

impl<V: U32s> Windows<V> {
    /// Returns the windows of valid `trips`, at their lowest bounds.
    #[inline(always)]
    pub fn new<S: Simd<U32s = V>>(simd: S, trips: Trips<V>) -> Self {
        let Trips { from, to, .. } = trips;
        let last_line = trips.largest_coordinate().max(trips.side - simd.splat_u32(1));
        let rows_behind = from.0.greater(to.0).select(last_line - from.0, from.0);
        let columns_behind = from.1.greater(to.1).select(last_line - from.1, from.1);
        let (down, across) = trips.offset();
        let x_behind = across.greater(down).select(columns_behind, rows_behind);
        let y_behind = rows_behind + columns_behind - x_behind;

        let far = down.max(across);
        let bound = lower_bounds(simd, far, down.min(across));
        let target = Lag { axis: bound + bound - far, sum: (bound + bound + bound - down - across) >> 1 };
        Windows { x_behind, y_behind, last_line, bound, target }
    }

    #[inline(always)]
    fn bucket<S: Simd<U32s = V>>(&self, simd: S) -> V {
        let Lag { axis, sum } = self.target;
        let rows_are_axis_lags = simd.splat_u32(AXIS_ROWS as u32).greater(axis);
        // A level gains a bit, but each leap of (2, -1) that the board's edge holds up costs one more.
        let held_up = sum - sum.min(self.y_behind);
        let likely_levels = rows_are_axis_lags.select(sum + held_up, axis);
        simd.splat_u32(LENGTHS as u32).without(rows_are_axis_lags) + length_class(simd, likely_levels)
    }

    /// Stores each lane's window, with its bucket and the number of its `case`.
    #[inline(always)]
    pub fn pack<S: Simd<U32s = V>>(self, simd: S, case: V, packed: &mut [Packed; U32_LANES]) {
        let words = simd.transposed([
            self.x_behind | self.y_behind << 16,
            self.last_line | self.bound << 16,
            self.target.axis | self.target.sum << 16,
            case | self.bucket(simd) << 16,
        ]);
        for (lane, two) in words.iter().enumerate() {
            let halves = two.to_array();
            packed[lane].0.copy_from_slice(&halves[..4]);
            packed[lane + 4].0.copy_from_slice(&halves[4..]);
        }
    }
}

impl<V: U16s> Windows<V> {
    /// Returns the `packed` windows, each in the lane of its index.
    #[inline(always)]
    pub fn unpack<S: Simd<U16s = V>>(simd: S, packed: &[Packed; U16_LANES]) -> Self {
        let mut words = [[simd.splat_u32(0); 4]; 2];
        for (parity, words) in words.iter_mut().enumerate() {
            for (lane, row) in words.iter_mut().enumerate() {
                *row = simd.quads(&packed[2 * lane + parity].0, &packed[2 * (lane + 4) + parity].0);
            }
            *words = simd.transposed(*words);
        }
        let [even, odd] = words;
        let [x_behind, y_behind] = two_fields(simd, even[0], odd[0]);
        let [last_line, bound] = two_fields(simd, even[1], odd[1]);
        let [axis, sum] = two_fields(simd, even[2], odd[2]);
        Windows { x_behind, y_behind, last_line, bound, target: Lag { axis, sum } }
    }

    /// Returns the windows for two more moves, in which the pacer gains 4 on its axis and 6 on both.
    #[inline(always)]
    pub fn with_two_more_moves<S: Simd<U16s = V>>(self, simd: S) -> Self {
        let Lag { axis, sum } = self.target;
        let target = Lag { axis: axis + simd.splat_u16(4), sum: sum + simd.splat_u16(3) };
        Windows { bound: self.bound + simd.splat_u16(2), target, ..self }
    }
}

/// Returns the low halves and the high halves of the words of the `even` and the `odd` windows.
#[inline(always)]
fn two_fields<S: Simd>(simd: S, even: S::U32s, odd: S::U32s) -> [S::U16s; 2] {
    let low = simd.splat_u32(0xffff);
    [simd.as_u16s(even & low | odd << 16), simd.as_u16s(even >> 16 | odd.without(low))]
}

/// Returns four classes to each doubling of `levels`: the exponent of a float, and the two bits after it.
#[inline(always)]
fn length_class<S: Simd>(simd: S, levels: S::U32s) -> S::U32s {
    let four = simd.splat_u32(4);
    let class = (((levels >> 2) + four).float_bits() >> 21) - (four.float_bits() >> 21);
    class.min(simd.splat_u32(LENGTHS as u32 - 1))
}
