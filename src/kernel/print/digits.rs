//! Numbers become text four digits at a time, from a table. Leading zeros are shifted out, so the
//! only branches are on how many groups of digits there are.

use crate::kernel::buffer::piece_mut;

/// Holds three numbers of 32 bits or one of 64, their blanks, and the overhang of the last store.
pub const LINE_BYTES: usize = 48;

const E4: u32 = 10_000;
const E8: u64 = 100_000_000;

/// All that fit 64 bits.
pub static POWERS_OF_TEN: [u64; 20] = {
    let mut powers = [1; 20];
    let mut zeros = 1;
    while zeros < powers.len() {
        powers[zeros] = 10 * powers[zeros - 1];
        zeros += 1;
    }
    powers
};

/// A place to print. The compiler can see that `at` stays inside, and checks no store.
pub struct Line<'a> {
    pub bytes: &'a mut [u8; LINE_BYTES],
    pub at: usize,
}

impl Line<'_> {
    #[inline(always)]
    pub fn byte(&mut self, byte: u8) {
        self.bytes[self.at] = byte;
        self.at += 1;
    }

    /// For a number that is mostly below a million. Those touch only 8 KB of tables.
    #[inline(always)]
    pub fn number(&mut self, number: u32) {
        if number < 1000 {
            self.first_three(number);
        } else if number < 1_000_000 {
            self.first_three(number / 1000);
            let digits = u32::from_le_bytes(FOUR_DIGITS[number as usize % 1000]);
            *piece_mut(self.bytes, self.at) = (digits >> 8).to_le_bytes();
            self.at += 3;
        } else {
            self.long_number(number.into());
        }
    }

    #[inline(always)]
    pub fn long_number(&mut self, number: u64) {
        if number < E8 {
            return self.first_eight(number as u32);
        }
        // All lookups come before the first store whose place depends on one. A CPU may hold a load
        // back until it knows the places of the stores before it.
        let upper = number / E8;
        let last = eight_digits((number % E8) as u32);
        if upper < E8 {
            self.first_eight(upper as u32);
        } else {
            let middle = eight_digits((upper % E8) as u32);
            let top = u32::from_le_bytes(FOUR_DIGITS[(upper / E8) as usize]);
            let zeros = [10, 100, 1000].iter().filter(|&&power| upper < power * E8).count();
            *piece_mut(self.bytes, self.at) = (top >> (8 * zeros)).to_le_bytes();
            self.at += 4 - zeros;
            self.later_eight(middle);
        }
        self.later_eight(last);
    }

    #[inline(always)]
    fn first_three(&mut self, number: u32) {
        let digits = SHORT_NUMBERS[number as usize];
        *piece_mut(self.bytes, self.at) = digits.to_le_bytes();
        self.at += (digits >> 24 & 3) as usize;
    }

    #[inline(always)]
    fn first_eight(&mut self, number: u32) {
        let digits = eight_digits(number);
        // The last digit stays even if it is a zero.
        let zeros = (digits & 0x000f_0f0f_0f0f_0f0f | 1 << 56).trailing_zeros() / 8;
        *piece_mut(self.bytes, self.at) = (digits >> (8 * zeros)).to_le_bytes();
        self.at += 8 - zeros as usize;
    }

    #[inline(always)]
    fn later_eight(&mut self, digits: u64) {
        *piece_mut(self.bytes, self.at) = digits.to_le_bytes();
        self.at += 8;
    }
}

/// The text of a number below 10⁸, with its leading zeros, as a little-endian word.
#[inline(always)]
fn eight_digits(number: u32) -> u64 {
    let first = u32::from_le_bytes(FOUR_DIGITS[(number / E4) as usize]);
    let second = u32::from_le_bytes(FOUR_DIGITS[(number % E4) as usize]);
    u64::from(first) | u64::from(second) << 32
}

const fn four_digits(number: usize) -> u32 {
    let digits = [number / 1000, number / 100 % 10, number / 10 % 10, number % 10];
    (digits[0] | digits[1] << 8 | digits[2] << 16 | digits[3] << 24) as u32 | 0x3030_3030
}

/// The text of each number below 10,000, with its leading zeros.
pub static FOUR_DIGITS: [[u8; 4]; E4 as usize] = {
    let mut table = [[0; 4]; E4 as usize];
    let mut number = 0;
    while number < table.len() {
        table[number] = four_digits(number).to_le_bytes();
        number += 1;
    }
    table
};

/// The text of each number below 1,000, and in the last byte its length.
static SHORT_NUMBERS: [u32; 1000] = {
    let mut table = [0; 1000];
    let mut number = 0;
    while number < table.len() {
        let length = 1 + (number >= 10) as u32 + (number >= 100) as u32;
        table[number] = four_digits(number) >> (32 - 8 * length) | length << 24;
        number += 1;
    }
    table
};
