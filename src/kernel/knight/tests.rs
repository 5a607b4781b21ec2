use std::collections::BTreeSet;

use super::format::Batches;
use super::search::Sweeper;
use super::sweep::{AxisRows, LANES, Orientation, SumRows, Sweep, Target};
use super::trip::Trip;
use super::window::{MAX_ROWS, Window};
use crate::internals::tested_cpus;
use crate::kernel::simd::vector::Simd;
use crate::workload::Random;

/// The (row, bit) of each square.
type Frontier = BTreeSet<(u32, u32)>;

dispatch! {
    /// The frontier of the window in `lane`, at each level up to its bound.
    fn frontiers(windows: &[&Window; LANES], lane: usize) -> Vec<Frontier> = frontiers_on;
}

#[inline(always)]
fn frontiers_on<S: Simd>(simd: S, windows: &[&Window; LANES], lane: usize) -> Vec<Frontier> {
    match (windows[lane].rows_are_axis_lags, windows[lane].last_row) {
        (true, _) => levels::<S, AxisRows, 4>(simd, windows, lane),
        (false, ..3) => levels::<S, SumRows, 3>(simd, windows, lane),
        (false, _) => levels::<S, SumRows, MAX_ROWS>(simd, windows, lane),
    }
}

#[inline(always)]
fn levels<S: Simd, O: Orientation, const ROWS: usize>(
    simd: S,
    windows: &[&Window; LANES],
    lane: usize,
) -> Vec<Frontier> {
    let window = windows[lane];
    let mut strips = vec![[u32::MAX; LANES]; 99];
    let mut sweep = Sweep::<S, O, ROWS>::new(simd, windows, &mut strips);
    let mut found = Vec::new();
    for _ in 0..=window.bound {
        let strips = Vec::from_iter((0..=window.last_bit / 32).map(|strip| sweep.strip(strip as usize)));
        let places = (0..=window.last_row).flat_map(|row| (0..=window.last_bit).map(move |bit| (row, bit)));
        found.push(
            places
                .filter(|&(row, bit)| strips[bit as usize / 32][row as usize][lane] >> (bit % 32) & 1 == 1)
                .collect(),
        );
        sweep.advance(&Target::new(simd, windows), &mut 0);
    }
    found
}

/// The same, found by moving on the board.
fn scalar_frontiers(trip: Trip, window: Window) -> Vec<Frontier> {
    let [from, to] = [trip.from, trip.to].map(|(row, column)| [i64::from(row), i64::from(column)]);
    let far = usize::from(from[0].abs_diff(to[0]) < from[1].abs_diff(to[1]));
    let place = |level: i64, square: [i64; 2]| {
        let ahead = |axis: usize| (square[axis] - from[axis]) * if to[axis] < from[axis] { -1 } else { 1 };
        let lags = ((2 * level - ahead(far)) as u32, (3 * level - ahead(0) - ahead(1)) as u32 / 2);
        if window.rows_are_axis_lags { lags } else { (lags.1, lags.0) }
    };
    let leaps = [[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]];
    let mut squares = BTreeSet::from([from]);
    let mut frontiers = Vec::new();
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

#[test]
fn every_frontier_matches_a_scalar_set() {
    let mut random = Random::new(1);
    // Each window shares its vector with the seven before it.
    let mut windows = [Window::default(); LANES];
    let mut widest = 0;
    let mut tallest = 0;
    for (number, side) in [3, 4, 5, 9, 30].repeat(80).into_iter().chain([420; 28]).enumerate() {
        // Beside the edges, where the masks matter.
        let mut line =
            || [random.below(3), side - 1 - random.below(3), random.below(side)][random.below(3) as usize];
        let trip = Trip { last: side - 1, from: (line(), line()), to: (line(), line()) };
        let window = Window::new(trip, if side < 10 { 2 * random.below(3) } else { 0 });
        windows[number % LANES] = window;
        let expected = scalar_frontiers(trip, window);
        for cpu in tested_cpus() {
            assert!(frontiers(cpu, &windows.each_ref(), number % LANES) == expected, "{cpu:?}, {trip:?}");
        }
        widest = window.last_bit.max(widest);
        tallest = window.last_row.max(tallest);
    }
    assert!(widest >= 128 && tallest >= 8, "{widest} {tallest}");
}

#[test]
fn effort_counts_what_was_expanded() {
    // A straight line; one row, which needs a second strip from level 32; and a step sideways, which
    // fails on two rows with a bound of 1, and then takes two levels of thirteen rows.
    let trips = [
        ([300, 0, 0, 100, 50], 50, 0, 0),
        ([300, 150, 0, 150, 160], 80, 40, 40 + 9),
        ([9, 4, 4, 4, 5], 3, 1 + 2, 2 + 2 * 13),
    ];
    for (cpu, (case, answer, levels, words)) in tested_cpus().flat_map(|cpu| trips.map(|trip| (cpu, trip))) {
        let mut search = Sweeper::new(cpu);
        let mut moves = [0; 11];
        search.solve(&case.repeat(11), &mut moves);
        assert_eq!(
            (moves, search.effort.levels, search.effort.words),
            ([answer; 11], 11 * levels, 11 * words)
        );
    }
}
