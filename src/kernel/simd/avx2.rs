//! The AVX2 tier: a vector is one register.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::marker::PhantomData;
use std::mem::transmute;

use super::cpu::Cpu;
use super::vector::{BYTES, Simd, U8s, U16s, U32_LANES, U32s, U64_LANES, U64s, Vector};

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

    /// A register as a vector, for code with intrinsics of its own.
    #[inline(always)]
    pub fn vector<Lane>(self, register: __m256i) -> Register<Lane> {
        wrap(register)
    }
}

/// A vector. Only an [`Avx2`] token, or another vector, makes one.
#[derive(Clone, Copy)]
pub struct Register<Lane>(__m256i, PhantomData<Lane>);

impl<Lane> Register<Lane> {
    #[inline(always)]
    pub fn raw(self) -> __m256i {
        self.0
    }
}

#[inline(always)]
fn wrap<Lane>(register: __m256i) -> Register<Lane> {
    Register(register, PhantomData)
}

impl Simd for Avx2 {
    type U8s = Register<u8>;
    type U16s = Register<u16>;
    type U32s = Register<u32>;
    type U64s = Register<u64>;

    const HAS_SHUFFLES: bool = true;

    #[inline(always)]
    fn cpu(self) -> Cpu {
        Cpu::Avx2(self)
    }

    // SAFETY: the token proves AVX2. Each load is from a slice that has just been cut to its size.
    intrinsics! {
        fn u8s(self, lanes: &[u8]) -> Self::U8s { wrap(_mm256_loadu_si256(lanes[..BYTES].as_ptr().cast())) }
        fn u32s(self, lanes: &[u32]) -> Self::U32s { wrap(_mm256_loadu_si256(lanes[..U32_LANES].as_ptr().cast())) }
        fn u64s(self, lanes: &[u64]) -> Self::U64s { wrap(_mm256_loadu_si256(lanes[..U64_LANES].as_ptr().cast())) }
        fn halves(self, low: &[u8; 16], high: &[u8; 16]) -> Self::U8s {
            wrap(_mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast()))
        }
        fn quads(self, low: &[u32; 4], high: &[u32; 4]) -> Self::U32s {
            wrap(_mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast()))
        }
        fn transposed(self, rows: [Self::U32s; 4]) -> [Self::U32s; 4] {
            let [a, b, c, d] = rows;
            let low = [_mm256_unpacklo_epi32(a.0, b.0), _mm256_unpacklo_epi32(c.0, d.0)];
            let high = [_mm256_unpackhi_epi32(a.0, b.0), _mm256_unpackhi_epi32(c.0, d.0)];
            [
                wrap(_mm256_unpacklo_epi64(low[0], low[1])),
                wrap(_mm256_unpackhi_epi64(low[0], low[1])),
                wrap(_mm256_unpacklo_epi64(high[0], high[1])),
                wrap(_mm256_unpackhi_epi64(high[0], high[1])),
            ]
        }
        fn unzipped(self, lanes: &[u64]) -> [Self::U64s; 2] {
            let pairs = lanes[..2 * U64_LANES].as_ptr().cast::<__m128i>();
            let even = _mm256_loadu2_m128i(pairs.add(2), pairs);
            let odd = _mm256_loadu2_m128i(pairs.add(3), pairs.add(1));
            [wrap(_mm256_unpacklo_epi64(even, odd)), wrap(_mm256_unpackhi_epi64(even, odd))]
        }
        fn as_u8s(self, vector: Self::U64s) -> Self::U8s { wrap(vector.0) }
        fn as_u64s(self, vector: Self::U8s) -> Self::U64s { wrap(vector.0) }
        fn as_u16s(self, vector: Self::U32s) -> Self::U16s { wrap(vector.0) }
        fn narrow(self, vectors: [Self::U32s; 4]) -> Self::U8s {
            let [a, b, c, d] = vectors;
            let packed = _mm256_packs_epi16(_mm256_packs_epi32(a.0, b.0), _mm256_packs_epi32(c.0, d.0));
            // Packing works within halves, so the groups of four need sorting.
            wrap(_mm256_permutevar8x32_epi32(packed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7)))
        }
        fn prefetch(self, address: *const u32) -> () { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
    }
}

macro_rules! vector {
    ([$lane:ident; $count:literal], $add:ident, $sub:ident, $equals:ident, $cast:path, $bits:ident) => {
        // SAFETY: a vector proves AVX2.
        operators! { intrinsics for Register<$lane>:
            BitAnd<Self> fn bitand(self, other: Self) { wrap(_mm256_and_si256(self.0, other.0)) }
            BitOr<Self> fn bitor(self, other: Self) { wrap(_mm256_or_si256(self.0, other.0)) }
            BitXor<Self> fn bitxor(self, other: Self) { wrap(_mm256_xor_si256(self.0, other.0)) }
            Add<Self> fn add(self, other: Self) { wrap($add(self.0, other.0)) }
            Sub<Self> fn sub(self, other: Self) { wrap($sub(self.0, other.0)) }
        }

        impl Vector for Register<$lane> {
            type Array = [$lane; $count];

            // SAFETY: a vector proves AVX2, and is 32 bytes of plain data.
            intrinsics! {
                fn to_array(self) -> Self::Array { transmute::<__m256i, Self::Array>(self.0) }
                fn without(self, other: Self) -> Self { wrap(_mm256_andnot_si256(other.0, self.0)) }
                fn equals(self, other: Self) -> Self { wrap($equals(self.0, other.0)) }
                fn bits(self) -> u32 { $bits($cast(self.0)) as u32 }
                fn is_zero(self) -> bool { _mm256_testz_si256(self.0, self.0) == 1 }
            }
        }
    };
}

