//! The tier for any CPU: eight bytes at a time in ordinary 64-bit registers.

use std::convert::TryInto;
// only: search
use std::ops::{BitAnd, BitOr};

// only: search
use super::Rows;
use super::{Simd, Window};

/// The token of the portable tier.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// Bit `i` is set where `window[i] - first` is below `count`.
#[inline(always)]
fn bytes_within(window: &Window, first: u8, count: u8) -> u64 {
    // One flag a byte first: compilers vectorise this with whatever the base CPU has.
    let mut flags = [0u8; 64];
    for (flag, byte) in flags.iter_mut().zip(window) {
        *flag = u8::from(byte.wrapping_sub(first) < count);
    }
    pack_flags(&flags)
}

/// Packs bytes that are 0 or 1 into bits.
#[inline(always)]
fn pack_flags(flags: &[u8; 64]) -> u64 {
    let mut mask = 0;
    for (index, eight) in flags.chunks_exact(8).enumerate() {
        let word = u64::from_le_bytes(eight.try_into().unwrap());
        // The product holds byte `i`'s flag at bit `56 + i`.
        mask |= (word.wrapping_mul(0x0102_0408_1020_4080) >> 56) << (8 * index);
    }
    mask
}

impl Simd for Portable {
    // only: search
    type Rows = FourWords;

    #[inline(always)]
    fn bytes_equal(self, window: &Window, byte: u8) -> u64 {
        bytes_within(window, byte, 1)
    }

    #[inline(always)]
    fn digit_bytes(self, window: &Window) -> u64 {
        bytes_within(window, b'0', 10)
    }

    #[inline(always)]
    fn convert_words(self, words: &[u64; 16], numbers: &mut [u32; 16]) {
        for (number, &word) in numbers.iter_mut().zip(words) {
            // Digits have bit 4 set and blanks do not. Each blank cuts off all that is before it.
            let mut cut = !word & (0x10 * EACH_BYTE);
            cut |= cut >> 8;
            cut |= cut >> 16;
            cut |= cut >> 32;
            let digits = word & (0x0f * EACH_BYTE) & !(cut - (cut >> 4));
            // Each product joins neighbours: eight digits, four pairs, two quads, one number.
            let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
            let quads = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
            *number = (quads.wrapping_mul(10_000 << 32 | 1) >> 32) as u32;
        }
    }

    // only: room
    #[inline(always)]
    fn adjacent_places(self, places: &[u32; 65], stride: u32, floor: u32) -> (u64, bool) {
        let mut flags = [0u8; 64];
        let mut stale = false;
        for (index, flag) in flags.iter_mut().enumerate() {
            let gap = (places[index + 1].wrapping_sub(places[index]) as i32).unsigned_abs();
            *flag = u8::from((gap == 1) | (gap == stride));
            stale |= places[index] < floor;
        }
        (pack_flags(&flags), stale)
    }

    // only: search
    #[inline(always)]
    fn rows(self, words: [u64; 4]) -> FourWords {
        FourWords(words)
    }
}

// only: search
/// Four rows in four registers.
#[derive(Clone, Copy)]
pub struct FourWords([u64; 4]);

// only: search
impl FourWords {
    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        let (a, b) = (self.0, other.0);
        FourWords([join(a[0], b[0]), join(a[1], b[1]), join(a[2], b[2]), join(a[3], b[3])])
    }
}

// only: search
impl BitAnd for FourWords {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

// only: search
impl BitOr for FourWords {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

// only: search
impl Rows for FourWords {
    #[inline(always)]
    fn words(self) -> [u64; 4] {
        self.0
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        self.zip(self, |word, _| word << bits)
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        self.zip(self, |word, _| word >> bits)
    }

    #[inline(always)]
    fn shift_lanes(self, below: Self, lanes: u32) -> Self {
        let (low, high) = (below.0, self.0);
        let both = [low[0], low[1], low[2], low[3], high[0], high[1], high[2], high[3]];
        let first = 4 - lanes as usize;
        FourWords([both[first], both[first + 1], both[first + 2], both[first + 3]])
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.zip(other, u64::wrapping_add)
    }

    #[inline(always)]
    fn smaller(self, other: Self) -> Self {
        self.zip(other, |a, b| (a as i64).min(b as i64) as u64)
    }

    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        self.zip(other, |a, b| (a as i64).max(b as i64) as u64)
    }

    #[inline(always)]
    fn bits_up_to(self, end: Self) -> Self {
        let from = |bit: u64| u64::MAX.checked_shl(bit as u32).unwrap_or(0);
        self.zip(end, |start, end| from(start) & !from(end))
    }

    // only: tool
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    // only: tool
    #[inline(always)]
    fn occupied(self) -> u32 {
        self.0.iter().rev().fold(0, |mask, &word| mask << 1 | u32::from(word != 0))
    }
}
