//! A batch of tokens, as 64-bit values that are ready before they are asked for.
//!
//! A token is a run of bytes between blanks. Asking for a number is then one load and one test.

use crate::kernel::buffer::boxed_zeros;
use crate::kernel::scan::window::{BATCH, CAPACITY, EndFinder, LEAD, OTHER, WINDOW};

/// The digits that must follow the text, so that no token seems to end past it. A batch may
/// reach into one window of them, and a token that starts there into the next.
pub const TRAIL: usize = 2 * WINDOW;

// A `u16` counts a batch's tokens, and holds each one's offset.
const _: () = assert!(CAPACITY < 1 << 16 && BATCH * WINDOW < 1 << 16);

/// The tokens that end in some text.
pub struct Tokens {
    /// `OTHER` follows the last. Any `u16` indexes it, with no bounds check, but only the start is touched.
    pub values: Box<[i64; 1 << 16]>,
    pub count: u16,
    /// For each window, the bytes that are in tokens.
    pub inside: Vec<u64>,
    /// Where each token ends. They are listed only when one is wanted.
    ends: Vec<u16>,
}

impl Tokens {
    pub fn new() -> Tokens {
        let mut tokens = Tokens { values: boxed_zeros(), count: 0, inside: Vec::new(), ends: Vec::new() };
        tokens.finish(0);
        tokens
    }

    /// Starts a batch at the start of some text, which has `LEAD` bytes before it, the last of them
    /// a blank, and `TRAIL` after it.
    pub fn begin(&mut self, padded: &[u8]) {
        self.inside.resize(((padded.len() - LEAD - TRAIL + WINDOW - 1) / WINDOW).min(BATCH), 0);
    }

    /// Makes it a batch of so many values.
    pub fn finish(&mut self, count: usize) {
        self.values[count] = OTHER;
        self.count = count as u16;
        self.ends.clear();
    }

    /// The offset at which each token ends.
    pub fn ends(&mut self) -> &[u16] {
        if self.ends.len() < usize::from(self.count) {
            let mut finder = EndFinder::default();
            for (window, &inside) in self.inside.iter().enumerate() {
                for end in finder.ends(inside) {
                    self.ends.push((WINDOW * window + end) as u16);
                }
            }
        }
        &self.ends
    }

    /// The offset at which the first `count` tokens end, if there are any.
    pub fn end_of(&mut self, count: u16) -> Option<usize> {
        let index = usize::from(count.checked_sub(1)?);
        if count < self.count {
            return Some(self.ends()[index].into());
        }
        (0..self.inside.len()).rev().find_map(|window| {
            let before = window.checked_sub(1).map_or(0, |before| self.inside[before]);
            let ends = EndFinder::after(before).ends(self.inside[window]).0;
            Some(WINDOW * window + (WINDOW - 1).checked_sub(ends.leading_zeros() as usize)?)
        })
    }
}
