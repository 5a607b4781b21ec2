//! Short numbers of mixed widths: 16 bits of a mask of blanks look up a shuffle for the next two.
//!
//! ```text
//! for each step of eight numbers:
//!     four times: look up the mask's low 16 bits, and move text and mask on by that pair's length
//!     shuffle the four pairs' digits into place, and join them
//! ```
//!
//! Each lookup waits for the length from the one before, so three thirds of a chunk advance in turn.

#![allow(unsafe_code)]

use super::chunk::{Chunk, Masks, WINDOWS};
use crate::kernel::buffer::piece;
use crate::kernel::scan::arch::digits::Digits;
use crate::kernel::scan::cursor::{Cursor, Unaudited};
use crate::kernel::scan::window::WINDOW;
use crate::kernel::simd::vector::{U8s, U32_LANES, Vector};

/// How many steps of a chunk may miss the table before the method gives up.
const PATIENCE: isize = 24;

/// The lengths in bytes of what makes a pair. One more blank ends it.
#[derive(Clone, Copy)]
struct Form {
    lead: usize,
    first: usize,
    gap: usize,
    second: usize,
}

impl Form {
    const SHORTEST: Form = Form { lead: 0, first: 1, gap: 1, second: 1 };
    const LONGEST_GAP: usize = 3;
    const COUNT: usize = (Form::LONGEST_GAP + 1) * 8 * Form::LONGEST_GAP * 8;

    /// Counts through all forms.
    const fn next(self) -> Form {
        if self.second < 8 {
            Form { second: self.second + 1, ..self }
        } else if self.gap < Form::LONGEST_GAP {
            Form { gap: self.gap + 1, second: 1, ..self }
        } else if self.first < 8 {
            Form { lead: self.lead, first: self.first + 1, ..Form::SHORTEST }
        } else {
            Form { lead: self.lead + 1, ..Form::SHORTEST }
        }
    }
}

#[derive(Clone, Copy)]
struct Pair {
    /// Through the blank after the second number: at most 16, and 0 if the two do not fit.
    length: u8,
    /// The byte at which its shuffle starts.
    shuffle: u16,
}

struct Tables {
    /// For each mask of blanks.
    pairs: [Pair; 1 << 16],
    /// Each puts two numbers' digits into eight bytes each, the last digit first.
    shuffles: [u8; 16 * Form::COUNT],
}

static TABLES: Tables = {
    let mut tables =
        Tables { pairs: [Pair { length: 0, shuffle: 0 }; 1 << 16], shuffles: [0x80; 16 * Form::COUNT] };
    let mut form = Form::SHORTEST;
    let mut shuffle = 0;
    while shuffle < tables.shuffles.len() {
        let first_end = form.lead + form.first;
        let second_end = first_end + form.gap + form.second;
        let mut digits = 0;
        let mut back = 0;
        while second_end < 16 && back < 8 {
            if back < form.first {
                tables.shuffles[shuffle + back] = (first_end - 1 - back) as u8;
                digits |= 1 << (first_end - 1 - back);
            }
            if back < form.second {
                tables.shuffles[shuffle + 8 + back] = (second_end - 1 - back) as u8;
                digits |= 1 << (second_end - 1 - back);
            }
            back += 1;
        }
        // Whatever follows the pair, the entry is the same.
        while second_end < 16 && digits < 1 << 16 {
            tables.pairs[digits ^ 0xffff] = Pair { length: second_end as u8 + 1, shuffle: shuffle as u16 };
            digits += 2 << second_end;
        }
        form = form.next();
        shuffle += 16;
    }
    tables
};

dispatch! {
    /// Reads the numbers of `chunk`, and tells whether it could. It leaves the cursor where it is.
    pub fn read(chunk: &Chunk, cursor: &mut Cursor) -> bool = read_on;
}

