//! The AVX-512 tier. It needs VBMI2: Ice Lake, Zen 4 or later.
//!
//! The shared algorithms keep AVX2's vectors, which here get more registers and three-input logic.
//! Like any tier, it overrides a stage by an item of its traits. One stage gains enough from whole
//! registers of 64 bytes: the scanner, by `Digits::read_short`.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::avx2::{Avx2, Register};
use super::cpu::Cpu;
use super::vector::Simd;

/// Proof that the CPU has the AVX-512 subsets used here, and all of the AVX2 tier.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(Avx2);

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

    /// The token of the tier below.
    #[inline(always)]
    pub fn avx2(self) -> Avx2 {
        self.0
    }

    /// Loads a whole register.
    #[inline(always)]
    fn load(self, bytes: &[u8; 64]) -> __m512i {
        // SAFETY: the token proves AVX-512, and the array is as long as the register.
        unsafe { _mm512_loadu_si512(bytes.as_ptr().cast()) }
    }
}

impl Simd for Avx512 {
    type U8s = Register<u8>;
    type U16s = Register<u16>;
    type U32s = Register<u32>;
    type U64s = Register<u64>;

    const HAS_SHUFFLES: bool = true;

    #[inline(always)]
    fn cpu(self) -> Cpu {
        Cpu::Avx512(self)
    }

    inlined! {
        fn u8s(self, lanes: &[u8]) -> Self::U8s { self.0.u8s(lanes) }
        fn u32s(self, lanes: &[u32]) -> Self::U32s { self.0.u32s(lanes) }
        fn u64s(self, lanes: &[u64]) -> Self::U64s { self.0.u64s(lanes) }
        fn halves(self, low: &[u8; 16], high: &[u8; 16]) -> Self::U8s { self.0.halves(low, high) }
        fn quads(self, low: &[u32; 4], high: &[u32; 4]) -> Self::U32s { self.0.quads(low, high) }
        fn transposed(self, rows: [Self::U32s; 4]) -> [Self::U32s; 4] { self.0.transposed(rows) }
        fn unzipped(self, lanes: &[u64]) -> [Self::U64s; 2] { self.0.unzipped(lanes) }
        fn as_u8s(self, vector: Self::U64s) -> Self::U8s { self.0.as_u8s(vector) }
        fn as_u64s(self, vector: Self::U8s) -> Self::U64s { self.0.as_u64s(vector) }
        fn as_u16s(self, vector: Self::U32s) -> Self::U16s { self.0.as_u16s(vector) }
        fn narrow(self, vectors: [Self::U32s; 4]) -> Self::U8s { self.0.narrow(vectors) }
        fn prefetch(self, address: *const u32) -> () { self.0.prefetch(address) }
    }

    // SAFETY: the token proves AVX-512.
    intrinsics! {
        fn digit_bits(self, window: &[u8; 64]) -> u64 {
            let values = _mm512_sub_epi8(self.load(window), _mm512_set1_epi8(b'0' as i8));
            _mm512_cmplt_epu8_mask(values, _mm512_set1_epi8(10))
        }
        fn equal_bits(self, window: &[u8; 64], byte: u8) -> u64 {
            _mm512_cmpeq_epi8_mask(self.load(window), _mm512_set1_epi8(byte as i8))
        }
    }
}
