//! What only the library's scanner needs of AVX2.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::words::{Words, blanks_by_low_bits};
use crate::kernel::simd::avx2::Avx2;

impl Avx2 {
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

impl Words for Avx2 {
    #[inline(always)]
    fn line_ends<const RETURNS: bool>(self, text: &[u8]) -> Option<u64> {
        // SAFETY: AVX2 is present, and a vector is 32 bytes of plain data.
        unsafe {
            let (blanks, feed) =
                (self.load(&[blanks_by_low_bits(RETURNS); 2]), _mm256_set1_epi8(b'\n' as i8));
            let (mut largest, mut ends) = (_mm256_setzero_si256(), _mm256_setzero_si256());
            for (window, next) in text.chunks_exact(64).zip(text[1..].chunks_exact(64)) {
                for half in [0, 32] {
                    let bytes = self.load(&window[half..]);
                    let is_blank = _mm256_cmpeq_epi8(_mm256_shuffle_epi8(blanks, bytes), bytes);
                    let values = _mm256_sub_epi8(bytes, _mm256_set1_epi8(b'0' as i8));
                    largest = _mm256_max_epu8(largest, _mm256_andnot_si256(is_blank, values));
                    ends = _mm256_sub_epi8(ends, _mm256_cmpeq_epi8(bytes, feed));
                    if RETURNS {
                        let returns = _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(b'\r' as i8));
                        let before_feeds = _mm256_cmpeq_epi8(self.load(&next[half..]), feed);
                        ends = _mm256_sub_epi8(ends, _mm256_andnot_si256(before_feeds, returns));
                    }
                }
            }
            let sums: [u64; 4] = ::std::mem::transmute(_mm256_sad_epu8(ends, _mm256_setzero_si256()));
            let is_plain = _mm256_movemask_epi8(_mm256_adds_epu8(largest, _mm256_set1_epi8(127 - 9))) == 0;
            is_plain.then_some(sums.iter().sum())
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
