//! A place in the text, the numbers read so far, and a way to read one more on any CPU.

use super::window::WINDOW;
use super::word::Word;
use crate::kernel::buffer::piece;

/// The vector methods stop this far from the end, so no caller has to pad its text.
pub const MARGIN: usize = 80;

/// The space for the numbers in a text of `bytes` bytes, and for a vector past the last.
pub const fn capacity(bytes: usize) -> usize {
    bytes / 2 + 17
}

pub struct Cursor<'a> {
    pub text: &'a [u8],
    /// Never inside a number.
    pub at: usize,
    pub numbers: &'a mut [u32],
    pub count: usize,
    /// A number was past 32 bits, or had more than 15 digits.
    pub overflowed: bool,
}

/// Looks at what stands between the numbers.
pub trait Audit {
    /// Takes the byte at `at`, which is no digit.
    fn byte(&mut self, text: &[u8], at: usize);
}

/// The audit that looks at nothing.
pub struct Unaudited;

impl Audit for Unaudited {
    #[inline(always)]
    fn byte(&mut self, _: &[u8], _: usize) {}
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8], numbers: &'a mut [u32]) -> Self {
        Cursor { text, at: 0, numbers, count: 0, overflowed: false }
    }

    /// Whether enough text is left for the vector methods.
    #[inline(always)]
    pub fn has_window(&self) -> bool {
        self.at + WINDOW + MARGIN <= self.text.len()
    }

    /// Any byte but a digit is a blank.
    #[inline(always)]
    pub fn skip_blanks(&mut self, audit: &mut impl Audit) {
        while self.at < self.text.len() && !self.text[self.at].is_ascii_digit() {
            audit.byte(self.text, self.at);
            self.at += 1;
        }
    }

    /// Reads the next number, if there is one.
    #[inline(always)]
    pub fn one(&mut self, audit: &mut impl Audit) -> bool {
        self.skip_blanks(audit);
        let rest = &self.text[self.at..];
        let word = Word::of(if rest.len() < Word::BYTES { [b'0'; Word::BYTES] } else { *piece(rest, 0) });
        let (number, length) = if let Some(length) = word.digits() {
            (word.number(length), length)
        } else {
            let length = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
            // Any digit before the last sixteen is a leading zero, or the number is too large anyway.
            let digits = &rest[length.saturating_sub(16)..length];
            let number = digits.iter().fold(0, |number, digit| number * 10 + u64::from(digit & 15));
            self.overflowed |= length > 15 || number >> 32 > 0;
            if length == 0 {
                return false;
            }
            (number as u32, length)
        };
        self.numbers[self.count] = number;
        self.count += 1;
        self.at += length;
        true
    }
}
