//! What the scanner needs of a tier beyond the vector layer: digits become numbers.
//!
//! Each lane of 64 bits holds the values of eight digits, the last digit in the lowest byte.

use crate::kernel::buffer::piece;
use crate::kernel::simd::vector::Simd;

/// The most numbers that can end in a window of 64 bytes.
pub const PER_WINDOW: usize = 32;

pub trait Digits: Simd {
    /// Whether slots are the faster method for short numbers too.
    const SLOTS_BEAT_PAIRS: bool = !Self::HAS_SHUFFLES;

    /// Eight numbers: two of `a`, two of `b`, the other two of `a`, and the other two of `b`.
    fn join(self, a: Self::U8s, b: Self::U8s) -> Self::U32s;

    /// Each lane gets the number of `low` in its low 32 bits, and that of `high` above them.
    fn join_in_lanes(self, low: Self::U8s, high: Self::U8s) -> Self::U64s;

    /// For each set bit `i` of `ends` in turn, copies `text[i..i + 8]` to a slot. It fills at
    /// least `count` slots, which is no fewer than the bits; those past the bits get anything.
    #[inline(always)]
    fn copy_words(self, text: &[u8; 72], mut ends: u64, count: usize, slots: &mut [u64; PER_WINDOW]) {
        for (index, two) in slots.chunks_exact_mut(2).enumerate() {
            for slot in two {
                *slot = u64::from_le_bytes(*piece(text, ends.trailing_zeros() as usize));
                ends &= ends.wrapping_sub(1);
            }
            if 2 * index + 2 >= count {
                break;
            }
        }
    }
}

/// The number whose digits' values are the bytes of `word`, the first digit lowest.
#[inline(always)]
pub fn eight_digits(word: u64) -> u32 {
    // Each product joins neighbours: eight digits, four twos, two fours, one number.
    let twos = (word.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32
}
