//! One linear pass over the position index: 64 places become one word of successor flags.

use crate::kernel::buffer::piece;
use crate::kernel::simd::vector::{BYTES, Simd, U32_LANES, U32s, Vector};

/// The words that hold the flags of so many `cells`.
pub const fn words(cells: usize) -> usize {
    (cells + 63) / 64
}

dispatch! {
    /// Sets flag `i` where places `i` and `i + 1` are adjacent, in rows `stride` apart. Tells
    /// whether every place is at least `floor`, which proves that no value was repeated.
    pub fn successors(places: &[u32], stride: u32, floor: u32, flags: &mut [u64]) -> bool = successors_on;
}

#[inline(always)]
fn successors_on<S: Simd>(simd: S, places: &[u32], stride: u32, floor: u32, flags: &mut [u64]) -> bool {
    let whole = words(places.len()) - 1;
    let mut lowest = simd.splat_u32(floor);
    for (index, word) in flags[..whole].iter_mut().enumerate() {
        *word = adjacent(simd, piece(places, index * 64), stride, &mut lowest);
    }
    // The last place, repeated, fills the last group: it is not adjacent to itself.
    let rest = &places[whole * 64..];
    let mut group = [rest[rest.len() - 1]; 65];
    group[..rest.len()].copy_from_slice(rest);
    flags[whole] = adjacent(simd, &group, stride, &mut lowest);
    lowest.to_array() == [floor; U32_LANES]
}

/// Bit `i` is set where places `i` and `i + 1` differ by 1 or by `stride`.
#[inline(always)]
fn adjacent<S: Simd>(simd: S, places: &[u32; 65], stride: u32, lowest: &mut S::U32s) -> u64 {
    let mut halves = [simd.splat_u8(0); 2];
    for (half, flags) in halves.iter_mut().enumerate() {
        let mut are_adjacent = [simd.splat_u32(0); 4];
        for (quarter, is_adjacent) in are_adjacent.iter_mut().enumerate() {
            let first = BYTES * half + U32_LANES * quarter;
            let here = simd.u32s(&places[first..]);
            let gap = (simd.u32s(&places[first + 1..]) - here).signed_abs();
            *is_adjacent = gap.equals(simd.splat_u32(1)) | gap.equals(simd.splat_u32(stride));
            *lowest = lowest.min(here);
        }
        *flags = simd.narrow(are_adjacent);
    }
    simd.bits(halves[0], halves[1])
}
