//! A stretch of text as bit masks of its digits, for `pairs` and `slots` to interpret.

use crate::kernel::buffer::piece;
use crate::kernel::scan::cursor::{Cursor, MARGIN};
use crate::kernel::scan::window::{EndFinder, WINDOW};
use crate::kernel::simd::prefetch;
use crate::kernel::simd::vector::Simd;

/// A chunk's windows of 64 bytes: enough that the ends of its thirds hardly count.
pub const WINDOWS: usize = 512;

/// A word for each window, and one more.
pub type Masks = [u64; WINDOWS + 1];

/// A place in the text, and how many numbers end before it.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    pub at: usize,
    pub count: usize,
}

/// The numbers of a chunk are those that end in it.
pub struct Chunk<'a> {
    /// A bit a byte, and then a word of ones.
    pub digits: &'a Masks,
    pub start: Mark,
    /// Where each third ends.
    pub thirds: [Mark; 3],
}

impl<'a> Chunk<'a> {
    /// The text from `cursor` on, which must have a window left.
    #[inline(always)]
    pub fn classify<S: Simd>(simd: S, cursor: &Cursor, digits: &'a mut Masks) -> Chunk<'a> {
        let start = Mark { at: cursor.at, count: cursor.count };
        let text = &cursor.text[start.at..];
        let windows = ((text.len() - MARGIN) / WINDOW).min(WINDOWS);
        let mut thirds = [start; 3];
        let mut count = start.count;
        let mut finder = EndFinder::default();
        for (third, mark) in thirds.iter_mut().enumerate() {
            let first = windows * third / 3;
            let end = windows * (third + 1) / 3;
            for (window, mask) in text[WINDOW * first..].chunks_exact(WINDOW).zip(&mut digits[first..end]) {
                prefetch::ahead_of(window);
                *mask = simd.digit_bits(piece(window, 0));
                count += finder.ends(*mask).count();
            }
            *mark = Mark { at: start.at + WINDOW * end, count };
        }
        digits[windows] = u64::MAX;
        Chunk { digits, start, thirds }
    }

    #[inline(always)]
    pub fn end(&self) -> Mark {
        self.thirds[2]
    }

    /// `at`, or the start of the number that it would cut.
    #[inline(always)]
    pub fn between_numbers(&self, text: &[u8], at: usize) -> usize {
        at - text[self.start.at..at].iter().rev().take_while(|byte| byte.is_ascii_digit()).count()
    }
}
