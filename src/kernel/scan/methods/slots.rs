//! Numbers of any width, with no branch that depends on a number's length.
//!
//! ```text
//! for each place where a token ends:   copy the 8, 16 or 32 bytes before it into a slot
//! for each vector of slots:            keep the digits that end each slot, and join them
//! ```
//!
//! No step waits for the length of an earlier number. Slots are as short as the last batch allowed.
//! If a number fills its slot, the batch is done again with longer ones.

use crate::kernel::buffer::{piece, piece_mut, zeros};
use crate::kernel::scan::arch::digits::{Digits, PER_WINDOW};
use crate::kernel::simd::vector::{U8s, U64s, Vector};

/// The windows of 64 bytes in a batch: few enough that its slots stay in the first-level cache.
pub const BATCH: usize = 64;
/// The text that must stand before a batch: the longest slot.
pub const LEAD: usize = 32;
/// The most tokens in a batch, and spare slots for the last window and the last vector.
pub const CAPACITY: usize = (BATCH + 1) * PER_WINDOW;

/// The bytes in a slot, which is one load and one store. A number must not fill it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    Eight = 8,
    Sixteen = 16,
    ThirtyTwo = 32,
}

/// A batch of fewer tokens, such as the end of a block, tells nothing about the next.
const TELLING: usize = 32;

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
    words: Vec<u64>,
}

impl Slots {
    pub fn new() -> Slots {
        Slots { size: Size::Eight, usual: 0, words: zeros(4 * CAPACITY) }
    }

    /// Fills a slot for each token that ends in `batch`, and gives their count.
    #[inline(always)]
    pub fn fill<S: Digits>(&mut self, simd: S, batch: Batch, size: Size) -> usize {
        fill(simd.cpu(), self, &batch, size)
    }

    #[inline(always)]
    fn fill_sized<S: Digits>(&mut self, simd: S, batch: &Batch, size: Size) -> usize {
        let words: &mut [u64; 4 * CAPACITY] = piece_mut(&mut self.words, 0);
        let mut before = u64::from(batch.starts_inside);
        let mut count = 0;
        let usual = self.usual;
        let per_slot = size as usize / 8;
        let mut rest = batch.text;
        for &inside in batch.inside {
            let text: &[u8; LEAD + 64] = piece(rest, 0);
            rest = &rest[64..];
            let ends = (inside << 1 | before) & !inside;
            before = inside >> 63;
            let found = ends.count_ones() as usize;
            let filled = found.max(usual);
            // The remainder changes nothing, and shows the compiler that every slot exists.
            let first = count % (BATCH * PER_WINDOW);
            match size {
                Size::Eight => simd.copy_words(piece(text, LEAD - 8), ends, filled, piece_mut(words, first)),
                _ => copy_long(
                    text,
                    ends,
                    filled,
                    &mut words[per_slot * first..][..per_slot * PER_WINDOW],
                    per_slot,
                ),
            }
            count += found;
        }
        // Half a token more than the mean, rounded up.
        if count >= TELLING {
            self.usual = (2 * count / batch.inside.len() + 3) / 2;
        }
        // The last vector's spare slots hold no digit, so that they cannot seem too short.
        *piece_mut(words, per_slot * count) = [0; 12];
        count
    }

    /// Picks the size to try next, after `count` numbers whose bits were among those of `bits`.
    #[inline(always)]
    pub fn resize_for(&mut self, count: usize, bits: impl U64s) {
        self.size = match bits.to_array().iter().fold(0, |all, bits| all | bits) {
            _ if count < TELLING => self.size,
            0..=9_999_999 => Size::Eight,
            10_000_000..=999_999_999_999_999 => Size::Sixteen,
            _ => Size::ThirtyTwo,
        };
    }

    /// The slots, in the order of the text.
    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.words
    }
}

dispatch! {
    /// A function of its own, or the loop runs short of registers.
    fn fill(slots: &mut Slots, batch: &Batch, size: Size) -> usize = fill_on;
}

#[inline(always)]
fn fill_on<S: Digits>(simd: S, slots: &mut Slots, batch: &Batch, size: Size) -> usize {
    // Each call names its size, and so gets a loop of its own.
    match size {
        Size::Eight => slots.fill_sized(simd, batch, Size::Eight),
        Size::Sixteen => slots.fill_sized(simd, batch, Size::Sixteen),
        Size::ThirtyTwo => slots.fill_sized(simd, batch, Size::ThirtyTwo),
    }
}

