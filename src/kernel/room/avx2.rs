//! The rooms' vector operations on AVX2.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::lanes::{LANES, Lanes, Numbers};
use crate::kernel::simd::avx2::Avx2;

/// Eight numbers in one register. Only an [`Avx2`] token makes one.
#[derive(Clone, Copy)]
pub struct Eight(pub __m256i);

impl Numbers for Avx2 {
    type Lanes = Eight;

    #[inline(always)]
    fn lanes(self, numbers: &[u32]) -> Eight {
        Eight(self.load(numbers))
    }
}

impl Lanes for Eight {
    // SAFETY: AVX2 is present, and a vector is 32 bytes of plain data.
    intrinsics! {
        fn numbers(self) -> [u32; LANES] { ::std::mem::transmute(self.0) }
        fn plus(self, other: Eight) -> Eight { Eight(_mm256_add_epi32(self.0, other.0)) }
        fn and(self, other: Eight) -> Eight { Eight(_mm256_and_si256(self.0, other.0)) }
        fn equals(self, other: Eight) -> Eight { Eight(_mm256_cmpeq_epi32(self.0, other.0)) }
        fn mask(self) -> u32 { _mm256_movemask_ps(_mm256_castsi256_ps(self.0)) as u32 }
    }
}
