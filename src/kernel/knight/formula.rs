//! The closed form: the lower bound is exact, except for a few short trips and tiny boards.

use super::format::{Batches, Knights};
use super::trip::{FIELDS, Trip, Trips, UNREACHABLE, lower_bound, lower_bounds};
use crate::kernel::bits::SetBits;
use crate::kernel::scan::lenient::scanner;
use crate::kernel::simd::cpu::Cpu;
use crate::kernel::simd::vector::{Simd, U32_LANES, U32s, Vector};
use crate::kernel::submission;

/// The farthest, on either axis, that a target can be whose bound is not exact.
pub const LONGEST_SHORT_TRIP: u32 = 3;

/// Returns the fewest moves of any one trip, or [`UNREACHABLE`].
#[inline(always)]
pub fn fewest_moves(trip: Trip) -> u32 {
    let down = trip.from.0.abs_diff(trip.to.0);
    let across = trip.from.1.abs_diff(trip.to.1);
    let (far, near) = (down.max(across), down.min(across));
    if far > LONGEST_SHORT_TRIP {
        return lower_bound(far, near);
    }
    if trip.last <= 2 && far > 0 {
        return if trip.last == 2 { three_by_three(trip.from, trip.to) } else { UNREACHABLE };
    }
    // With `|` and `&`, since a branch on a short trip's offset would mispredict.
    let on_edge = |line: u32| (line == 0) | (line == trip.last);
    let at_corner = on_edge(trip.from.0) & on_edge(trip.from.1) | on_edge(trip.to.0) & on_edge(trip.to.1);
    let is = |offset: (u32, u32)| (far == offset.0) & (near == offset.1);
    // At a corner, the squares that the shortest routes would pass lie off the board.
    let takes_two_more = is((1, 0)) | is((2, 2)) | at_corner & (is((1, 1)) | is((3, 0)) & (trip.last == 3));
    lower_bound(far, near) + 2 * u32::from(takes_two_more)
}

/// On a 3×3 board the moves join the outer squares in one ring, and never reach the centre.
#[cold]
fn three_by_three(from: (u32, u32), to: (u32, u32)) -> u32 {
    const PLACE_IN_RING: [[u32; 3]; 3] = [[0, 3, 6], [5, UNREACHABLE, 1], [2, 7, 4]];
    let from = PLACE_IN_RING[from.0 as usize][from.1 as usize];
    let to = PLACE_IN_RING[to.0 as usize][to.1 as usize];
    if from == UNREACHABLE || to == UNREACHABLE {
        return UNREACHABLE;
    }
    from.abs_diff(to).min(8 - from.abs_diff(to))
}

dispatch! {
    /// Answers any cases in closed form, and tells whether all lay inside their boards.
    fn by_formula(cases: &[u32], moves: &mut [u32]) -> bool = by_formula_on;
}

#[inline(always)]
fn by_formula_on<S: Simd>(simd: S, cases: &[u32], moves: &mut [u32]) -> bool {
    let last_few = cases.chunks_exact(U32_LANES * FIELDS).remainder();
    let mut outside =
        if last_few.is_empty() { simd.splat_u32(0) } else { Trips::load(simd, last_few).are_outside() };
    // The short trips of 64 cases are gathered in a mask, so that looking for them mispredicts seldom.
    for (cases, moves) in cases.chunks(64 * FIELDS).zip(moves.chunks_mut(64)) {
        let mut shorts = 0;
        let mut first = 0;
        let mut eights = moves.chunks_exact_mut(U32_LANES);
        for (cases, moves) in cases.chunks_exact(U32_LANES * FIELDS).zip(&mut eights) {
            let trips = Trips::load(simd, cases);
            outside = outside | trips.are_outside();
            let (down, across) = trips.offset();
            let far = down.max(across);
            moves.copy_from_slice(&lower_bounds(simd, far, down.min(across)).to_array());
            shorts |= u64::from(far.min(simd.splat_u32(LONGEST_SHORT_TRIP)).equals(far).bits()) << first;
            first += U32_LANES;
        }
        // The last cases, too few for a vector, go with the short ones.
        for index in first..moves.len() {
            shorts |= 1 << index;
        }
        for index in SetBits(shorts) {
            moves[index] = fewest_moves(Trip::of(&cases[index * FIELDS..]));
        }
    }
    outside.is_zero()
}

/// The engine without a search.
#[derive(Debug)]
pub struct Formula(pub Cpu);

impl Batches for Formula {
    #[inline]
    fn max_side(&self) -> u32 {
        u32::MAX
    }

    fn solve(&mut self, cases: &[u32], moves: &mut [u32]) -> usize {
        by_formula(self.0, cases, moves);
        moves.len()
    }

    fn solve_if_inside(&mut self, _: Cpu, cases: &[u32], moves: &mut [u32]) -> Option<usize> {
        by_formula(self.0, cases, moves).then_some(moves.len())
    }
}

/// Answers standard input on standard output.
#[allow(dead_code)] // Only a submission starts here.
pub fn main() -> std::io::Result<()> {
    let cpu = Cpu::best();
    submission::run(scanner(cpu), Knights::new(cpu, Formula(cpu)))
}
