//! The vector operations that only rooms need, and their form on any CPU.

use crate::kernel::simd::portable::Portable;

/// The numbers in a vector.
pub const LANES: usize = 8;
/// The mask of all lanes.
pub const ALL: u32 = 0xff;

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
}

/// Eight numbers. Each operation works lane by lane, and wraps around.
pub trait Lanes: Copy {
    fn numbers(self) -> [u32; LANES];
    fn plus(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    /// All ones where the lanes are equal, and zero elsewhere.
    fn equals(self, other: Self) -> Self;
    /// Bit `i` is the top bit of lane `i`.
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
pub fn zip(mut a: [u32; LANES], b: [u32; LANES], join: impl Fn(u32, u32) -> u32) -> [u32; LANES] {
    for lane in 0..LANES {
        a[lane] = join(a[lane], b[lane]);
    }
    a
}

impl Lanes for [u32; LANES] {
    inlined! {
        fn numbers(self) -> Self { self }
        fn plus(self, other: Self) -> Self { zip(self, other, u32::wrapping_add) }
        fn and(self, other: Self) -> Self { zip(self, other, |a, b| a & b) }
        fn equals(self, other: Self) -> Self { zip(self, other, |a, b| u32::from(a == b).wrapping_neg()) }
        fn mask(self) -> u32 { zip(self, [1, 2, 4, 8, 16, 32, 64, 128], |a, bit| (a as i32 >> 31) as u32 & bit).iter().sum() }
    }
}
