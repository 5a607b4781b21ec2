//! Whole registers of 64 bytes, to and from memory.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use crate::kernel::buffer::piece;

/// The lanes of 32 bits in a register, and those of 64.
pub const SIXTEEN: usize = 16;
pub const EIGHT: usize = 8;

/// An array as large as a register.
pub trait Lanes: Copy {
    fn register(self) -> __m512i;
    fn of(register: __m512i) -> Self;
}

macro_rules! lanes {
    ($($array:ty),*) => {$(
        impl Lanes for $array {
            // SAFETY: both are 64 bytes of plain data.
            intrinsics! {
                fn register(self) -> __m512i { transmute::<Self, __m512i>(self) }
                fn of(register: __m512i) -> Self { transmute::<__m512i, Self>(register) }
            }
        }
    )*};
}

lanes!([u8; 64], [u32; SIXTEEN], [u64; EIGHT]);

#[inline(always)]
pub fn bytes(text: &[u8], at: usize) -> __m512i {
    piece::<u8, 64>(text, at).register()
}

#[inline(always)]
pub fn numbers(all: &[u32], at: usize) -> __m512i {
    piece::<u32, SIXTEEN>(all, at).register()
}

/// A constant register, from an expression for the byte at each `$index`.
macro_rules! table {
    (|$index:ident| $byte:expr) => {
        $crate::kernel::wide::register::Lanes::register(
            const {
                let mut table = [0u8; 64];
                let mut $index = 0u8;
                while $index < 64 {
                    table[$index as usize] = $byte;
                    $index += 1;
                }
                table
            },
        )
    };
}

/// Sixteen cases of `FIELDS` numbers each, as a register for each field.
#[inline]
#[target_feature(enable = "avx512f")]
pub fn fields<const FIELDS: usize>(cases: &[u32]) -> [__m512i; FIELDS] {
    let cases = &cases[..SIXTEEN * FIELDS];
    let mut fields = [_mm512_setzero_si512(); FIELDS];
    for (index, field) in fields.iter_mut().enumerate() {
        let places = std::array::from_fn::<u32, SIXTEEN, _>(|case| (FIELDS * case + index) as u32).register();
        // A permute picks from two registers, by the low five bits of each place.
        for first in (0..FIELDS).step_by(2) {
            let [low, high] = [first, (first + 1).min(FIELDS - 1)].map(|at| numbers(cases, SIXTEEN * at));
            let this_far = _mm512_cmpge_epu32_mask(places, _mm512_set1_epi32((SIXTEEN * first) as i32));
            *field = _mm512_mask_mov_epi32(*field, this_far, _mm512_permutex2var_epi32(low, places, high));
        }
    }
    fields
}

/// How far apart two numbers are.
#[inline]
#[target_feature(enable = "avx512f")]
pub fn gap(a: __m512i, b: __m512i) -> __m512i {
    _mm512_sub_epi32(_mm512_max_epu32(a, b), _mm512_min_epu32(a, b))
}

/// Each lane of 32 bits, which holds the values of four digits with the last one lowest, joined.
#[inline]
#[target_feature(enable = "avx512bw")]
pub fn join_fours(digits: __m512i) -> __m512i {
    _mm512_madd_epi16(
        _mm512_maddubs_epi16(digits, _mm512_set1_epi16(10 << 8 | 1)),
        _mm512_set1_epi32(100 << 16 | 1),
    )
}
