//! The vector operations that only rooms need, and their form on any CPU.

use crate::kernel::simd::portable::Portable;

/// The numbers in a vector.
pub const LANES: usize = 8;

/// A tier that has vectors of numbers.
pub trait Numbers: Copy {
    type Lanes: Lanes;

    /// Loads the first eight of `numbers`.
    fn lanes(self, numbers: &[u32]) -> Self::Lanes;

    /// Eight copies of `number`.
    #[inline(always)]
    fn splat(self, number: u32) -> Self::Lanes {
        self.lanes(&[number; LANES])
    }

    /// Hints that `address`, which need not be valid, will soon be written.
    #[inline(always)]
    fn prefetch(self, _address: *const u32) {}
}

/// Eight numbers. Each operation works lane by lane, and wraps around.
pub trait Lanes: Copy {
    fn numbers(self) -> [u32; LANES];
    fn minus(self, other: Self) -> Self;
    /// The absolute value, of lanes taken as signed.
    fn magnitude(self) -> Self;
    fn smaller(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// All ones where the lanes are equal, and zero elsewhere.
    fn equals(self, other: Self) -> Self;
    /// Bit `i` is set where lane `i` is all ones. The others are zero.
    fn mask(self) -> u32;
}

impl Numbers for Portable {
    type Lanes = [u32; LANES];

    #[inline(always)]
    fn lanes(self, numbers: &[u32]) -> [u32; LANES] {
        let mut lanes = [0; LANES];
        lanes.copy_from_slice(&numbers[..LANES]);
        lanes
    }
}

/// Compilers turn this into whatever vectors the base CPU has.
#[inline(always)]
fn zip(mut a: [u32; LANES], b: [u32; LANES], join: impl Fn(u32, u32) -> u32) -> [u32; LANES] {
    for lane in 0..LANES {
        a[lane] = join(a[lane], b[lane]);
    }
    a
}

impl Lanes for [u32; LANES] {
    inlined! {
        fn numbers(self) -> Self { self }
        fn minus(self, other: Self) -> Self { zip(self, other, u32::wrapping_sub) }
        fn magnitude(self) -> Self { zip(self, self, |a, _| (a as i32).unsigned_abs()) }
        fn smaller(self, other: Self) -> Self { zip(self, other, u32::min) }
        fn or(self, other: Self) -> Self { zip(self, other, |a, b| a | b) }
        fn equals(self, other: Self) -> Self { zip(self, other, |a, b| u32::from(a == b).wrapping_neg()) }
        fn mask(self) -> u32 { zip(self, [1, 2, 4, 8, 16, 32, 64, 128], |a, bit| a & bit).iter().sum() }
    }
}