vector!([u8; 32], _mm256_add_epi8, _mm256_sub_epi8, _mm256_cmpeq_epi8, From::from, _mm256_movemask_epi8);
vector!([u16; 16], _mm256_add_epi16, _mm256_sub_epi16, _mm256_cmpeq_epi16, to_bytes, _mm256_movemask_epi8);
vector!(
    [u32; 8],
    _mm256_add_epi32,
    _mm256_sub_epi32,
    _mm256_cmpeq_epi32,
    _mm256_castsi256_ps,
    _mm256_movemask_ps
);
vector!(
    [u64; 4],
    _mm256_add_epi64,
    _mm256_sub_epi64,
    _mm256_cmpeq_epi64,
    _mm256_castsi256_pd,
    _mm256_movemask_pd
);

impl U8s for Register<u8> {
    // SAFETY: a vector proves AVX2.
    intrinsics! {
        fn greater(self, other: Self) -> Self { wrap(_mm256_cmpgt_epi8(self.0, other.0)) }
        fn max(self, other: Self) -> Self { wrap(_mm256_max_epu8(self.0, other.0)) }
        fn saturating_sub(self, other: Self) -> Self { wrap(_mm256_subs_epu8(self.0, other.0)) }
        fn shuffle(self, indices: Self) -> Self { self.lookup(indices) }
        fn lookup(self, indices: Self) -> Self { wrap(_mm256_shuffle_epi8(self.0, indices.0)) }
    }
}

// SAFETY: a vector proves AVX2.
operators! { intrinsics for Register<u16>:
    Shl<u32> fn shl(self, bits: u32) { wrap(_mm256_sll_epi16(self.0, _mm_cvtsi32_si128(bits as i32))) }
    Shr<u32> fn shr(self, bits: u32) { wrap(_mm256_srl_epi16(self.0, _mm_cvtsi32_si128(bits as i32))) }
}

/// Returns the 16 lanes as bytes, in the low half, with zeros above them.
///
/// # Safety
/// The CPU has AVX2.
#[inline(always)]
unsafe fn to_bytes(lanes: __m256i) -> __m256i {
    // SAFETY: the caller's promise.
    unsafe { _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(lanes, _mm256_setzero_si256())) }
}

impl U16s for Register<u16> {
    // SAFETY: a vector proves AVX2.
    intrinsics! {
        fn greater(self, other: Self) -> Self { wrap(_mm256_cmpgt_epi16(self.0, other.0)) }
        fn signed_half(self) -> Self { wrap(_mm256_srai_epi16::<1>(self.0)) }
        fn bits_between(first: Self, end: Self) -> Self {
            // AVX2 cannot shift each 16-bit lane by a count of its own, so both bytes of a lane look up
            // their ones from the limit on. The offsets carry a limit that is past a byte to 0x80 or
            // more, for which a shuffle gives zero.
            const ONES_FROM: i64 = 0x80c0_e0f0_f8fc_feffu64 as i64;
            let table = _mm256_setr_epi64x(-1, ONES_FROM, -1, ONES_FROM);
            let offsets = _mm256_set1_epi16(0x7078);
            let limits = _mm256_packus_epi16(first.0, end.0);
            let first = _mm256_adds_epu8(_mm256_unpacklo_epi8(limits, limits), offsets);
            let end = _mm256_adds_epu8(_mm256_unpackhi_epi8(limits, limits), offsets);
            wrap(_mm256_andnot_si256(_mm256_shuffle_epi8(table, end), _mm256_shuffle_epi8(table, first)))
        }
    }
}

// SAFETY: a vector proves AVX2.
operators! { intrinsics for Register<u32>:
    Shl<u32> fn shl(self, bits: u32) { wrap(_mm256_sll_epi32(self.0, _mm_cvtsi32_si128(bits as i32))) }
    Shr<u32> fn shr(self, bits: u32) { wrap(_mm256_srl_epi32(self.0, _mm_cvtsi32_si128(bits as i32))) }
}

impl U32s for Register<u32> {
    // SAFETY: a vector proves AVX2.
    intrinsics! {
        fn greater(self, other: Self) -> Self { wrap(_mm256_cmpgt_epi32(self.0, other.0)) }
        fn signed_abs(self) -> Self { wrap(_mm256_abs_epi32(self.0)) }
        fn min(self, other: Self) -> Self { wrap(_mm256_min_epu32(self.0, other.0)) }
        fn max(self, other: Self) -> Self { wrap(_mm256_max_epu32(self.0, other.0)) }
        fn float_bits(self) -> Self { wrap(_mm256_castps_si256(_mm256_cvtepi32_ps(self.0))) }
    }
}

// SAFETY: a vector proves AVX2.
operators! { intrinsics for Register<u64>:
    Shl<u32> fn shl(self, bits: u32) { wrap(_mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32))) }
    Shr<u32> fn shr(self, bits: u32) { wrap(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32))) }
}

impl U64s for Register<u64> {
    // SAFETY: a vector proves AVX2.
    intrinsics! {
        fn swap_bytes(self) -> Self {
            const LOW: i64 = 0x0001_0203_0405_0607;
            const HIGH: i64 = 0x0809_0a0b_0c0d_0e0f;
            wrap(_mm256_shuffle_epi8(self.0, _mm256_setr_epi64x(LOW, HIGH, LOW, HIGH)))
        }
        fn multiply_low(self, other: Self) -> Self { wrap(_mm256_mul_epu32(self.0, other.0)) }
    }
}
