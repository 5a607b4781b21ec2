//! What every tier can do with text.

use std::convert::TryInto;

/// 64 bytes of text, and 8 more so that a word can be loaded at any offset up to 64.
pub type Window = [u8; 72];

/// Space for the 28 numbers that can end in one window, in whole groups.
pub const GATHERED: usize = 36;

/// What the algorithms need from an instruction set.
pub trait Simd: Copy {
    /// Bit `i` is set where `window[i] == byte`.
    fn bytes_equal(self, window: &Window, byte: u8) -> u64;

    /// Bit `i` is set where `window[i]` is a digit.
    fn digit_bytes(self, window: &Window) -> u64;

    /// For each set bit `i < 56` of `offsets` in turn, loads `window[i..i + 8]` as one little-endian
    /// word. The words after those may be overwritten with anything.
    #[inline(always)]
    fn gather_words(self, window: &Window, mut offsets: u64, words: &mut [u64; GATHERED]) {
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
