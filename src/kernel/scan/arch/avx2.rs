//! Digits become numbers on AVX2: three multiply-adds join them in twos, fours and eights.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::digits::Digits;
use crate::kernel::simd::avx2::Avx2;

impl Digits for Avx2 {
    // SAFETY: the token proves AVX2, and a register is plain data.
    intrinsics! {
        fn shuffle_half(self, bytes: &[u8; 16], indices: &[u8; 16]) -> [u8; 16] {
            let [bytes, indices] = transmute::<[[u8; 16]; 2], [__m128i; 2]>([*bytes, *indices]);
            transmute::<__m128i, [u8; 16]>(_mm_shuffle_epi8(bytes, indices))
        }
        fn fours(self, digits: Self::U8s) -> Self::U32s {
            let twos = _mm256_maddubs_epi16(digits.raw(), _mm256_set1_epi16(10 << 8 | 1));
            self.vector(_mm256_madd_epi16(twos, _mm256_set1_epi32(100 << 16 | 1)))
        }
        fn join(self, a: Self::U8s, b: Self::U8s) -> Self::U32s {
            let fours = _mm256_packus_epi32(self.fours(a).raw(), self.fours(b).raw());
            self.vector(_mm256_madd_epi16(fours, _mm256_set1_epi32(10_000 << 16 | 1)))
        }
        fn join_four(self, digits: Self::U8s) -> Self::U64s { self.vector(self.fours(digits).raw()) }
        fn join_in_lanes(self, low: Self::U8s, high: Self::U8s) -> Self::U64s {
            self.vector(_mm256_shuffle_epi32::<0b11_01_10_00>(self.join(low, high).raw()))
        }
    }
}
