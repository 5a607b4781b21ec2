//! Fills a batch of tokens on any CPU, eight bytes at a time in ordinary registers.
//!
//! A mask says where each token starts, so none waits for the length of the one before it.

use super::decimal::{MOST_DIGITS, append_digits};
use super::tokens::Tokens;
use crate::kernel::bits::SetBits;
use crate::kernel::buffer::piece;
use crate::kernel::scan::window::{BATCH, LEAD, OTHER, WINDOW};
use crate::kernel::scan::word::{Word, is_blank};

/// Fills a batch that has begun, and gives its count of tokens.
pub fn scan(tokens: &mut Tokens, padded: &[u8]) -> usize {
    let text = &padded[LEAD..];
    if classify(text, &mut tokens.inside) {
        convert(tokens, text, true)
    } else {
        convert(tokens, text, false)
    }
}

/// Fills `inside`, and tells whether all of those bytes are digits.
fn classify(text: &[u8], inside: &mut [u64]) -> bool {
    // Compilers turn this loop into the vectors that every CPU of the target has.
    let mut flags = [0; BATCH * WINDOW];
    let mut foreign = 0;
    for (flag, &byte) in flags.iter_mut().zip(&text[..WINDOW * inside.len()]) {
        *flag = u8::from((byte != b' ') & (byte != b'\r') & (byte.wrapping_sub(b'\t') > 1));
        foreign |= *flag & u8::from(!byte.is_ascii_digit());
    }
    for (inside, flags) in inside.iter_mut().zip(flags.chunks_exact(WINDOW)) {
        let mut bits = [0; WINDOW / 8];
        for (byte, eight) in bits.iter_mut().zip(flags.chunks_exact(Word::BYTES)) {
            // The product holds byte `i`'s flag at bit `56 + i`.
            *byte = (u64::from_le_bytes(*piece(eight, 0)).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        }
        *inside = u64::from_le_bytes(bits);
    }
    foreign == 0
}

#[inline(always)]
fn convert(tokens: &mut Tokens, text: &[u8], is_all_digits: bool) -> usize {
    let mut count = 0u16;
    let mut before = 0;
    for (window, &inside) in tokens.inside.iter().enumerate() {
        let text: &[u8; WINDOW + LEAD] = piece(text, WINDOW * window);
        // Where the blanks end.
        let mut starts = SetBits(inside & !(inside << 1 | before));
        before = inside >> (WINDOW - 1);
        while starts.0 != 0 {
            tokens.values[usize::from(count)] = value(piece(text, starts.pop()), is_all_digits);
            count += 1;
        }
    }
    // The last token may go on past the batch.
    usize::from(count) - before as usize
}

#[inline(always)]
fn value(token: &[u8; LEAD], is_all_digits: bool) -> i64 {
    let first = Word::of(*piece(token, 0));
    if let (true, Some(length)) = (is_all_digits, first.digits()) {
        return first.number(length).into();
    }
    let is_negative = !is_all_digits && token[0] == b'-';
    let digits = &token[usize::from(is_negative)..];
    let (magnitude, length) = append_digits(0, digits);
    // `-0` is left to the slow path, as unsigned types refuse it.
    let is_number = is_all_digits || is_blank(digits[length]) & (magnitude >= u64::from(is_negative));
    let fits = (length <= MOST_DIGITS) & (magnitude as i64 >= 0);
    let sign = -i64::from(is_negative);
    if is_number & fits { (magnitude as i64 ^ sign).wrapping_sub(sign) } else { OTHER }
}

/// How often `byte` is in `text`. Compilers keep the counts in a vector, a byte each.
#[inline(always)]
pub fn count(text: &[u8], byte: u8) -> u64 {
    let mut found = 0;
    for part in text.chunks(255 * WINDOW) {
        let mut counts = [0u8; WINDOW];
        let mut windows = part.chunks_exact(WINDOW);
        for window in &mut windows {
            for (count, &other) in counts.iter_mut().zip(window) {
                *count += u8::from(other == byte);
            }
        }
        found += counts.iter().map(|&count| u64::from(count)).sum::<u64>();
        found += windows.remainder().iter().filter(|&&other| other == byte).count() as u64;
    }
    found
}
