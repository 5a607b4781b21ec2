//! Numbers of up to eight digits, checked and converted in one pass, with no table in memory.
//!
//! A step loads 64 bytes, and owns the numbers whose last digit is in its bytes 7 to 62.
//!
//! ```text
//! two lookups give each byte the value of the two digits that end there, and a flag if both are digits
//! a compress lists the places of the last digits
//! one permute gathers four such pairs for each of sixteen numbers, the last pair lowest
//! a carry runs through the flags, and so finds the pairs that belong to the number
//! ```

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::register::{Lanes, SIXTEEN, bytes};
use crate::kernel::buffer::{piece, piece_mut};
use crate::kernel::scan::cursor::{Cursor, MARGIN};
use crate::kernel::scan::window::{EndFinder, WINDOW};
use crate::kernel::simd::avx512::Avx512;
use crate::kernel::simd::prefetch;
use crate::kernel::simd::vector::Simd;

/// The bytes of a step before those that it owns, and those that it owns.
const BEHIND: usize = 7;
const OWNED: usize = 56;
const OWNED_BITS: u64 = ((1 << OWNED) - 1) << BEHIND;
/// The most steps whose line ends can be counted in lanes of one byte.
const MOST_STEPS: usize = 255;
/// With so many numbers in a window, a step often owns more than sixteen.
const DENSE: usize = 14;

/// In a byte's class, and in a pair: it is made of digits.
const FLAG: u8 = 0x80;
/// The class of a byte that is neither digit nor blank. As a signed byte, it is the largest.
const FOREIGN: u8 = 0x7f;

/// Reads on from `cursor`, which has a window left and `LEAD` bytes behind it, and gives the count of
/// line ends that it passed. It gives `None`, and stays, if it meets a longer number, a foreign byte or
/// a CR without its LF.
pub fn read(token: Avx512, cursor: &mut Cursor) -> Option<u64> {
    let found = EndFinder::default().ends(token.digit_bits(piece(cursor.text, cursor.at))).count();
    // SAFETY: the token proves the features.
    unsafe { if found >= DENSE { steps::<true>(cursor) } else { steps::<false>(cursor) } }
}

/// Among short numbers a branch on their count would mispredict, so `IS_DENSE` always converts 32.
#[inline(never)]
#[target_feature(enable = "avx512bw,avx512vbmi,avx512vbmi2,bmi1,popcnt")]
fn steps<const IS_DENSE: bool>(cursor: &mut Cursor) -> Option<u64> {
    // A lookup sees the low six bits of a byte. A line feed's class is what it adds to the count.
    let classes = table!(|byte| match byte {
        b'0'..=b'9' => FLAG + (byte - b'0'),
        b'\n' => 1,
        b' ' | b'\t' | b'\r' => 0,
        _ => FOREIGN,
    });
    // Adding this for a byte that is no digit clears the flag of the digit after it.
    let tens = table!(|byte| if byte.is_ascii_digit() { 10 * (byte - b'0') } else { FLAG });

    let steps = ((cursor.text.len() - cursor.at - MARGIN) / OWNED).min(MOST_STEPS);
    let mut unwritten = &mut cursor.numbers[cursor.count..];
    let room = unwritten.len();
    let [mut all_bits, mut worst, mut feeds] = [_mm512_setzero_si512(); 3];
    // Of the valid classes, only a line feed's is above zero.
    let mut least_after_return = _mm512_set1_epi8(1);
    let mut unusual = 0;
    let mut rest = &cursor.text[cursor.at - BEHIND - 1..][..OWNED * steps + WINDOW + 1 - OWNED];
    while let Some(text) = rest.first_chunk::<{ WINDOW + 1 }>() {
        rest = &rest[OWNED..];
        prefetch::ahead_of(text);
        let before = bytes(text, 0);
        let here = bytes(text, 1);
        let class = _mm512_permutexvar_epi8(here, classes);
        let digits = _mm512_movepi8_mask(class);
        all_bits = _mm512_or_si512(all_bits, here);
        worst = _mm512_max_epi8(worst, class);
        feeds = _mm512_mask_add_epi8(feeds, !digits, feeds, class);
        let after_return = _mm512_cmpeq_epi8_mask(before, _mm512_set1_epi8(b'\r' as i8));
        least_after_return =
            _mm512_mask_min_epi8(least_after_return, after_return, least_after_return, class);
        unusual |= nine_in_a_row(digits);

        let lasts = digits & !(digits >> 1) & OWNED_BITS;
        let found = lasts.count_ones() as usize;
        let places = _mm512_maskz_compress_epi8(lasts, table!(|place| place));
        let pairs = _mm512_maskz_add_epi8(digits, class, _mm512_permutexvar_epi8(before, tens));
        let numbers: &mut [u32; WINDOW] = piece_mut(unwritten, 0);
        *piece_mut(numbers, 0) = sixteen(pairs, _mm512_permutexvar_epi8(table!(|byte| byte / 4), places));
        if IS_DENSE || found > SIXTEEN {
            let later = _mm512_permutexvar_epi8(table!(|byte| SIXTEEN as u8 + byte / 4), places);
            *piece_mut(numbers, SIXTEEN) = sixteen(pairs, later);
        }
        unwritten = &mut unwritten[found..];
    }
    unusual |= _mm512_test_epi8_mask(all_bits, _mm512_set1_epi8(!63));
    unusual |= _mm512_cmpeq_epi8_mask(worst, _mm512_set1_epi8(FOREIGN as i8));
    unusual |= _mm512_cmplt_epi8_mask(least_after_return, _mm512_set1_epi8(1));
    if unusual != 0 {
        return None;
    }

    // Back to the start of a number that goes on past the last step.
    let end = cursor.at + OWNED * steps;
    let cut = cursor.text[..=end].iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    cursor.at = end - cut.saturating_sub(1);
    cursor.count += room - unwritten.len();
    let sums = _mm512_sad_epu8(_mm512_maskz_mov_epi8(OWNED_BITS, feeds), _mm512_setzero_si512());
    Some(_mm512_reduce_add_epi64(sums) as u64)
}

/// The places at which nine digits start.
#[inline(always)]
fn nine_in_a_row(digits: u64) -> u64 {
    let twos = digits & digits >> 1;
    let fours = twos & twos >> 2;
    fours & fours >> 4 & digits >> 8
}

/// The numbers that end at `places`, each of which stands in all four bytes of its lane.
#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi")]
fn sixteen(pairs: __m512i, places: __m512i) -> [u32; SIXTEEN] {
    let values = _mm512_set1_epi8(!FLAG as i8);
    let slots = _mm512_permutexvar_epi8(_mm512_sub_epi8(places, table!(|byte| 2 * (byte % 4))), pairs);
    // The carry clears the value bits of each flagged pair, and of the first without a flag.
    let others = _mm512_add_epi32(_mm512_or_si512(slots, values), _mm512_set1_epi32(1));
    let own = _mm512_andnot_si512(others, _mm512_and_si512(slots, values));
    let fours = _mm512_maddubs_epi16(own, _mm512_set1_epi16(100 << 8 | 1));
    Lanes::of(_mm512_madd_epi16(fours, _mm512_set1_epi32(10_000 << 16 | 1)))
}
