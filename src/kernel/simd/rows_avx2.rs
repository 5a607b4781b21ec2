//! Four rows in an AVX2 register, whose existence proves that the CPU has those instructions.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::avx2::Avx2;
use super::rows::{Bitboards, Rows};

impl Bitboards for Avx2 {
    type Rows = Vector;

    #[inline(always)]
    fn rows(self, words: [u64; 4]) -> Vector {
        Vector(self.load(&words))
    }
}

/// Four rows in one register. Only an [`Avx2`] token makes one.
#[derive(Clone, Copy)]
pub struct Vector(__m256i);

impl Rows for Vector {
    // SAFETY: AVX2 is present, and a vector is 32 bytes of plain data.
    intrinsics! {
        fn and(self, other: Self) -> Self { Vector(_mm256_and_si256(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Vector(_mm256_or_si256(self.0, other.0)) }
        fn words(self) -> [u64; 4] { ::std::mem::transmute(self.0) }
        fn shift_left(self, bits: u32) -> Self { Vector(_mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32))) }
        fn shift_right(self, bits: u32) -> Self { Vector(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32))) }
        fn without(self, other: Self) -> Self { Vector(_mm256_andnot_si256(other.0, self.0)) }
        fn occupied(self) -> u32 {
            let empty = _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256());
            _mm256_movemask_pd(_mm256_castsi256_pd(empty)) as u32 ^ 0b1111
        }
    }
}
