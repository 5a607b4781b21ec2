//! The AVX2 tier: 32 bytes an instruction.
//!
//! Every `unsafe` block here runs intrinsics that the [`Avx2`] token proves to exist.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::bytes::{Simd, Window};

/// Proof that the CPU has AVX2 and the bit instructions that came with it.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    /// The token, if the CPU has every feature that `dispatch!` enables for this tier.
    pub fn detect() -> Option<Avx2> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Avx2(()))
    }

    /// Loads the first 32 bytes of `items`.
    #[inline(always)]
    pub fn load<T: Copy>(self, items: &[T]) -> __m256i {
        assert!(::std::mem::size_of_val(items) >= 32);
        // SAFETY: AVX2 is present, and the length was just checked.
        unsafe { _mm256_loadu_si256(items.as_ptr().cast()) }
    }

    /// Joins the top bits of 64 bytes.
    #[inline(always)]
    fn top_bits(self, low: __m256i, high: __m256i) -> u64 {
        // SAFETY: AVX2 is present.
        let (low, high) = unsafe { (_mm256_movemask_epi8(low), _mm256_movemask_epi8(high)) };
        u64::from(low as u32) | u64::from(high as u32) << 32
    }

    /// Turns four words into two groups of four digits each, the low group first.
    #[inline(always)]
    fn quads(self, words: &[u64]) -> __m256i {
        // SAFETY: AVX2 is present.
        unsafe {
            let (low, high) = (0x0001_0203_0405_0607, 0x0809_0a0b_0c0d_0e0f);
            let text = _mm256_shuffle_epi8(self.load(words), _mm256_setr_epi64x(low, high, low, high));
            // The last digit is now the lowest byte, so a borrow runs up to the first blank.
            let blanks = _mm256_cmpgt_epi8(_mm256_set1_epi8(b'0' as i8), text);
            let run = _mm256_add_epi64(blanks, _mm256_set1_epi64x(-1));
            let digits = _mm256_and_si256(run, _mm256_subs_epu8(text, _mm256_set1_epi8(b'0' as i8)));
            let pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 << 8 | 1));
            _mm256_madd_epi16(pairs, _mm256_set1_epi32(100 << 16 | 1))
        }
    }
}

impl Simd for Avx2 {
    #[inline(always)]
    fn bytes_equal(self, window: &Window, byte: u8) -> u64 {
        // SAFETY: AVX2 is present.
        unsafe {
            let wanted = _mm256_set1_epi8(byte as i8);
            let low = _mm256_cmpeq_epi8(self.load(window), wanted);
            self.top_bits(low, _mm256_cmpeq_epi8(self.load(&window[32..]), wanted))
        }
    }

    #[inline(always)]
    fn digit_bytes(self, window: &Window) -> u64 {
        // SAFETY: AVX2 is present.
        unsafe {
            // Comparisons are signed, so move the digits to the top of the signed range.
            let (offset, limit) = (_mm256_set1_epi8(127 - b'9' as i8), _mm256_set1_epi8(117));
            let low = _mm256_add_epi8(self.load(window), offset);
            let high = _mm256_add_epi8(self.load(&window[32..]), offset);
            self.top_bits(_mm256_cmpgt_epi8(low, limit), _mm256_cmpgt_epi8(high, limit))
        }
    }

    #[inline(always)]
    fn convert_words(self, words: &[u64; 16], numbers: &mut [u32; 16]) {
        for (words, numbers) in words.chunks_exact(8).zip(numbers.chunks_exact_mut(8)) {
            // SAFETY: AVX2 is present, and `numbers` is 32 bytes long.
            unsafe {
                let quads = _mm256_packus_epi32(self.quads(words), self.quads(&words[4..]));
                let mixed = _mm256_madd_epi16(quads, _mm256_set1_epi32(10_000 << 16 | 1));
                let ordered = _mm256_permute4x64_epi64::<0b11_01_10_00>(mixed);
                _mm256_storeu_si256(numbers.as_mut_ptr().cast(), ordered);
            }
        }
    }
}
