//! Blanks, for the readers that check their text: spaces, tabs and line ends.

use crate::kernel::simd::vector::{Simd, U8s, Vector};

/// Whether a carriage return counts as a blank.
#[derive(Clone, Copy, PartialEq)]
pub enum Returns {
    Blank,
    Foreign,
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
