//! The AVX-512 tier. It needs VBMI2: Ice Lake, Zen 4 or later.
//!
//! The shared algorithms keep AVX2's vectors, which here get more registers and three-input logic.
//! Like any tier, it overrides a stage by an item of its traits. Two stages gain enough from whole
//! registers of 64 bytes: the knight's search, by `Simd::Widest`, and the scanner, by `Digits::read_short`.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::avx2::{Avx2, Register};
use super::cpu::Cpu;
use super::vector::{MOST_LANES, Simd, U32s, Vector};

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
    type U32s = Register<u32>;
    type U64s = Register<u64>;
    type Widest = Sixteen;

    const WIDEST_LANES: usize = MOST_LANES;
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
        fn narrow(self, vectors: [Self::U32s; 4]) -> Self::U8s { self.0.narrow(vectors) }
        fn prefetch(self, address: *const u32) -> () { self.0.prefetch(address) }
    }

    // SAFETY: the token proves AVX-512. The load is from a slice that has just been cut to its size.
    intrinsics! {
        fn widest(self, lanes: &[u32]) -> Sixteen { Sixteen(_mm512_loadu_si512(lanes[..MOST_LANES].as_ptr().cast())) }
        fn digit_bits(self, window: &[u8; 64]) -> u64 {
            let values = _mm512_sub_epi8(self.load(window), _mm512_set1_epi8(b'0' as i8));
            _mm512_cmplt_epu8_mask(values, _mm512_set1_epi8(10))
        }
        fn equal_bits(self, window: &[u8; 64], byte: u8) -> u64 {
            _mm512_cmpeq_epi8_mask(self.load(window), _mm512_set1_epi8(byte as i8))
        }
    }
}

/// Sixteen lanes of 32 bits. Only an [`Avx512`] token, or another such vector, makes one.
#[derive(Clone, Copy)]
pub struct Sixteen(__m512i);

// SAFETY: a vector proves AVX-512.
operators! { intrinsics for Sixteen:
    BitAnd<Self> fn bitand(self, other: Self) { Sixteen(_mm512_and_si512(self.0, other.0)) }
    BitOr<Self> fn bitor(self, other: Self) { Sixteen(_mm512_or_si512(self.0, other.0)) }
    BitXor<Self> fn bitxor(self, other: Self) { Sixteen(_mm512_xor_si512(self.0, other.0)) }
    Add<Self> fn add(self, other: Self) { Sixteen(_mm512_add_epi32(self.0, other.0)) }
    Sub<Self> fn sub(self, other: Self) { Sixteen(_mm512_sub_epi32(self.0, other.0)) }
    Shl<u32> fn shl(self, bits: u32) { Sixteen(_mm512_sll_epi32(self.0, _mm_cvtsi32_si128(bits as i32))) }
    Shr<u32> fn shr(self, bits: u32) { Sixteen(_mm512_srl_epi32(self.0, _mm_cvtsi32_si128(bits as i32))) }
    Shl<Self> fn shl(self, bits: Self) { Sixteen(_mm512_sllv_epi32(self.0, bits.0)) }
}

impl Vector for Sixteen {
    type Array = [u32; MOST_LANES];

    // SAFETY: a vector proves AVX-512, and is 64 bytes of plain data.
    intrinsics! {
        fn to_array(self) -> Self::Array { transmute::<__m512i, Self::Array>(self.0) }
        fn without(self, other: Self) -> Self { Sixteen(_mm512_andnot_si512(other.0, self.0)) }
        fn equals(self, other: Self) -> Self { Sixteen(_mm512_movm_epi32(_mm512_cmpeq_epi32_mask(self.0, other.0))) }
        fn bits(self) -> u32 { _mm512_movepi32_mask(self.0).into() }
        fn is_zero(self) -> bool { _mm512_test_epi32_mask(self.0, self.0) == 0 }
    }
}

impl U32s for Sixteen {
    // SAFETY: a vector proves AVX-512.
    intrinsics! {
        fn store(self, lanes: &mut [u32]) -> () { lanes[..MOST_LANES].copy_from_slice(&self.to_array()) }
        fn greater(self, other: Self) -> Self { Sixteen(_mm512_movm_epi32(_mm512_cmpgt_epi32_mask(self.0, other.0))) }
        fn saturating_sub_u16(self, other: Self) -> Self { Sixteen(_mm512_subs_epu16(self.0, other.0)) }
        fn signed_abs(self) -> Self { Sixteen(_mm512_abs_epi32(self.0)) }
        fn min(self, other: Self) -> Self { Sixteen(_mm512_min_epu32(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Sixteen(_mm512_max_epu32(self.0, other.0)) }
        fn float_bits(self) -> Self { Sixteen(_mm512_castps_si512(_mm512_cvtepi32_ps(self.0))) }
    }
}
