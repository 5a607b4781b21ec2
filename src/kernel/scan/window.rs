//! A window is 64 bytes of text, so that a word has a bit for each. Its first byte is bit 0.
//!
//! ```text
//! text     1 2 _ 3 4 5 _ _ 6
//! inside   1 1 0 1 1 1 0 0 1      the bytes of tokens
//! ends     0 0 1 0 0 0 1 0 0      the byte after each token
//! ```

use crate::kernel::bits::SetBits;

pub const WINDOW: usize = 64;
/// The most tokens that can end in a window.
pub const PER_WINDOW: usize = WINDOW / 2;
/// The windows in a batch: few enough that its slots stay in the first-level cache.
pub const BATCH: usize = 64;
/// The text that must stand before a batch: the longest slot.
pub const LEAD: usize = 32;
/// The most tokens in a batch, and spare places for the last window and the last vector.
pub const CAPACITY: usize = (BATCH + 1) * PER_WINDOW;

/// The value of a token that must be read from its text. Compilers test for `i64::MIN` itself with
/// more instructions.
pub const OTHER: i64 = i64::MIN + 1;

/// Finds the ends in one window after another.
#[derive(Clone, Copy, Default)]
pub struct EndFinder {
    /// 1 if a token reaches the end of the window before.
    carry: u64,
}

impl EndFinder {
    /// It starts after a window with these bytes `inside` tokens.
    #[inline(always)]
    pub fn after(inside: u64) -> EndFinder {
        EndFinder { carry: inside >> (WINDOW - 1) }
    }

    /// The places in the next window at which tokens end.
    #[inline(always)]
    pub fn ends(&mut self, inside: u64) -> SetBits {
        let ends = SetBits((inside << 1 | self.carry) & !inside);
        *self = EndFinder::after(inside);
        ends
    }
}
