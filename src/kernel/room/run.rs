//! The longest run of set bits, a word at a time.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FlagRun {
    pub first: u32,
    pub length: u32,
}

/// The longest run; on a tie, the earliest. The last bit of the
/// last word must be clear, as the last cell's flag is.
#[inline(never)]
pub fn longest(words: &[u64]) -> FlagRun {
    let mut best = FlagRun { first: 0, length: 0 };
    // The length of the run that reaches the start of this word.
    let mut open = 0;
    for (index, &word) in words.iter().enumerate() {
        if word == u64::MAX {
            open += 64;
            continue;
        }
        if word == 0 && open == 0 {
            continue;
        }
        let base = index as u32 * 64;
        if open + word.trailing_ones() > best.length {
            best = FlagRun { first: base - open, length: open + word.trailing_ones() };
        }
        if word.count_ones() > best.length {
            // After `length` rounds, a bit is left only where a longer run begins.
            let mut starts = word;
            let mut length = 1;
            while starts & starts >> 1 != 0 {
                starts &= starts >> 1;
                length += 1;
            }
            if length > best.length {
                best = FlagRun { first: base + starts.trailing_zeros(), length };
            }
        }
        open = word.leading_ones();
    }
    best
}
