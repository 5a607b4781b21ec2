//! Answers become text a register at a time: eight fields of eight bytes, of which a compress drops
//! the leading zeros.
//!
//! ```text
//! numbers    12                 305 × 10
//! digits     0 0 0 0 0 0 1 2    0 0 0 0 3 0 5 0
//! text       # 0 0 0 0 0 1 2    _ 0 0 0 3 0 5 ↵
//! packed     # 1 2 _ 3 0 5 ↵
//! ```

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::register::{EIGHT, Lanes};
use crate::kernel::buffer::{piece, piece_mut};
use crate::kernel::print::printer::Printer;
use crate::kernel::simd::avx512::Avx512;

const FIELD_BYTES: usize = 8;

/// The text around a number.
#[derive(Clone, Copy)]
struct Field {
    /// With a `0` where a digit may go.
    text: [u8; FIELD_BYTES],
}

impl Field {
    const ALONE: Field = Field { text: *b"0000000\n" };
    const CASE: Field = Field { text: *b"#0000000" };
    const AFTER_CASE: Field = Field { text: *b" 000000\n" };

    fn digits(self) -> impl DoubleEndedIterator<Item = usize> {
        (0..FIELD_BYTES).filter(move |&at| self.text[at] == b'0')
    }

    fn last_digit(self) -> usize {
        self.digits().next_back().unwrap_or(0)
    }

    fn holds(self, number: u32) -> bool {
        number < 10u32.pow(self.digits().count() as u32)
    }
}

/// As `Printer::lines`.
pub fn lines(_: Avx512, printer: &mut Printer, numbers: &[u32]) {
    // SAFETY: the token proves the features.
    let printed = unsafe { by_eights(printer, numbers) };
    printer.lines(&numbers[printed..]);
}

/// As `Printer::numbered_lines`.
pub fn numbered_lines(_: Avx512, printer: &mut Printer, before: u32, numbers: &[u32]) {
    // SAFETY: the token proves the features.
    let printed = unsafe { by_fours(printer, before, numbers) };
    printer.numbered_lines(before + printed as u32, &numbers[printed..]);
}

/// Gives how many it printed: none, if one is too long.
#[target_feature(enable = "avx512bw,avx512vbmi2,popcnt")]
fn by_eights(printer: &mut Printer, numbers: &[u32]) -> usize {
    if !Field::ALONE.holds(numbers.iter().copied().fold(0, u32::max)) {
        return 0;
    }
    let registers = numbers.len() / EIGHT;
    print(printer, [Field::ALONE; 2], registers, |index| {
        piece(numbers, EIGHT * index).map(u64::from).register()
    });
    registers * EIGHT
}

/// Likewise, for lines of two fields.
#[target_feature(enable = "avx512bw,avx512vbmi2,popcnt")]
fn by_fours(printer: &mut Printer, before: u32, numbers: &[u32]) -> usize {
    const LINES: usize = EIGHT / 2;
    let largest = numbers.iter().copied().fold(0, u32::max);
    if !Field::CASE.holds(before + numbers.len() as u32) || !Field::AFTER_CASE.holds(largest) {
        return 0;
    }
    let registers = numbers.len() / LINES;
    let mut cases =
        _mm512_add_epi64(_mm512_set1_epi64(before.into()), [1u64, 0, 2, 0, 3, 0, 4, 0].register());
    print(printer, [Field::CASE, Field::AFTER_CASE], registers, |index| {
        let [a, b, c, d] = piece(numbers, LINES * index).map(u64::from);
        let both = _mm512_mask_mov_epi64(cases, 0b1010_1010, [0, a, 0, b, 0, c, 0, d].register());
        cases = _mm512_add_epi64(cases, _mm512_set1_epi64(LINES as i64));
        both
    });
    registers * LINES
}

/// Prints so many `registers` of numbers, whose lanes take the two `fields` in turn.
#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi2,popcnt")]
fn print(
    printer: &mut Printer,
    fields: [Field; 2],
    registers: usize,
    mut numbers: impl FnMut(usize) -> __m512i,
) {
    let each =
        |lane: fn(Field) -> u64| std::array::from_fn::<_, EIGHT, _>(|at| lane(fields[at % 2])).register();
    let text = each(|field| u64::from_le_bytes(field.text));
    let scales = each(|field| 10u64.pow((FIELD_BYTES - 1 - field.last_digit()) as u32));
    let last_digits = each(|field| 1 << (8 * field.last_digit()));
    let not_digits = _mm512_cmpneq_epi8_mask(text, _mm512_set1_epi8(b'0' as i8));

    let mut length = printer.length;
    let needed = length + size_of::<__m512i>() * registers;
    if printer.bytes.len() < needed {
        printer.bytes.resize(needed, 0);
    }
    let output = &mut printer.bytes[..];
    for index in 0..registers {
        let digits = eight_digits(_mm512_mul_epu32(numbers(index), scales));
        // A borrow sets the top bit of each leading zero. The last digit always stays.
        let borrowed = _mm512_sub_epi64(_mm512_or_si512(digits, last_digits), _mm512_set1_epi64(1));
        let kept = !_mm512_movepi8_mask(borrowed) | not_digits;
        *piece_mut(output, length) =
            <[u8; 64]>::of(_mm512_maskz_compress_epi8(kept, _mm512_or_si512(digits, text)));
        length += kept.count_ones() as usize;
    }
    printer.length = length;
}

/// The values of the digits of eight numbers below 10⁸, the first digit lowest.
#[inline]
#[target_feature(enable = "avx512bw")]
fn eight_digits(numbers: __m512i) -> __m512i {
    // Each step divides by a product and a shift, and puts the remainder above the quotient.
    let upper = _mm512_srli_epi64::<40>(_mm512_mul_epu32(numbers, _mm512_set1_epi64((1 << 40) / 10_000 + 1)));
    let lower = _mm512_sub_epi64(numbers, _mm512_mul_epu32(upper, _mm512_set1_epi64(10_000)));
    let fours = _mm512_or_si512(upper, _mm512_slli_epi64::<32>(lower));

    let upper = _mm512_srli_epi16::<3>(_mm512_mulhi_epu16(fours, _mm512_set1_epi32((1 << 19) / 100 + 1)));
    let lower = _mm512_sub_epi16(fours, _mm512_mullo_epi16(upper, _mm512_set1_epi16(100)));
    let twos = _mm512_or_si512(upper, _mm512_slli_epi32::<16>(lower));

    let upper = _mm512_mulhi_epu16(twos, _mm512_set1_epi16(((1 << 16) / 10 + 1) as i16));
    let lower = _mm512_sub_epi16(twos, _mm512_mullo_epi16(upper, _mm512_set1_epi16(10)));
    _mm512_or_si512(upper, _mm512_slli_epi16::<8>(lower))
}
