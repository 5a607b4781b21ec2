//! The NEON tier for little-endian AArch64: 16 bytes, four places or two rows an instruction.
//!
//! Every `unsafe` block here runs intrinsics that the [`Neon`] token, or a value made from one,
//! proves to exist. Loads and stores stay inside the fixed-size arrays that they are given.

#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::arch::is_aarch64_feature_detected;
use std::ops::{BitAnd, BitOr};

use super::{Rows, Simd, Window};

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
    fn load<T: Copy>(self, items: &[T]) -> uint8x16_t {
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
    fn bytes_within(self, window: &Window, first: u8, count: u8) -> u64 {
        let mut flags = [self.load(window); 4];
        for (flags, bytes) in flags.iter_mut().zip(window.chunks_exact(16)) {
            // SAFETY: NEON is present.
            *flags = unsafe { vcltq_u8(vsubq_u8(self.load(bytes), vdupq_n_u8(first)), vdupq_n_u8(count)) };
        }
        self.pack(flags)
    }

    /// Turns two words into two numbers.
    #[inline(always)]
    fn convert_two(self, words: &[u64]) -> uint32x2_t {
        // SAFETY: NEON is present.
        unsafe {
            let (text, zero) = (vrev64q_u8(self.load(words)), vdupq_n_u8(b'0'));
            // The last digit is now the lowest byte, so a borrow runs up to the first blank.
            let run = vsubq_u64(vreinterpretq_u64_u8(vcltq_u8(text, zero)), vdupq_n_u64(1));
            let digits = vandq_u8(vreinterpretq_u8_u64(run), vqsubq_u8(text, zero));
            let pairs = vpaddlq_u8(vmulq_u8(digits, vreinterpretq_u8_u16(vdupq_n_u16(10 << 8 | 1))));
            let quads = vpaddlq_u16(vmulq_u16(pairs, vreinterpretq_u16_u32(vdupq_n_u32(100 << 16 | 1))));
            vmovn_u64(vpaddlq_u32(vmulq_u32(quads, vreinterpretq_u32_u64(vdupq_n_u64(10_000 << 32 | 1)))))
        }
    }
}

impl Simd for Neon {
    type Rows = Halves;

    #[inline(always)]
    fn bytes_equal(self, window: &Window, byte: u8) -> u64 {
        self.bytes_within(window, byte, 1)
    }

    #[inline(always)]
    fn digit_bytes(self, window: &Window) -> u64 {
        self.bytes_within(window, b'0', 10)
    }

    #[inline(always)]
    fn convert_words(self, words: &[u64; 16], numbers: &mut [u32; 16]) {
        for (words, numbers) in words.chunks_exact(4).zip(numbers.chunks_exact_mut(4)) {
            // SAFETY: NEON is present, and `numbers` is 16 bytes long.
            unsafe {
                vst1q_u32(
                    numbers.as_mut_ptr(),
                    vcombine_u32(self.convert_two(words), self.convert_two(&words[2..])),
                )
            }
        }
    }

    #[inline(always)]
    fn adjacent_places(self, places: &[u32; 65], stride: u32, floor: u32) -> (u64, bool) {
        // SAFETY: NEON is present.
        unsafe {
            let mut lowest = vdupq_n_u32(floor);
            let mut flags = [vdupq_n_u8(0); 4];
            for (group, flags) in flags.iter_mut().enumerate() {
                let mut near = [vdup_n_u16(0); 4];
                for (quarter, near) in near.iter_mut().enumerate() {
                    let first = 16 * group + 4 * quarter;
                    let here = vreinterpretq_u32_u8(self.load(&places[first..]));
                    let gap = vabdq_u32(here, vreinterpretq_u32_u8(self.load(&places[first + 1..])));
                    *near = vmovn_u32(vorrq_u32(
                        vceqq_u32(gap, vdupq_n_u32(1)),
                        vceqq_u32(gap, vdupq_n_u32(stride)),
                    ));
                    lowest = vminq_u32(lowest, here);
                }
                *flags = vcombine_u8(
                    vmovn_u16(vcombine_u16(near[0], near[1])),
                    vmovn_u16(vcombine_u16(near[2], near[3])),
                );
            }
            (self.pack(flags), vminvq_u32(lowest) < floor)
        }
    }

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

impl BitAnd for Halves {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        // SAFETY: NEON is present.
        unsafe { Halves(vandq_u64(self.0, other.0), vandq_u64(self.1, other.1)) }
    }
}

