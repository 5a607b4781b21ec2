//! The bytes before each token's end are copied into a slot of fixed size, where vectors can load them.
//!
//! ```text
//! text     7 _ 1 2 3 4 _ 5 6 _
//! slots    . . . . . . . 7 | . . 7 _ 1 2 3 4 | _ 1 2 3 4 _ 5 6
//! ```

use crate::kernel::bits::SetBits;
use crate::kernel::buffer::{piece, piece_mut, zeros};
use crate::kernel::scan::window::{BATCH, CAPACITY, EndFinder, LEAD, PER_WINDOW, WINDOW};
use crate::kernel::scan::word::Word;
use crate::kernel::simd::vector::{Simd, U64_LANES};

/// The words in a slot, which is one load and one store. A number must not fill it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    Short = 1,
    Medium = 2,
    Long = 4,
}

impl Size {
    #[inline(always)]
    pub const fn words(self) -> usize {
        self as usize
    }

    /// The slots that are converted at a time.
    #[inline(always)]
    pub fn step(self) -> usize {
        if self == Size::Short { 2 * U64_LANES } else { U64_LANES }
    }
}

/// The words of a slot that can hold digits of a number, from its end backward. `W` has a lane for
/// each of several slots.
pub struct Slot<W> {
    pub last: W,
    pub middle: W,
    /// Zero, unless the slot is long.
    pub first: W,
}

/// Loads a step of medium or long slots.
#[inline(always)]
pub fn load<S: Simd>(simd: S, words: &[u64], size: Size) -> Slot<S::U64s> {
    if size == Size::Medium {
        let [middle, last] = simd.unzipped(words);
        return Slot { last, middle, first: simd.splat_u64(0) };
    }
    let [middle, last] = simd.unzipped(&two_of_each(&words[2..]));
    Slot { last, middle, first: simd.unzipped(&two_of_each(words))[1] }
}

/// The first two words of each of four long slots.
#[inline(always)]
fn two_of_each(words: &[u64]) -> [u64; 2 * U64_LANES] {
    [words[0], words[1], words[4], words[5], words[8], words[9], words[12], words[13]]
}

/// A batch of fewer tokens, such as the end of a block, tells nothing about the next.
pub const FEWEST_TOKENS_TO_ADAPT: usize = 32;
const MOST_WORDS: usize = Size::Long.words() * CAPACITY;
/// What a step of any size may load after the last slot.
const SPARE_WORDS: usize = Size::Long.words() * (U64_LANES - 1);

// The longest slot reaches back no further than the text that stands before a batch.
const _: () = assert!(Size::Long.words() * Word::BYTES <= LEAD);
// The spare slots after a full batch fit too.
const _: () = assert!(Size::Long.words() * BATCH * PER_WINDOW + SPARE_WORDS <= MOST_WORDS);

/// Up to `BATCH` windows of text, classified. It starts between two tokens, and owns those that end in it.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    /// From `LEAD` bytes before the first window.
    pub text: &'a [u8],
    /// For each window, the bytes that are part of a token.
    pub inside: &'a [u64],
}

pub struct Slots {
    /// The size to try first.
    pub size: Size,
    /// How many slots each window fills, whether it needs them or not: a loop that ended with the
    /// window's tokens would mispredict. It follows the density of the last batch.
    usual: usize,
    words: Vec<u64>,
    /// Where the slots start: on a cache line, so that no vector of them straddles two.
    first: usize,
}

impl Slots {
    pub fn new() -> Slots {
        let words: Vec<u64> = zeros(MOST_WORDS + WINDOW / Word::BYTES);
        let first = (words.as_ptr() as usize).wrapping_neg() % WINDOW / Word::BYTES;
        Slots { size: Size::Short, usual: 0, words, first }
    }

    /// The slots, in the order of the text.
    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.words[self.first..]
    }

    #[inline(always)]
    fn fill(&mut self, batch: &Batch, size: Size) -> usize {
        let words: &mut [u64; MOST_WORDS] = piece_mut(&mut self.words, self.first);
        let mut finder = EndFinder::default();
        let mut count = 0;
        let usual = self.usual;
        for (index, &inside) in batch.inside.iter().enumerate() {
            // `index` is below `BATCH` already; the `%` only tells the compiler so. It then keeps the
            // window's address in one register, and does not add a base to an offset for each slot.
            let text: &[u8; LEAD + WINDOW] = piece(batch.text, WINDOW * (index % BATCH));
            let ends = finder.ends(inside);
            // This `%` likewise only tells the compiler that every slot exists.
            let first = size.words() * (count % (BATCH * PER_WINDOW));
            copy(text, ends, ends.len().max(usual), &mut words[first..][..size.words() * PER_WINDOW], size);
            count += ends.len();
        }
        // The next batch fills half a slot more than this one's mean for a window, rounded up.
        if count >= FEWEST_TOKENS_TO_ADAPT {
            self.usual = (2 * count / batch.inside.len() + 3) / 2;
        }
        // Spare slots hold no digit, so that they cannot seem too short.
        *piece_mut(words, size.words() * count) = [0; SPARE_WORDS];
        count
    }
}

dispatch! {
    /// Fills a slot for each token that ends in `batch`, and returns their count. It is a function of
    /// its own, or the loop runs short of registers.
    pub fn fill(slots: &mut Slots, batch: &Batch, size: Size) -> usize = fill_on;
}

#[inline(always)]
fn fill_on<S>(_: S, slots: &mut Slots, batch: &Batch, size: Size) -> usize {
    // Each call names its size, and so gets a loop of its own.
    match size {
        Size::Short => slots.fill(batch, Size::Short),
        Size::Medium => slots.fill(batch, Size::Medium),
        Size::Long => slots.fill(batch, Size::Long),
    }
}

/// Fills at least `count` slots from one window. Those past its ends get anything.
#[inline(always)]
fn copy(text: &[u8; LEAD + WINDOW], mut ends: SetBits, count: usize, slots: &mut [u64], size: Size) {
    let between_tests = if size == Size::Short { 2 } else { 4 };
    for (index, group) in slots.chunks_exact_mut(between_tests * size.words()).enumerate() {
        for slot in group.chunks_exact_mut(size.words()) {
            let bytes: &[u8; LEAD] = piece(text, ends.pop());
            let word = |index: usize| u64::from_le_bytes(*piece(bytes, Word::BYTES * index));
            slot.copy_from_slice(&[word(0), word(1), word(2), word(3)][Size::Long.words() - size.words()..]);
        }
        if between_tests * (index + 1) >= count {
            break;
        }
    }
}
