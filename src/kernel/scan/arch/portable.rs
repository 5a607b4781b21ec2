//! Digits become numbers on any CPU, a word of 64 bits at a time.

use super::digits::Digits;
use crate::kernel::scan::word::eight_digits;
use crate::kernel::simd::portable::Portable;
use crate::kernel::simd::vector::{Simd, Vector};

impl Portable {
    #[inline(always)]
    fn four_numbers(self, digits: <Self as Simd>::U8s) -> [u32; 4] {
        self.as_u64s(digits).to_array().map(|word| eight_digits(word.swap_bytes()))
    }
}

impl Digits for Portable {
    fn shuffle_half(self, bytes: &[u8; 16], indices: &[u8; 16]) -> [u8; 16] {
        indices.map(|index| bytes.get(usize::from(index)).copied().unwrap_or(0))
    }

    fn fours(self, digits: Self::U8s) -> Self::U32s {
        let digits = digits.to_array();
        let number = |lane: usize| {
            digits[4 * lane..][..4].iter().rfold(0, |number, &digit| 10 * number + u32::from(digit))
        };
        self.u32s(&[0, 1, 2, 3, 4, 5, 6, 7].map(number))
    }

    #[inline(always)]
    fn join(self, a: Self::U8s, b: Self::U8s) -> Self::U32s {
        let a = self.four_numbers(a);
        let b = self.four_numbers(b);
        self.u32s(&[a[0], a[1], b[0], b[1], a[2], a[3], b[2], b[3]])
    }

    #[inline(always)]
    fn join_in_lanes(self, low: Self::U8s, high: Self::U8s) -> Self::U64s {
        self.u64s(&self.four_numbers(low).map(u64::from))
            | self.u64s(&self.four_numbers(high).map(u64::from)) << 32
    }
}
