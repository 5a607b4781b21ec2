//! The longest chain, from the set of values that begin or end one. In rising order they pair up.

use super::format::Chain;
use crate::kernel::bits::SetBits;

/// Returns the words of a set with a bit for each value from 0 to one past `cells`.
pub const fn set_words(cells: usize) -> usize {
    (cells + 1) / 64 + 1
}

/// Returns the longest chain; on a tie, the earliest. `ends` holds no value that is a chain by itself.
#[inline(always)]
pub fn longest(ends: impl Iterator<Item = u64>) -> Chain {
    // Between two words, these hold:
    // - `last_end` is the highest end so far, and `is_open` says whether it begins a chain.
    // - `best` is the longest chain that has closed, and `gap` finds the zeros between the ends of a longer one.
    let mut last_end = 0;
    let mut is_open = false;
    let mut best = Chain { start: 1, length: 1 };
    let mut gap = Gap::of(0);
    for (index, word) in ends.enumerate().filter(|&(_, word)| word != 0) {
        let base = 64 * index as u32;
        // A word with no such gap can close a longer chain only at its first end. The others are skipped.
        let visited = if best.length == 1 || gap.is_in(word) { word } else { word & word.wrapping_neg() };
        for bit in SetBits(visited) {
            let value = base + bit as u32;
            if is_open & (value - last_end >= best.length) {
                best = Chain { start: last_end, length: value - last_end + 1 };
                gap = Gap::of(best.length - 1);
            }
            last_end = value;
            is_open = !is_open;
        }
        last_end = base + 63 - word.leading_zeros();
        is_open ^= (word ^ visited).count_ones() % 2 == 1;
    }
    best
}

/// A count of zeros in a row, as the shifts that find such a run: each at most doubles the length.
struct Gap([u32; 6]);

impl Gap {
    #[inline(always)]
    fn of(count: u32) -> Gap {
        let mut shifts = [0; 6];
        let mut length = 1;
        for shift in &mut shifts {
            *shift = length.min(count.saturating_sub(length));
            length += *shift;
        }
        Gap(shifts)
    }

    #[inline(always)]
    fn is_in(&self, word: u64) -> bool {
        self.0.iter().fold(!word, |starts, &shift| starts & starts >> shift) != 0
    }
}
