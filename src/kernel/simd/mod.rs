//! One small trait, one implementation of it for each instruction set, and run-time dispatch.
//!
//! A tier is a zero-sized token that only CPU detection hands out, so holding one proves that its
//! instructions exist. Algorithms are written once over [`Simd`], and `dispatch!` inlines each into
//! one `#[target_feature]` function a tier. Everything on the way must be `#[inline(always)]` and
//! no closure: a lost inline stays correct, but makes every intrinsic a call.

use std::convert::TryInto;
// only: search
use std::ops::{BitAnd, BitOr};

#[cfg(target_arch = "x86_64")]
pub mod avx2;
// only: tool
#[cfg(all(target_arch = "x86_64", feature = "avx512"))]
#[clippy::msrv = "1.89"]
pub mod avx512;
// only: tool
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
pub mod neon;
pub mod portable;

/// 64 bytes of text, and 8 more so that a word can be loaded at any offset up to 64.
pub type Window = [u8; 72];

/// Space for the 28 numbers that can end in one window, in whole groups.
pub const GATHERED: usize = 36;

/// What the algorithms need from an instruction set.
pub trait Simd: Copy {
    // only: search
    /// Four rows of a bitboard.
    type Rows: Rows;

    /// Bit `i` is set where `window[i] == byte`.
    fn bytes_equal(self, window: &Window, byte: u8) -> u64;

    /// Bit `i` is set where `window[i]` is a digit.
    fn digit_bytes(self, window: &Window) -> u64;

    /// For each set bit `i < 56` of `offsets` in turn, loads `window[i..i + 8]` as one little-endian
    /// word. The words after those may be overwritten with anything.
    #[inline(always)]
    fn gather_words(self, window: &Window, mut offsets: u64, words: &mut [u64; GATHERED]) {
        // Fixed groups of nine: a loop that ended with the bits would mispredict once a window.
        for group in words.chunks_exact_mut(9) {
            for word in group {
                let offset = offsets.trailing_zeros() as usize;
                *word = u64::from_le_bytes(window[offset..offset + 8].try_into().unwrap());
                offsets &= offsets.wrapping_sub(1);
            }
            if offsets == 0 {
                break;
            }
        }
    }

    /// Converts the run of digits that ends each word. Other bytes are at most `b' '`.
    fn convert_words(self, words: &[u64; 16], numbers: &mut [u32; 16]);

    // only: room
    /// Bit `i` is set where `places[i]` and `places[i + 1]` differ by 1 or by `stride`. The flag
    /// tells whether any of the first 64 places is below `floor`.
    fn adjacent_places(self, places: &[u32; 65], stride: u32, floor: u32) -> (u64, bool);

    // only: room
    /// Hints that `address`, which need not be valid, will soon be written.
    #[inline(always)]
    fn prefetch(self, _address: *const u32) {}

    // only: search
    /// Loads four rows.
    fn rows(self, words: [u64; 4]) -> Self::Rows;
}

// only: search
/// Four 64-bit lanes. As numbers, the lanes are signed and fit in 32 bits.
pub trait Rows: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {
    /// Stores the lanes.
    fn words(self) -> [u64; 4];
    /// Shifts each lane left by `bits < 64`.
    fn shift_left(self, bits: u32) -> Self;
    /// Shifts each lane right by `bits < 64`.
    fn shift_right(self, bits: u32) -> Self;
    /// Moves the lanes up by `lanes <= 4`, filling in from the top of `below`.
    fn shift_lanes(self, below: Self, lanes: u32) -> Self;
    /// Adds lane by lane.
    fn plus(self, other: Self) -> Self;
    /// The smaller of each pair of lanes.
    fn smaller(self, other: Self) -> Self;
    /// The larger of each pair of lanes.
    fn larger(self, other: Self) -> Self;
    /// Sets the bits `self..end` of each lane. Neither is negative; both may pass 64.
    fn bits_up_to(self, end: Self) -> Self;
    // only: tool
    /// Clears the bits that are set in `other`.
    fn without(self, other: Self) -> Self;
    // only: tool
    /// Bit `i` is set where lane `i` is not zero.
    fn occupied(self) -> u32;
}

/// A tier that this CPU has.
#[derive(Clone, Copy, Debug)]
pub enum Cpu {
    Portable(portable::Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    // only: tool
    #[cfg(all(target_arch = "x86_64", feature = "avx512"))]
    Avx512(avx512::Avx512),
    // only: tool
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon(neon::Neon),
}

impl Cpu {
    /// The tiers that this CPU has, fastest first.
    pub fn detect() -> impl Iterator<Item = Cpu> {
        let tiers = [
            // only: tool
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            neon::Neon::detect().map(Cpu::Neon),
            // only: tool
            #[cfg(all(target_arch = "x86_64", feature = "avx512"))]
            avx512::Avx512::detect().map(Cpu::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Cpu::Avx2),
            Some(Cpu::Portable(portable::Portable)),
        ];
        IntoIterator::into_iter(tiers).flatten()
    }

    /// The fastest tier that this CPU has.
    pub fn best() -> Cpu {
        Cpu::detect().next().unwrap_or(Cpu::Portable(portable::Portable))
    }
}

/// `fn name(ARGUMENTS) -> R = generic;` defines `name(cpu, ARGUMENTS)`, which calls
/// `generic(token, ARGUMENTS)` compiled for that tier. A profiler shows it as `name::avx2`.
/// The module `simd` must be in scope.
macro_rules! dispatch {
    ($(#[$doc:meta])* $vis:vis fn $name:ident($($arg:ident: $kind:ty),* $(,)*) -> $result:ty = $generic:ident;) => {
        $(#[$doc])*
        #[allow(unsafe_code)]
        #[inline]
        $vis fn $name(cpu: simd::Cpu, $($arg: $kind),*) -> $result {
            #[inline(never)]
            fn portable(token: simd::portable::Portable, $($arg: $kind),*) -> $result {
                $generic(token, $($arg),*)
            }
            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            unsafe fn avx2(token: simd::avx2::Avx2, $($arg: $kind),*) -> $result {
                $generic(token, $($arg),*)
            }
            // only: tool
            #[cfg(all(target_arch = "x86_64", feature = "avx512"))]
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,avx512vbmi2")]
            unsafe fn avx512(token: simd::avx512::Avx512, $($arg: $kind),*) -> $result {
                $generic(token, $($arg),*)
            }
            // only: tool
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            #[target_feature(enable = "neon")]
            unsafe fn neon(token: simd::neon::Neon, $($arg: $kind),*) -> $result {
                $generic(token, $($arg),*)
            }
            match cpu {
                simd::Cpu::Portable(token) => portable(token, $($arg),*),
                #[cfg(target_arch = "x86_64")]
                // SAFETY: the token proves that the CPU has every feature enabled above.
                simd::Cpu::Avx2(token) => unsafe { avx2(token, $($arg),*) },
                // only: tool
                #[cfg(all(target_arch = "x86_64", feature = "avx512"))]
                // SAFETY: as for AVX2.
                simd::Cpu::Avx512(token) => unsafe { avx512(token, $($arg),*) },
                // only: tool
                #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
                // SAFETY: as for AVX2.
                simd::Cpu::Neon(token) => unsafe { neon(token, $($arg),*) },
            }
        }
    };
}
