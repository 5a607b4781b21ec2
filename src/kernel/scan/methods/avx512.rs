//! The `avx512` tier's loop for numbers of up to eight digits. It takes the place of `convert` and of
//! the checks in `checked`, and `bulk::read` chooses it.
//!
//! A *step* loads 64 bytes, and owns the numbers whose last digit is in its bytes 7 to 62. The seven
//! bytes before hold their earlier digits, and the last byte shows that a number has ended. A *pair*
//! is a byte that holds the value of two digits, so a slot of 32 bits holds eight digits:
//!
//! ```text
//! text      _  4   7    1    9    3   _         * is the flag: both bytes were digits
//! pairs     0  4  47*  71*  19*  93*  0
//! slot      93* 71* 4 0                         every second pair, from the last digit back
//!
//! for each step:
//!     two lookups make the pairs, and check the bytes
//!     a compress lists the places of the last digits
//!     one permute gathers four pairs for each number: its slot
//! for each sixteen slots:
//!     a carry runs through the flags, and so finds the pairs that belong to the number
//! ```
//!
//! The loops are apart because a step seldom fills a register with numbers, so the second runs about
//! half as often as the first. Faults are gathered in registers, and tested once after all steps.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use crate::kernel::buffer::{piece, piece_mut};
use crate::kernel::scan::checked::Scanned;
use crate::kernel::scan::cursor::{Cursor, MARGIN};
use crate::kernel::scan::window::{EndFinder, WINDOW};
use crate::kernel::simd::avx512::Avx512;
use crate::kernel::simd::prefetch;
use crate::kernel::simd::vector::Simd;

/// The lanes of 32 bits in a register.
const SIXTEEN: usize = 16;
const MOST_DIGITS: usize = 8;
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

/// A constant register, from an expression for the byte at each `$index`.
macro_rules! table {
    (|$index:ident| $byte:expr) => {
        bytes(
            &const {
                let mut table = [0u8; 64];
                let mut $index = 0u8;
                while $index < 64 {
                    table[$index as usize] = $byte;
                    $index += 1;
                }
                table
            },
            0,
        )
    };
}

// SAFETY: an array of 64 bytes and a register are both plain data.
intrinsics! {
    fn bytes(text: &[u8], at: usize) -> __m512i { transmute::<[u8; 64], __m512i>(*piece(text, at)) }
    fn register_of(lanes: &[u32; SIXTEEN]) -> __m512i { transmute::<[u32; SIXTEEN], __m512i>(*lanes) }
    fn lanes_of(register: __m512i) -> [u32; SIXTEEN] { transmute::<__m512i, [u32; SIXTEEN]>(register) }
}

/// Reads on from `cursor`, which has a window left and `LEAD` bytes behind it, and gives the count of
/// line ends that it passed. It gives `None`, and stays, if it meets a longer number, a foreign byte or
/// a CR without its LF.
pub fn read(token: Avx512, cursor: &mut Cursor) -> Option<u64> {
    // SAFETY: the token proves the features.
    unsafe { stretch(token, cursor) }
}

#[inline(never)]
#[target_feature(enable = "avx512bw,avx512vbmi,avx512vbmi2,bmi1,popcnt")]
fn stretch(token: Avx512, cursor: &mut Cursor) -> Option<u64> {
    let steps = ((cursor.text.len() - cursor.at - MARGIN) / OWNED).min(MOST_STEPS);
    let end = cursor.at + OWNED * steps;
    let text = &cursor.text[cursor.at - BEHIND - 1..=end];
    let numbers = &mut cursor.numbers[cursor.count..];

    let is_dense = EndFinder::default().ends(token.digit_bits(piece(text, 1))).len() >= DENSE;
    let slots = if is_dense { gather::<true>(text, numbers) } else { gather::<false>(text, numbers) }?;
    if convert(numbers, slots.numbers) == Longest::EightOrMore && has_nine_digits(token, &text[1..]) {
        return None;
    }

    // Back to the start of a number that goes on past the last step.
    let cut = text.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    if cut > MOST_DIGITS {
        return None;
    }
    cursor.at = end - cut.saturating_sub(1);
    cursor.count += slots.numbers;
    Some(slots.line_ends)
}

