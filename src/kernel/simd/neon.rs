//! The NEON tier for little-endian AArch64: a vector is two registers.

#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::arch::is_aarch64_feature_detected;
use std::marker::PhantomData;
use std::mem::transmute;

use super::cpu::Cpu;
use super::vector::{BYTES, Simd, U8s, U16s, U32_LANES, U32s, U64_LANES, U64s, Vector};

/// Proof that the CPU has NEON.
#[derive(Clone, Copy, Debug)]
pub struct Neon(());

impl Neon {
    /// The token, if the CPU has NEON.
    pub fn detect() -> Option<Neon> {
        is_aarch64_feature_detected!("neon").then_some(Neon(()))
    }

    /// Two registers as a vector, for code with intrinsics of its own.
    #[inline(always)]
    pub fn vector<Half>(self, low: Half, high: Half) -> Pair<Half> {
        pair(low, high)
    }
}

/// A vector. Only a [`Neon`] token, or another vector, makes one.
#[derive(Clone, Copy)]
pub struct Pair<Half> {
    pub low: Half,
    pub high: Half,
    token: PhantomData<Neon>,
}

#[inline(always)]
fn pair<Half>(low: Half, high: Half) -> Pair<Half> {
    Pair { low, high, token: PhantomData }
}

/// Applies an intrinsic to the low halves of some vectors, and then to the high ones.
macro_rules! both {
    ($intrinsic:path: $($vector:expr),*) => {
        pair($intrinsic($($vector.low),*), $intrinsic($($vector.high),*))
    };
}

#[inline(always)]
fn twice<Half: Copy>(half: Half) -> Pair<Half> {
    pair(half, half)
}

impl Simd for Neon {
    type U8s = Pair<uint8x16_t>;
    type U16s = Pair<uint16x8_t>;
    type U32s = Pair<uint32x4_t>;
    type U64s = Pair<uint64x2_t>;

    const HAS_SHUFFLES: bool = true;

    #[inline(always)]
    fn cpu(self) -> Cpu {
        Cpu::Neon(self)
    }

    // SAFETY: the token proves NEON. Each load is from a slice that has just been cut to its size.
    intrinsics! {
        fn u8s(self, lanes: &[u8]) -> Self::U8s {
            let first = lanes[..BYTES].as_ptr();
            pair(vld1q_u8(first), vld1q_u8(first.add(16)))
        }
        fn u32s(self, lanes: &[u32]) -> Self::U32s {
            let first = lanes[..U32_LANES].as_ptr();
            pair(vld1q_u32(first), vld1q_u32(first.add(4)))
        }
        fn u64s(self, lanes: &[u64]) -> Self::U64s {
            let first = lanes[..U64_LANES].as_ptr();
            pair(vld1q_u64(first), vld1q_u64(first.add(2)))
        }
        fn halves(self, low: &[u8; 16], high: &[u8; 16]) -> Self::U8s {
            pair(vld1q_u8(low.as_ptr()), vld1q_u8(high.as_ptr()))
        }
        fn quads(self, low: &[u32; 4], high: &[u32; 4]) -> Self::U32s {
            pair(vld1q_u32(low.as_ptr()), vld1q_u32(high.as_ptr()))
        }
        fn transposed(self, rows: [Self::U32s; 4]) -> [Self::U32s; 4] {
            let [a, b, c, d] = rows;
            let low = [both!(vzip1q_u32: a, c), both!(vzip1q_u32: b, d)];
            let high = [both!(vzip2q_u32: a, c), both!(vzip2q_u32: b, d)];
            [
                both!(vzip1q_u32: low[0], low[1]),
                both!(vzip2q_u32: low[0], low[1]),
                both!(vzip1q_u32: high[0], high[1]),
                both!(vzip2q_u32: high[0], high[1]),
            ]
        }
        fn unzipped(self, lanes: &[u64]) -> [Self::U64s; 2] {
            let low = vld2q_u64(lanes[..4].as_ptr());
            let high = vld2q_u64(lanes[4..8].as_ptr());
            [pair(low.0, high.0), pair(low.1, high.1)]
        }
        fn as_u8s(self, vector: Self::U64s) -> Self::U8s { both!(vreinterpretq_u8_u64: vector) }
        fn as_u64s(self, vector: Self::U8s) -> Self::U64s { both!(vreinterpretq_u64_u8: vector) }
        fn as_u16s(self, vector: Self::U32s) -> Self::U16s { both!(vreinterpretq_u16_u32: vector) }
        fn narrow(self, vectors: [Self::U32s; 4]) -> Self::U8s {
            let [a, b, c, d] = vectors;
            let low = vqmovn_high_s16(vqmovn_s16(a.narrowed()), b.narrowed());
            let high = vqmovn_high_s16(vqmovn_s16(c.narrowed()), d.narrowed());
            pair(vreinterpretq_u8_s8(low), vreinterpretq_u8_s8(high))
        }
        fn bits(self, low: Self::U8s, high: Self::U8s) -> u64 {
            let fours = vpaddq_u8(low.bits_in_twos(), high.bits_in_twos());
            vgetq_lane_u64::<0>(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)))
        }
    }
}

