//! The longest chain, from the set of values that begin or end one. In rising order they pair up.

use super::format::Chain;

/// The words of a set with a bit for each value from 0 to one past `cells`.
pub const fn set_words(cells: usize) -> usize {
    (cells + 1) / 64 + 1
}

/// On a tie, the earliest. `ends` holds no value that is a chain by itself.
#[inline(always)]
pub fn longest(ends: impl Iterator<Item = u64>) -> Chain {
    let mut best = Chain { start: 1, length: 1 };
    let mut start = 0;
    let mut is_open = false;
    for (index, mut word) in ends.enumerate() {
        while word != 0 {
            let value = 64 * index as u32 + word.trailing_zeros();
            if is_open & (value - start >= best.length) {
                best = Chain { start, length: value - start + 1 };
            }
            start = value;
            is_open = !is_open;
            word &= word - 1;
        }
    }
    best
}
