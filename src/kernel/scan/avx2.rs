//! The scanner's shuffles on AVX2, whose token proves that they exist.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::runs::{Half, Shuffles, Width};
use crate::kernel::simd::avx2::Avx2;

impl Avx2 {
    // SAFETY: AVX2 is present, a half is 16 bytes long, and a vector is plain data.
    intrinsics! {
        fn halves(self, low: &Half, high: &Half) -> __m256i {
            _mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast())
        }

        fn fours(self, digits: __m256i) -> __m256i {
            let twos = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
            _mm256_madd_epi16(twos, _mm256_set1_epi32(1 << 16 | 100))
        }

        // `even` holds the digits of pairs 0 and 2, and `odd` those of 1 and 3.
        fn join(self, even: __m256i, odd: __m256i) -> [u32; 8] {
            let fours = _mm256_packus_epi32(self.fours(even), self.fours(odd));
            ::std::mem::transmute(_mm256_madd_epi16(fours, _mm256_set1_epi32(1 << 16 | 10_000)))
        }
    }
}

impl Shuffles for Avx2 {
    // SAFETY: AVX2 is present.
    intrinsics! {
        fn pairs(self, texts: [&Half; 4], shuffles: [&Half; 4]) -> [u32; 8] {
            let even = _mm256_and_si256(self.halves(texts[0], texts[2]), _mm256_set1_epi8(15));
            let odd = _mm256_and_si256(self.halves(texts[1], texts[3]), _mm256_set1_epi8(15));
            let even = _mm256_shuffle_epi8(even, self.halves(shuffles[0], shuffles[2]));
            self.join(even, _mm256_shuffle_epi8(odd, self.halves(shuffles[1], shuffles[3])))
        }

        fn run(self, texts: [&Half; 4], width: &Width) -> ([u32; 8], bool) {
            let (lowest, shuffle) = (self.halves(&width.lowest, &width.lowest), self.halves(&width.shuffle, &width.shuffle));
            let even = _mm256_sub_epi8(self.halves(texts[0], texts[2]), lowest);
            let odd = _mm256_sub_epi8(self.halves(texts[1], texts[3]), lowest);
            let wrong = _mm256_subs_epu8(_mm256_max_epu8(even, odd), self.halves(&width.range, &width.range));
            let numbers = self.join(_mm256_shuffle_epi8(even, shuffle), _mm256_shuffle_epi8(odd, shuffle));
            (numbers, _mm256_testz_si256(wrong, wrong) == 1)
        }
    }
}
