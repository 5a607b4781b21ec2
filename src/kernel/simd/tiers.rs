//! The library's tiers, fastest first. A submission has `judge_tiers` in place of this file, since
//! it cannot ask whether its compiler is new enough for AVX-512.

/// Calls the macro `$then` with a row a tier: where it exists, its token, and what it enables.
macro_rules! with_tiers {
    ($then:ident { $($rest:tt)* }) => {
        $then! {
            [
                #[cfg(all(target_arch = "aarch64", target_endian = "little"))] neon::Neon ["neon"]
                #[cfg(all(target_arch = "x86_64", feature = "avx512"))] avx512::Avx512
                    ["avx2,bmi1,bmi2,lzcnt,popcnt" "avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,avx512vbmi2"]
                #[cfg(target_arch = "x86_64")] avx2::Avx2 ["avx2,bmi1,bmi2,lzcnt,popcnt"]
                #[cfg(all())] portable::Portable []
            ]
            $($rest)*
        }
    };
}

impl super::cpu::Cpu {
    /// The tier for a loop that mostly compares. With AVX-512 enabled, the compiler sends each comparison
    /// of 32 bytes through a mask register and back, so such a loop is faster as AVX2.
    pub fn for_comparisons(self) -> Self {
        match self {
            #[cfg(all(target_arch = "x86_64", feature = "avx512"))]
            Self::Avx512(token) => Self::Avx2(token.avx2()),
            other => other,
        }
    }
}