#[inline(always)]
fn read_on<S: Digits>(simd: S, chunk: &Chunk, cursor: &mut Cursor) -> bool {
    if !S::HAS_SHUFFLES {
        return false;
    }
    let [first, second, last] = chunk.thirds;
    let numbers = &mut cursor.numbers[chunk.start.count..last.count];
    let (a, rest) = numbers.split_at_mut(first.count - chunk.start.count);
    let (b, c) = rest.split_at_mut(second.count - first.count);
    let text = cursor.text;
    let mut at =
        [chunk.start, first, second].map(|mark| chunk.between_numbers(text, mark.at) - chunk.start.at);
    let text = &text[chunk.start.at..];
    let last_step = text.len().checked_sub(WINDOW).expect("a chunk has a window").min(WINDOW * WINDOWS - 1);
    let mut steps = Steps { text, digits: chunk.digits, last_step, patience: PATIENCE, overflowed: false };

    let mut done = 0;
    for ((a, b), c) in
        a.chunks_exact_mut(U32_LANES).zip(b.chunks_exact_mut(U32_LANES)).zip(c.chunks_exact_mut(U32_LANES))
    {
        at[0] = steps.eight(simd, at[0], a);
        at[1] = steps.eight(simd, at[1], b);
        at[2] = steps.eight(simd, at[2], c);
        done += U32_LANES;
        if steps.patience < 0 {
            return false;
        }
    }
    for (mut at, third) in IntoIterator::into_iter(at).zip([a, b, c]) {
        let mut eights = third[done..].chunks_exact_mut(U32_LANES);
        for numbers in &mut eights {
            at = steps.eight(simd, at, numbers);
        }
        steps.singly(at, eights.into_remainder());
    }
    cursor.overflowed |= steps.overflowed;
    true
}

struct Steps<'a> {
    text: &'a [u8],
    digits: &'a Masks,
    /// The last offset that 64 bytes of text and a whole word of mask follow.
    last_step: usize,
    patience: isize,
    overflowed: bool,
}

impl Steps<'_> {
    /// Reads eight numbers from offset `at`, and gives the offset after them.
    #[inline(always)]
    fn eight<S: Digits>(&mut self, simd: S, at: usize, numbers: &mut [u32]) -> usize {
        assert!(at <= self.last_step);
        // SAFETY: a word of mask follows `at`, as just checked. Tiers with shuffles are little-endian.
        let digits = unsafe { self.digits.as_ptr().cast::<u8>().add(at / 8).cast::<u64>().read_unaligned() };
        // The zeros that shifts bring in are no blanks, so no pair seems to end there.
        let mut blanks = !digits >> (at % 8);
        let mut next = at;
        let mut length = 0;
        let mut texts = [piece(&TABLES.shuffles, 0); U32_LANES / 2];
        let mut shuffles = texts;
        for index in 0..U32_LANES / 2 {
            let pair = &TABLES.pairs[usize::from(blanks as u16)];
            // SAFETY: 64 bytes follow `at`, and no length is over 16. The table's offsets are those
            // of its shuffles.
            unsafe {
                texts[index] = &*self.text.as_ptr().add(next).cast();
                shuffles[index] = &*TABLES.shuffles.as_ptr().add(pair.shuffle.into()).cast();
            }
            length = usize::from(pair.length);
            blanks >>= length;
            next += length;
        }
        // After a pair that does not fit, the same lookup repeats.
        if length == 0 {
            self.patience -= 1;
            return self.singly(at, numbers);
        }
        let values = simd.splat_u8(15);
        let even = (simd.halves(texts[0], texts[2]) & values).shuffle(simd.halves(shuffles[0], shuffles[2]));
        let odd = (simd.halves(texts[1], texts[3]) & values).shuffle(simd.halves(shuffles[1], shuffles[3]));
        numbers.copy_from_slice(&simd.join(even, odd).to_array());
        next
    }

    #[inline(always)]
    fn singly(&mut self, at: usize, numbers: &mut [u32]) -> usize {
        let cursor = fill(Cursor { at, ..Cursor::new(self.text, numbers) });
        self.overflowed |= cursor.overflowed;
        cursor.at
    }
}

#[cold]
#[inline(never)]
fn fill(mut cursor: Cursor) -> Cursor {
    while cursor.count < cursor.numbers.len() && cursor.one(&mut Unaudited) {}
    cursor
}
