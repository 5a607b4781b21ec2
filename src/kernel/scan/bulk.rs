//! Text becomes numbers of 32 bits. [`read`] gives each stretch of it to the method that suits it:
//!
//! | text | method | how |
//! | --- | --- | --- |
//! | numbers of one width | `runs` | constant shuffles |
//! | up to three digits | `tiny` | a table of shuffles fills slots of four bytes |
//! | up to eight digits, on a tier with a loop of its own | [`Digits::read_short`] | see that tier |
//! | any other | `convert` | each number is copied into a slot of 8 or 16 bytes |
//! | the first and the last bytes | [`Cursor::one`] | one number at a time |
//!
//! No method is told the widths beforehand. Each is tried if it suited the text before, and says so
//! if it meets a number that it cannot take.

use super::arch::digits::Digits;
use super::cursor::{Audit, Cursor, MARGIN};
use super::methods::backward::Syntax;
use super::methods::convert::convert;
use super::methods::runs;
use super::methods::slots::{Batch, Size, Slots};
use super::methods::tiny::Tiny;
use super::window::{BATCH, LEAD, WINDOW};
use crate::kernel::buffer::piece;
use crate::kernel::simd::cpu::Cpu;

/// Each look for runs costs a few mispredicted branches, so this many batches come between two.
const BATCHES_BETWEEN_RUNS: usize = 8;

/// The scanner's working memory, and what it has learnt of the text.
pub struct Scratch {
    tiny: Tiny,
    slots: Slots,
}

impl Scratch {
    pub fn new() -> Scratch {
        Scratch { tiny: Tiny::new(), slots: Slots::new() }
    }

    /// Returns whether the numbers lately had up to eight digits, but too many for `tiny`.
    #[inline(always)]
    fn suits_read_short(&self) -> bool {
        self.slots.size == Size::Short && !self.tiny.should_try()
    }
}

/// An [`Audit`] that can also look at text in bulk.
pub trait WindowAudit: Audit {
    /// What may stand between the numbers of a text that this audit accepts.
    const SYNTAX: Syntax;

    /// Looks at whole windows, digits included. `text` has one byte more, to show what follows a CR.
    fn windows<S: Digits>(&mut self, simd: S, text: &[u8]);

    /// Takes the line ends of text that a method has checked by itself.
    fn add_line_ends(&mut self, count: u64);
}

/// Reads every number that is left. Both ends of the text count as blanks. The shared methods run on
/// `simd`, and `tier` may have a loop of its own.
#[inline(always)]
pub fn read<S: Digits, A: WindowAudit>(
    simd: S,
    tier: Cpu,
    cursor: &mut Cursor,
    scratch: &mut Scratch,
    audit: &mut A,
) {
    // A slot reaches back from its number's end, so the vector methods need some text behind them.
    while cursor.at < LEAD && cursor.one(audit) {}
    let mut inside = [0; BATCH];
    while cursor.has_window() {
        // Both branches take at least one number, so the loop advances even if a number is longer than a batch.
        if S::HAS_SHUFFLES {
            runs::read(simd, cursor, audit);
        } else {
            cursor.one(audit);
        }
        while scratch.suits_read_short() && cursor.has_window() {
            match read_short(tier, cursor) {
                Some(line_ends) => audit.add_line_ends(line_ends),
                None => break,
            }
        }
        for _ in 0..BATCHES_BETWEEN_RUNS {
            if !cursor.has_window() {
                break;
            }
            let batch = classify(simd, cursor.text, cursor.at, &mut inside);
            let end = cursor.at + WINDOW * batch.inside.len();
            audit.windows(simd, &cursor.text[cursor.at..=end]);
            match scratch.tiny.read(simd, &batch, A::SYNTAX, &mut cursor.numbers[cursor.count..]) {
                Some(count) => cursor.count += count,
                None => by_slots(simd.cpu(), &batch, A::SYNTAX, cursor, &mut scratch.slots),
            }
            // A batch owns the numbers that end in it. One that it cuts starts the next.
            let cut = cursor.text[cursor.at..end].iter().rev().take_while(|byte| byte.is_ascii_digit());
            cursor.at = end - cut.count();
        }
    }
    while cursor.one(audit) {}
}

/// Returns the batch that starts `at` that offset, with a mask of digits for each of its windows.
#[inline(always)]
fn classify<'a, S: Digits>(simd: S, text: &'a [u8], at: usize, inside: &'a mut [u64; BATCH]) -> Batch<'a> {
    let inside = &mut inside[..((text.len() - at - MARGIN) / WINDOW).min(BATCH)];
    for (window, digits) in text[at..].chunks_exact(WINDOW).zip(&mut *inside) {
        *digits = simd.digit_bits(piece(window, 0));
    }
    Batch { text: &text[at - LEAD..], inside }
}

dispatch! {
    fn read_short(cursor: &mut Cursor) -> Option<u64> = Digits::read_short;
}

dispatch! {
    fn by_slots(batch: &Batch, syntax: Syntax, cursor: &mut Cursor, slots: &mut Slots) -> () = by_slots_on;
}

#[inline(always)]
fn by_slots_on<S: Digits>(simd: S, batch: &Batch, syntax: Syntax, cursor: &mut Cursor, slots: &mut Slots) {
    let numbers = &mut cursor.numbers[cursor.count..];
    // Each call names its syntax, and so gets loops of its own.
    let converted = match syntax {
        Syntax::Lenient => convert(simd, batch, Syntax::Lenient, slots, numbers),
        _ => convert(simd, batch, Syntax::Unsigned, slots, numbers),
    };
    cursor.overflowed |= converted.is_unfinished || converted.bits > u32::MAX.into();
    cursor.count += converted.count;
}
