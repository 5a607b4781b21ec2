//! The closed form: the lower bound is exact, except for a few short trips and tiny boards.

use super::format::{Batches, FIELDS, Knights, trip};
use super::trip::{Trip, UNREACHABLE, lower_bound};
use crate::kernel::scan::lenient::scanner;
use crate::kernel::simd::cpu::Cpu;
use crate::kernel::simd::vector::{Simd, U32_LANES, Vector};
use crate::kernel::submission;

/// The farthest, on either axis, that a target can be whose bound is not exact.
pub const LONGEST_SHORT_TRIP: u32 = 3;
/// What [`long_trip`] gives for a trip that is not long.
const SHORT: u32 = 0;

/// The fewest moves to a target farther than that, on any board; else [`SHORT`].
#[inline(always)]
fn long_trip(trip: Trip) -> u32 {
    let (far, near) = offset(trip);
    if far > LONGEST_SHORT_TRIP { lower_bound(far, near) } else { SHORT }
}

#[inline(always)]
fn offset(trip: Trip) -> (u32, u32) {
    let down = trip.from.0.abs_diff(trip.to.0);
    let across = trip.from.1.abs_diff(trip.to.1);
    (down.max(across), down.min(across))
}

/// The fewest moves to any other target, or [`UNREACHABLE`].
#[cold]
pub fn short_trip(trip: Trip) -> u32 {
    let on_edge = |line: u32| line == 0 || line == trip.last;
    let in_corner = |square: (u32, u32)| on_edge(square.0) && on_edge(square.1);
    let at_corner = in_corner(trip.from) || in_corner(trip.to);
    match offset(trip) {
        (0, 0) => 0,
        _ if trip.last < 2 => UNREACHABLE,
        _ if trip.last == 2 => three_by_three(trip),
        (1, 0) => 3,
        (2, 2) => 4,
        // Both squares that would join these in two moves lie off the board.
        (1, 1) if at_corner => 4,
        (3, 0) if at_corner && trip.last == 3 => 5,
        (far, near) => lower_bound(far, near),
    }
}

/// On a 3×3 board the moves join the outer squares in one ring, and never reach the centre.
fn three_by_three(trip: Trip) -> u32 {
    const PLACE_IN_RING: [[u32; 3]; 3] = [[0, 3, 6], [5, UNREACHABLE, 1], [2, 7, 4]];
    let from = PLACE_IN_RING[trip.from.0 as usize][trip.from.1 as usize];
    let to = PLACE_IN_RING[trip.to.0 as usize][trip.to.1 as usize];
    if from == UNREACHABLE || to == UNREACHABLE {
        return UNREACHABLE;
    }
    from.abs_diff(to).min(8 - from.abs_diff(to))
}

dispatch! {
    /// Answers valid cases in closed form.
    fn by_formula(cases: &[u32], moves: &mut [u32]) -> () = by_formula_on;
}

#[inline(always)]
fn by_formula_on<S: Simd>(simd: S, cases: &[u32], moves: &mut [u32]) {
    // The first loop has no branch and no call, so the compiler does eight cases a step.
    for (case, moves) in cases.chunks_exact(FIELDS).zip(moves.iter_mut()) {
        *moves = long_trip(trip(case));
    }
    for (cases, moves) in cases.chunks(64 * FIELDS).zip(moves.chunks_mut(64)) {
        let mut shorts = short_bits(simd, moves);
        while shorts != 0 {
            let index = shorts.trailing_zeros() as usize;
            moves[index] = short_trip(trip(&cases[index * FIELDS..]));
            shorts &= shorts - 1;
        }
    }
}

/// Bit `i` is set where `moves[i]` is [`SHORT`]. There are at most 64.
#[inline(always)]
fn short_bits<S: Simd>(simd: S, moves: &[u32]) -> u64 {
    let eights = moves.chunks_exact(U32_LANES);
    let mut bits = eights.remainder().iter().rfold(0, |bits, &last| bits << 1 | u64::from(last == SHORT));
    for eight in eights.rev() {
        bits = bits << U32_LANES | u64::from(simd.u32s(eight).equals(simd.splat_u32(SHORT)).bits());
    }
    bits
}

/// The engine without a search.
#[derive(Debug)]
pub struct Formula(pub Cpu);

impl Batches for Formula {
    fn max_side(&self) -> u32 {
        u32::MAX
    }

    fn solve(&mut self, cases: &[u32], moves: &mut [u32]) -> usize {
        by_formula(self.0, cases, moves);
        moves.len()
    }
}

/// Answers standard input on standard output.
#[allow(dead_code)] // Only a submission starts here.
pub fn main() -> std::io::Result<()> {
    let cpu = Cpu::best();
    submission::run(scanner(cpu), Knights::new(cpu, Formula(cpu)))
}
