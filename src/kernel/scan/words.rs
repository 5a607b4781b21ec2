//! Long numbers, and wide gaps, with no branch that depends on a number's length.
//!
//! Where a run of digits ends, the eight bytes before that point are copied out as one word; a
//! second loop converts sixteen words a step. If any number of the chunk has more than eight
//! digits, the word before each is converted too.

use std::convert::TryInto;

use super::pairs::Chunk;
use super::reader::{Reader, piece};
use crate::kernel::simd::bytes::Bytes;

/// The text that must stand before a chunk: two words.
pub const LEAD: usize = 16;
/// Stretches overlap by a word, so that each sees its numbers whole.
const STEP: usize = 56;
/// The words gathered between conversions: few enough to stay in the first-level cache.
const BATCH: usize = 256;
/// Space for the 28 numbers that can end in one stretch, in whole groups.
pub const GATHERED: usize = 36;

/// 64 bytes of text, and 8 more so that a word can be loaded at any offset up to 64.
pub type Stretch = [u8; 72];

/// The most bytes whose line ends can be counted in lanes of one byte.
pub const AUDITED: usize = 63 * 64;

/// Each blank, at the place of its low four bits; CR only if `returns`.
pub const fn blanks_by_low_bits(returns: bool) -> [u8; 16] {
    [b' ', 0, 0, 0, 0, 0, 0, 0, 0, b'\t', b'\n', 0, 0, if returns { b'\r' } else { 0 }, 0, 0]
}

/// What the library's scanner needs of a tier, beyond what a submission's does.
pub trait Words: Bytes {
    /// Whether this reader is the faster one for short numbers too.
    const BEAT_PAIRS: bool = false;

    /// Counts the line ends in all but the last byte of `text`: whole windows, of at most `AUDITED`
    /// bytes. `None` if any is neither a digit nor a blank, or is a CR without `RETURNS`.
    fn line_ends<const RETURNS: bool>(self, text: &[u8]) -> Option<u64>;

    /// For each set bit `i < 56` of `offsets` in turn, loads `window[i..i + 8]` as one little-endian
    /// word. The words after those may be overwritten with anything.
    #[inline(always)]
    fn gather_words(self, window: &Stretch, mut offsets: u64, words: &mut [u64; GATHERED]) {
        // Fixed groups of nine: a loop that ended with the bits would mispredict once a window.
        for group in words.chunks_exact_mut(9) {
            for word in group {
                let offset = offsets.trailing_zeros() as usize;
                *word = u64::from_le_bytes(window[offset..offset + 8].try_into().unwrap());
                offsets &= offsets.wrapping_sub(1);
            }
            if offsets == 0 {
                break;
            }
        }
    }

    /// Converts the run of digits that ends each word. Other bytes are at most `b' '`.
    fn convert_words(self, words: &[u64; 16], numbers: &mut [u32; 16]);
}

/// Reads the numbers of `chunk`.
#[inline(always)]
pub fn read<S: Words>(simd: S, chunk: &Chunk, reader: &mut Reader) {
    let length = chunk.thirds[2].0 - chunk.start;
    let mut nines = 0;
    for step in 0..(length + STEP - 1) / STEP {
        // The mask goes on past the chunk as if with digits.
        let inside = u64::MAX >> (STEP * step + STEP).saturating_sub(length);
        nines |= runs_of_nine(digits(chunk, step) & inside);
    }
    if nines == 0 {
        read_words::<S, false>(simd, chunk, reader);
    } else {
        read_words::<S, true>(simd, chunk, reader);
    }
    reader.at = chunk.before(reader.text, chunk.thirds[2].0);
}

#[inline(always)]
fn read_words<S: Words, const LONG: bool>(simd: S, chunk: &Chunk, reader: &mut Reader) {
    let (mut low, mut high) = ([0; BATCH + GATHERED], [0; BATCH + GATHERED]);
    let (steps, mut gathered) = ((chunk.thirds[2].0 - chunk.start + STEP - 1) / STEP, 0);
    for step in 0..steps {
        let text: &[u8; 80] = piece(reader.text, chunk.start + STEP * step - LEAD);
        let digits = digits(chunk, step);
        let offsets = (digits << 1 & !digits) >> 8;
        simd.gather_words(piece(text, 8), offsets, (&mut low[gathered..][..GATHERED]).try_into().unwrap());
        if LONG {
            simd.gather_words(
                piece(text, 0),
                offsets,
                (&mut high[gathered..][..GATHERED]).try_into().unwrap(),
            );
        }
        gathered += offsets.count_ones() as usize;
        if gathered >= BATCH || step + 1 == steps {
            let numbers = &mut reader.numbers[reader.count..];
            convert(simd, &low, gathered, numbers);
            if LONG {
                let mut tops = [0; BATCH + GATHERED];
                convert(simd, &high, gathered, &mut tops);
                reader.overflowed |= add_tops(&mut numbers[..gathered], &tops, &low, &high);
            }
            reader.count += std::mem::take(&mut gathered);
        }
    }
}

/// The digits of a stretch, which starts a word before its step.
#[inline(always)]
fn digits(chunk: &Chunk, step: usize) -> u64 {
    !u64::from_le_bytes(*piece(&chunk.blanks, 7 + 7 * step))
}

/// Marks where nine set bits in a row begin.
#[inline(always)]
fn runs_of_nine(bits: u64) -> u64 {
    let two = bits & bits >> 1;
    let four = two & two >> 2;
    four & four >> 4 & bits >> 8
}

/// Converts the first `count` words, rounded up to a multiple of sixteen.
#[inline(always)]
fn convert<S: Words>(simd: S, words: &[u64], count: usize, numbers: &mut [u32]) {
    let whole = (count + 15) & !15;
    for (words, numbers) in words[..whole].chunks_exact(16).zip(numbers[..whole].chunks_exact_mut(16)) {
        simd.convert_words(words.try_into().unwrap(), numbers.try_into().unwrap());
    }
}

/// Adds its top to each number that fills its low word. Tells whether any overflowed.
#[inline(always)]
fn add_tops(numbers: &mut [u32], tops: &[u32], low: &[u64], high: &[u64]) -> bool {
    // Digits have bit 4 set, and blanks do not.
    let is_full = |word: u64| !word & 0x1010_1010_1010_1010 == 0;
    let mut excess = 0;
    for ((number, &top), (&low, &high)) in numbers.iter_mut().zip(tops).zip(low.iter().zip(high)) {
        let whole = u64::from(*number) + if is_full(low) { u64::from(top) * 100_000_000 } else { 0 };
        excess |= whole >> 32 | u64::from(is_full(low & high));
        *number = whole as u32;
    }
    excess > 0
}
