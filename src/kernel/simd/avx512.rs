//! The AVX-512 tier: 64 bytes an instruction.
//!
//! It needs VBMI2 (Ice Lake, Zen 4 or later). Every `unsafe` block here runs intrinsics that the
//! [`Avx512`] token proves to exist, on the fixed-size arrays that it is given.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::avx2::Avx2;
use super::bytes::Bytes;
use super::rows::Bitboards;
use super::rows_avx2::Vector;

/// Proof that the CPU has the AVX-512 subsets used here, and all of the AVX2 tier.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(pub Avx2);

impl Avx512 {
    /// The token, if the CPU has every feature that `dispatch!` enables for this tier.
    pub fn detect() -> Option<Avx512> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2")
            // Enabling avx512f enables these two as well.
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("f16c");
        Avx2::detect().filter(|_| present).map(Avx512)
    }

    /// Loads the first 64 bytes of `items`.
    #[inline(always)]
    pub fn load<T: Copy>(self, items: &[T]) -> __m512i {
        assert!(::std::mem::size_of_val(items) >= 64);
        // SAFETY: AVX-512 is present, and the length was just checked.
        unsafe { _mm512_loadu_si512(items.as_ptr().cast()) }
    }
}

impl Bytes for Avx512 {
    #[inline(always)]
    fn bytes_equal(self, window: &[u8; 64], byte: u8) -> u64 {
        // SAFETY: AVX-512 is present.
        unsafe { _mm512_cmpeq_epi8_mask(self.load(window), _mm512_set1_epi8(byte as i8)) }
    }

    #[inline(always)]
    fn digit_bytes(self, window: &[u8; 64]) -> u64 {
        // SAFETY: AVX-512 is present.
        unsafe {
            let values = _mm512_sub_epi8(self.load(window), _mm512_set1_epi8(b'0' as i8));
            _mm512_cmplt_epu8_mask(values, _mm512_set1_epi8(10))
        }
    }
}

// Four rows fill only half a register. They still gain three-input logic from this tier.
impl Bitboards for Avx512 {
    type Rows = Vector;

    #[inline(always)]
    fn rows(self, words: [u64; 4]) -> Vector {
        self.0.rows(words)
    }
}