// NEON has no instruction that gathers a bit from each lane. So each lane keeps a bit of its own,
// and the lanes are added up.
impl Pair<uint8x16_t> {
    // SAFETY: a vector proves NEON.
    intrinsics! {
        fn bits_in_twos(self) -> uint8x16_t {
            let own = self & twice(vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201)));
            vpaddq_u8(own.low, own.high)
        }
        fn lane_bits(self) -> u32 { Neon(()).bits(self, self) as u32 }
    }
}

impl Pair<uint16x8_t> {
    // SAFETY: a vector proves NEON.
    intrinsics! {
        fn signed(self) -> Pair<int16x8_t> { both!(vreinterpretq_s16_u16: self) }
        fn ones_from(self) -> Self {
            // A negative count would shift right, and only its lowest byte is looked at.
            let counts = both!(vminq_s16: both!(vmaxq_s16: self.signed(), twice(vdupq_n_s16(0))), twice(vdupq_n_s16(16)));
            both!(vshlq_u16: twice(vdupq_n_u16(u16::MAX)), counts)
        }
        fn lane_bits(self) -> u32 { pair(vmovn_high_u16(vmovn_u16(self.low), self.high), vdupq_n_u8(0)).lane_bits() }
    }
}

impl Pair<uint32x4_t> {
    // SAFETY: a vector proves NEON.
    intrinsics! {
        fn signed(self) -> Pair<int32x4_t> { both!(vreinterpretq_s32_u32: self) }
        fn narrowed(self) -> int16x8_t { vqmovn_high_s32(vqmovn_s32(self.signed().low), self.signed().high) }
        fn lane_bits(self) -> u32 {
            let own = self & Neon(()).u32s(&[1, 2, 4, 8, 16, 32, 64, 128]);
            vaddvq_u32(vorrq_u32(own.low, own.high))
        }
    }
}

impl Pair<uint64x2_t> {
    // SAFETY: a vector proves NEON.
    intrinsics! {
        fn lane_bits(self) -> u32 {
            let own = self & Neon(()).u64s(&[1, 2, 4, 8]);
            vaddvq_u64(vorrq_u64(own.low, own.high)) as u32
        }
    }
}

macro_rules! vector {
    ($half:ident as $array:ty: $and:ident $or:ident $xor:ident $add:ident $sub:ident $without:ident $equals:ident) => {
        // SAFETY: a vector proves NEON.
        operators! { intrinsics for Pair<$half>:
            BitAnd<Self> fn bitand(self, other: Self) { both!($and: self, other) }
            BitOr<Self> fn bitor(self, other: Self) { both!($or: self, other) }
            BitXor<Self> fn bitxor(self, other: Self) { both!($xor: self, other) }
            Add<Self> fn add(self, other: Self) { both!($add: self, other) }
            Sub<Self> fn sub(self, other: Self) { both!($sub: self, other) }
        }

        impl Vector for Pair<$half> {
            type Array = $array;

            // SAFETY: a vector proves NEON, and each half is 16 bytes of plain data.
            intrinsics! {
                fn to_array(self) -> $array { transmute::<[$half; 2], $array>([self.low, self.high]) }
                fn without(self, other: Self) -> Self { both!($without: self, other) }
                fn equals(self, other: Self) -> Self { both!($equals: self, other) }
                fn bits(self) -> u32 { self.lane_bits() }
                fn is_zero(self) -> bool {
                    let [any] = transmute::<[$half; 1], [uint32x4_t; 1]>([$or(self.low, self.high)]);
                    vmaxvq_u32(any) == 0
                }
            }
        }
    };
}

