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
use super::methods::chunk::{Chunk, Masks, WINDOWS};
use super::methods::slots::{BATCH, Backward, Batch, LEAD, Size, Slots, Stops};
use super::methods::{pairs, runs};
use crate::kernel::buffer::{piece_mut, zeros};
use crate::kernel::simd::vector::Vector;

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
    /// What may part two numbers in a text that it passes.
    const STOPS: Stops;

    /// Takes all but the last byte of `text`, digits included.
    fn windows<S: Digits>(&mut self, simd: S, text: &[u8]);
}

/// Reads every number that is left. Both ends of the text count as blanks.
#[inline(always)]
pub fn read<S: Digits, A: WindowAudit>(simd: S, cursor: &mut Cursor, scratch: &mut Scratch, audit: &mut A) {
    let masks: &mut Masks = piece_mut(&mut scratch.masks, 0);
    let mut by_pairs = !S::SLOTS_BEAT_PAIRS;
    while cursor.at < LEAD && cursor.one(audit) {}
    while cursor.has_window() {
        // Either reads a number, so that even one longer than a chunk is passed.
        if S::HAS_SHUFFLES {
            runs::read(simd, cursor, audit);
        } else {
            cursor.one(audit);
        }
        if !cursor.has_window() {
            break;
        }
        let chunk = Chunk::classify(simd, cursor, masks);
        let end = chunk.end();
        audit.windows(simd, &cursor.text[cursor.at..=end.at]);
        // Beyond seven and a half bytes a number, too few pairs fit.
        let is_dense = end.at - cursor.at < (end.count - cursor.count) * 15 / 2;
        by_pairs = by_pairs && is_dense && pairs::read(simd.cpu(), &chunk, cursor);
        if !by_pairs {
            by_slots(simd.cpu(), &chunk, cursor, &mut scratch.slots, A::STOPS);
        }
        cursor.at = chunk.between_numbers(cursor.text, end.at);
        cursor.count = end.count;
    }
    while cursor.one(audit) {}
}

dispatch! {
    fn by_slots(chunk: &Chunk, cursor: &mut Cursor, slots: &mut Slots, stops: Stops) -> () = by_slots_on;
}

#[inline(always)]
fn by_slots_on<S: Digits>(simd: S, chunk: &Chunk, cursor: &mut Cursor, slots: &mut Slots, stops: Stops) {
    let windows = (chunk.end().at - chunk.start.at) / 64;
    let mut batch = Batch { text: &[], inside: &[], starts_inside: false };
    let mut done = chunk.start.count;
    for (index, inside) in chunk.digits[..windows].chunks(BATCH).enumerate() {
        batch = Batch { text: &cursor.text[chunk.start.at + 64 * BATCH * index - LEAD..], inside, ..batch };
        let numbers = &mut cursor.numbers[done..];
        let short = if slots.size == Size::Eight { short_numbers(simd, batch, slots, numbers) } else { None };
        let overflowed = &mut cursor.overflowed;
        // Each call names its stops, and so gets a loop of its own.
        done += match (short, stops) {
            (Some(count), _) => count,
            (_, Stops::AnyByte) => long_numbers(simd, batch, slots, numbers, overflowed, Stops::AnyByte),
            (_, Stops::LowBytes) => long_numbers(simd, batch, slots, numbers, overflowed, Stops::LowBytes),
        };
        batch.starts_inside = inside[inside.len() - 1] >> 63 == 1;
    }
}

/// Gives the count of the numbers, unless one has eight digits or more.
#[inline(always)]
fn short_numbers<S: Digits>(simd: S, batch: Batch, slots: &mut Slots, numbers: &mut [u32]) -> Option<usize> {
    let count = slots.fill(simd, batch, Size::Eight);
    let mut unfinished = simd.splat_u64(0);
    for (words, numbers) in slots.words().chunks_exact(8).zip(numbers[..count + 7].chunks_exact_mut(8)) {
        let mut even = Backward::new(simd, Stops::AnyByte);
        let mut odd = even;
        let eight = simd.join(
            even.digits(simd.u64s(&[words[0], words[1], words[4], words[5]])),
            odd.digits(simd.u64s(&[words[2], words[3], words[6], words[7]])),
        );
        numbers.copy_from_slice(&eight.to_array());
        unfinished = unfinished | even.open | odd.open;
    }
    unfinished.is_zero().then_some(count)
}

/// Gives the count of the numbers.
#[inline(always)]
fn long_numbers<S: Digits>(
    simd: S,
    batch: Batch,
    slots: &mut Slots,
    numbers: &mut [u32],
    overflowed: &mut bool,
    stops: Stops,
) -> usize {
    let count = slots.fill(simd, batch, Size::Sixteen);
    let mut all_bits = simd.splat_u64(0);
    for (words, numbers) in slots.words().chunks_exact(8).zip(numbers[..count + 3].chunks_exact_mut(4)) {
        let mut backward = Backward::new(simd, stops);
        let four = backward.sixteen_digits(words);
        all_bits = all_bits | four | backward.open;
        for (number, long) in numbers.iter_mut().zip(four.to_array()) {
            *number = long as u32;
        }
    }
    *overflowed |= !(all_bits >> 32).is_zero();
    slots.resize_for(count, all_bits);
    count
}
