//! A block of clean text becomes numbers, and every byte of it is checked.
//!
//! Clean text is numbers of 32 bits, and at most 15 digits, between spaces, tabs and line ends.
//! Anything else costs one test a block, and is left to a slower parser.

use super::arch::digits::Digits;
use super::blanks::{Returns, are_blanks};
use super::bulk::{self, Scratch, WindowAudit};
use super::cursor::{Audit, Cursor};
use super::methods::backward::Syntax;
use super::window::{BATCH, WINDOW};
use super::word::is_blank;
use crate::kernel::simd::cpu::Cpu;
use crate::kernel::simd::prefetch;
use crate::kernel::simd::vector::{BYTES, Simd, U8s, Vector};

// `line_ends` counts a batch's line ends in lanes of one byte, each of which gains at most 2 a window.
const _: () = assert!(WINDOW / BYTES * BATCH <= u8::MAX as usize);

/// What a block of clean text held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scanned {
    pub numbers: usize,
    /// LF, CRLF and CR count once each.
    pub line_ends: u64,
}

/// Reads every number of `text` into `numbers`, or gives `None` if the text is not clean.
/// Both ends of the text count as blanks.
pub fn checked_numbers(cpu: Cpu, text: &[u8], numbers: &mut [u32], scratch: &mut Scratch) -> Option<Scanned> {
    read(cpu.for_comparisons(), cpu, text, numbers, scratch)
}

dispatch! {
    fn read(tier: Cpu, text: &[u8], numbers: &mut [u32], scratch: &mut Scratch) -> Option<Scanned> = read_on;
}

#[inline(always)]
fn read_on<S: Digits>(
    simd: S,
    tier: Cpu,
    text: &[u8],
    numbers: &mut [u32],
    scratch: &mut Scratch,
) -> Option<Scanned> {
    let mut cursor = Cursor::new(text, numbers);
    let mut blanks = Blanks::default();
    bulk::read(simd, tier, &mut cursor, scratch, &mut blanks);
    let is_clean = !blanks.foreign && !cursor.overflowed;
    is_clean.then_some(Scanned { numbers: cursor.count, line_ends: blanks.line_ends })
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

impl Audit for Blanks {
    #[inline(always)]
    fn byte(&mut self, text: &[u8], at: usize) {
        let byte = text[at];
        self.foreign |= !is_blank(byte);
        self.line_ends += u64::from(byte == b'\n');
        if byte == b'\r' && text.get(at + 1) != Some(&b'\n') {
            self.line_ends += 1;
        }
    }
}

impl WindowAudit for Blanks {
    const SYNTAX: Syntax = Syntax::Unsigned;

    #[inline(always)]
    fn windows<S: Digits>(&mut self, simd: S, text: &[u8]) {
        let mut found = if self.has_returns { None } else { line_ends(simd, text, Returns::Foreign) };
        if found.is_none() {
            self.has_returns = true;
            found = line_ends(simd, text, Returns::Blank);
        }
        self.foreign |= found.is_none();
        self.line_ends += found.unwrap_or(0);
    }

    #[inline(always)]
    fn add_line_ends(&mut self, count: u64) {
        self.line_ends += count;
    }
}

/// Returns the count of line ends in all but the last byte of `text`, which is one batch, unless a byte is
/// neither digit nor blank.
#[inline(always)]
fn line_ends<S: Simd>(simd: S, text: &[u8], returns: Returns) -> Option<u64> {
    let feed = simd.splat_u8(b'\n');
    let mut largest = simd.splat_u8(0);
    let mut ends = simd.splat_u8(0);
    for (window, next) in text.chunks_exact(WINDOW).zip(text[1..].chunks_exact(WINDOW)) {
        // Only this scanner gets mapped text. In the shorter loop of `classify`, the prefetches would queue up.
        prefetch::ahead_of(window);
        for half in [0, BYTES] {
            let bytes = simd.u8s(&window[half..]);
            largest =
                largest.max((bytes - simd.splat_u8(b'0')).saturating_sub(are_blanks(simd, bytes, returns)));
            // A comparison gives minus one.
            ends = ends - bytes.equals(feed);
            if returns == Returns::Blank {
                ends =
                    ends - bytes.equals(simd.splat_u8(b'\r')).without(simd.u8s(&next[half..]).equals(feed));
            }
        }
    }
    let total: u32 = ends.to_array().iter().map(|&count| u32::from(count)).sum();
    largest.saturating_sub(simd.splat_u8(9)).is_zero().then_some(total.into())
}
