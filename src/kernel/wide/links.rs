//! A room's cells, sixteen at a time: comparisons give masks at once, and a compress lists chain ends.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::register::{Lanes, SIXTEEN, numbers};
use crate::kernel::buffer::piece_mut;
use crate::kernel::room::neighbours::{GROUP, Links};
use crate::kernel::simd::avx512::Avx512;

/// As `neighbours::Ends::links`.
#[inline(always)]
pub fn links(_: Avx512, values: &[u32], neighbours: &[u32]) -> Links {
    let mut links = Links::default();
    for first in (0..GROUP).step_by(SIXTEEN) {
        // SAFETY: the token proves AVX-512.
        unsafe {
            let differences = _mm512_sub_epi32(numbers(neighbours, first), numbers(values, first));
            links.rising |= u64::from(_mm512_cmpeq_epi32_mask(differences, _mm512_set1_epi32(1))) << first;
            links.falling |= u64::from(_mm512_cmpeq_epi32_mask(differences, _mm512_set1_epi32(-1))) << first;
        }
    }
    links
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
