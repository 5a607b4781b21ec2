//! Numbers of up to three digits, in slots of four bytes.
//!
//! ```text
//! text     3 0 0 _ 7 _ 2 5 _          the last digit comes first in a slot,
//! slots    0 0 3 _ | 7 _ 0 0 | 5 2 _ 7        and the digits before its first blank count
//!
//! for each eight bytes:   their eight bits of the mask of ends look up a shuffle, which fills their slots
//! for each eight slots:   keep the digits that start each slot, and join them
//! ```
//!
//! At most four numbers end in eight bytes, so one shuffle does for all of them, and no step waits for
//! the length of an earlier number. The loops are apart because a shuffle fills about two slots, and a
//! vector converts eight.

use super::backward::Syntax;
use super::convert::Sink;
use super::slots::Batch;
use crate::kernel::buffer::{piece, piece_mut};
use crate::kernel::scan::arch::digits::Digits;
use crate::kernel::scan::window::{BATCH, CAPACITY, EndFinder, LEAD, WINDOW};
use crate::kernel::simd::vector::{BYTES, U32_LANES, Vector};

const SLOT: usize = 4;
/// The bytes whose ends look up one shuffle. It picks from those, and from as many before them.
const STEP: usize = 8;
/// More than a window's slots can fill, so that the compiler sees every store to be inside.
const WINDOW_SLOTS: usize = 512;
/// After a longer number, this many dense batches go to other methods before the next try.
const BACKOFF_BATCHES: u32 = 16;
// A step reaches back no further than the text that stands before a batch.
const _: () = assert!(STEP <= LEAD);

/// For each mask of ends in a step, the places of the four bytes before each end.
static SHUFFLES: [[u8; 2 * STEP]; 1 << STEP] = {
    let mut shuffles = [[0; 2 * STEP]; 1 << STEP];
    let mut ends = 0;
    while ends < shuffles.len() {
        let mut left = ends;
        let mut at = 0;
        while left != 0 && at < 2 * STEP {
            shuffles[ends][at] = (STEP + left.trailing_zeros() as usize - 1 - at % SLOT) as u8;
            at += 1;
            if at % SLOT == 0 {
                left &= left - 1;
            }
        }
        ends += 1;
    }
    shuffles
};

/// It starts on a cache line, so that no vector of slots straddles two.
#[repr(C, align(64))]
pub struct Tiny {
    slots: [u8; SLOT * CAPACITY + WINDOW_SLOTS],
    /// The dense batches that are still to pass before the next try.
    backoff: u32,
}

impl Tiny {
    pub fn new() -> Tiny {
        Tiny { slots: [0; SLOT * CAPACITY + WINDOW_SLOTS], backoff: 0 }
    }

    /// Returns whether the next batch will be tried.
    #[inline(always)]
    pub fn should_try(&self) -> bool {
        self.backoff == 0
    }

    /// Returns the count of numbers in `batch`, which it converts; or `None` if one is, or lately was, too long.
    /// `numbers` has eight places to spare. It reads no sign.
    #[inline(always)]
    pub fn read<S: Digits, N: Sink>(
        &mut self,
        simd: S,
        batch: &Batch,
        syntax: Syntax,
        numbers: &mut [N],
    ) -> Option<usize> {
        if !S::HAS_SHUFFLES {
            return None;
        }
        if !self.should_try() {
            // One window tells well enough whether the numbers have at most three digits in the mean.
            let count = EndFinder::default().ends(batch.inside[0]).len();
            self.backoff -= u32::from(count >= WINDOW / SLOT);
            return None;
        }
        let count = fill(simd.cpu(), batch, &mut self.slots);
        let eights = numbers[..count + U32_LANES - 1].chunks_exact_mut(U32_LANES);
        let mut all_kept = simd.splat_u8(0);
        for (slots, numbers) in self.slots.chunks_exact(BYTES).zip(eights) {
            let bytes = simd.u8s(slots);
            let stops = syntax.stops(simd, bytes);
            // Subtracting one from a slot sets every byte below its lowest stop. Only a full slot
            // borrows from the next, and then the batch fails anyway.
            let kept = simd.as_u8s(simd.as_u64s(stops) - simd.splat_u64(1 << 32 | 1)).without(stops);
            all_kept = all_kept | kept;
            for (number, lane) in
                numbers.iter_mut().zip(simd.fours(bytes & kept & simd.splat_u8(15)).to_array())
            {
                *number = N::of(lane.into());
            }
        }
        const LAST_OF_EACH_SLOT: u32 = 0x8888_8888;
        self.backoff = if all_kept.bits() & LAST_OF_EACH_SLOT == 0 { 0 } else { BACKOFF_BATCHES };
        self.should_try().then_some(count)
    }
}

dispatch! {
    /// Fills a slot for each token that ends in `batch`, and gives their count.
    fn fill(batch: &Batch, slots: &mut [u8]) -> usize = fill_on;
}

#[inline(always)]
fn fill_on<S: Digits>(simd: S, batch: &Batch, slots: &mut [u8]) -> usize {
    // The masks go through memory, where a step loads its byte in one instruction, and not in three.
    let mut all_ends = [[0; WINDOW / STEP]; BATCH];
    let mut finder = EndFinder::default();
    for (ends, &inside) in all_ends.iter_mut().zip(batch.inside) {
        *ends = finder.ends(inside).0.to_le_bytes();
    }
    let mut filled = 0;
    let mut rest = &batch.text[LEAD - STEP..];
    for ends in &all_ends[..batch.inside.len()] {
        let text: &[u8; STEP + WINDOW] = piece(rest, 0);
        rest = &rest[WINDOW..];
        let slots: &mut [u8; WINDOW_SLOTS] = piece_mut(slots, filled);
        let mut count = 0;
        for (step, &ends) in ends.iter().enumerate() {
            let ends = usize::from(ends);
            *piece_mut(slots, SLOT * count) = simd.shuffle_half(piece(text, STEP * step), &SHUFFLES[ends]);
            count += ends.count_ones() as usize;
        }
        filled += SLOT * count;
    }
    // The last vector's spare slots hold no digit, so that they cannot seem full.
    *piece_mut(slots, filled) = [0; BYTES];
    filled / SLOT
}
