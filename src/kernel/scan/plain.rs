//! A block of plain text becomes numbers, each stretch of it by the reader that suits it.
//!
//! Plain text is numbers of 32 bits, and at most 15 digits, between spaces, tabs and line ends.
//! Anything else costs one test a block, and is left to a slower parser.

use super::pairs::Chunk;
use super::reader::Reader;
use super::runs::{Shuffles, runs};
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
fn plain_numbers_on<S: Shortcuts>(simd: S, text: &[u8], numbers: &mut [u32]) -> Option<Plain> {
    let (mut reader, mut blanks) = (Reader::new(text, numbers), Blanks::default());
    let (mut chunk, mut by_pairs) = (Chunk::EMPTY, !S::BEAT_PAIRS);
    while reader.at < LEAD && reader.one(&mut |at| blanks.one(text, at)) {}
    while reader.has_room() {
        simd.read_runs(&mut reader, &mut blanks);
        if reader.has_room() {
            chunk.classify(simd, &reader);
            let (end, count) = chunk.thirds[2];
            blanks.many(simd, &text[chunk.start..=end]);
            // Beyond seven and a half bytes a number, too few pairs fit.
            let is_dense = end - chunk.start < (count - reader.count) * 15 / 2;
            by_pairs = by_pairs && is_dense && simd.read_pairs(&chunk, &mut reader);
            if !by_pairs {
                words::read(simd, &chunk, &mut reader);
            }
        }
    }
    while reader.one(&mut |at| blanks.one(text, at)) {}
    let is_plain = !blanks.foreign && !reader.overflowed;
    is_plain.then_some(Plain { numbers: reader.count, line_ends: blanks.line_ends })
}

/// The readers that need shuffles, or what a tier without any does in their place.
trait Shortcuts: Words {
    /// Reads at least one number.
    fn read_runs(self, reader: &mut Reader, blanks: &mut Blanks);
    fn read_pairs(self, chunk: &Chunk, reader: &mut Reader) -> bool;
}

impl Shortcuts for Portable {
    #[inline(always)]
    fn read_runs(self, reader: &mut Reader, blanks: &mut Blanks) {
        let text = reader.text;
        reader.one(&mut |at| blanks.one(text, at));
    }

    fn read_pairs(self, _: &Chunk, _: &mut Reader) -> bool {
        false
    }
}

impl<S: Words + Shuffles> Shortcuts for S {
    #[inline(always)]
    fn read_runs(self, reader: &mut Reader, blanks: &mut Blanks) {
        let text = reader.text;
        runs(self, reader, &mut |at| blanks.one(text, at));
    }

    #[inline(always)]
    fn read_pairs(self, chunk: &Chunk, reader: &mut Reader) -> bool {
        chunk.read(self, reader, PATIENCE)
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
        // A mask, because a `match` would become a jump through a table.
        const BLANKS: u64 = 1 << b' ' | 1 << b'\t' | 1 << b'\n' | 1 << b'\r';
        let byte = text[at];
        self.foreign |= BLANKS >> byte.min(63) & 1 == 0;
        self.line_ends += u64::from(byte == b'\n');
        if byte == b'\r' && text.get(at + 1) != Some(&b'\n') {
            self.line_ends += 1;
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