/// As [`Digits::copy_words`], for slots of several words.
#[inline(always)]
fn copy_long(text: &[u8; LEAD + 64], mut ends: u64, count: usize, slots: &mut [u64], per_slot: usize) {
    for (index, four) in slots.chunks_exact_mut(4 * per_slot).enumerate() {
        for slot in four.chunks_exact_mut(per_slot) {
            let bytes: &[u8; LEAD] = piece(text, ends.trailing_zeros() as usize);
            let word = |index: usize| u64::from_le_bytes(*piece(bytes, 8 * index));
            slot.copy_from_slice(&[word(0), word(1), word(2), word(3)][4 - per_slot..]);
            ends &= ends.wrapping_sub(1);
        }
        if 4 * index + 4 >= count {
            break;
        }
    }
}

/// The bytes at which a number's digits may stop.
#[derive(Clone, Copy, PartialEq)]
pub enum Stops {
    AnyByte,
    /// Those below `'0'`, which is cheaper. The text must be ASCII.
    LowBytes,
}

/// Four numbers, as they are read backward from their ends, a word at a time.
#[derive(Clone, Copy)]
pub struct Backward<S: Digits> {
    simd: S,
    stops: Stops,
    /// All ones where only digits have come so far.
    pub open: S::U64s,
    /// Not zero where the digits stopped at a minus sign.
    pub minus: S::U64s,
}

impl<S: Digits> Backward<S> {
    #[inline(always)]
    pub fn new(simd: S, stops: Stops) -> Self {
        Backward { simd, stops, open: simd.splat_u64(u64::MAX), minus: simd.splat_u64(0) }
    }

    /// The values of the digits in `words` that belong to the numbers, the last digit lowest.
    #[inline(always)]
    pub fn digits(&mut self, words: S::U64s) -> S::U8s {
        let simd = self.simd;
        if !S::HAS_SHUFFLES {
            return simd.as_u8s(self.digits_by_arithmetic(words));
        }
        let bytes = simd.as_u8s(words.swap_bytes());
        let is_minus = simd.as_u64s(bytes.equals(simd.splat_u8(b'-')));
        if self.stops == Stops::LowBytes {
            let stops = simd.as_u64s(simd.splat_u8(b'0').greater(bytes));
            // Subtracting one borrows through the lowest run of digits, and from the byte that stops it.
            let borrowed = stops + self.open;
            self.minus = self.minus | is_minus.without(borrowed);
            self.open = self.open & stops.equals(simd.splat_u64(0));
            return simd.as_u8s(borrowed) & bytes.saturating_sub(simd.splat_u8(b'0'));
        }
        let is_digit = simd.as_u64s(simd.is_digit(bytes));
        // Adding one carries through the lowest run of digits, and into the byte that stops it.
        let carried = is_digit - self.open;
        self.minus = self.minus | is_minus & carried;
        self.open = self.open & is_digit.equals(simd.splat_u64(u64::MAX));
        simd.as_u8s(is_digit.without(carried)) & bytes & simd.splat_u8(15)
    }

    /// The same on whole words, for a tier that would take each lane of a byte out of its word.
    #[inline(always)]
    fn digits_by_arithmetic(&mut self, words: S::U64s) -> S::U64s {
        let simd = self.simd;
        let each_byte = |byte: u8| simd.splat_u64(u64::from_le_bytes([byte; 8]));
        // A one in each byte that is above `most`. A carry spoils only the bytes after such a one.
        let above =
            |bytes: S::U64s, most: u8| (((bytes + each_byte(127 - most)) | bytes) >> 7) & each_byte(1);
        let values = words.swap_bytes() ^ each_byte(b'0');
        let stops = above(values, 9);
        // Subtracting one borrows through the lowest run of digits, and from the byte that stops it.
        let borrowed = stops + self.open;
        let digits = values & borrowed.without(stops);
        let not_minus = above(values ^ digits ^ each_byte(b'-' ^ b'0'), 0);
        self.minus = self.minus | stops.without(borrowed).without(not_minus);
        self.open = self.open & stops.equals(simd.splat_u64(0));
        digits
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
