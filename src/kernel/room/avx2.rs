//! The rooms' vector operations on AVX2.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::lanes::{LANES, Lanes, Numbers};
use crate::kernel::simd::avx2::Avx2;

/// Eight numbers in one register. Only an [`Avx2`] token makes one.
#[derive(Clone, Copy)]
pub struct Eight(__m256i);

impl Numbers for Avx2 {
    type Lanes = Eight;

    #[inline(always)]
    fn lanes(self, numbers: &[u32]) -> Eight {
        Eight(self.load(numbers))
    }

    #[inline(always)]
    fn prefetch(self, address: *const u32) {
        // SAFETY: a prefetch never faults.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
    }
}

impl Lanes for Eight {
    // SAFETY: AVX2 is present, and a vector is 32 bytes of plain data.
    intrinsics! {
        fn numbers(self) -> [u32; LANES] { ::std::mem::transmute(self.0) }
        fn minus(self, other: Eight) -> Eight { Eight(_mm256_sub_epi32(self.0, other.0)) }
        fn magnitude(self) -> Eight { Eight(_mm256_abs_epi32(self.0)) }
        fn smaller(self, other: Eight) -> Eight { Eight(_mm256_min_epu32(self.0, other.0)) }
        fn or(self, other: Eight) -> Eight { Eight(_mm256_or_si256(self.0, other.0)) }
        fn equals(self, other: Eight) -> Eight { Eight(_mm256_cmpeq_epi32(self.0, other.0)) }
        fn mask(self) -> u32 { _mm256_movemask_ps(_mm256_castsi256_ps(self.0)) as u32 }
    }
}
