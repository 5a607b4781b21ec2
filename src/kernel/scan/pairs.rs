//! Numbers of mixed widths: 16 bits of a mask of blanks look up a shuffle for the next two.
//!
//! Each lookup waits for the length from the one before, so three thirds of a chunk advance in turn.

#![allow(unsafe_code)]

use super::reader::{MARGIN, Reader, piece};
use super::runs::{Half, Shuffles};
use crate::kernel::simd::bytes::Bytes;

/// A chunk's windows of 64 bytes: enough that the ends of its thirds hardly count.
const WINDOWS: usize = 512;

#[derive(Clone, Copy)]
struct Pair {
    /// Through the blank after the second number; 0 if the two do not fit.
    length: u8,
    /// Where its shuffle starts.
    shuffle: u16,
}

struct Tables {
    pairs: [Pair; 1 << 16],
    shuffles: [u8; 16 * 768],
}

/// Every way to place 0 to 3 blanks, 1 to 8 digits, 1 to 3 blanks, 1 to 8 digits and a blank.
static TABLES: Tables = {
    let mut tables = Tables { pairs: [Pair { length: 0, shuffle: 0 }; 1 << 16], shuffles: [0x80; 16 * 768] };
    let mut form = 0;
    while form < 768 {
        let first = (form / 192, form / 192 + form / 24 % 8 + 1);
        let second = (first.1 + form / 8 % 3 + 1, first.1 + form / 8 % 3 + form % 8 + 2);
        let (mut at, mut blanks) = (0, 0);
        while second.1 < 16 && at <= second.1 {
            if first.0 <= at && at < first.1 {
                tables.shuffles[16 * form + 8 + at - first.1] = at as u8;
            } else if second.0 <= at && at < second.1 {
                tables.shuffles[16 * form + 16 + at - second.1] = at as u8;
            } else {
                blanks |= 1 << at;
            }
            at += 1;
        }
        while second.1 < 16 && blanks < 1 << 16 {
            tables.pairs[blanks] = Pair { length: at as u8, shuffle: 16 * form as u16 };
            blanks += 1 << at;
        }
        form += 1;
    }
    tables
};

/// The next stretch of a reader, classified. Its numbers are those that end in it.
pub struct Chunk {
    /// A bit a byte of text, after a word of blanks and before a word of none.
    pub blanks: [u8; 8 * WINDOWS + 16],
    pub start: usize,
    /// Where each third ends, and how many numbers the reader has by then.
    pub thirds: [(usize, usize); 3],
}

impl Chunk {
    pub const EMPTY: Chunk = Chunk { blanks: [0xff; 8 * WINDOWS + 16], start: 0, thirds: [(0, 0); 3] };

    /// The reader must have room.
    #[inline(always)]
    pub fn classify<S: Bytes>(&mut self, simd: S, reader: &Reader) {
        let windows = ((reader.text.len() - reader.at - MARGIN) / 64).min(WINDOWS);
        let (text, mut count, mut before) = (&reader.text[reader.at..], reader.count, 0);
        for third in 0..3 {
            let (first, end) = (windows * third / 3, windows * (third + 1) / 3);
            let masks = self.blanks[8 + 8 * first..8 + 8 * end].chunks_exact_mut(8);
            for (window, mask) in text[64 * first..].chunks_exact(64).zip(masks) {
                let digits = simd.digit_bytes(piece(window, 0));
                mask.copy_from_slice(&(!digits).to_le_bytes());
                count += ((digits << 1 | before) & !digits).count_ones() as usize;
                before = digits >> 63;
            }
            self.thirds[third] = (reader.at + 64 * end, count);
        }
        self.blanks[8 + 8 * windows..][..8].fill(0);
        self.start = reader.at;
    }

    /// `at`, or the start of the number that it would cut.
    #[inline(always)]
    pub fn before(&self, text: &[u8], at: usize) -> usize {
        at - text[self.start..at].iter().rev().take_while(|byte| byte.is_ascii_digit()).count()
    }

    /// Reads the chunk, unless more than `patience` steps miss the table.
    #[inline(always)]
    pub fn read<S: Shuffles>(&self, simd: S, reader: &mut Reader, mut patience: isize) -> bool {
        let (text, [first, second, last]) = (reader.text, self.thirds);
        let (a, rest) = reader.numbers[reader.count..last.1].split_at_mut(first.1 - reader.count);
        let (b, c) = rest.split_at_mut(second.1 - first.1);
        let mut at = [0, self.before(text, first.0) - self.start, self.before(text, second.0) - self.start];
        let (rest, overflowed) = (&text[self.start..], &mut reader.overflowed);
        let mut done = 0;
        for ((a, b), c) in a.chunks_exact_mut(8).zip(b.chunks_exact_mut(8)).zip(c.chunks_exact_mut(8)) {
            at[0] = self.eight(simd, rest, at[0], a, &mut patience, overflowed);
            at[1] = self.eight(simd, rest, at[1], b, &mut patience, overflowed);
            at[2] = self.eight(simd, rest, at[2], c, &mut patience, overflowed);
            done += 8;
            if patience < 0 {
                return false;
            }
        }
        for (mut at, third) in IntoIterator::into_iter(at).zip([a, b, c]) {
            let mut steps = third[done..].chunks_exact_mut(8);
            for numbers in &mut steps {
                at = self.eight(simd, rest, at, numbers, &mut patience, overflowed);
            }
            singly(rest, at, steps.into_remainder(), overflowed);
        }
        (reader.at, reader.count) = (self.before(text, last.0), last.1);
        true
    }

    /// Reads eight numbers that end in the chunk, from offset `at` of its `text`. Gives the next.
    #[inline(always)]
    fn eight<S: Shuffles>(
        &self,
        simd: S,
        text: &[u8],
        at: usize,
        numbers: &mut [u32],
        patience: &mut isize,
        overflowed: &mut bool,
    ) -> usize {
        // SAFETY: `at` is in the chunk, which `MARGIN` bytes follow. A length is at most 16, and
        // the table's offsets are those of its shuffles.
        let half = |bytes: &[u8], at: usize| unsafe { &*bytes.as_ptr().add(at).cast::<Half>() };
        debug_assert!(self.start + at < self.thirds[2].0 && at + MARGIN < text.len());
        // SAFETY: as above. A word of mask follows the chunk's.
        let mask = unsafe { self.blanks.as_ptr().add(8 + at / 8).cast::<[u8; 8]>().read() };
        let (mut blanks, mut next, mut length) = (u64::from_le_bytes(mask) >> (at % 8), at, 0);
        let (mut texts, mut shuffles) = ([&[0; 16]; 4], [&[0; 16]; 4]);
        for index in 0..4 {
            let pair = &TABLES.pairs[usize::from(blanks as u16)];
            (texts[index], shuffles[index]) = (half(text, next), half(&TABLES.shuffles, pair.shuffle.into()));
            length = usize::from(pair.length);
            blanks >>= length;
            next += length;
        }
        // After a pair that does not fit, the same lookup repeats.
        if length == 0 {
            *patience -= 1;
            return singly(text, at, numbers, overflowed);
        }
        numbers.copy_from_slice(&simd.pairs(texts, shuffles));
        next
    }
}

/// Fills `numbers` from `at` on, and gives where the last ends.
#[cold]
#[inline(never)]
fn singly(text: &[u8], at: usize, numbers: &mut [u32], overflowed: &mut bool) -> usize {
    let mut reader = Reader { at, ..Reader::new(text, numbers) };
    while reader.count < reader.numbers.len() && reader.one(&mut |_| ()) {}
    *overflowed |= reader.overflowed;
    reader.at
}
