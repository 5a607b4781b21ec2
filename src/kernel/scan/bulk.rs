//! Numbers of 32 bits, each stretch of text by the method that suits it.
//!
//! ```text
//! while a window of text is left:
//!     read runs of one width, for as long as they pay
//!     classify a chunk; read it by pairs if its numbers are short, and else by slots
//! read the rest one number at a time
//! ```

use super::arch::digits::Digits;
use super::cursor::{Audit, Cursor};
use super::methods::backward::Syntax;
use super::methods::chunk::{Chunk, Masks, WINDOWS};
use super::methods::convert::convert;
use super::methods::slots::{Batch, Size, Slots};
use super::methods::{pairs, runs};
use super::window::{BATCH, EndFinder, LEAD, WINDOW};
use crate::kernel::buffer::{piece_mut, zeros};

/// The scanner's working memory.
pub struct Scratch {
    masks: Vec<u64>,
    slots: Slots,
}

impl Scratch {
    pub fn new() -> Scratch {
        Scratch { masks: zeros(WINDOWS + 1), slots: Slots::new() }
    }
}

/// An audit that also takes whole windows.
pub trait WindowAudit: Audit {
    /// Of a text that it passes.
    const SYNTAX: Syntax;

    /// Takes all but the last byte of `text`, digits included.
    fn windows<S: Digits>(&mut self, simd: S, text: &[u8]);

    /// May read some text itself, in place of a chunk. Tells whether it did.
    #[inline(always)]
    fn reads_ahead<S: Digits>(&mut self, _: S, _: &mut Cursor, _last_size: Size) -> bool {
        false
    }
}

/// Reads every number that is left. Both ends of the text count as blanks.
#[inline(always)]
pub fn read<S: Digits, A: WindowAudit>(simd: S, cursor: &mut Cursor, scratch: &mut Scratch, audit: &mut A) {
    let masks: &mut Masks = piece_mut(&mut scratch.masks, 0);
    let mut by_pairs = S::HAS_SHUFFLES;
    while cursor.at < LEAD && cursor.one(audit) {}
    while cursor.has_window() {
        // Either reads a number, so that even one longer than a chunk is passed.
        if S::HAS_SHUFFLES {
            runs::read(simd, cursor, audit);
        } else {
            cursor.one(audit);
        }
        if !cursor.has_window() || audit.reads_ahead(simd, cursor, scratch.slots.size) {
            continue;
        }
        let chunk = Chunk::classify(simd, cursor, masks);
        let end = chunk.end();
        audit.windows(simd, &cursor.text[cursor.at..=end.at]);
        // Beyond seven and a half bytes a number, too few pairs fit.
        let is_dense = end.at - cursor.at < (end.count - cursor.count) * 15 / 2;
        by_pairs = by_pairs && is_dense && pairs::read(simd.cpu(), &chunk, cursor);
        if !by_pairs {
            by_slots(simd.cpu(), &chunk, cursor, &mut scratch.slots, A::SYNTAX);
        }
        cursor.at = chunk.between_numbers(cursor.text, end.at);
        cursor.count = end.count;
    }
    while cursor.one(audit) {}
}

dispatch! {
    fn by_slots(chunk: &Chunk, cursor: &mut Cursor, slots: &mut Slots, syntax: Syntax) -> () = by_slots_on;
}

#[inline(always)]
fn by_slots_on<S: Digits>(simd: S, chunk: &Chunk, cursor: &mut Cursor, slots: &mut Slots, syntax: Syntax) {
    let windows = (chunk.end().at - chunk.start.at) / WINDOW;
    let mut finder = EndFinder::default();
    let mut done = chunk.start.count;
    for (index, inside) in chunk.digits[..windows].chunks(BATCH).enumerate() {
        let batch =
            Batch { text: &cursor.text[chunk.start.at + WINDOW * BATCH * index - LEAD..], inside, finder };
        let numbers = &mut cursor.numbers[done..];
        // Each call names its syntax, and so gets loops of its own.
        let converted = match syntax {
            Syntax::Lenient => convert(simd, &batch, Syntax::Lenient, slots, numbers),
            _ => convert(simd, &batch, Syntax::Unsigned, slots, numbers),
        };
        cursor.overflowed |= converted.is_unfinished || converted.bits > u32::MAX.into();
        done += converted.count;
        finder = EndFinder::after(inside[inside.len() - 1]);
    }
}
