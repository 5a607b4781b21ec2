//! The longest run of set bits, a word at a time.

/// The first bit and the length of the longest run; on a tie, the earliest. The last bit of the
/// last word must be clear, as the last room's flag is.
#[inline(never)]
pub fn longest(words: &[u64]) -> (u32, u32) {
    let (mut best_first, mut best) = (0, 0);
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
        if open + word.trailing_ones() > best {
            best_first = base - open;
            best = open + word.trailing_ones();
        }
        if word.count_ones() > best {
            // After `length` rounds, a bit is left only where a longer run begins.
            let (mut starts, mut length) = (word, 1);
            while starts & starts >> 1 != 0 {
                starts &= starts >> 1;
                length += 1;
            }
            if length > best {
                best_first = base + starts.trailing_zeros();
                best = length;
            }
        }
        open = word.leading_ones();
    }
    (best_first, best)
}
