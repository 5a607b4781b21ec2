//! Plain breadth-first search: a bit a square, and a closed border in place of bounds checks.

use bitvec::prelude::*;

use crate::error::Error;
use crate::kernel::knight::format::{Batches, FIELDS, trip};
use crate::kernel::knight::search::MAX_SIDE;
use crate::kernel::knight::sweep::Effort;
use crate::kernel::knight::trip::{Trip, UNREACHABLE};
use crate::memory::{clear_bits, grow};

const BORDER: usize = 2;

/// The memory of the search, kept from trip to trip.
#[derive(Debug, Default)]
pub struct Queue {
    pub effort: Effort,
    closed: BitVec<u64>,
    /// The squares of this level, and of the next.
    levels: [Vec<usize>; 2],
}

impl Batches for Queue {
    fn max_side(&self) -> u32 {
        MAX_SIDE
    }

    fn solve(&mut self, cases: &[u32], moves: &mut [u32]) -> usize {
        let found = cases.chunks_exact(FIELDS).map_while(|case| self.fewest_moves(trip(case)).ok());
        moves.iter_mut().zip(found).map(|(moves, found)| *moves = found).count()
    }
}

impl Queue {
    fn fewest_moves(&mut self, trip: Trip) -> Result<u32, Error> {
        let side = trip.last as usize + 1;
        let stride = side + 2 * BORDER;
        if self.closed.len() < stride * stride {
            self.closed = clear_bits((stride * stride).div_ceil(64))?;
        }
        // A fresh view is known to start at bit 0, which saves an addition a move.
        let closed = &mut self.closed.as_raw_mut_slice().view_bits_mut::<Lsb0>()[..stride * stride];
        closed.fill(true);
        for row in closed.chunks_exact_mut(stride).skip(BORDER).take(side) {
            row[BORDER..][..side].fill(false);
        }

        let index = |(row, column): (u32, u32)| (row as usize + BORDER) * stride + column as usize + BORDER;
        let forward = [stride - 2, stride + 2, 2 * stride - 1, 2 * stride + 1];
        let [mut frontier, mut next] = self.levels.each_mut();
        grow(frontier, 1)?;
        frontier[0] = index(trip.from);
        closed.set(index(trip.from), true);
        let (mut level, mut squares) = (0, 1);
        while !closed[index(trip.to)] {
            if squares == 0 {
                return Ok(UNREACHABLE);
            }
            grow(next, 8 * squares)?;
            let (landings, mut found) = (&mut next[..], 0);
            for &square in &frontier[..squares] {
                assert!(square >= forward[3] && square + forward[3] < closed.len());
                for leap in forward {
                    for landing in [square - leap, square + leap] {
                        // SAFETY: the longest leap stays inside. A check a move costs a third more.
                        #[allow(unsafe_code)]
                        unsafe {
                            if !*closed.get_unchecked(landing) {
                                closed.set_unchecked(landing, true);
                                landings[found] = landing;
                                found += 1;
                            }
                        }
                    }
                }
            }
            self.effort.levels += 1;
            self.effort.words += squares as u64;
            (level, squares) = (level + 1, found);
            (frontier, next) = (next, frontier);
        }
        Ok(level)
    }
}
