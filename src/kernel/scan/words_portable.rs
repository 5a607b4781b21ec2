//! The word reader's operations on any CPU.

use super::words::Words;
use crate::kernel::simd::portable::Portable;

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

impl Words for Portable {
    #[inline(always)]
    fn line_ends<const RETURNS: bool>(self, text: &[u8]) -> Option<u64> {
        // Lanes and no branch: compilers vectorise this with whatever the base CPU has.
        let (mut ends, mut foreign) = ([0u8; 16], [0u8; 16]);
        for (here, next) in text.chunks_exact(16).zip(text[1..].chunks_exact(16)) {
            for lane in 0..16 {
                let (byte, is_return) = (here[lane], RETURNS & (here[lane] == b'\r'));
                let is_blank = (byte == b' ') | (byte.wrapping_sub(b'\t') < 2) | is_return;
                foreign[lane] |= u8::from(!(is_blank | byte.is_ascii_digit()));
                ends[lane] += u8::from((byte == b'\n') | is_return & (next[lane] != b'\n'));
            }
        }
        (foreign == [0; 16]).then(|| ends.iter().map(|&count| u64::from(count)).sum())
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
