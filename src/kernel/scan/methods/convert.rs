//! A classified batch becomes numbers of any width, with no branch that depends on a number's length.
//!
//! ```text
//! for each place where a token ends:   copy the 8, 16 or 32 bytes before it into a slot
//! for each vector of slots:            keep the digits that end each slot, join them, and store them
//! ```
//!
//! No step waits for the length of an earlier number. Slots are as short as the last batch allowed.
//! If a number fills its slot, the batch is done again with longer ones.

use super::backward::{Backward, Syntax};
use super::slots::{self, Batch, FEWEST_TOKENS_TO_ADAPT, Size, Slots};
use crate::kernel::scan::arch::digits::Digits;
use crate::kernel::scan::window::OTHER;
use crate::kernel::simd::vector::{U64_LANES, U64s, Vector};

const E8: u64 = 100_000_000;
const E16: u64 = E8 * E8;
/// The most that may stand before a number's last sixteen digits, if it is to fit 64 bits.
const MOST_ABOVE_E16: u64 = u64::MAX / E16 - 1;

/// What the numbers of a batch had in common.
#[derive(Clone, Copy)]
pub struct Converted {
    pub count: usize,
    /// The union of their magnitudes' bits. It may be 0 for short slots.
    pub bits: u64,
    /// A number filled a slot that is not long.
    pub is_unfinished: bool,
}

/// A type that the numbers are stored as. The public reader has another, of 64 bits.
pub trait Sink: Copy {
    /// The longest slot that is worth trying.
    const LONGEST: Size;

    fn of(lane: u64) -> Self;

    /// Stores the numbers of eight short slots. Gives a lane that is not zero if one filled its slot.
    fn store_short<S: Digits>(simd: S, syntax: Syntax, words: &[u64], numbers: &mut [Self]) -> S::U64s;
}

impl Sink for u32 {
    const LONGEST: Size = Size::Medium;

    #[inline(always)]
    fn of(lane: u64) -> u32 {
        lane as u32
    }

    #[inline(always)]
    fn store_short<S: Digits>(simd: S, syntax: Syntax, words: &[u64], numbers: &mut [u32]) -> S::U64s {
        let mut low = Backward::new(simd, syntax);
        let mut high = low;
        let joined = simd.join(low.digits(simd.u64s(words)), high.digits(simd.u64s(&words[U64_LANES..])));
        let [a, b, e, f, c, d, g, h] = joined.to_array();
        numbers.copy_from_slice(&simd.u32s(&[a, b, c, d, e, f, g, h]).to_array());
        low.unfinished | high.unfinished
    }
}

/// Converts `batch` in the shortest slots that hold its numbers. `numbers` has a step to spare.
/// In a long slot, a number past 63 bits becomes `OTHER`.
#[inline(always)]
pub fn convert<S: Digits, N: Sink>(
    simd: S,
    batch: &Batch,
    syntax: Syntax,
    slots: &mut Slots,
    numbers: &mut [N],
) -> Converted {
    // Each call names its size, and so gets a loop of its own.
    let mut done = Converted { count: 0, bits: 0, is_unfinished: true };
    if slots.size == Size::Short {
        done = in_slots_of(simd, batch, Size::Short, syntax, slots, numbers);
    }
    if done.is_unfinished && (slots.size != Size::Long || N::LONGEST == Size::Medium) {
        done = in_slots_of(simd, batch, Size::Medium, syntax, slots, numbers);
    }
    if done.is_unfinished && N::LONGEST == Size::Long {
        done = in_slots_of(simd, batch, Size::Long, syntax, slots, numbers);
    }
    slots.size = match done.bits {
        _ if done.count < FEWEST_TOKENS_TO_ADAPT => slots.size,
        0..=9_999_999 => Size::Short,
        10_000_000..=999_999_999_999_999 => Size::Medium,
        _ => Size::Long,
    };
    done
}

/// Converts `batch` in slots of one `size`.
#[inline(always)]
fn in_slots_of<S: Digits, N: Sink>(
    simd: S,
    batch: &Batch,
    size: Size,
    syntax: Syntax,
    slots: &mut Slots,
    numbers: &mut [N],
) -> Converted {
    let count = slots::fill(simd.cpu(), slots, batch, size);
    let mut unfinished = simd.splat_u64(0);
    let mut bits = simd.splat_u64(0);
    let steps = numbers[..count + size.step() - 1].chunks_exact_mut(size.step());
    for (words, numbers) in slots.words().chunks_exact(size.step() * size.words()).zip(steps) {
        if size == Size::Short {
            unfinished = unfinished | N::store_short(simd, syntax, words, numbers);
            continue;
        }
        let slot = slots::load(simd, words, size);
        let mut read = Backward::new(simd, syntax);
        let last = read.digits(slot.last);
        let halves = simd.join_in_lanes(read.digits(slot.middle), last);
        let mut magnitudes = halves.multiply_low(simd.splat_u64(E8)) + (halves >> 32);
        if size == Size::Medium {
            unfinished = unfinished | read.unfinished;
            store(read.signed(magnitudes), numbers);
        } else {
            // A product takes factors of 32 bits, so 10¹⁶ comes in halves.
            let upper = simd.join_four(read.digits(slot.first));
            magnitudes = magnitudes
                + upper.multiply_low(simd.splat_u64(E16))
                + (upper.multiply_low(simd.splat_u64(E16 >> 32)) << 32);
            // The top bit says that it is past 63 bits, that the product overflowed, or that digits go on.
            let excess = magnitudes | (simd.splat_u64(MOST_ABOVE_E16) - upper) | read.unfinished;
            let is_too_long = simd.splat_u64(0) - (excess >> 63);
            let too_long = simd.splat_u64(OTHER as u64) & is_too_long;
            store(read.signed(magnitudes).without(is_too_long) | too_long, numbers);
        }
        bits = bits | magnitudes;
    }
    let bits = bits.to_array().iter().fold(0, |all, lane| all | lane);
    Converted { count, bits, is_unfinished: !unfinished.is_zero() }
}

#[inline(always)]
pub fn store<N: Sink>(lanes: impl U64s, numbers: &mut [N]) {
    for (number, lane) in numbers[..U64_LANES].iter_mut().zip(lanes.to_array()) {
        *number = N::of(lane);
    }
}
