//! The position index: `places[value - 1]` says where that value stands.
//!
//! A place is `floor + row * (side + 1) + column`. The spare column keeps the end of one row from
//! touching the start of the next. Each case's floor lies above every place of the cases before, so
//! the index is never cleared: a place below the floor is a value that this case lacks.

use super::format::{Chain, MAX_SIDE};
use super::{flags, run};
use crate::kernel::buffer::piece;
use crate::kernel::simd::cpu::Cpu;
use crate::kernel::simd::vector::{Simd, U32_LANES as LANES, Vector};

/// How many values ahead of its store a slot is prefetched.
const PREFETCH_AHEAD: usize = 64;

// The places of one case fit 32 bits, and the difference of any two a signed lane.
const _: () = assert!(MAX_SIDE as u64 * (MAX_SIDE as u64 + 1) < i32::MAX as u64);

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

    /// The number of cells in this case.
    pub fn cells(&self) -> usize {
        self.side as usize * self.side as usize
    }

    /// Returns the longest chain, or the smallest value that is missing.
    pub fn longest_chain(&self, cpu: Cpu, places: &[u32], flags: &mut [u64]) -> Result<Chain, u32> {
        let places = &places[..self.cells()];
        let flags = &mut flags[..flags::words(places.len())];
        if !flags::successors(cpu, places, self.side + 1, self.floor, flags) {
            return Err(places.iter().take_while(|&&place| place >= self.floor).count() as u32 + 1);
        }
        let run = run::longest(flags);
        Ok(Chain { start: run.first + 1, length: run.length + 1 })
    }
}

dispatch! {
    /// Records the next values of the grid, or gives the offset of the first that is out of range.
    pub fn scatter(index: &mut Index, places: &mut [u32], values: &[u32]) -> Result<(), usize> = scatter_on;
}

#[inline(always)]
fn scatter_on<S: Simd>(simd: S, index: &mut Index, places: &mut [u32], values: &[u32]) -> Result<(), usize> {
    let places = &mut places[..index.cells()];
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
fn scatter_row<S: Simd>(
    simd: S,
    places: &mut [u32],
    values: &[u32],
    count: usize,
    first: u32,
) -> Result<(), usize> {
    let mut done = 0;
    while done + LANES <= count {
        let group = &values[done..done + LANES];
        let place = first + done as u32;
        // The ends alone rule out nearly every group that is no straight run.
        let straight = match group[LANES - 1].wrapping_sub(group[0]) as i32 {
            7 => straight_run(simd, Slope::Rising, places, &values[done..count], place),
            -7 => straight_run(simd, Slope::Falling, places, &values[done..count], place),
            _ => 0,
        };
        if straight == 0 {
            let ahead = values.get(done + PREFETCH_AHEAD..done + PREFETCH_AHEAD + LANES).unwrap_or(group);
            ahead.iter().for_each(|&value| simd.prefetch(places.as_ptr().wrapping_add(value as usize)));
            // All eight are loaded first, since a CPU may hold a load back until it knows the places of
            // the stores before it.
            let group: [u32; LANES] = *piece(group, 0);
            for (at, &value) in group.iter().enumerate() {
                *slot(places, value).ok_or(done + at)? = place + at as u32;
            }
        }
        done += straight.max(LANES);
    }
    for (at, &value) in values[..count].iter().enumerate().skip(done) {
        *slot(places, value).ok_or(at)? = first + at as u32;
    }
    Ok(())
}

#[derive(Clone, Copy)]
enum Slope {
    Rising,
    Falling,
}

/// Returns how many of `values`, from the first, are a straight run in range. It gives those their places,
/// from `first` on and a vector at a time.
#[inline(always)]
fn straight_run<S: Simd>(simd: S, slope: Slope, places: &mut [u32], values: &[u32], first: u32) -> usize {
    let (order, step, mut lowest) = match slope {
        Slope::Rising => (simd.u32s(&[0, 1, 2, 3, 4, 5, 6, 7]), 8, values[0]),
        Slope::Falling => (simd.u32s(&[7, 6, 5, 4, 3, 2, 1, 0]), 8u32.wrapping_neg(), values[LANES - 1]),
    };
    let mut expected = simd.splat_u32(lowest) + order;
    let mut eight = simd.splat_u32(first) + order;
    let mut done = 0;
    for group in values.chunks_exact(LANES) {
        let slot = lowest.wrapping_sub(1) as usize;
        match places.get_mut(slot..slot + LANES) {
            Some(slots) if (simd.u32s(group) ^ expected).is_zero() => {
                slots.copy_from_slice(&eight.to_array())
            }
            _ => break,
        }
        lowest = lowest.wrapping_add(step);
        expected = expected + simd.splat_u32(step);
        eight = eight + simd.splat_u32(8);
        done += LANES;
    }
    done
}

/// Returns the index's entry for `value`. The bounds check is also the check of the value.
#[inline(always)]
fn slot(places: &mut [u32], value: u32) -> Option<&mut u32> {
    places.get_mut((value as usize).wrapping_sub(1))
}
