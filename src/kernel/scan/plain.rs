//! A block of plain text becomes numbers, with no branch that depends on a number's length.
//!
//! Each 64-byte window is classified into bit masks. Where a run of digits ends, the eight bytes
//! before that point are copied out as one word; a second loop converts sixteen words a step.
//! Windows overlap by eight bytes, so each sees its numbers whole and carries no state to the next.
//!
//! Plain text is numbers of up to eight digits between spaces, tabs and line ends. Anything else
//! costs one test a block, and is left to a slower reader.

use std::convert::TryInto;

use crate::kernel::simd::bytes::{GATHERED, Simd, Window};

const WINDOW: usize = ::std::mem::size_of::<Window>();
/// The bytes that a window shares with the one before it: one word.
const OVERLAP: usize = 8;
const STEP: usize = 64 - OVERLAP;
/// The words gathered between conversions: few enough to stay in the first-level cache.
const BATCH: usize = 512;

/// What a block of plain text held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plain {
    pub numbers: usize,
    /// LF, CRLF and CR count once each.
    pub line_ends: u64,
}

/// The space that `plain_numbers` needs for a text of `bytes` bytes.
pub const fn capacity(bytes: usize) -> usize {
    bytes / 2 + 17
}

dispatch! {
    /// Reads every number of `text` into `numbers`, or gives `None` if the text is not plain.
    /// Both ends of the text count as blanks.
    pub fn plain_numbers(text: &[u8], numbers: &mut [u32]) -> Option<Plain> = plain_numbers_on;
}

#[inline(always)]
fn plain_numbers_on<S: Simd>(simd: S, text: &[u8], numbers: &mut [u32]) -> Option<Plain> {
    let mut words = [0u64; BATCH + GATHERED];
    let mut edges = [[b' '; WINDOW + STEP]; 2];
    let (mut gathered, mut converted, mut unusual) = (0, 0, 0);
    let mut line_ends = 0;
    for mut rest in IntoIterator::into_iter(stretches(text, &mut edges)) {
        while rest.len() >= WINDOW {
            let window: &Window = rest[..WINDOW].try_into().unwrap();
            rest = &rest[STEP..];

            let digits = simd.digit_bytes(window);
            unusual |= runs_of_nine(digits);
            unusual |= foreign_bytes(simd, window, digits, &mut line_ends);

            let offsets = (digits << 1 & !digits) >> OVERLAP;
            simd.gather_words(
                window,
                offsets,
                (&mut words[gathered..gathered + GATHERED]).try_into().unwrap(),
            );
            gathered += offsets.count_ones() as usize;
            if gathered >= BATCH {
                convert(simd, &words, gathered, &mut numbers[converted..]);
                converted += gathered;
                gathered = 0;
            }
        }
    }
    convert(simd, &words, gathered, &mut numbers[converted..]);
    (unusual == 0).then_some(Plain { numbers: converted + gathered, line_ends })
}

/// Three stretches whose windows cover `text`. The first two windows and the last two overhang it,
/// so they are copied onto the blanks of `edges`, and the loop needs no test for either end.
fn stretches<'a>(text: &'a [u8], edges: &'a mut [[u8; WINDOW + STEP]; 2]) -> [&'a [u8]; 3] {
    let [head, tail] = edges;
    let first = &text[..text.len().min(head.len() - OVERLAP)];
    head[OVERLAP..OVERLAP + first.len()].copy_from_slice(first);
    let middle = text.get(2 * STEP - OVERLAP..).unwrap_or(&[]);
    let last = &middle[middle.len().saturating_sub(WINDOW - STEP) / STEP * STEP..];
    tail[..last.len()].copy_from_slice(last);
    [head, middle, tail]
}

/// Marks the bytes that are neither digits nor blanks. Each rarer blank is looked for only if bytes
/// are left, which the branch predictor learns for each file.
#[inline(always)]
fn foreign_bytes<S: Simd>(simd: S, window: &Window, digits: u64, line_ends: &mut u64) -> u64 {
    // The masks are disjoint, so subtract: LLVM turns bit logic on them back into slow byte vectors.
    let mut others = !digits - simd.bytes_equal(window, b' ');
    if others != 0 {
        let feeds = simd.bytes_equal(window, b'\n');
        *line_ends += u64::from((feeds >> OVERLAP).count_ones());
        others -= feeds;
        if others != 0 {
            let returns = simd.bytes_equal(window, b'\r');
            // A CR ends its line, and takes back the count of an LF that follows it.
            *line_ends += u64::from((returns >> OVERLAP).count_ones());
            *line_ends -= u64::from(((feeds & returns << 1) >> OVERLAP).count_ones());
            others -= returns;
            if others != 0 {
                return others - simd.bytes_equal(window, b'\t');
            }
        }
    }
    0
}

/// Marks where nine set bits in a row begin.
#[inline(always)]
fn runs_of_nine(bits: u64) -> u64 {
    let two = bits & bits >> 1;
    let four = two & two >> 2;
    four & four >> 4 & bits >> 8
}

/// Converts the first `count` words, rounded up to a multiple of sixteen.
#[inline(always)]
fn convert<S: Simd>(simd: S, words: &[u64], count: usize, numbers: &mut [u32]) {
    let whole = (count + 15) & !15;
    for (words, numbers) in words[..whole].chunks_exact(16).zip(numbers[..whole].chunks_exact_mut(16)) {
        simd.convert_words(words.try_into().unwrap(), numbers.try_into().unwrap());
    }
}
