//! One case, eight of them in vectors, and the bound that no route beats.

use crate::kernel::buffer::piece;
use crate::kernel::simd::vector::{Simd, U32_LANES, U32s, Vector};

/// The numbers in one case: `side r1 c1 r2 c2`.
pub const FIELDS: usize = 5;

/// The answer where no sequence of moves reaches the target.
pub const UNREACHABLE: u32 = u32::MAX;

/// A board whose rows and columns run from 0 to `last`, and two squares on it.
#[derive(Clone, Copy, Debug)]
pub struct Trip {
    pub last: u32,
    pub from: (u32, u32),
    pub to: (u32, u32),
}

impl Trip {
    /// Returns the trip of one case. A coordinate equal to the side makes the board one larger.
    #[inline(always)]
    pub fn of(case: &[u32]) -> Trip {
        let last = case[1..FIELDS].iter().fold(case[0].saturating_sub(1), |last, &line| last.max(line));
        Trip { last, from: (case[1], case[2]), to: (case[3], case[4]) }
    }
}

/// Eight cases, a lane each.
#[derive(Clone, Copy)]
pub struct Trips<V> {
    pub side: V,
    pub from: (V, V),
    pub to: (V, V),
}

impl<V: U32s> Trips<V> {
    /// Returns the first eight of `cases`. If there are fewer, the spare lanes repeat the first.
    #[inline(always)]
    pub fn load<S: Simd<U32s = V>>(simd: S, cases: &[u32]) -> Trips<V> {
        let padded;
        let cases = if cases.len() >= U32_LANES * FIELDS {
            piece(cases, 0)
        } else {
            padded = padded_to_eight(cases);
            &padded
        };
        let [r1, c1, r2, c2] = four_fields(simd, cases, 1);
        Trips { side: four_fields(simd, cases, 0)[0], from: (r1, c1), to: (r2, c2) }
    }

    #[inline(always)]
    pub fn largest_coordinate(self) -> V {
        self.from.0.max(self.to.0).max(self.from.1.max(self.to.1))
    }

    /// Returns all ones in each lane where a coordinate is at least the side.
    #[inline(always)]
    pub fn are_outside(self) -> V {
        self.largest_coordinate().min(self.side).equals(self.side)
    }

    /// Returns how many rows apart the squares are, and how many columns.
    #[inline(always)]
    pub fn offset(self) -> (V, V) {
        (self.from.0.abs_diff(self.to.0), self.from.1.abs_diff(self.to.1))
    }
}

#[cold]
fn padded_to_eight(cases: &[u32]) -> [u32; U32_LANES * FIELDS] {
    let mut padded = [0; U32_LANES * FIELDS];
    padded.chunks_exact_mut(FIELDS).for_each(|case| case.copy_from_slice(&cases[..FIELDS]));
    padded[..cases.len()].copy_from_slice(cases);
    padded
}

/// Returns a vector for each of four fields, from the `first` on.
#[inline(always)]
fn four_fields<S: Simd>(simd: S, cases: &[u32; U32_LANES * FIELDS], first: usize) -> [S::U32s; 4] {
    let mut rows = [simd.splat_u32(0); 4];
    for (case, row) in rows.iter_mut().enumerate() {
        *row = simd.quads(piece(cases, FIELDS * case + first), piece(cases, FIELDS * (case + 4) + first));
    }
    simd.transposed(rows)
}

/// Returns the [`lower_bound`] of each lane. The compiler makes vector code of it, its division included.
#[inline(always)]
pub fn lower_bounds<S: Simd>(simd: S, far: S::U32s, near: S::U32s) -> S::U32s {
    let mut bounds = far.to_array();
    for (bound, near) in bounds.iter_mut().zip(near.to_array()) {
        *bound = lower_bound(*bound, near);
    }
    simd.u32s(&bounds)
}

/// Returns a bound that no route beats, for a target `far` squares away on one axis and `near <= far`
/// on the other. A move gains at most 2 on an axis and 3 on both, and changes the square's colour.
#[inline(always)]
pub fn lower_bound(far: u32, near: u32) -> u32 {
    let along = far - far / 2;
    // `far + near - 3 * along`, which those moves leave of the sum, in terms that cannot overflow.
    let left_over = near.saturating_sub(along + (far & 1));
    let moves = along + (left_over + 2) / 3;
    moves + ((moves ^ far ^ near) & 1)
}
