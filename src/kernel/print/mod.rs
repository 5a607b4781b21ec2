//! Answer lines in batches: three digits at a time from a table, with one bounds check a line.

use std::convert::TryInto;

// only: tool
#[cfg(test)]
mod tests;

/// Text that waits to be written.
#[derive(Default)]
pub struct Printer {
    /// Longer than the text, so that a whole word can be stored at any place in it.
    bytes: Vec<u8>,
    length: usize,
}

/// Holds three numbers of the most digits, their blanks, and the overhang of the last store.
const LINE_BYTES: usize = 48;

impl Printer {
    /// Hands out the text printed since the last call.
    pub fn take(&mut self) -> &[u8] {
        let length = self.length;
        self.length = 0;
        &self.bytes[..length]
    }

    // only: knight
    /// Prints a number a line, and `-1` for `u32::MAX`.
    #[inline(never)]
    pub fn lines(&mut self, numbers: &[u32]) {
        self.each_line(numbers.iter(), 11, |line, &number| {
            if number == u32::MAX {
                line.byte(b'-');
                line.byte(b'1');
            } else {
                line.number(number);
            }
        });
    }

    // only: torus
    /// Prints `#case number` a line, counting the cases on from `printed`.
    #[inline(never)]
    pub fn numbered_lines(&mut self, mut printed: u32, mut numbers: &[u32]) {
        // A thousand cases in a row share all but their last three digits.
        while !numbers.is_empty() {
            let (thousands, first) = ((printed + 1) / 1000, (printed + 1) as usize % 1000);
            let mut label = Line { bytes: &mut [0; LINE_BYTES], at: 0 };
            label.byte(b'#');
            let mut endings = WITHOUT_ZEROS[first..].iter();
            if thousands > 0 {
                label.number(thousands);
                endings = WITH_ZEROS[first..].iter();
            }
            let (run, later) = numbers.split_at(numbers.len().min(endings.len()));
            self.each_line(run.iter().zip(endings), 23, |line, (&number, ending)| {
                line.bytes[..8].copy_from_slice(&label.bytes[..8]);
                line.at = label.at.min(8);
                line.group(ending);
                line.byte(b' ');
                line.number(number);
            });
            printed += run.len() as u32;
            numbers = later;
        }
    }

    // only: room
    /// Prints `#case first second`.
    pub fn numbered_pair(&mut self, case: u32, first: u32, second: u32) {
        self.each_line(0..1, 34, |line, _| {
            for &(before, number) in &[(b'#', case), (b' ', first), (b' ', second)] {
                line.byte(before);
                line.number(number);
            }
        });
    }

    /// Prints a line of at most `longest` bytes for each item.
    #[inline(always)]
    fn each_line<I: ExactSizeIterator>(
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
struct Line<'a> {
    bytes: &'a mut [u8; LINE_BYTES],
    at: usize,
}

impl Line<'_> {
    #[inline(always)]
    fn byte(&mut self, byte: u8) {
        self.bytes[self.at] = byte;
        self.at += 1;
    }

    #[inline(always)]
    fn number(&mut self, number: u32) {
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
    fn group(&mut self, digits: &[u8; 4]) {
        self.bytes[self.at..self.at + 4].copy_from_slice(digits);
        self.at += usize::from(digits[3] & 3);
    }

    #[inline(always)]
    fn first_group(&mut self, group: u32) {
        self.group(&WITHOUT_ZEROS[group as usize]);
    }

    #[inline(always)]
    fn later_group(&mut self, group: u32) {
        self.bytes[self.at..self.at + 4].copy_from_slice(&WITH_ZEROS[group as usize]);
        self.at += 3;
    }
}

static WITHOUT_ZEROS: [[u8; 4]; 1000] = groups(false);
static WITH_ZEROS: [[u8; 4]; 1000] = groups(true);

/// The digits of each number below 1,000, and in the last byte how many they are.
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
        table[group][3] = count as u8;
        group += 1;
    }
    table
}
