//! The tier for any CPU: eight bytes at a time in ordinary 64-bit registers.

use std::convert::TryInto;

use super::bytes::{Simd, Window};

/// The token of the portable tier.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Portable {
    /// Every CPU has this tier.
    pub fn detect() -> Option<Portable> {
        Some(Portable)
    }
}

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
}
