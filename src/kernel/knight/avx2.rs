//! The knight's vector operations on AVX2: four searches an instruction.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::lanes::{MAX_LANES, Searches, Word};
use crate::kernel::simd::avx2::Avx2;

/// Only an [`Avx2`] token makes one, so it proves that the CPU has the instructions below.
#[derive(Clone, Copy)]
pub struct Four(__m256i);

impl Searches for Avx2 {
    const LANES: usize = 4;
    type Word = Four;

    #[inline(always)]
    fn word(self, lanes: [u64; MAX_LANES]) -> Four {
        Four(self.load(&lanes))
    }
}

impl Word for Four {
    // SAFETY: AVX2 is present, and a vector is 32 bytes of plain data.
    intrinsics! {
        fn lanes(self) -> [u64; MAX_LANES] { ::std::mem::transmute(self.0) }
        fn or(self, other: Four) -> Four { Four(_mm256_or_si256(self.0, other.0)) }
        fn plus(self, other: Four) -> Four { Four(_mm256_add_epi64(self.0, other.0)) }
        // AVX2 has no 64-bit minimum. The upper halves hold only the sign, so two 32-bit ones do.
        fn smaller(self, other: Four) -> Four { Four(_mm256_min_epi32(self.0, other.0)) }
        fn larger(self, other: Four) -> Four { Four(_mm256_max_epi32(self.0, other.0)) }
        fn shift_left(self, bits: u32) -> Four { Four(_mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32))) }
        fn shift_right(self, bits: u32) -> Four { Four(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32))) }
        fn within(self, first: Four, end: Four) -> Four {
            let ones = _mm256_set1_epi64x(-1);
            let kept = _mm256_andnot_si256(_mm256_sllv_epi64(ones, end.0), _mm256_sllv_epi64(ones, first.0));
            Four(_mm256_and_si256(self.0, kept))
        }
    }
}
