//! A plain search that drops no square, for the rare trip that the bitboards leave in doubt.
//!
//! It is A*: squares are tried in the order of their moves so far plus their lower bound. A move adds 0
//! or 2 to that sum, so two stacks are the whole priority queue.

use std::collections::BTreeSet;

use super::trip::{Trip, UNREACHABLE, lower_bound};

const LEAPS: [(i32, i32); 8] = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

/// Returns the fewest moves, or [`UNREACHABLE`].
#[cold]
pub fn fewest_moves(trip: Trip) -> u32 {
    let bound_from = |(row, column): (u32, u32)| {
        let (down, across) = (row.abs_diff(trip.to.0), column.abs_diff(trip.to.1));
        lower_bound(down.max(across), down.min(across))
    };
    let mut moves = bound_from(trip.from);
    let mut visited = BTreeSet::new();
    let mut now = vec![trip.from];
    let mut later = Vec::new();
    while !now.is_empty() {
        while let Some(square) = now.pop() {
            if square == trip.to {
                return moves;
            }
            if !visited.insert(square) {
                continue;
            }
            for (down, across) in LEAPS {
                let next = (square.0.wrapping_add(down as u32), square.1.wrapping_add(across as u32));
                if next.0.max(next.1) <= trip.last {
                    let stack = if bound_from(next) < bound_from(square) { &mut now } else { &mut later };
                    stack.push(next);
                }
            }
        }
        std::mem::swap(&mut now, &mut later);
        moves += 2;
    }
    UNREACHABLE
}
