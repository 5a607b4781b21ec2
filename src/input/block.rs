//! One block of text and the numbers in it.
//!
//! The SIMD scanner reads clean text. When a block holds anything else, a scalar parser reads it
//! again, and either accepts it or stops at the fault. The scanner counts each
//! block's lines, and a place within a block is worked out only for a message.

use std::ops::Range;

use super::text::separator_bytes;
use super::title::MAX_REST_BYTES;
use super::{Location, Position, first_unit};
use crate::error::Error;
use crate::kernel::format::MAX_UNUSED;
use crate::kernel::scan::bulk::Scratch;
use crate::kernel::scan::checked::checked_numbers;
use crate::kernel::scan::cursor::capacity;
use crate::kernel::simd::cpu::Cpu;
use crate::memory::Pages;

/// Few system calls, yet text and numbers leave most of the second-level cache to the solver.
pub(super) const READ_BYTES: usize = 64 << 10;
pub(super) const PAGE: usize = 4096;
/// Reads land on a page boundary, and the carry goes in front of them.
pub(super) const READ_AT: usize = MAX_REST_BYTES.next_multiple_of(PAGE);
/// Likewise the numbers start on a cache line, after those that the last block left unused.
const NUMBERS_AT: usize = 16;
const _: () = assert!(MAX_UNUSED <= NUMBERS_AT);

pub struct Block<'a> {
    pub(super) bytes: Pages<u8>,
    /// An input that is in memory, and so takes the place of `bytes`.
    pub(super) borrowed: Option<&'a [u8]>,
    pub(super) text: Range<usize>,
    /// Zeros that stood in front of the text, in its first number.
    pub(super) dropped_zeros: u64,
    /// The start of another number has already arrived.
    pub digit_follows: bool,
    /// The input ends here.
    pub is_last: bool,
    /// The bytes taken from the source so far.
    pub bytes_read: u64,
    numbers: Pages<u32>,
    scratch: Scratch,
    /// How many numbers come before the end of the text, or before its fault.
    pub count: usize,
    /// The offset at which the text stops being numbers, and why.
    pub fault: Option<(usize, Error)>,
    /// Known if the text was clean.
    line_ends: Option<u64>,
}

impl Block<'_> {
    pub fn new() -> Result<Self, Error> {
        Ok(Block {
            bytes: Pages::zeroed(READ_AT + READ_BYTES)?,
            borrowed: None,
            text: 0..0,
            dropped_zeros: 0,
            digit_follows: false,
            is_last: false,
            bytes_read: 0,
            numbers: Pages::zeroed(NUMBERS_AT + capacity(READ_AT + READ_BYTES))?,
            scratch: Scratch::new(),
            count: 0,
            fault: None,
            line_ends: None,
        })
    }

    pub fn text(&self) -> &[u8] {
        &self.borrowed.unwrap_or(&self.bytes)[self.text.clone()]
    }

    /// Turns the text into numbers.
    pub fn scan(&mut self, cpu: Cpu) {
        let text = &self.borrowed.unwrap_or(&self.bytes)[self.text.clone()];
        let numbers = &mut self.numbers[NUMBERS_AT..];
        let scanned = checked_numbers(cpu, text, numbers, &mut self.scratch);
        self.line_ends = scanned.map(|scanned| scanned.line_ends);
        (self.count, self.fault) =
            scanned.map_or_else(|| unusual_numbers(text, numbers), |scanned| (scanned.numbers, None));
    }

    /// The block's numbers, with `earlier` in front of them.
    pub fn numbers_after(&mut self, earlier: &[u32]) -> &[u32] {
        let numbers = &mut self.numbers[NUMBERS_AT - earlier.len()..NUMBERS_AT + self.count];
        numbers[..earlier.len()].copy_from_slice(earlier);
        numbers
    }

    /// The offset of the first thing that is no separator, after the first `numbers` numbers.
    pub fn offset_after(&self, numbers: usize) -> usize {
        let text = self.text();
        let mut offset = separator_bytes(text);
        for _ in 0..numbers {
            offset += text[offset..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            offset += separator_bytes(&text[offset..]);
        }
        offset
    }

    /// Where `offset` is, in a block that begins at `start`.
    pub fn locate(&self, mut start: Position, offset: usize) -> Location {
        if offset > 0 {
            start.location.column += self.dropped_zeros;
            start.advance(&self.text()[..offset]);
        }
        start.location
    }

    /// Moves `position` from the start of the block to its end.
    pub fn pass(&self, position: &mut Position) {
        position.location.column += self.dropped_zeros;
        match self.line_ends {
            Some(line_ends) => position.advance_plain(self.text(), line_ends),
            None => position.advance(self.text()),
        }
    }
}

/// Reads numbers up to the first fault. A number that touches the fault is not one of them.
#[inline(never)]
pub(super) fn unusual_numbers(text: &[u8], numbers: &mut [u32]) -> (usize, Option<(usize, Error)>) {
    let mut count = 0;
    let mut offset = 0;
    loop {
        offset += separator_bytes(&text[offset..]);
        let start = offset;
        let mut number = 0;
        while let Some(digit) = text.get(offset).filter(|byte| byte.is_ascii_digit()) {
            number = number * 10 + u64::from(digit - b'0');
            if number > u32::MAX.into() {
                return (count, Some((start, Error::NumberTooLarge)));
            }
            offset += 1;
        }
        match first_unit(&text[offset..]) {
            Some(unit) if !unit.is_separator() => return (count, Some((offset, unit.unexpected()))),
            _ if offset == start => return (count, None),
            _ => numbers[count] = number as u32,
        }
        count += 1;
    }
}
