//! The tiers, fastest first. A tier is an instruction set for which the hot loops are compiled.

/// Calls the macro `$then` with a row a tier: where it exists, its token, and what it enables.
macro_rules! with_tiers {
    ($then:ident { $($rest:tt)* }) => {
        $then! {
            [
                #[cfg(target_arch = "x86_64")] avx2::Avx2 ["avx2,bmi1,bmi2,lzcnt,popcnt"]
                #[cfg(all())] portable::Portable []
            ]
            $($rest)*
        }
    };
}
