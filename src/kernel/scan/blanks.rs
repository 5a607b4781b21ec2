//! Blanks, for the readers that check their text: spaces, tabs and line ends.

use crate::kernel::simd::vector::{Simd, U8s, Vector};

/// The most bytes whose line ends can be counted in lanes of one byte.
pub const COUNTABLE: usize = 254 * 32;

/// Whether a carriage return counts as a blank.
#[derive(Clone, Copy, PartialEq)]
pub enum Returns {
    Blank,
    Foreign,
}

#[inline(always)]
pub fn is_blank(byte: u8) -> bool {
    // A mask, because a `match` would become a jump through a table.
    const BLANKS: u64 = 1 << b' ' | 1 << b'\t' | 1 << b'\n' | 1 << b'\r';
    BLANKS >> byte.min(63) & 1 == 1
}

/// Compares each byte with the blanks.
#[inline(always)]
pub fn are_blanks<S: Simd>(simd: S, bytes: S::U8s, returns: Returns) -> S::U8s {
    let last = if returns == Returns::Blank { b'\r' } else { b' ' };
    if S::HAS_SHUFFLES {
        // Each blank stands at the place of its low four bits.
        let table = [b' ', 0, 0, 0, 0, 0, 0, 0, 0, b'\t', b'\n', 0, 0, last, 0, 0];
        return simd.halves(&table, &table).lookup(bytes).equals(bytes);
    }
    bytes.equals(simd.splat_u8(b' '))
        | bytes.equals(simd.splat_u8(b'\t'))
        | bytes.equals(simd.splat_u8(b'\n'))
        | bytes.equals(simd.splat_u8(last))
}

/// The sum of counts that were kept a lane each.
#[inline(always)]
pub fn total(counts: impl U8s) -> u64 {
    counts.to_array().iter().map(|&count| u32::from(count)).sum::<u32>().into()
}
