//! Answer lines in batches, with one bounds check a line.

use super::digits::{LINE_BYTES, Line};
use crate::kernel::buffer::piece_mut;

/// Text that waits to be written.
#[derive(Default)]
pub struct Printer {
    /// Longer than the text, so that a whole line can be stored at any place in it.
    bytes: Vec<u8>,
    pub length: usize,
}

impl Printer {
    /// Hands out the text printed since the last call.
    pub fn take(&mut self) -> &[u8] {
        &self.bytes[..std::mem::take(&mut self.length)]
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

    /// All the text, and after it space for `more` bytes and the overhang of a store.
    #[inline(always)]
    pub fn space_for(&mut self, more: usize) -> &mut [u8] {
        let needed = self.length + more + LINE_BYTES;
        if self.bytes.len() < needed {
            self.bytes.resize(needed, 0);
        }
        &mut self.bytes[..needed]
    }

    /// Prints a line of at most `longest` bytes for each item.
    #[inline(always)]
    pub fn each_line<I: ExactSizeIterator>(
        &mut self,
        items: I,
        longest: usize,
        mut print: impl FnMut(&mut Line, I::Item),
    ) {
        let start = self.length;
        let bytes = self.space_for(items.len() * longest);
        let end = bytes.len();
        let mut rest = &mut bytes[start..];
        for item in items {
            let mut line = Line { bytes: piece_mut(rest, 0), at: 0 };
            print(&mut line, item);
            line.byte(b'\n');
            let length = line.at;
            rest = &mut rest[length..];
        }
        self.length = end - rest.len();
    }
}
