//! Digits become numbers on NEON.
//!
//! A lane whose halves hold `low` and `high` is worth `low + high * 2^n`. Subtracting
//! `high * (2^n - 100)` leaves `low + high * 100`: two instructions a step.

#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::mem::transmute;

use super::digits::Digits;
use crate::kernel::simd::neon::Neon;

impl Neon {
    // SAFETY: the token proves NEON.
    intrinsics! {
        fn four_short_numbers(self, digits: uint8x16_t) -> uint32x4_t {
            let digits = vreinterpretq_u16_u8(digits);
            let twos = vreinterpretq_u32_u16(vmlsq_n_u16(digits, vshrq_n_u16::<8>(digits), (1 << 8) - 10));
            vmlsq_n_u32(twos, vshrq_n_u32::<16>(twos), (1 << 16) - 100)
        }
        fn four_numbers(self, a: uint8x16_t, b: uint8x16_t) -> uint32x4_t {
            let twos = vreinterpretq_u16_u8(vmlaq_u8(vuzp1q_u8(a, b), vuzp2q_u8(a, b), vdupq_n_u8(10)));
            let fours = vreinterpretq_u32_u16(vmlsq_n_u16(twos, vshrq_n_u16::<8>(twos), (1 << 8) - 100));
            vmlsq_n_u32(fours, vshrq_n_u32::<16>(fours), (1 << 16) - 10_000)
        }
    }
}

impl Digits for Neon {
    // SAFETY: the token proves NEON.
    intrinsics! {
        fn shuffle_half(self, bytes: &[u8; 16], indices: &[u8; 16]) -> [u8; 16] {
            transmute::<uint8x16_t, [u8; 16]>(vqtbl1q_u8(vld1q_u8(bytes.as_ptr()), vld1q_u8(indices.as_ptr())))
        }
        fn fours(self, digits: Self::U8s) -> Self::U32s {
            self.vector(self.four_short_numbers(digits.low), self.four_short_numbers(digits.high))
        }
        fn join(self, a: Self::U8s, b: Self::U8s) -> Self::U32s {
            self.vector(self.four_numbers(a.low, b.low), self.four_numbers(a.high, b.high))
        }
        fn join_in_lanes(self, low: Self::U8s, high: Self::U8s) -> Self::U64s {
            let lows = self.four_numbers(low.low, low.high);
            let highs = self.four_numbers(high.low, high.high);
            self.vector(vreinterpretq_u64_u32(vzip1q_u32(lows, highs)), vreinterpretq_u64_u32(vzip2q_u32(lows, highs)))
        }
    }
}
