//! One linear pass over the position index: 64 places become one word of successor flags.

use std::convert::TryInto;

use super::index_lanes::Places;
use super::lanes::{LANES, Numbers};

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
fn successors_on<L: Places, S: Numbers<Lanes = L>>(
    simd: S,
    places: &[u32],
    stride: u32,
    floor: u32,
    flags: &mut [u64],
) -> bool {
    let whole = words(places.len()) - 1;
    let mut lowest = simd.splat(floor);
    for (index, word) in flags[..whole].iter_mut().enumerate() {
        *word = adjacent(simd, places[index * 64..][..65].try_into().unwrap(), stride, &mut lowest);
    }
    // The last place, repeated, fills the last group: it is not adjacent to itself.
    let rest = &places[whole * 64..];
    let mut group = [rest[rest.len() - 1]; 65];
    group[..rest.len()].copy_from_slice(rest);
    flags[whole] = adjacent(simd, &group, stride, &mut lowest);
    lowest.numbers() == [floor; LANES]
}

/// Bit `i` is set where places `i` and `i + 1` differ by 1 or by `stride`.
#[inline(always)]
fn adjacent<L: Places, S: Numbers<Lanes = L>>(
    simd: S,
    places: &[u32; 65],
    stride: u32,
    lowest: &mut S::Lanes,
) -> u64 {
    let mut flags = 0;
    for first in (0..64).step_by(LANES) {
        let here = simd.lanes(&places[first..]);
        let gap = simd.lanes(&places[first + 1..]).minus(here).magnitude();
        flags |= u64::from(gap.equals(simd.splat(1)).or(gap.equals(simd.splat(stride))).mask()) << first;
        *lowest = lowest.smaller(here);
    }
    flags
}
