//! Numbers with a point, read exactly without the standard library where that is easy.
//!
//! If a float holds both the digits, as a whole number, and the power of ten, then their quotient
//! is rounded once, and so rightly.

use crate::kernel::buffer::piece;
use crate::kernel::print::digits::POWERS_OF_TEN;
use crate::kernel::scan::word::{Word, is_blank};

/// So many digits always fit 64 bits.
pub const MOST_DIGITS: usize = 19;

/// `number` with the digits that `text` starts with behind it, and their count. It looks at three
/// words, and wraps around.
#[inline(always)]
pub fn append_digits(mut number: u64, text: &[u8]) -> (u64, usize) {
    let append = |number: u64, count: usize, more: u32| {
        number.wrapping_mul(POWERS_OF_TEN[count]).wrapping_add(more.into())
    };
    for start in [0, Word::BYTES, 2 * Word::BYTES] {
        let word = Word::of(*piece(text, start));
        if let Some(count) = word.digits() {
            return (append(number, count, word.number(count)), start + count);
        }
        number = append(number, Word::BYTES, word.whole_number());
    }
    (number, 3 * Word::BYTES)
}

/// `digits / power`, with a sign.
pub struct Decimal {
    pub is_negative: bool,
    pub digits: u64,
    pub power: u64,
    /// Of its text.
    pub length: usize,
}

impl Decimal {
    /// The token that `text` starts with, if it is a few digits with at most a minus sign and a point.
    #[inline(always)]
    pub fn read(text: &[u8; 64]) -> Option<Decimal> {
        let is_negative = text[0] == b'-';
        let (whole, before) = append_digits(0, &text[usize::from(is_negative)..]);
        let point = usize::from(is_negative) + before;
        let has_point = text[point] == b'.';
        let (digits, after) = if has_point { append_digits(whole, &text[point + 1..]) } else { (whole, 0) };
        let length = point + usize::from(has_point) + after;
        if !(1..=MOST_DIGITS).contains(&(before + after)) || !is_blank(text[length]) {
            return None;
        }
        Some(Decimal { is_negative, digits, power: POWERS_OF_TEN[after], length })
    }
}
