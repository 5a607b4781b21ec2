use std::collections::BTreeSet;

use super::format::Batches;
use super::lanes::{MAX_LANES, Searches};
use super::search::Sweeper;
use super::sweep::{Effort, Frontier, MAX_ROWS, sweep};
use super::trip::Trip;
use super::window::Window;
use crate::kernel::simd::cpu::Cpu;
use crate::workload::Random;

dispatch! {
    fn sweep_lanes(windows: &[Window], frontier: &mut Frontier) -> usize = sweep_lanes_on;
}

/// Sweeps as many of `windows` as the tier has lanes, and gives that count.
#[inline(always)]
fn sweep_lanes_on<S: Searches>(simd: S, windows: &[Window], frontier: &mut Frontier) -> usize {
    sweep(simd, &windows[..S::LANES], frontier, &mut Effort::default());
    S::LANES
}

/// For each level, the (row, bit) of every square in the window, found by moving on the board.
fn scalar_frontiers(trip: Trip, window: Window) -> Vec<BTreeSet<(usize, usize)>> {
    let [from, to] = [trip.from, trip.to].map(|(row, column)| [i64::from(row), i64::from(column)]);
    let far = usize::from(from[0].abs_diff(to[0]) < from[1].abs_diff(to[1]));
    let place = |level: i64, square: [i64; 2]| {
        let ahead = |axis: usize| (square[axis] - from[axis]) * if to[axis] < from[axis] { -1 } else { 1 };
        let lags = ((2 * level - ahead(far)) as usize, (3 * level - ahead(0) - ahead(1)) as usize / 2);
        if window.rows_are_axis_lags { lags } else { (lags.1, lags.0) }
    };
    let leaps = [[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]];
    let (mut squares, mut frontiers) = (BTreeSet::from([from]), Vec::new());
    for level in 0..=i64::from(window.bound) {
        squares.retain(|&square| {
            let (row, bit) = place(level, square);
            row <= window.last_row && bit <= window.last_bit
        });
        frontiers.push(squares.iter().map(|&square| place(level, square)).collect());
        let landings = squares.iter().flat_map(|at| leaps.map(|leap| [at[0] + leap[0], at[1] + leap[1]]));
        squares = landings.filter(|at| at.iter().all(|line| (0..=trip.last.into()).contains(line))).collect();
    }
    frontiers
}

/// The first of `trips` shares its vector with three others whose windows have its size.
fn compare_frontiers(trips: &[(Trip, Window)]) {
    let expected = Vec::from_iter(trips.iter().map(|&(trip, window)| scalar_frontiers(trip, window)));
    let mut frontier = vec![[[u64::MAX; MAX_LANES]; MAX_ROWS]; 8];
    for (cpu, level) in Cpu::detect().flat_map(|cpu| (0..=trips[0].1.bound).map(move |level| (cpu, level))) {
        let stopped = Vec::from_iter(trips.iter().map(|&(_, window)| Window { bound: level, ..window }));
        for lane in 0..sweep_lanes(cpu, &stopped, &mut frontier) {
            let (trip, window) = trips[lane];
            let Some(expected) = expected[lane].get(level as usize) else { continue };
            let places =
                (0..=window.last_row).flat_map(|row| (0..=window.last_bit).map(move |bit| (row, bit)));
            let found = places.filter(|&(row, bit)| frontier[bit / 64][row][lane] >> (bit % 64) & 1 == 1);
            assert!(
                found.eq(expected.iter().copied()),
                "{cpu:?}, {trip:?}, bound {}, level {level}",
                window.bound
            );
        }
    }
}

#[test]
fn every_frontier_matches_a_scalar_set() {
    let mut random = Random::new(1);
    let (mut waiting, mut widest, mut tallest) = (Vec::<(Trip, Window)>::new(), 0, 0);
    for side in [3, 4, 5, 9, 30].repeat(80).into_iter().chain([420; 28]) {
        // Beside the edges, where the masks matter.
        let mut line =
            || [random.below(3), side - 1 - random.below(3), random.below(side)][random.below(3) as usize];
        let trip = Trip { last: side - 1, from: (line(), line()), to: (line(), line()) };
        let window = Window::new(trip, 2 * random.below(3));
        let size = |window: &Window| (window.rows_are_axis_lags, window.last_row / 2, window.last_bit / 64);
        let alike = waiting.iter().rev().copied().filter(|(_, other)| size(other) == size(&window));
        let trips = [(trip, window)].into_iter().chain(alike).cycle().take(MAX_LANES);
        compare_frontiers(&Vec::from_iter(trips));
        waiting.push((trip, window));
        (widest, tallest) = (widest.max(window.last_bit), tallest.max(window.last_row));
    }
    assert!(widest >= 128 && tallest >= 8, "{widest} {tallest}");
}

#[test]
fn effort_counts_what_was_expanded() {
    // Two rows of one word; two rows of two; and a step sideways, which fails with a bound of 1.
    let trips = [
        ([300, 0, 0, 100, 50], 50, 50, 100),
        ([300, 0, 0, 0, 296], 148, 148, 592),
        ([9, 4, 4, 4, 5], 3, 4, 41),
    ];
    for (cpu, (case, answer, levels, words)) in Cpu::detect().flat_map(|cpu| trips.map(|trip| (cpu, trip))) {
        let (mut search, mut moves) = (Sweeper::new(cpu), [0; 5]);
        search.solve(&case.repeat(5), &mut moves);
        assert_eq!((moves, search.effort.levels, search.effort.words), ([answer; 5], 5 * levels, 5 * words));
    }
}
