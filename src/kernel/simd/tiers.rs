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