impl BitOr for Halves {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        // SAFETY: NEON is present.
        unsafe { Halves(vorrq_u64(self.0, other.0), vorrq_u64(self.1, other.1)) }
    }
}

impl Halves {
    /// Shifts left, or right by a negative count.
    #[inline(always)]
    fn shift(self, bits: i64) -> Self {
        // SAFETY: NEON is present.
        unsafe { Halves(vshlq_u64(self.0, vdupq_n_s64(bits)), vshlq_u64(self.1, vdupq_n_s64(bits))) }
    }

    /// Takes each lane from `yes` where this is greater than `other`, and else from `no`.
    #[inline(always)]
    fn if_greater(self, other: Self, yes: Self, no: Self) -> Self {
        // SAFETY: NEON is present.
        unsafe {
            let low = vcgtq_s64(vreinterpretq_s64_u64(self.0), vreinterpretq_s64_u64(other.0));
            let high = vcgtq_s64(vreinterpretq_s64_u64(self.1), vreinterpretq_s64_u64(other.1));
            Halves(vbslq_u64(low, yes.0, no.0), vbslq_u64(high, yes.1, no.1))
        }
    }

    /// Sets the bits from each lane's number up.
    #[inline(always)]
    fn bits_from(self) -> Self {
        // SAFETY: NEON is present.
        unsafe {
            // A shift reads only the low byte of its count.
            let counts = self.smaller(Halves(vdupq_n_u64(64), vdupq_n_u64(64)));
            let ones = vdupq_n_u64(u64::MAX);
            Halves(
                vshlq_u64(ones, vreinterpretq_s64_u64(counts.0)),
                vshlq_u64(ones, vreinterpretq_s64_u64(counts.1)),
            )
        }
    }
}

impl Rows for Halves {
    #[inline(always)]
    fn words(self) -> [u64; 4] {
        // SAFETY: both types are 32 bytes of plain data.
        unsafe { ::std::mem::transmute([self.0, self.1]) }
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        self.shift(i64::from(bits))
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        self.shift(-i64::from(bits))
    }

    #[inline(always)]
    fn shift_lanes(self, below: Self, lanes: u32) -> Self {
        // SAFETY: NEON is present.
        unsafe {
            match lanes {
                0 => self,
                1 => Halves(vextq_u64::<1>(below.1, self.0), vextq_u64::<1>(self.0, self.1)),
                2 => Halves(below.1, self.0),
                3 => Halves(vextq_u64::<1>(below.0, below.1), vextq_u64::<1>(below.1, self.0)),
                _ => below,
            }
        }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        // SAFETY: NEON is present.
        unsafe { Halves(vaddq_u64(self.0, other.0), vaddq_u64(self.1, other.1)) }
    }

    #[inline(always)]
    fn smaller(self, other: Self) -> Self {
        self.if_greater(other, other, self)
    }

    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        self.if_greater(other, self, other)
    }

    #[inline(always)]
    fn bits_up_to(self, end: Self) -> Self {
        self.bits_from().without(end.bits_from())
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: NEON is present.
        unsafe { Halves(vbicq_u64(self.0, other.0), vbicq_u64(self.1, other.1)) }
    }

    #[inline(always)]
    fn occupied(self) -> u32 {
        // SAFETY: NEON is present, and the array is 16 bytes long.
        unsafe {
            // Saturation keeps a lane from narrowing to zero.
            let lanes = vcombine_u32(vqmovn_u64(self.0), vqmovn_u64(self.1));
            vaddvq_u32(vandq_u32(vtstq_u32(lanes, lanes), vld1q_u32([1, 2, 4, 8].as_ptr())))
        }
    }
}