/// Fills `slots` from whole steps of `text`, after its first byte. Among short numbers a branch on
/// their count would mispredict, so `IS_DENSE` always gathers 32.
#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi,avx512vbmi2,bmi1,popcnt")]
fn gather<const IS_DENSE: bool>(mut text: &[u8], mut slots: &mut [u32]) -> Option<Scanned> {
    // A lookup sees the low six bits of a byte. A line feed's class is what it adds to the count.
    let classes = table!(|byte| match byte {
        b'0'..=b'9' => FLAG + (byte - b'0'),
        b'\n' => 1,
        b' ' | b'\t' | b'\r' => 0,
        _ => FOREIGN,
    });
    // Adding this for a byte that is no digit clears the flag of the digit after it.
    let tens = table!(|byte| if byte.is_ascii_digit() { 10 * (byte - b'0') } else { FLAG });

    let room = slots.len();
    let [mut all_bits, mut worst, mut feeds] = [_mm512_setzero_si512(); 3];
    // Of the valid classes, only a line feed's is above zero.
    let mut least_after_return = _mm512_set1_epi8(1);
    while let Some(step) = text.first_chunk::<{ WINDOW + 1 }>() {
        prefetch::ahead_of(step);
        let before = bytes(step, 0);
        let here = bytes(step, 1);
        let class = _mm512_permutexvar_epi8(here, classes);
        let digits = _mm512_movepi8_mask(class);
        all_bits = _mm512_or_si512(all_bits, here);
        worst = _mm512_max_epi8(worst, class);
        feeds = _mm512_mask_add_epi8(feeds, !digits, feeds, class);
        let after_return = _mm512_cmpeq_epi8_mask(before, _mm512_set1_epi8(b'\r' as i8));
        least_after_return =
            _mm512_mask_min_epi8(least_after_return, after_return, least_after_return, class);

        let lasts = digits & !(digits >> 1) & OWNED_BITS;
        let found = lasts.count_ones() as usize;
        let places = _mm512_maskz_compress_epi8(lasts, table!(|place| place));
        let pairs = _mm512_maskz_add_epi8(digits, class, _mm512_permutexvar_epi8(before, tens));
        // Asking for 64 slots spares a check of `found`. They exist: `cursor::capacity` gives a slot for each
        // two bytes, and 17 more, and this step's 56 bytes are followed by `MARGIN` that no step owns.
        let next: &mut [u32; WINDOW] = piece_mut(slots, 0);
        *piece_mut(next, 0) = sixteen_slots(pairs, places, table!(|byte| byte / 4));
        if IS_DENSE || found > SIXTEEN {
            *piece_mut(next, SIXTEEN) = sixteen_slots(pairs, places, table!(|byte| SIXTEEN as u8 + byte / 4));
        }
        slots = &mut slots[found..];
        text = &text[OWNED..];
    }
    let unusual = _mm512_test_epi8_mask(all_bits, _mm512_set1_epi8(!63))
        | _mm512_cmpeq_epi8_mask(worst, _mm512_set1_epi8(FOREIGN as i8))
        | _mm512_cmplt_epi8_mask(least_after_return, _mm512_set1_epi8(1));
    let sums = _mm512_sad_epu8(_mm512_maskz_mov_epi8(OWNED_BITS, feeds), _mm512_setzero_si512());
    let line_ends = _mm512_reduce_add_epi64(sums) as u64;
    (unusual == 0).then_some(Scanned { numbers: room - slots.len(), line_ends })
}

/// The four bytes of each lane of `owners` say which of the `places` its number ends at.
#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi")]
fn sixteen_slots(pairs: __m512i, places: __m512i, owners: __m512i) -> [u32; SIXTEEN] {
    let lasts = _mm512_permutexvar_epi8(owners, places);
    lanes_of(_mm512_permutexvar_epi8(_mm512_sub_epi8(lasts, table!(|byte| 2 * (byte % 4))), pairs))
}

/// The digits of the longest number, as far as its slot shows them.
#[derive(PartialEq)]
enum Longest {
    UnderEight,
    EightOrMore,
}

/// Turns the first `count` slots into their numbers.
#[inline]
#[target_feature(enable = "avx512bw")]
fn convert(slots: &mut [u32], count: usize) -> Longest {
    slots[count..][..SIXTEEN].fill(0);
    let values = _mm512_set1_epi8(!FLAG as i8);
    let mut least = values;
    for sixteen in slots[..count.next_multiple_of(SIXTEEN)].as_chunks_mut::<SIXTEEN>().0 {
        let slots = register_of(sixteen);
        // The carry clears the value bits of each flagged pair, and of the first without a flag.
        let others = _mm512_add_epi32(_mm512_or_si512(slots, values), _mm512_set1_epi32(1));
        let own = _mm512_andnot_si512(others, _mm512_and_si512(slots, values));
        let fours = _mm512_maddubs_epi16(own, _mm512_set1_epi16(100 << 8 | 1));
        *sixteen = lanes_of(_mm512_madd_epi16(fours, _mm512_set1_epi32(10_000 << 16 | 1)));
        least = _mm512_min_epu32(least, others);
    }
    // Only four flags let the carry clear a whole lane.
    if _mm512_testn_epi32_mask(least, least) == 0 { Longest::UnderEight } else { Longest::EightOrMore }
}

/// Whether nine digits stand in a row. The steps overlap by eight bytes, so one would hold them all.
#[inline(always)]
fn has_nine_digits(token: Avx512, text: &[u8]) -> bool {
    let mut starts = 0;
    for step in text.windows(WINDOW).step_by(OWNED) {
        let digits = token.digit_bits(piece(step, 0));
        let twos = digits & digits >> 1;
        let fours = twos & twos >> 2;
        starts |= fours & fours >> 4 & digits >> 8;
    }
    starts != 0
}
