//! From walking the grid to one pass over an index: one room of side 1,000, already parsed.
//!
//! Only the rungs that end in a tier check that the values are a permutation.

use std::cell::LazyCell;

use gridhop::room::{Chain, Engine, Solver};
use gridhop::workload::{Case, Shape};
use gridhop::{Problem, reference};

use crate::SEED;
use crate::ladder::{Ladder, same, tiers};
use crate::study::Study;

const SIDE: u32 = 1000;

pub fn values(case: &Case) -> &[u32] {
    match case {
        Case::Room { values, .. } => values,
        _ => unreachable!("the shape is a room's"),
    }
}

pub fn ladders(study: &mut Study) {
    for (shape, about) in [
        ("random", "shuffled values"),
        ("snake", "one chain that winds through the rows"),
        ("wander", "short chains that turn at random"),
    ] {
        let cases = LazyCell::new(|| Shape::cases(Problem::Room, shape, 1, SIDE, SEED));
        let mut ladder = study.ladder(
            &format!("room/{shape}"),
            &format!("A parsed room of side 1,000, with {about}"),
            (SIDE * SIDE) as usize,
            "cell",
        );
        ladder.used(format_args!("index_{}", tiers(false)[0]));
        let grid = || &cases[0];
        // On a snake it would take half a million steps from each of a million cells.
        if shape != "snake" {
            rung(
                &mut ladder,
                "dfs_from_every_cell",
                "follows the chain from each cell; no check for repeats",
                &grid,
                || (),
                |(), side, grid| dfs_from_every_cell(side, grid),
            );
        }
        rung(
            &mut ladder,
            "scalar_neighbours",
            "each cell looks at its four neighbours; no check for repeats",
            &grid,
            Vec::new,
            scalar_neighbours,
        );
        rung(
            &mut ladder,
            "scalar_index",
            "notes where each value stands; no check for repeats",
            &grid,
            Vec::new,
            scalar_index,
        );
        rung(
            &mut ladder,
            "prefetched_index",
            "scalar_index, and each entry is asked for before it is written",
            &grid,
            Vec::new,
            prefetched_index,
        );
        for (engine, tier) in [Engine::Index, Engine::Neighbours]
            .into_iter()
            .flat_map(|engine| tiers(false).into_iter().map(move |tier| (engine, tier)))
        {
            let (method, file, function) = match engine {
                Engine::Index => ("notes where each value stands", "index", "scatter_row"),
                _ => ("compares each cell with its neighbours", "neighbours", "fill"),
            };
            ladder.link(&format!("src/kernel/room/{file}.rs"), function);
            let solve =
                |solver: &mut Solver, side, grid: &[u32]| solver.longest_chain(side as u32, grid).unwrap();
            rung(
                &mut ladder,
                &format!("{}_{tier}", engine.name()),
                &format!("{method}, with {tier} instructions; proves that no value repeats"),
                &grid,
                || Solver::with_tier(tier).unwrap().engine(engine),
                solve,
            );
        }
    }
}

/// A small room of every shape is a trap: for rows that run on, for ties, and for state left over.
#[track_caller]
fn rung<'a, S>(
    ladder: &mut Ladder,
    name: &str,
    about: &str,
    grid: &dyn Fn() -> &'a Case,
    prepare: impl Fn() -> S,
    solve: impl Fn(&mut S, usize, &[u32]) -> Chain,
) {
    let solve = |state: &mut S, case: &Case| solve(state, case.side() as usize, values(case));
    let expected = |case: &Case| reference::room(case.side(), values(case));
    ladder.rung(
        name,
        about,
        prepare,
        |state| solve(state, grid()),
        |state, chain| {
            let mut traps = Shape::all(Problem::Room)
                .flat_map(|shape| Shape::cases(Problem::Room, shape.name, 3, 37, SEED));
            same("the ladder's room", chain, expected(grid()))?;
            traps.try_for_each(|trap| same(format_args!("{trap:?}"), solve(state, &trap), expected(&trap)))
        },
    );
}

#[inline]
fn successor(side: usize, grid: &[u32], row: usize, column: usize) -> Option<(usize, usize)> {
    let wanted = grid[row * side + column] + 1;
    let around =
        [(row.wrapping_sub(1), column), (row + 1, column), (row, column.wrapping_sub(1)), (row, column + 1)];
    around
        .into_iter()
        .find(|&(row, column)| row < side && column < side && grid[row * side + column] == wanted)
}

fn dfs_from_every_cell(side: usize, grid: &[u32]) -> Chain {
    fn depth(side: usize, grid: &[u32], row: usize, column: usize) -> u32 {
        1 + successor(side, grid, row, column).map_or(0, |(row, column)| depth(side, grid, row, column))
    }
    let chain =
        |cell: usize| Chain { start: grid[cell], length: depth(side, grid, cell / side, cell % side) };
    (0..side * side).map(chain).min_by_key(|chain| (!chain.length, chain.start)).unwrap()
}

/// Each cell looks at its four neighbours, and flags its value if one is the successor.
fn scalar_neighbours(flags: &mut Vec<bool>, side: usize, grid: &[u32]) -> Chain {
    flags.clear();
    flags.resize(grid.len(), false);
    for row in 0..side {
        for column in (0..side).filter(|&column| successor(side, grid, row, column).is_some()) {
            flags[grid[row * side + column] as usize - 1] = true;
        }
    }
    longest_run(flags.iter().copied())
}

fn scalar_index(places: &mut Vec<u32>, side: usize, grid: &[u32]) -> Chain {
    places.resize(grid.len(), 0);
    for (row, values) in grid.chunks(side).enumerate() {
        for (column, &value) in values.iter().enumerate() {
            places[value as usize - 1] = (row * (side + 1) + column) as u32;
        }
    }
    longest_in_index(places, side)
}

/// How many values ahead of its store an entry is prefetched.
const AHEAD: usize = 64;

fn prefetched_index(places: &mut Vec<u32>, side: usize, grid: &[u32]) -> Chain {
    places.resize(grid.len(), 0);
    for (row, values) in grid.chunks(side).enumerate() {
        let later = grid.get(row * side + AHEAD..).filter(|later| later.len() >= side).unwrap_or(values);
        for (column, (&value, &later)) in values.iter().zip(later).enumerate() {
            prefetch(places.as_ptr().wrapping_add(later as usize - 1));
            places[value as usize - 1] = (row * (side + 1) + column) as u32;
        }
    }
    longest_in_index(places, side)
}

/// Asks the CPU to bring this address into its cache, and does not wait for it.
#[inline(always)]
fn prefetch(address: *const u32) {
    // SAFETY: a prefetch reads nothing, and takes any address.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
        #[cfg(target_arch = "aarch64")]
        std::arch::asm!("prfm pstl1keep, [{}]", in(reg) address, options(nostack, readonly));
    }
}

fn longest_in_index(places: &[u32], side: usize) -> Chain {
    longest_run(places.windows(2).map(|pair| [1, side as u32 + 1].contains(&pair[0].abs_diff(pair[1]))))
}

/// The longest chain, given for each value from 1 whether its successor is next door.
fn longest_run(flags: impl Iterator<Item = bool>) -> Chain {
    let mut best = Chain { start: 1, length: 1 };
    let mut length = 1;
    for (flag, last) in flags.zip(2..) {
        length = if flag { length + 1 } else { 1 };
        if length > best.length {
            best = Chain { start: last + 1 - length, length };
        }
    }
    best
}
