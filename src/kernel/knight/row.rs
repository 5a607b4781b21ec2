//! A word of a window (see `window`): 32 squares of one row, the one that lags least in bit 0.
//! Each lane of the vector belongs to another trip.
//!
//! ```text
//! bit          0 1 2 3 4 ... 30 31 | 0 1      the next strip
//! squares      x . x . .      .  x | . .
//! leapt(2)     . . x . x      .  . |
//! carried(2)                       | . x
//! ```

use crate::kernel::simd::vector::{Simd, U32s};

/// The squares of a row that one word holds. A wider window is cut into *strips* of so many.
pub const STRIP: u32 = 32;

#[derive(Clone, Copy)]
pub struct Row<V>(pub V);

impl<V: U32s> Row<V> {
    #[inline(always)]
    pub fn empty<S: Simd<Widest = V>>(simd: S) -> Self {
        Row(simd.splat_widest(0))
    }

    /// One square, if `bit` is in the strip.
    #[inline(always)]
    pub fn only<S: Simd<Widest = V>>(simd: S, bit: V) -> Self {
        Row(simd.splat_widest(1) << bit)
    }

    /// The squares `first..end`. Both may be past the strip.
    #[inline(always)]
    pub fn between<S: Simd<Widest = V>>(simd: S, first: V, end: V) -> Self {
        let ones = simd.splat_widest(u32::MAX);
        Row((ones << first).without(ones << end))
    }

    /// Where the squares land that lag so many `bits` more, and stay in this strip.
    #[inline(always)]
    pub fn leapt(self, bits: u32) -> Self {
        Row(self.0 << bits)
    }

    /// Where the others land in the next strip. `bits` is not 0.
    #[inline(always)]
    pub fn carried(self, bits: u32) -> Self {
        Row(self.0 >> (STRIP - bits))
    }

    inlined! {
        pub fn and(self, other: Self) -> Self { Row(self.0 & other.0) }
        pub fn or(self, other: Self) -> Self { Row(self.0 | other.0) }
    }
}
