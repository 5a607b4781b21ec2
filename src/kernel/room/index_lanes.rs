//! The operations that only the position index needs.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

#[cfg(target_arch = "x86_64")]
use super::avx2::Eight;
use super::lanes::{LANES, Lanes, zip};

pub trait Places: Lanes {
    fn minus(self, other: Self) -> Self;
    /// The absolute value, of lanes taken as signed.
    fn magnitude(self) -> Self;
    fn smaller(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
}

impl Places for [u32; LANES] {
    inlined! {
        fn minus(self, other: Self) -> Self { zip(self, other, u32::wrapping_sub) }
        fn magnitude(self) -> Self { zip(self, self, |a, _| (a as i32).unsigned_abs()) }
        fn smaller(self, other: Self) -> Self { zip(self, other, u32::min) }
        fn or(self, other: Self) -> Self { zip(self, other, |a, b| a | b) }
    }
}

#[cfg(target_arch = "x86_64")]
impl Places for Eight {
    // SAFETY: an `Eight` proves that AVX2 is present.
    intrinsics! {
        fn minus(self, other: Eight) -> Eight { Eight(_mm256_sub_epi32(self.0, other.0)) }
        fn magnitude(self) -> Eight { Eight(_mm256_abs_epi32(self.0)) }
        fn smaller(self, other: Eight) -> Eight { Eight(_mm256_min_epu32(self.0, other.0)) }
        fn or(self, other: Eight) -> Eight { Eight(_mm256_or_si256(self.0, other.0)) }
    }
}

/// Hints that `_address`, which need not be valid, will soon be written.
#[inline(always)]
pub fn prefetch(_address: *const u32) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has the instruction, and it never faults.
    unsafe {
        _mm_prefetch::<_MM_HINT_T0>(_address.cast())
    }
}
