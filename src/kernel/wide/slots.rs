//! The slots converter, eight numbers a step. Permutes gather the slots, so none goes through memory.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::register::{EIGHT, Lanes, bytes, join_fours};
use crate::kernel::buffer::piece;
use crate::kernel::scan::methods::backward::Syntax;
use crate::kernel::scan::methods::convert::{Converted, E8, E16, MOST_ABOVE_E16, Sink};
use crate::kernel::scan::methods::slots::{Batch, Size, Slot};
use crate::kernel::scan::window::{LEAD, OTHER, WINDOW};
use crate::kernel::simd::avx512::Avx512;

/// As `Digits::convert`.
#[inline(always)]
pub fn convert<N: Sink>(
    _: Avx512,
    batch: &Batch,
    size: Size,
    syntax: Syntax,
    numbers: &mut [N],
) -> Converted {
    let is_signed = syntax == Syntax::Signed;
    // SAFETY: the token proves the features.
    unsafe {
        match size {
            Size::Short => windows::<N, { Size::Short.words() }>(batch, is_signed, numbers),
            Size::Medium => windows::<N, { Size::Medium.words() }>(batch, is_signed, numbers),
            Size::Long => windows::<N, { Size::Long.words() }>(batch, is_signed, numbers),
        }
    }
}

#[inline]
#[target_feature(enable = "avx512bw,avx512dq,avx512vbmi,avx512vbmi2,bmi2,popcnt")]
fn windows<N: Sink, const WORDS: usize>(batch: &Batch, is_signed: bool, numbers: &mut [N]) -> Converted {
    let splat = |lane: u64| _mm512_set1_epi64(lane as i64);
    let mut finder = batch.finder;
    let mut count = 0;
    let mut bits = splat(0);
    let mut unfinished = 0;
    for (index, &inside) in batch.inside.iter().enumerate() {
        let text: &[u8; LEAD + WINDOW] = piece(batch.text, WINDOW * index);
        // As one table of 128 bytes: the window, and then what ends just before it.
        let window = bytes(text, LEAD);
        let lead = _mm512_shuffle_i64x2::<0b01_00_00_00>(bytes(text, 0), bytes(text, 0));
        let ends = finder.ends(inside);
        let places = _mm512_maskz_compress_epi8(ends.0, table!(|place| place));
        for first in (0..ends.count()).step_by(EIGHT) {
            let owners = _mm512_add_epi8(table!(|byte| byte / 8), _mm512_set1_epi8(first as i8));
            let last = _mm512_sub_epi8(_mm512_permutexvar_epi8(owners, places), table!(|byte| 1 + byte % 8));
            // A negative place wraps round to the table's end.
            let word = |back: i8| {
                _mm512_permutex2var_epi8(window, _mm512_sub_epi8(last, _mm512_set1_epi8(back)), lead)
            };
            let slot = Slot { last: word(0), middle: word(8), first: word(16) };

            let mut read =
                Backward { unfinished: _bzhi_u32(0xff, (ends.count() - first) as u32) as u8, minus: 0 };
            let mut magnitudes = read.number(slot.last, is_signed);
            let mut too_long = 0;
            if WORDS >= Size::Medium.words() {
                let middle = read.number(slot.middle, is_signed);
                magnitudes = _mm512_add_epi64(magnitudes, _mm512_mul_epu32(middle, splat(E8)));
            }
            if WORDS == Size::Long.words() {
                let upper = read.number(slot.first, is_signed);
                magnitudes = _mm512_add_epi64(magnitudes, _mm512_mullo_epi64(upper, splat(E16)));
                too_long = _mm512_movepi64_mask(magnitudes)
                    | _mm512_cmpgt_epu64_mask(upper, splat(MOST_ABOVE_E16))
                    | std::mem::take(&mut read.unfinished);
            }
            unfinished |= read.unfinished;
            bits = _mm512_or_si512(bits, magnitudes);
            let signed = _mm512_mask_sub_epi64(magnitudes, read.minus, splat(0), magnitudes);
            let lanes: [u64; EIGHT] = Lanes::of(_mm512_mask_mov_epi64(signed, too_long, splat(OTHER as u64)));
            numbers[count + first..][..EIGHT].copy_from_slice(&lanes.map(N::of));
        }
        count += ends.count();
    }
    Converted { count, bits: _mm512_reduce_or_epi64(bits) as u64, is_unfinished: unfinished != 0 }
}

/// Eight numbers, as they are read backward from their ends, a word at a time.
struct Backward {
    /// The lanes in which only digits have come so far.
    unfinished: __mmask8,
    /// Those whose digits stopped at a minus sign.
    minus: __mmask8,
}

impl Backward {
    /// The value of the digits in `words` that belong to the numbers. The last byte is lowest.
    #[inline]
    #[target_feature(enable = "avx512bw")]
    fn number(&mut self, words: __m512i, is_signed: bool) -> __m512i {
        let values = _mm512_sub_epi8(words, _mm512_set1_epi8(b'0' as i8));
        let stops = _mm512_movm_epi8(_mm512_cmpgt_epu8_mask(values, _mm512_set1_epi8(9)));
        // Subtracting one sets every byte below the lowest stop, and clears the lowest bit of that stop.
        let borrowed = _mm512_mask_sub_epi64(stops, self.unfinished, stops, _mm512_set1_epi64(1));
        if is_signed {
            let signs = _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(words, _mm512_set1_epi8(b'-' as i8)));
            self.minus |= _mm512_test_epi64_mask(_mm512_andnot_si512(borrowed, stops), signs);
        }
        self.unfinished = _mm512_mask_testn_epi64_mask(self.unfinished, stops, stops);
        let fours = join_fours(_mm512_and_si512(values, _mm512_andnot_si512(stops, borrowed)));
        let upper = _mm512_mul_epu32(_mm512_srli_epi64::<32>(fours), _mm512_set1_epi64(10_000));
        _mm512_add_epi64(_mm512_maskz_mov_epi32(0x5555, fours), upper)
    }
}
