//! The scanner's operations on NEON, whose token proves that they exist.

#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::runs::{Half, Shuffles, Width};
use super::words::{Words, blanks_by_low_bits};
use crate::kernel::simd::neon::Neon;

impl Neon {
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

    /// Turns four vectors, of two numbers' digits each, into eight numbers.
    #[inline(always)]
    fn join(self, digits: [uint8x16_t; 4]) -> [u32; 8] {
        // SAFETY: NEON is present, and the vectors are 32 bytes of plain data.
        unsafe {
            let mut numbers = [vdup_n_u32(0); 4];
            for (numbers, digits) in numbers.iter_mut().zip(digits) {
                let twos = vpaddlq_u8(vmulq_u8(digits, vreinterpretq_u8_u16(vdupq_n_u16(1 << 8 | 10))));
                let fours = vpaddlq_u16(vmulq_u16(twos, vreinterpretq_u16_u32(vdupq_n_u32(1 << 16 | 100))));
                *numbers = vmovn_u64(vpaddlq_u32(vmulq_u32(
                    fours,
                    vreinterpretq_u32_u64(vdupq_n_u64(1 << 32 | 10_000)),
                )));
            }
            ::std::mem::transmute(numbers)
        }
    }
}

impl Shuffles for Neon {
    // SAFETY: NEON is present.
    intrinsics! {
        fn pairs(self, texts: [&Half; 4], shuffles: [&Half; 4]) -> [u32; 8] {
            let mut digits = [vdupq_n_u8(0); 4];
            for pair in 0..4 {
                digits[pair] = vqtbl1q_u8(vandq_u8(self.load(texts[pair]), vdupq_n_u8(15)), self.load(shuffles[pair]));
            }
            self.join(digits)
        }

        fn run(self, texts: [&Half; 4], width: &Width) -> ([u32; 8], bool) {
            let (mut digits, mut largest) = ([vdupq_n_u8(0); 4], vdupq_n_u8(0));
            for pair in 0..4 {
                let values = vsubq_u8(self.load(texts[pair]), self.load(&width.lowest));
                largest = vmaxq_u8(largest, values);
                digits[pair] = vqtbl1q_u8(values, self.load(&width.shuffle));
            }
            (self.join(digits), vmaxvq_u8(vqsubq_u8(largest, self.load(&width.range))) == 0)
        }
    }
}

impl Words for Neon {
    #[inline(always)]
    fn line_ends<const RETURNS: bool>(self, text: &[u8]) -> Option<u64> {
        // SAFETY: NEON is present.
        unsafe {
            let (blanks, feed) = (self.load(&blanks_by_low_bits(RETURNS)), vdupq_n_u8(b'\n'));
            let (mut largest, mut ends) = (vdupq_n_u8(0), vdupq_n_u8(0));
            for (here, next) in text.chunks_exact(16).zip(text[1..].chunks_exact(16)) {
                let bytes = self.load(here);
                let is_blank = vceqq_u8(vqtbl1q_u8(blanks, vandq_u8(bytes, vdupq_n_u8(15))), bytes);
                largest = vmaxq_u8(largest, vbicq_u8(vsubq_u8(bytes, vdupq_n_u8(b'0')), is_blank));
                ends = vsubq_u8(ends, vceqq_u8(bytes, feed));
                if RETURNS {
                    ends = vsubq_u8(
                        ends,
                        vbicq_u8(vceqq_u8(bytes, vdupq_n_u8(b'\r')), vceqq_u8(self.load(next), feed)),
                    );
                }
            }
            (vmaxvq_u8(largest) <= 9).then_some(vaddlvq_u8(ends).into())
        }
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
}
