//! From walking the grid to one pass over an index: one room of side 1,000, already parsed.
//!
//! Only the tiers check that the values are a permutation.

use std::cell::LazyCell;

use criterion::{Criterion, Throughput};
use gridhop::room::{Chain, Solver};
use gridhop::workload::{Case, Shape};
use gridhop::{Problem, Tier, reference};

use crate::{Ladder, SEED};

const SIDE: usize = 1000;

pub fn values(case: &Case) -> &[u32] {
    match case {
        Case::Room { values, .. } => values,
        _ => unreachable!("the shape is a room's"),
    }
}

pub fn ladder(criterion: &mut Criterion) {
    for shape in ["random", "snake"] {
        let cases = LazyCell::new(|| Shape::cases(Problem::Room, shape, 1, SIDE as u32, SEED));
        let grid = || values(&cases[0]);
        let expected = LazyCell::new(|| reference::room(SIDE as u32, grid()));
        let mut ladder =
            Ladder::new(criterion, &format!("room_{shape}"), Throughput::Elements((SIDE * SIDE) as u64));
        // On a snake it would take half a million steps from each of a million cells.
        if shape == "random" {
            ladder.rung(
                "dfs_from_every_cell",
                || (),
                |()| dfs_from_every_cell(grid()),
                |(), chain| chain == *expected,
            );
        }
        let flags = || vec![false; SIDE * SIDE];
        ladder.rung("neighbours", flags, |flags| neighbours(grid(), flags), |_, chain| chain == *expected);
        let places = || vec![0; SIDE * SIDE];
        ladder.rung(
            "scalar_index",
            places,
            |places| scalar_index(grid(), places),
            |_, chain| chain == *expected,
        );
        for tier in Tier::supported() {
            ladder.rung(
                &format!("index_{tier}"),
                || Solver::with_tier(tier).unwrap(),
                |solver| solver.longest_chain(SIDE as u32, grid()).unwrap(),
                |_, chain| chain == *expected,
            );
        }
    }
}

#[inline]
fn successor(grid: &[u32], row: usize, column: usize) -> Option<(usize, usize)> {
    let wanted = grid[row * SIDE + column] + 1;
    let around =
        [(row.wrapping_sub(1), column), (row + 1, column), (row, column.wrapping_sub(1)), (row, column + 1)];
    around
        .into_iter()
        .find(|&(row, column)| row < SIDE && column < SIDE && grid[row * SIDE + column] == wanted)
}

fn dfs_from_every_cell(grid: &[u32]) -> Chain {
    fn depth(grid: &[u32], row: usize, column: usize) -> u32 {
        1 + successor(grid, row, column).map_or(0, |(row, column)| depth(grid, row, column))
    }
    let chain = |cell: usize| Chain { start: grid[cell], length: depth(grid, cell / SIDE, cell % SIDE) };
    (0..SIDE * SIDE).map(chain).min_by_key(|chain| (!chain.length, chain.start)).unwrap()
}

/// Each cell looks at its four neighbours, and flags its value if one is the successor.
fn neighbours(grid: &[u32], flags: &mut [bool]) -> Chain {
    flags.fill(false);
    for row in 0..SIDE {
        for column in (0..SIDE).filter(|&column| successor(grid, row, column).is_some()) {
            flags[grid[row * SIDE + column] as usize - 1] = true;
        }
    }
    longest_run(flags.iter().copied())
}

fn scalar_index(grid: &[u32], places: &mut [u32]) -> Chain {
    for (row, values) in grid.chunks(SIDE).enumerate() {
        for (column, &value) in values.iter().enumerate() {
            places[value as usize - 1] = (row * (SIDE + 1) + column) as u32;
        }
    }
    longest_run(places.windows(2).map(|pair| [1, SIDE as u32 + 1].contains(&pair[0].abs_diff(pair[1]))))
}

/// The longest chain, given for each value from 1 whether its successor is next door.
fn longest_run(flags: impl Iterator<Item = bool>) -> Chain {
    let (mut best, mut length) = (Chain { start: 1, length: 1 }, 1);
    for (flag, last) in flags.zip(2..) {
        length = if flag { length + 1 } else { 1 };
        if length > best.length {
            best = Chain { start: last + 1 - length, length };
        }
    }
    best
}
