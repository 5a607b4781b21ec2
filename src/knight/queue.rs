//! Plain breadth-first search: a bit a square, and a closed border in place of tests for the board's edges.

use bitvec::prelude::*;

use crate::error::Error;
use crate::kernel::knight::format::Batches;
use crate::kernel::knight::frontier::Effort;
use crate::kernel::knight::trip::{FIELDS, Trip, UNREACHABLE};
use crate::kernel::knight::window::MAX_SIDE;
use crate::memory::{clear_bits, reserve};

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
        let found = cases.chunks_exact(FIELDS).map_while(|case| self.fewest_moves(Trip::of(case)).ok());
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
        let [frontier, next] = &mut self.levels;
        frontier.clear();
        frontier.push(index(trip.from));
        closed.set(index(trip.from), true);
        let mut level = 0;
        while !closed[index(trip.to)] {
            if frontier.is_empty() {
                return Ok(UNREACHABLE);
            }
            next.clear();
            reserve(next, 8 * frontier.len())?;
            for &square in frontier.iter() {
                for leap in forward {
                    for landing in [square - leap, square + leap] {
                        if !closed[landing] {
                            closed.set(landing, true);
                            next.push(landing);
                        }
                    }
                }
            }
            self.effort.levels += 1;
            self.effort.words += frontier.len() as u64;
            level += 1;
            std::mem::swap(frontier, next);
        }
        Ok(level)
    }
}
