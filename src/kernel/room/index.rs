//! The position index: `places[value - 1]` says where that value stands.
//!
//! A place is `floor + row * (side + 1) + column`. The spare column keeps the end of one row from
//! touching the start of the next. Each case's floor lies above every place of the cases before, so
//! the index is never cleared: a place below the floor is a value that this case lacks.

use super::lanes::Numbers;
use super::{flags, run};
use crate::kernel::simd::cpu::Cpu;

/// How many values ahead of its store a slot is prefetched.
const PREFETCH_AHEAD: usize = 64;
/// The stores in one round of the unrolled loop.
const GROUP: usize = 8;

/// The state of the index; its memory belongs to the caller, and starts as zeros.
#[derive(Clone, Copy, Debug, Default)]
pub struct Index {
    side: u32,
    floor: u32,
    /// The place of the next value, and how many more fit in its row.
    next: u32,
    left_in_row: u32,
}

impl Index {
    /// An index whose earlier cases have used every place up to `next`.
    #[cfg(test)]
    pub fn used_up_to(next: u32) -> Index {
        Index { next, ..Index::default() }
    }

    /// Starts a case. `places` is all the memory that earlier cases may have written.
    pub fn begin(&mut self, side: u32, places: &mut [u32]) {
        if self.next.checked_add(side * (side + 1) + 1).is_none() {
            places.fill(0);
            self.next = 0;
        }
        let floor = self.next + 1;
        *self = Index { side, floor, next: floor, left_in_row: side };
    }

    /// The number of rooms in this case.
    pub fn rooms(&self) -> usize {
        self.side as usize * self.side as usize
    }

    /// The start and length of the longest chain, or the smallest value that is missing.
    pub fn longest_chain(&self, cpu: Cpu, places: &[u32], flags: &mut [u64]) -> Result<(u32, u32), u32> {
        let places = &places[..self.rooms()];
        let flags = &mut flags[..flags::words(places.len())];
        if !flags::successors(cpu, places, self.side + 1, self.floor, flags) {
            return Err(places.iter().take_while(|&&place| place >= self.floor).count() as u32 + 1);
        }
        let (first, steps) = run::longest(flags);
        Ok((first + 1, steps + 1))
    }
}

dispatch! {
    /// Records the next values of the grid, or gives the offset of the first that is out of range.
    pub fn scatter(index: &mut Index, places: &mut [u32], values: &[u32]) -> Result<(), usize> = scatter_on;
}

#[inline(always)]
fn scatter_on<S: Numbers>(
    simd: S,
    index: &mut Index,
    places: &mut [u32],
    values: &[u32],
) -> Result<(), usize> {
    let places = &mut places[..index.rooms()];
    let mut done = 0;
    while done < values.len() {
        let count = (values.len() - done).min(index.left_in_row as usize);
        let first = index.next;
        // Claimed before they are written, so that a case which fails leaves nothing above `next`.
        index.next += count as u32;
        scatter_row(simd, places, &values[done..], count, first).map_err(|column| done + column)?;
        done += count;
        index.left_in_row -= count as u32;
        if index.left_in_row == 0 {
            index.left_in_row = index.side;
            index.next += 1;
        }
    }
    Ok(())
}

/// Gives the first `count` values their places, from `first` on.
#[inline(always)]
fn scatter_row<S: Numbers>(
    simd: S,
    places: &mut [u32],
    values: &[u32],
    count: usize,
    first: u32,
) -> Result<(), usize> {
    let mut done = 0;
    while done + GROUP <= count && done + GROUP + PREFETCH_AHEAD <= values.len() {
        let ahead = &values[done..done + GROUP + PREFETCH_AHEAD];
        for at in 0..GROUP {
            simd.prefetch(places.as_ptr().wrapping_add(ahead[at + PREFETCH_AHEAD] as usize));
            *slot(places, ahead[at]).ok_or(done + at)? = first + (done + at) as u32;
        }
        done += GROUP;
    }
    for (at, &value) in values[..count].iter().enumerate().skip(done) {
        *slot(places, value).ok_or(at)? = first + at as u32;
    }
    Ok(())
}

/// The bounds check is also the check of the value.
#[inline(always)]
fn slot(places: &mut [u32], value: u32) -> Option<&mut u32> {
    places.get_mut((value as usize).wrapping_sub(1))
}
