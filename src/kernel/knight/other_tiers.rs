//! The tiers that borrow the knight's vector operations from another.

#[cfg(all(target_arch = "x86_64", feature = "avx512"))]
impl super::lanes::Searches for crate::kernel::simd::avx512::Avx512 {
    const LANES: usize = 4;
    type Word = super::avx2::Four;

    #[inline(always)]
    fn word(self, lanes: [u64; 4]) -> Self::Word {
        self.0.word(lanes)
    }
}

// A scalar instruction shifts and joins at once here, which two NEON lanes would only match.
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
impl super::lanes::Searches for crate::kernel::simd::neon::Neon {
    const LANES: usize = 1;
    type Word = u64;

    #[inline(always)]
    fn word(self, lanes: [u64; 4]) -> u64 {
        lanes[0]
    }
}
