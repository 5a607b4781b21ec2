//! A place in the text, the numbers read so far, and a way to read one more on any CPU.

use std::convert::TryInto;

/// The vector readers stop this far from the end, so no caller has to pad its text.
pub const MARGIN: usize = 80;

/// The space for the numbers in a text of `bytes` bytes.
pub const fn capacity(bytes: usize) -> usize {
    bytes / 2 + 17
}

pub struct Reader<'a> {
    pub text: &'a [u8],
    /// Never inside a number.
    pub at: usize,
    pub numbers: &'a mut [u32],
    pub count: usize,
    /// A number was past 32 bits, or had more than 15 digits.
    pub overflowed: bool,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a [u8], numbers: &'a mut [u32]) -> Self {
        Reader { text, at: 0, numbers, count: 0, overflowed: false }
    }

    /// Whether the vector readers have anything to do.
    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.at + 64 + MARGIN <= self.text.len()
    }

    /// Any byte but a digit is a blank. `audit` gets the offset of each.
    #[inline(always)]
    pub fn skip_blanks(&mut self, audit: &mut impl FnMut(usize)) {
        while self.at < self.text.len() && !self.text[self.at].is_ascii_digit() {
            audit(self.at);
            self.at += 1;
        }
    }

    /// Reads all that is left, with no audit, and gives the count.
    pub fn finish(mut self) -> usize {
        while self.one(&mut |_| ()) {}
        self.count
    }

    /// Reads the next number, if there is one.
    #[inline(always)]
    pub fn one(&mut self, audit: &mut impl FnMut(usize)) -> bool {
        const EACH: u64 = 0x0101_0101_0101_0101;
        self.skip_blanks(audit);
        let rest = &self.text[self.at..];
        let values = rest.get(..8).map_or(0x30 * EACH, |word| u64::from_le_bytes(word.try_into().unwrap()))
            ^ (0x30 * EACH);
        // A carry spoils only the bytes after the first that is no digit.
        let mut length =
            ((values.wrapping_add(0x76 * EACH) | values) & (0x80 * EACH)).trailing_zeros() as usize / 8;
        let number = if length < 8 {
            // Each product joins neighbours: eight digits, four twos, two fours, one number.
            let twos = ((values << (64 - 8 * length)).wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
            let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
            fours.wrapping_mul(10_000 << 32 | 1) >> 32
        } else {
            length = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let number =
                rest[..length.min(16)].iter().fold(0, |number, digit| number * 10 + u64::from(digit & 15));
            self.overflowed |= length > 15 || number >> 32 > 0;
            if length == 0 {
                return false;
            }
            number
        };
        self.numbers[self.count] = number as u32;
        self.count += 1;
        self.at += length;
        true
    }
}

/// `N` bytes from `at`.
#[inline(always)]
pub fn piece<const N: usize>(bytes: &[u8], at: usize) -> &[u8; N] {
    bytes[at..at + N].try_into().unwrap()
}
