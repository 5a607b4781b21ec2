//! The NEON tier for little-endian AArch64: 16 bytes an instruction.
//!
//! Every `unsafe` block here runs intrinsics that the [`Neon`] token, or a value made from one,
//! proves to exist. Loads and stores stay inside the fixed-size arrays that they are given.

#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::arch::is_aarch64_feature_detected;

use super::bytes::Bytes;
use super::rows::{Bitboards, Rows};

/// Proof that the CPU has NEON.
#[derive(Clone, Copy, Debug)]
pub struct Neon(());

impl Neon {
    /// The token, if the CPU has NEON.
    pub fn detect() -> Option<Neon> {
        is_aarch64_feature_detected!("neon").then_some(Neon(()))
    }

    /// Loads the first 16 bytes of `items`.
    #[inline(always)]
    pub fn load<T: Copy>(self, items: &[T]) -> uint8x16_t {
        assert!(::std::mem::size_of_val(items) >= 16);
        // SAFETY: NEON is present, and the length was just checked.
        unsafe { vld1q_u8(items.as_ptr().cast()) }
    }

    /// Joins 64 bytes of all ones or all zeros into bits. NEON has no instruction for it, so each
    /// byte keeps its own bit, and neighbours are added until eight are one.
    #[inline(always)]
    fn pack(self, mut flags: [uint8x16_t; 4]) -> u64 {
        // SAFETY: NEON is present.
        unsafe {
            for flags in &mut flags {
                *flags = vandq_u8(*flags, vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201)));
            }
            let fours = vpaddq_u8(vpaddq_u8(flags[0], flags[1]), vpaddq_u8(flags[2], flags[3]));
            vgetq_lane_u64::<0>(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)))
        }
    }

    /// Bit `i` is set where `window[i] - first` is below `count`.
    #[inline(always)]
    fn bytes_within(self, window: &[u8; 64], first: u8, count: u8) -> u64 {
        let mut flags = [self.load(window); 4];
        for (flags, bytes) in flags.iter_mut().zip(window.chunks_exact(16)) {
            // SAFETY: NEON is present.
            *flags = unsafe { vcltq_u8(vsubq_u8(self.load(bytes), vdupq_n_u8(first)), vdupq_n_u8(count)) };
        }
        self.pack(flags)
    }
}

impl Bytes for Neon {
    #[inline(always)]
    fn bytes_equal(self, window: &[u8; 64], byte: u8) -> u64 {
        self.bytes_within(window, byte, 1)
    }

    #[inline(always)]
    fn digit_bytes(self, window: &[u8; 64]) -> u64 {
        self.bytes_within(window, b'0', 10)
    }
}

impl Bitboards for Neon {
    type Rows = Halves;

    #[inline(always)]
    fn rows(self, words: [u64; 4]) -> Halves {
        // SAFETY: NEON is present.
        unsafe {
            Halves(vreinterpretq_u64_u8(self.load(&words)), vreinterpretq_u64_u8(self.load(&words[2..])))
        }
    }
}

/// Four rows in two registers. Only a [`Neon`] token makes one.
#[derive(Clone, Copy)]
pub struct Halves(uint64x2_t, uint64x2_t);

impl Halves {
    /// Shifts left, or right by a negative count.
    #[inline(always)]
    fn shift(self, bits: i64) -> Self {
        // SAFETY: NEON is present.
        unsafe { Halves(vshlq_u64(self.0, vdupq_n_s64(bits)), vshlq_u64(self.1, vdupq_n_s64(bits))) }
    }
}

impl Rows for Halves {
    inlined! {
        fn shift_left(self, bits: u32) -> Self { self.shift(i64::from(bits)) }
        fn shift_right(self, bits: u32) -> Self { self.shift(-i64::from(bits)) }
    }

    // SAFETY: NEON is present, and the arrays are as long as their vectors.
    intrinsics! {
        fn and(self, other: Self) -> Self { Halves(vandq_u64(self.0, other.0), vandq_u64(self.1, other.1)) }
        fn or(self, other: Self) -> Self { Halves(vorrq_u64(self.0, other.0), vorrq_u64(self.1, other.1)) }
        fn words(self) -> [u64; 4] { ::std::mem::transmute([self.0, self.1]) }
        fn without(self, other: Self) -> Self { Halves(vbicq_u64(self.0, other.0), vbicq_u64(self.1, other.1)) }
        fn occupied(self) -> u32 {
            // Saturation keeps a lane from narrowing to zero.
            let lanes = vcombine_u32(vqmovn_u64(self.0), vqmovn_u64(self.1));
            vaddvq_u32(vandq_u32(vtstq_u32(lanes, lanes), vld1q_u32([1, 2, 4, 8].as_ptr())))
        }
    }
}
