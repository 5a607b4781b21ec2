//! Numbers of any width, with no branch that depends on a number's length.
//!
//! ```text
//! for each place where a token ends:   copy the 8, 16 or 24 bytes before it into a slot
//! for each vector of slots:            keep the digits that end each slot, and join them
//! ```
//!
//! No step waits for the length of an earlier number. Slots are as short as the last batch allowed.
//! If a number fills its slot, the batch is done again with longer ones.

use crate::kernel::buffer::{piece, piece_mut, zeros};
use crate::kernel::scan::arch::digits::{Digits, PER_WINDOW};
use crate::kernel::simd::vector::{U64s, Vector};

/// The windows of 64 bytes in a batch: few enough that its slots stay in the first-level cache.
pub const BATCH: usize = 64;
/// The text that must stand before a batch: the longest slot.
pub const LEAD: usize = 24;
/// The most tokens in a batch, and spare slots for the last window and the last vector.
pub const CAPACITY: usize = (BATCH + 1) * PER_WINDOW;

/// The bytes in a slot. It holds a number of one digit fewer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    Eight,
    Sixteen,
    TwentyFour,
}

impl Size {
    /// A size that holds any number whose bits are among `bits`.
    pub fn for_bits(bits: u64) -> Size {
        match bits {
            0..=9_999_999 => Size::Eight,
            10_000_000..=999_999_999_999_999 => Size::Sixteen,
            _ => Size::TwentyFour,
        }
    }
}

/// Some windows of text, classified.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    /// From `LEAD` bytes before the first window.
    pub text: &'a [u8],
    /// For each window, the bytes that are part of a token.
    pub inside: &'a [u64],
    /// Whether the byte before the first window is.
    pub starts_inside: bool,
}

pub struct Slots {
    /// The size to try first.
    pub size: Size,
    /// How many slots each window fills, whether it needs them or not: a loop that ended with the
    /// window's tokens would mispredict. It follows the density of the last batch.
    usual: usize,
    /// A word or two for each slot, and from `2 * CAPACITY` on the first words of the longest slots.
    words: Vec<u64>,
}

impl Slots {
    pub fn new() -> Slots {
        Slots { size: Size::Eight, usual: 0, words: zeros(3 * CAPACITY) }
    }

    /// Fills a slot for each token that ends in `batch`, and gives their count.
    #[inline(always)]
    pub fn fill<S: Digits>(&mut self, simd: S, batch: Batch, size: Size) -> usize {
        let words: &mut [u64; 3 * CAPACITY] = piece_mut(&mut self.words, 0);
        let mut before = u64::from(batch.starts_inside);
        let mut count = 0;
        for (text, &inside) in batch.text.windows(LEAD + 64).step_by(64).zip(batch.inside) {
            let ends = (inside << 1 | before) & !inside;
            before = inside >> 63;
            let found = ends.count_ones() as usize;
            let filled = found.max(self.usual);
            // The remainder changes nothing, and shows the compiler that every slot exists.
            let first = count % (BATCH * PER_WINDOW);
            if size == Size::Eight {
                simd.copy_words(piece(text, LEAD - 8), ends, filled, piece_mut(words, first));
            } else {
                copy_double_words(piece(text, LEAD - 16), ends, filled, piece_mut(words, 2 * first));
            }
            if size == Size::TwentyFour {
                simd.copy_words(piece(text, 0), ends, filled, piece_mut(words, 2 * CAPACITY + first));
            }
            count += found;
        }
        // Half a token more than the mean, rounded up.
        self.usual = (2 * count / batch.inside.len().max(1) + 3) / 2;
        // The last vector's spare slots hold no digit, so that they cannot seem too short.
        let per_slot = if size == Size::Eight { 1 } else { 2 };
        *piece_mut(words, per_slot * count) = [0; 8];
        count
    }

    /// The last word or two of each slot, in the order of the text.
    #[inline(always)]
    pub fn last_words(&self) -> &[u64] {
        &self.words[..2 * CAPACITY]
    }

    /// The first word of each slot of 24 bytes.
    #[inline(always)]
    pub fn first_words(&self) -> &[u64] {
        &self.words[2 * CAPACITY..]
    }
}

/// As [`Digits::copy_words`], for sixteen bytes.
#[inline(always)]
fn copy_double_words(text: &[u8; 80], mut ends: u64, count: usize, slots: &mut [u64; 2 * PER_WINDOW]) {
    for (index, two) in slots.chunks_exact_mut(4).enumerate() {
        for slot in two.chunks_exact_mut(2) {
            let bytes: &[u8; 16] = piece(text, ends.trailing_zeros() as usize);
            let words = [u64::from_le_bytes(*piece(bytes, 0)), u64::from_le_bytes(*piece(bytes, 8))];
            slot.copy_from_slice(&words);
            ends &= ends.wrapping_sub(1);
        }
        if 2 * index + 2 >= count {
            break;
        }
    }
}

/// Four numbers, as they are read backward from their ends, a word at a time.
#[derive(Clone, Copy)]
pub struct Backward<S: Digits> {
    simd: S,
    /// All ones where only digits have come so far.
    pub open: S::U64s,
    /// Not zero where the digits stopped at a minus sign.
    pub minus: S::U64s,
}

impl<S: Digits> Backward<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Backward { simd, open: simd.splat_u64(u64::MAX), minus: simd.splat_u64(0) }
    }

    /// The values of the digits in `words` that belong to the numbers, the last digit lowest.
    #[inline(always)]
    pub fn digits(&mut self, words: S::U64s) -> S::U8s {
        let simd = self.simd;
        let bytes = simd.as_u8s(words.swap_bytes());
        let is_digit = simd.as_u64s(simd.is_digit(bytes));
        // Adding one carries through the lowest run of digits, and into the byte that stops it.
        let carried = is_digit - self.open;
        self.minus = self.minus | carried & simd.as_u64s(bytes.equals(simd.splat_u8(b'-')));
        self.open = self.open & is_digit.equals(simd.splat_u64(u64::MAX));
        simd.as_u8s(is_digit.without(carried)) & bytes & simd.splat_u8(15)
    }

    /// The numbers in the first four of these slots of two words.
    #[inline(always)]
    pub fn sixteen_digits(&mut self, slots: &[u64]) -> S::U64s {
        let [earlier, last] = self.simd.unzipped(slots);
        let last = self.digits(last);
        let earlier = self.digits(earlier);
        let halves = self.simd.join_in_lanes(earlier, last);
        halves.multiply_low(self.simd.splat_u64(100_000_000)) + (halves >> 32)
    }
}
