//! One linear pass over the position index: 64 places become one word of successor flags.

use std::convert::TryInto;

use super::super::simd::{self, Simd};

/// The words that hold the flags of `rooms` rooms.
pub const fn words(rooms: usize) -> usize {
    (rooms + 63) / 64
}

dispatch! {
    /// Sets flag `i` where places `i` and `i + 1` are adjacent, in rows `stride` apart. Tells
    /// whether every place is at least `floor`, which proves that no value was repeated.
    pub fn successors(places: &[u32], stride: u32, floor: u32, flags: &mut [u64]) -> bool = successors_on;
}

#[inline(always)]
fn successors_on<S: Simd>(simd: S, places: &[u32], stride: u32, floor: u32, flags: &mut [u64]) -> bool {
    let whole = words(places.len()) - 1;
    let mut any_stale = false;
    for (index, word) in flags[..whole].iter_mut().enumerate() {
        let group = places[index * 64..][..65].try_into().unwrap();
        let (adjacent, stale) = simd.adjacent_places(group, stride, floor);
        *word = adjacent;
        any_stale |= stale;
    }
    // The last place, repeated, fills the last group: it is not adjacent to itself.
    let rest = &places[whole * 64..];
    let mut group = [rest[rest.len() - 1]; 65];
    group[..rest.len()].copy_from_slice(rest);
    let (adjacent, stale) = simd.adjacent_places(&group, stride, floor);
    flags[whole] = adjacent;
    !(any_stale | stale)
}
