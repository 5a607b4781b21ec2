//! Answer lines in batches: eight digits at a time by multiplication, with no loop over digits.

use super::simd::{self, Simd};

/// Text that waits to be written.
#[derive(Default)]
pub struct Printer {
    /// Longer than the text, so that a whole word can be stored at any place in it.
    bytes: Vec<u8>,
    length: usize,
}

/// The most that one number adds: a sign or `#`, ten digits and a blank.
const NUMBER_BYTES: usize = 12;

impl Printer {
    /// Hands out the text printed since the last call.
    pub fn take(&mut self) -> &[u8] {
        let length = self.length;
        self.length = 0;
        &self.bytes[..length]
    }

    fn cursor(&mut self, numbers: usize) -> Cursor<'_> {
        let needed = self.length + numbers * NUMBER_BYTES + 8;
        if self.bytes.len() < needed {
            self.bytes.resize(needed, 0);
        }
        Cursor { bytes: &mut self.bytes, at: self.length }
    }

    // only: room
    /// Prints `#case first second`.
    pub fn numbered_pair(&mut self, case: u32, first: u32, second: u32) {
        let mut cursor = self.cursor(3);
        cursor.byte(b'#');
        for &(number, blank) in &[(case, b' '), (first, b' '), (second, b'\n')] {
            cursor.number(number, eight_digits(number));
            cursor.byte(blank);
        }
        self.length = cursor.at;
    }
}

/// The numbers whose digits are worked out together, in a loop that the compiler vectorises.
// only: knight torus
const GROUP: usize = 64;

// only: knight
dispatch! {
    /// Prints a number a line, and `-1` for `u32::MAX`.
    pub fn lines(printer: &mut Printer, numbers: &[u32]) -> () = lines_on;
}

// only: knight
#[inline(always)]
fn lines_on<S: Simd>(_: S, printer: &mut Printer, numbers: &[u32]) {
    let mut cursor = printer.cursor(numbers.len());
    let mut digits = [0; GROUP];
    for group in numbers.chunks(GROUP) {
        for (digits, &number) in digits.iter_mut().zip(group) {
            *digits = eight_digits(number);
        }
        for (&digits, &number) in digits.iter().zip(group) {
            if number == u32::MAX {
                cursor.byte(b'-');
                cursor.byte(b'1');
            } else {
                cursor.number(number, digits);
            }
            cursor.byte(b'\n');
        }
    }
    printer.length = cursor.at;
}

// only: torus
dispatch! {
    /// Prints `#case number` a line, counting the cases on from `printed`.
    pub fn numbered_lines(printer: &mut Printer, printed: u32, numbers: &[u32]) -> () = numbered_lines_on;
}

// only: torus
#[inline(always)]
fn numbered_lines_on<S: Simd>(_: S, printer: &mut Printer, mut printed: u32, numbers: &[u32]) {
    let mut cursor = printer.cursor(2 * numbers.len());
    let (mut case_digits, mut digits) = ([0; GROUP], [0; GROUP]);
    for group in numbers.chunks(GROUP) {
        for (index, &number) in group.iter().enumerate() {
            case_digits[index] = eight_digits(printed + 1 + index as u32);
            digits[index] = eight_digits(number);
        }
        for (index, &number) in group.iter().enumerate() {
            printed += 1;
            cursor.byte(b'#');
            cursor.number(printed, case_digits[index]);
            cursor.byte(b' ');
            cursor.number(number, digits[index]);
            cursor.byte(b'\n');
        }
    }
    printer.length = cursor.at;
}

/// The place to print at, in registers rather than behind the printer's reference.
struct Cursor<'a> {
    bytes: &'a mut [u8],
    at: usize,
}

impl Cursor<'_> {
    #[inline(always)]
    fn byte(&mut self, byte: u8) {
        self.bytes[self.at] = byte;
        self.at += 1;
    }

    /// Prints `number`, given its [`eight_digits`].
    #[inline(always)]
    fn number(&mut self, number: u32, digits: u64) {
        if number < 100_000_000 {
            self.without_zeros(digits);
        } else {
            self.without_zeros(eight_digits(number / 100_000_000));
            self.word(eight_digits(number % 100_000_000), 8);
        }
    }

    #[inline(always)]
    fn without_zeros(&mut self, digits: u64) {
        let zero_bits = (digits | 1 << 56).trailing_zeros() & 56;
        self.word(digits >> zero_bits, 8 - zero_bits as usize / 8);
    }

    #[inline(always)]
    fn word(&mut self, digits: u64, count: usize) {
        let text = digits | 0x3030_3030_3030_3030;
        self.bytes[self.at..self.at + 8].copy_from_slice(&text.to_le_bytes());
        self.at += count;
    }
}

/// The digits of a number below 10⁸, one a byte, the first in the lowest. Each step splits every
/// field in two, dividing by a multiplication and a shift.
#[inline(always)]
fn eight_digits(number: u32) -> u64 {
    let quads = u64::from(number / 10_000) | u64::from(number % 10_000) << 32;
    let hundreds = ((quads * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let pairs = hundreds | quads.wrapping_sub(hundreds * 100) << 16;
    let tens = (pairs.wrapping_mul(103) >> 10) & 0x000f_000f_000f_000f;
    tens | pairs.wrapping_sub(tens * 10) << 8
}
