//! The AVX2 tier: 32 bytes an instruction.
//!
//! Every `unsafe` block here runs intrinsics that the [`Avx2`] token proves to exist.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::bytes::Bytes;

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
}

impl Bytes for Avx2 {
    #[inline(always)]
    fn bytes_equal(self, window: &[u8; 64], byte: u8) -> u64 {
        // SAFETY: AVX2 is present.
        unsafe {
            let wanted = _mm256_set1_epi8(byte as i8);
            let low = _mm256_cmpeq_epi8(self.load(window), wanted);
            self.top_bits(low, _mm256_cmpeq_epi8(self.load(&window[32..]), wanted))
        }
    }

    #[inline(always)]
    fn digit_bytes(self, window: &[u8; 64]) -> u64 {
        // SAFETY: AVX2 is present.
        unsafe {
            // Comparisons are signed, so move the digits to the top of the signed range.
            let (offset, limit) = (_mm256_set1_epi8(127 - b'9' as i8), _mm256_set1_epi8(117));
            let low = _mm256_add_epi8(self.load(window), offset);
            let high = _mm256_add_epi8(self.load(&window[32..]), offset);
            self.top_bits(_mm256_cmpgt_epi8(low, limit), _mm256_cmpgt_epi8(high, limit))
        }
    }
}
