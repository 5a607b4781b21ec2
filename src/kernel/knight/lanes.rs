//! The vector operations that only the knight needs. Each lane belongs to another search.

use crate::kernel::simd::portable::Portable;

/// The most lanes that any tier has.
pub const MAX_LANES: usize = 4;

/// A tier, as the search sees it.
pub trait Searches: Copy {
    const LANES: usize;
    type Word: Word;

    /// Loads the first `LANES` of `lanes`.
    fn word(self, lanes: [u64; MAX_LANES]) -> Self::Word;
}

/// 64 bits a lane. As numbers, the lanes are signed and fit in 32 bits.
pub trait Word: Copy {
    fn lanes(self) -> [u64; MAX_LANES];
    fn or(self, other: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn smaller(self, other: Self) -> Self;
    fn larger(self, other: Self) -> Self;
    fn shift_left(self, bits: u32) -> Self;
    fn shift_right(self, bits: u32) -> Self;
    /// Keeps the bits `first..end`. Neither is negative; both may pass 64.
    fn within(self, first: Self, end: Self) -> Self;
}

impl Searches for Portable {
    const LANES: usize = 1;
    type Word = u64;

    #[inline(always)]
    fn word(self, lanes: [u64; MAX_LANES]) -> u64 {
        lanes[0]
    }
}

impl Word for u64 {
    inlined! {
        fn lanes(self) -> [u64; MAX_LANES] { [self; MAX_LANES] }
        fn or(self, other: u64) -> u64 { self | other }
        fn plus(self, other: u64) -> u64 { self.wrapping_add(other) }
        fn smaller(self, other: u64) -> u64 { (self as i64).min(other as i64) as u64 }
        fn larger(self, other: u64) -> u64 { (self as i64).max(other as i64) as u64 }
        fn shift_left(self, bits: u32) -> u64 { self << bits }
        fn shift_right(self, bits: u32) -> u64 { self >> bits }
        fn within(self, first: u64, end: u64) -> u64 {
            let from = |bit: u64| u64::MAX.checked_shl(bit as u32).unwrap_or(0);
            self & from(first) & !from(end)
        }
    }
}
