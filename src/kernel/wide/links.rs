//! A room's cells, sixteen at a time: comparisons give masks at once, and a compress lists chain ends.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::register::{Lanes, SIXTEEN, numbers};
use crate::kernel::buffer::{piece, piece_mut};
use crate::kernel::room::neighbours::{GROUP, Links};
use crate::kernel::simd::avx512::Avx512;

/// As `neighbours::Ends::links`.
#[inline(always)]
pub fn links(_: Avx512, values: &[u32], neighbours: &[u32]) -> Links {
    // SAFETY: the token proves AVX-512.
    unsafe { compared(piece(values, 0), piece(neighbours, 0)) }
}

/// The differences are clamped to bytes, so that two comparisons do for all.
#[inline]
#[target_feature(enable = "avx512bw")]
fn compared(values: &[u32; GROUP], neighbours: &[u32; GROUP]) -> Links {
    let sixteen =
        |part| _mm512_sub_epi32(numbers(neighbours, SIXTEEN * part), numbers(values, SIXTEEN * part));
    let packed = _mm512_packs_epi16(
        _mm512_packs_epi32(sixteen(0), sixteen(1)),
        _mm512_packs_epi32(sixteen(2), sixteen(3)),
    );
    // A pack works within each quarter of a register, which leaves the cells transposed, in fours.
    let order = [0u32, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15].register();
    let differences = _mm512_permutexvar_epi32(order, packed);
    Links {
        rising: _mm512_cmpeq_epi8_mask(differences, _mm512_set1_epi8(1)),
        falling: _mm512_cmpeq_epi8_mask(differences, _mm512_set1_epi8(-1)),
    }
}

/// Some cells of a group, and what to add to their values.
#[derive(Clone, Copy)]
pub struct Raise {
    pub cells: u64,
    pub by: u32,
}

/// Lists the values of the `chosen` cells, each with the first raise that names it.
#[inline(always)]
pub fn list(_: Avx512, values: &[u32; GROUP], chosen: u64, raises: [Raise; 2], list: &mut [u32; GROUP]) {
    let mut count = 0;
    for first in (0..GROUP).step_by(SIXTEEN) {
        let part = |cells: u64| (cells >> first) as __mmask16;
        let plain = numbers(values, first);
        let mut raised = plain;
        // SAFETY: the token proves AVX-512.
        unsafe {
            for Raise { cells, by } in [raises[1], raises[0]] {
                raised = _mm512_mask_add_epi32(raised, part(cells), plain, _mm512_set1_epi32(by as i32));
            }
            *piece_mut(list, count) = <[u32; SIXTEEN]>::of(_mm512_maskz_compress_epi32(part(chosen), raised));
        }
        count += part(chosen).count_ones() as usize;
    }
}
