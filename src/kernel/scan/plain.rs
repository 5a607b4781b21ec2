//! A block of plain text becomes numbers, each stretch of it by the reader that suits it.
//!
//! Plain text is numbers of 32 bits, and at most 15 digits, between spaces, tabs and line ends.
//! Anything else costs one test a block, and is left to a slower parser.

use super::pairs::Chunk;
use super::reader::Reader;
use super::runs::runs;
use super::words::{self, AUDITED, LEAD, Words};
use crate::kernel::simd::portable::Portable;

/// How many steps of a chunk may miss the table of pairs before `words` takes over.
const PATIENCE: isize = 24;

/// What a block of plain text held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plain {
    pub numbers: usize,
    /// LF, CRLF and CR count once each.
    pub line_ends: u64,
}

dispatch! {
    /// Reads every number of `text` into `numbers`, or gives `None` if the text is not plain.
    /// Both ends of the text count as blanks.
    pub fn plain_numbers(text: &[u8], numbers: &mut [u32]) -> Option<Plain> = plain_numbers_on;
}

#[inline(always)]
fn plain_numbers_on(simd: impl CheckedBulk, text: &[u8], numbers: &mut [u32]) -> Option<Plain> {
    let (mut reader, mut blanks) = (Reader::new(text, numbers), Blanks::default());
    simd.read_most(&mut reader, &mut blanks);
    while reader.one(&mut |at| blanks.one(text, at)) {}
    let is_plain = !blanks.foreign && !reader.overflowed;
    is_plain.then_some(Plain { numbers: reader.count, line_ends: blanks.line_ends })
}

trait CheckedBulk: Sized {
    #[inline(always)]
    fn read_most(self, _: &mut Reader, _: &mut Blanks) {}
}

impl CheckedBulk for Portable {}

impl<S: Words> CheckedBulk for S {
    #[inline(always)]
    fn read_most(self, reader: &mut Reader, blanks: &mut Blanks) {
        let text = reader.text;
        while reader.at < LEAD && reader.one(&mut |at| blanks.one(text, at)) {}
        let (mut chunk, mut by_pairs) = (Chunk::EMPTY, !S::BEAT_PAIRS);
        while reader.has_room() {
            runs(self, reader, &mut |at| blanks.one(text, at));
            if reader.has_room() {
                chunk.classify(self, reader);
                blanks.many(self, &text[chunk.start..=chunk.thirds[2].0]);
                by_pairs = by_pairs && chunk.read(self, reader, PATIENCE);
                if !by_pairs {
                    words::read(self, &chunk, reader);
                }
            }
        }
    }
}

/// What stood between the numbers.
#[derive(Default)]
struct Blanks {
    line_ends: u64,
    /// A byte was neither a digit nor a blank.
    foreign: bool,
    /// Looking for CR costs half as much again, so it waits until one may have come.
    has_returns: bool,
}

impl Blanks {
    #[inline(always)]
    fn one(&mut self, text: &[u8], at: usize) {
        if text[at] != b' ' {
            self.line_ends +=
                u64::from(text[at] == b'\n' || text[at] == b'\r' && text.get(at + 1) != Some(&b'\n'));
            self.foreign |= !matches!(text[at], b'\n' | b'\r' | b'\t');
        }
    }

    /// Takes whole windows, and looks at one more byte.
    #[inline(always)]
    fn many(&mut self, simd: impl Words, text: &[u8]) {
        for start in (0..text.len() - 1).step_by(AUDITED) {
            let piece = &text[start..text.len().min(start + AUDITED + 1)];
            let mut found = if self.has_returns { None } else { simd.line_ends::<false>(piece) };
            if found.is_none() {
                self.has_returns = true;
                found = simd.line_ends::<true>(piece);
            }
            self.foreign |= found.is_none();
            self.line_ends += found.unwrap_or(0);
        }
    }
}
