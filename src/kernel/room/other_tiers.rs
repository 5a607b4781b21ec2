//! The tiers that borrow the rooms' vector operations from another.

#[cfg(all(target_arch = "x86_64", feature = "avx512"))]
impl super::lanes::Numbers for crate::kernel::simd::avx512::Avx512 {
    type Lanes = super::avx2::Eight;

    #[inline(always)]
    fn lanes(self, numbers: &[u32]) -> Self::Lanes {
        self.0.lanes(numbers)
    }
}

// NEON is part of the base CPU, so the portable loops compile to it.
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
impl super::lanes::Numbers for crate::kernel::simd::neon::Neon {
    type Lanes = [u32; super::lanes::LANES];

    #[inline(always)]
    fn lanes(self, numbers: &[u32]) -> Self::Lanes {
        crate::kernel::simd::portable::Portable.lanes(numbers)
    }
}
