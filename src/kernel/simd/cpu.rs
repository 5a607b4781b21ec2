//! Chooses a tier at run time.
//!
//! Each tier has a zero-sized token that only CPU detection hands out, so holding one proves that
//! its instructions exist. Algorithms are generic over the token, and `dispatch!` inlines each into
//! one `#[target_feature]` function a tier. Everything on the way must be `#[inline(always)]` and
//! no closure: a lost inline stays correct, but makes every intrinsic a call.

macro_rules! define_cpu {
    ([$(#[$exists:meta] $module:ident::$tier:ident $features:tt)*]) => {
        /// A tier that this CPU has.
        #[derive(Clone, Copy, Debug)]
        pub enum Cpu {
            $(#[$exists] $tier(super::$module::$tier),)*
        }

        impl Cpu {
            /// The tiers that this CPU has, fastest first.
            pub fn detect() -> impl Iterator<Item = Cpu> {
                IntoIterator::into_iter([$(#[$exists] super::$module::$tier::detect().map(Cpu::$tier),)*]).flatten()
            }
        }
    };
}

with_tiers!(define_cpu {});

impl Cpu {
    /// The fastest tier that this CPU has.
    pub fn best() -> Cpu {
        Cpu::detect().next().unwrap_or(Cpu::Portable(super::portable::Portable))
    }
}

/// `fn name(ARGUMENTS) -> R = generic;` defines `name(cpu, ARGUMENTS)`, which calls
/// `generic(token, ARGUMENTS)` compiled for that tier. A profiler shows it as `name::avx2`.
macro_rules! dispatch {
    ($(#[$doc:meta])* $vis:vis fn $name:ident($($arg:ident: $kind:ty),* $(,)*) -> $result:ty = $generic:expr;) => {
        $(#[$doc])*
        #[allow(unsafe_code)]
        // Some compilers drop the `inline(never)` below, and merged loops run short of registers.
        #[inline(never)]
        $vis fn $name(cpu: $crate::kernel::simd::cpu::Cpu, $($arg: $kind),*) -> $result {
            with_tiers! {
                match_tier { cpu token (token: Token, $($arg: $kind),*) (token, $($arg),*) $result, $generic(token, $($arg),*) }
            }
        }
    };
}

macro_rules! match_tier {
    (
        [$(#[$exists:meta] $module:ident::$tier:ident [$($features:tt)*])*]
        $cpu:ident $token:ident $parameters:tt $arguments:tt $result:ty, $call:expr
    ) => {
        match $cpu {
            $(#[$exists] $crate::kernel::simd::cpu::Cpu::$tier($token) => {
                type Token = $crate::kernel::simd::$module::$tier;
                /// # Safety
                /// The CPU has the tier's features.
                #[inline(never)]
                $(#[target_feature(enable = $features)])*
                unsafe fn $module $parameters -> $result {
                    $call
                }
                // SAFETY: the token proves that the CPU has every feature enabled above.
                unsafe { $module $arguments }
            })*
        }
    };
}

/// Puts `#[inline(always)]` on each of a list of short methods.
macro_rules! inlined {
    ($($vis:vis fn $name:ident $parameters:tt -> $result:ty $body:block)*) => {
        $(#[inline(always)] $vis fn $name $parameters -> $result $body)*
    };
}

/// As `inlined!`, with each body in `unsafe`. Each use says why that is sound.
#[allow(unused_macros)]
macro_rules! intrinsics {
    ($(fn $name:ident $parameters:tt -> $result:ty { $($body:tt)* })*) => {
        $(
            #[inline(always)]
            fn $name $parameters -> $result {
                // SAFETY: given where the macro is used.
                unsafe { $($body)* }
            }
        )*
    };
}

/// Implements operators for a vector. `$methods` is `inlined` or `intrinsics`.
macro_rules! operators {
    ($methods:ident for $vector:ty: $($operator:ident<$right:ty> fn $name:ident $parameters:tt $body:tt)*) => {
        $(impl ::std::ops::$operator<$right> for $vector {
            type Output = Self;
            $methods! { fn $name $parameters -> Self $body }
        })*
    };
}
