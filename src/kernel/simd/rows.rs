//! Four rows of a bitboard in one vector, for `route`, and their form on any CPU.

use super::portable::Portable;

/// A tier that has such vectors.
pub trait Bitboards: Copy {
    type Rows: Rows;

    /// Loads four rows.
    fn rows(self, words: [u64; 4]) -> Self::Rows;
}

/// Four 64-bit lanes.
pub trait Rows: Copy {
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// Stores the lanes.
    fn words(self) -> [u64; 4];
    /// Shifts each lane left by `bits < 64`.
    fn shift_left(self, bits: u32) -> Self;
    /// Shifts each lane right by `bits < 64`.
    fn shift_right(self, bits: u32) -> Self;
    /// Clears the bits that are set in `other`.
    fn without(self, other: Self) -> Self;
    /// Bit `i` is set where lane `i` is not zero.
    fn occupied(self) -> u32;
}

impl Bitboards for Portable {
    type Rows = FourWords;

    #[inline(always)]
    fn rows(self, words: [u64; 4]) -> FourWords {
        FourWords(words)
    }
}

/// Four rows in four registers.
#[derive(Clone, Copy)]
pub struct FourWords([u64; 4]);

impl FourWords {
    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        let (a, b) = (self.0, other.0);
        FourWords([join(a[0], b[0]), join(a[1], b[1]), join(a[2], b[2]), join(a[3], b[3])])
    }
}

impl Rows for FourWords {
    inlined! {
        fn and(self, other: Self) -> Self { self.zip(other, |a, b| a & b) }
        fn or(self, other: Self) -> Self { self.zip(other, |a, b| a | b) }
        fn words(self) -> [u64; 4] { self.0 }
        fn shift_left(self, bits: u32) -> Self { self.zip(self, |word, _| word << bits) }
        fn shift_right(self, bits: u32) -> Self { self.zip(self, |word, _| word >> bits) }
        fn without(self, other: Self) -> Self { self.zip(other, |a, b| a & !b) }
        fn occupied(self) -> u32 { self.0.iter().rev().fold(0, |mask, &word| mask << 1 | u32::from(word != 0)) }
    }
}
