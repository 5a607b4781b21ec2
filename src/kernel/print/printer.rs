//! Answer lines in batches: three digits at a time from a table, with one bounds check a line.

use std::convert::TryInto;

/// Text that waits to be written.
#[derive(Default)]
pub struct Printer {
    /// Longer than the text, so that a whole word can be stored at any place in it.
    bytes: Vec<u8>,
    length: usize,
}

/// Holds three numbers of the most digits, their blanks, and the overhang of the last store.
pub const LINE_BYTES: usize = 48;

impl Printer {
    /// Hands out the text printed since the last call.
    pub fn take(&mut self) -> &[u8] {
        let length = self.length;
        self.length = 0;
        &self.bytes[..length]
    }

    /// Prints `#case`, and then one number or two.
    pub fn numbered(&mut self, case: u32, numbers: &[u32]) {
        self.each_line(0..1, 34, |line, _| {
            line.byte(b'#');
            line.number(case);
            for &number in numbers {
                line.byte(b' ');
                line.number(number);
            }
        });
    }

    /// Prints a line of at most `longest` bytes for each item.
    #[inline(always)]
    pub fn each_line<I: ExactSizeIterator>(
        &mut self,
        items: I,
        longest: usize,
        mut print: impl FnMut(&mut Line, I::Item),
    ) {
        let needed = self.length + items.len() * longest + LINE_BYTES;
        if self.bytes.len() < needed {
            self.bytes.resize(needed, 0);
        }
        let mut rest = &mut self.bytes[self.length..needed];
        for item in items {
            let mut line = Line { bytes: (&mut rest[..LINE_BYTES]).try_into().unwrap(), at: 0 };
            print(&mut line, item);
            line.byte(b'\n');
            let length = line.at;
            rest = &mut rest[length..];
        }
        self.length = needed - rest.len();
    }
}

/// The compiler can see that `at` stays inside, and checks no store.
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

    #[inline(always)]
    pub fn number(&mut self, number: u32) {
        if number < 1000 {
            return self.first_group(number);
        }
        let (thousands, millions) = (number / 1000, number / 1_000_000);
        if thousands < 1000 {
            self.first_group(thousands);
        } else {
            if millions < 1000 {
                self.first_group(millions);
            } else {
                self.first_group(millions / 1000);
                self.later_group(millions % 1000);
            }
            self.later_group(thousands % 1000);
        }
        self.later_group(number % 1000);
    }

    #[inline(always)]
    fn first_group(&mut self, group: u32) {
        let digits = &WITHOUT_ZEROS[group as usize];
        self.bytes[self.at..self.at + 4].copy_from_slice(digits);
        self.at += usize::from(digits[3] & 3);
    }

    #[inline(always)]
    fn later_group(&mut self, group: u32) {
        self.bytes[self.at..self.at + 4].copy_from_slice(&WITH_ZEROS[group as usize]);
        self.at += 3;
    }
}

static WITHOUT_ZEROS: [[u8; 4]; 1000] = groups(false);
pub static WITH_ZEROS: [[u8; 4]; 1000] = groups(true);

/// The digits of each number below 1,000, and then a space or, without zeros, how many they are.
const fn groups(leading_zeros: bool) -> [[u8; 4]; 1000] {
    let mut table = [[0; 4]; 1000];
    let mut group = 0;
    while group < 1000 {
        let count = if leading_zeros { 3 } else { 1 + (group >= 10) as usize + (group >= 100) as usize };
        let (mut rest, mut place) = (group, count);
        while place > 0 {
            place -= 1;
            table[group][place] = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
        table[group][3] = if leading_zeros { b' ' } else { count as u8 };
        group += 1;
    }
    table
}
