//! Plain breadth-first search: a byte a square, and a closed border in place of bounds checks.

use std::collections::TryReserveError;

use crate::kernel::knight::search::Effort;
use crate::kernel::knight::{Trip, UNREACHABLE};

const BORDER: usize = 2;

/// The memory of the search, kept from trip to trip.
#[derive(Debug, Default)]
pub struct Queue {
    closed: Vec<bool>,
    /// The squares of this level, and of the next.
    levels: [Vec<usize>; 2],
}

impl Queue {
    pub fn fewest_moves(&mut self, trip: Trip, effort: &mut Effort) -> Result<u32, TryReserveError> {
        let side = trip.last as usize + 1;
        let stride = side + 2 * BORDER;
        let closed = &mut self.closed;
        closed.clear();
        closed.try_reserve_exact(stride * stride)?;
        closed.resize(stride * stride, true);
        for row in closed.chunks_exact_mut(stride).skip(BORDER).take(side) {
            row[BORDER..][..side].fill(false);
        }

        let index = |(row, column): (u32, u32)| (row as usize + BORDER) * stride + column as usize + BORDER;
        let forward = [stride - 2, stride + 2, 2 * stride - 1, 2 * stride + 1];
        let [mut frontier, mut next] = self.levels.each_mut();
        frontier.clear();
        frontier.push(index(trip.from));
        closed[index(trip.from)] = true;
        let mut level = 0;
        while !closed[index(trip.to)] {
            if frontier.is_empty() {
                return Ok(UNREACHABLE);
            }
            next.clear();
            next.try_reserve(8 * frontier.len())?;
            for &square in frontier.iter() {
                for leap in forward {
                    for landing in [square - leap, square + leap] {
                        if !closed[landing] {
                            closed[landing] = true;
                            next.push(landing);
                        }
                    }
                }
            }
            effort.levels += 1;
            effort.words += frontier.len() as u64;
            level += 1;
            (frontier, next) = (next, frontier);
        }
        Ok(level)
    }
}
