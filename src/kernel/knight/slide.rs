//! The rest of a long trip: one word of the target's row, which slides along behind the frontier's front.
//!
//! A window grows with the board, so to search all of it takes time by the square of the side. But only
//! the squares that have come farthest toward the target's bit are of use. So after the first levels, the
//! search drops the rows above the target's. From then on it drops the low half of the word whenever the
//! front has entered the high half, and a level costs the same on any board.
//!
//! To drop squares lights no false target, so a hit is as certain as before. A miss is not.

use super::edges::Orientation;
use super::frontier::{Effort, Frontier, ROW_BITS, Targets};
use crate::kernel::simd::vector::{Simd, U16s, Vector};

/// The levels between two slides, and the bits that a slide drops. The front gains at most a bit a level,
/// so it never runs off the word.
pub const LEG: u16 = ROW_BITS / 2;
/// A row slides if it has one of these bits.
pub const HIGH_HALF: u16 = u16::MAX << (ROW_BITS - LEG);

/// Goes on from `whole` until no target is open. `trigger` is `HIGH_HALF`, but for a test.
#[inline(always)]
pub fn search<S: Simd, O: Orientation, const ROWS: usize>(
    simd: S,
    whole: &Frontier<S, O, ROWS>,
    targets: &mut Targets<S::U16s>,
    trigger: u16,
    effort: &mut Effort,
) {
    let edges = whole.edges.counted_from(simd, O::lag(targets.row, simd.splat_u16(0)));
    let mut frontier = Frontier::<S, O, 1>::new([whole.row(simd, targets.row)], edges);
    while targets.are_open(simd) {
        slide(simd, &mut frontier, targets, trigger);
        let mut reached = simd.splat_u16(0);
        for _ in 0..LEG {
            frontier.advance(simd);
            reached = reached | targets.in_time(simd, frontier.rows[0]);
        }
        targets.light(simd, reached);
        effort.levels += u64::from(LEG);
        effort.words += u64::from(LEG);
    }
}

/// Drops the lowest `LEG` bits in each lane whose row has a bit of `trigger`, and whose target is past the word.
#[inline(always)]
pub fn slide<S: Simd, O: Orientation>(
    simd: S,
    frontier: &mut Frontier<S, O, 1>,
    targets: &mut Targets<S::U16s>,
    trigger: u16,
) {
    let zero = simd.splat_u16(0);
    let [row] = frontier.rows;
    let is_early = (row & simd.splat_u16(trigger)).equals(zero);
    let slides = targets.bit.greater(simd.splat_u16(ROW_BITS - 1)).without(is_early);
    let dropped = slides & simd.splat_u16(LEG);
    frontier.rows = [slides.select(row >> LEG.into(), row)];
    frontier.edges = frontier.edges.counted_from(simd, O::lag(zero, dropped));
    targets.bit = targets.bit - dropped;
}