vector!(uint8x16_t as [u8; 32]: vandq_u8 vorrq_u8 veorq_u8 vaddq_u8 vsubq_u8 vbicq_u8 vceqq_u8);
vector!(uint16x8_t as [u16; 16]: vandq_u16 vorrq_u16 veorq_u16 vaddq_u16 vsubq_u16 vbicq_u16 vceqq_u16);
vector!(uint32x4_t as [u32; 8]: vandq_u32 vorrq_u32 veorq_u32 vaddq_u32 vsubq_u32 vbicq_u32 vceqq_u32);
vector!(uint64x2_t as [u64; 4]: vandq_u64 vorrq_u64 veorq_u64 vaddq_u64 vsubq_u64 vbicq_u64 vceqq_u64);

impl U8s for Pair<uint8x16_t> {
    // SAFETY: a vector proves NEON.
    intrinsics! {
        fn greater(self, other: Self) -> Self {
            both!(vcgtq_s8: both!(vreinterpretq_s8_u8: self), both!(vreinterpretq_s8_u8: other))
        }
        fn max(self, other: Self) -> Self { both!(vmaxq_u8: self, other) }
        fn saturating_sub(self, other: Self) -> Self { both!(vqsubq_u8: self, other) }
        fn shuffle(self, indices: Self) -> Self { both!(vqtbl1q_u8: self, indices) }
        fn lookup(self, indices: Self) -> Self { self.shuffle(indices & twice(vdupq_n_u8(0x8f))) }
    }
}

// SAFETY: a vector proves NEON.
operators! { intrinsics for Pair<uint16x8_t>:
    Shl<u32> fn shl(self, bits: u32) { both!(vshlq_u16: self, twice(vdupq_n_s16(bits as i16))) }
    Shr<u32> fn shr(self, bits: u32) { both!(vshlq_u16: self, twice(vdupq_n_s16(-(bits as i16)))) }
}

impl U16s for Pair<uint16x8_t> {
    // SAFETY: a vector proves NEON.
    intrinsics! {
        fn greater(self, other: Self) -> Self { both!(vcgtq_s16: self.signed(), other.signed()) }
        fn signed_half(self) -> Self { both!(vreinterpretq_u16_s16: both!(vshrq_n_s16::<1>: self.signed())) }
        fn bits_between(first: Self, end: Self) -> Self { both!(vbicq_u16: first.ones_from(), end.ones_from()) }
    }
}

// SAFETY: a vector proves NEON.
operators! { intrinsics for Pair<uint32x4_t>:
    Shl<u32> fn shl(self, bits: u32) { both!(vshlq_u32: self, twice(vdupq_n_s32(bits as i32))) }
    Shr<u32> fn shr(self, bits: u32) { both!(vshlq_u32: self, twice(vdupq_n_s32(-(bits as i32)))) }
}

impl U32s for Pair<uint32x4_t> {
    // SAFETY: a vector proves NEON.
    intrinsics! {
        fn greater(self, other: Self) -> Self { both!(vcgtq_s32: self.signed(), other.signed()) }
        fn signed_abs(self) -> Self { both!(vreinterpretq_u32_s32: both!(vabsq_s32: self.signed())) }
        fn min(self, other: Self) -> Self { both!(vminq_u32: self, other) }
        fn max(self, other: Self) -> Self { both!(vmaxq_u32: self, other) }
        fn float_bits(self) -> Self { both!(vreinterpretq_u32_f32: both!(vcvtq_f32_u32: self)) }
    }
}

// SAFETY: a vector proves NEON.
operators! { intrinsics for Pair<uint64x2_t>:
    Shl<u32> fn shl(self, bits: u32) { both!(vshlq_u64: self, twice(vdupq_n_s64(bits.into()))) }
    Shr<u32> fn shr(self, bits: u32) { both!(vshlq_u64: self, twice(vdupq_n_s64(-i64::from(bits)))) }
}

impl U64s for Pair<uint64x2_t> {
    // SAFETY: a vector proves NEON.
    intrinsics! {
        fn swap_bytes(self) -> Self { Neon(()).as_u64s(both!(vrev64q_u8: Neon(()).as_u8s(self))) }
        fn multiply_low(self, other: Self) -> Self {
            both!(vmull_u32: both!(vmovn_u64: self), both!(vmovn_u64: other))
        }
    }
}
