use std::collections::BTreeSet;

use super::format::Batches;
use super::frontier::{AxisRows, Frontiers, Orientation, SumRows};
use super::search::{Bitboards, make_windows};
use super::trip::Trip;
use super::window::{FEW_ROWS, LENGTHS, MAX_ROWS, Packed, Windows};
use crate::internals::tested_cpus;
use crate::kernel::simd::vector::{MOST_LANES, Simd, U32s};
use crate::workload::Random;

/// The (row, bit) of each square.
type Frontier = BTreeSet<(u32, u32)>;

/// What one lane of `Windows` holds.
#[derive(Clone, Copy)]
struct Window {
    bound: u32,
    last_row: u32,
    last_bit: u32,
    rows_are_axis_lags: bool,
}

dispatch! {
    /// The window in `lane`, and its frontier at each level up to its bound.
    fn frontiers(packed: &[Packed], lane: usize) -> (Window, Vec<Frontier>) = frontiers_on;
}

#[inline(always)]
fn frontiers_on<S: Simd>(simd: S, packed: &[Packed], lane: usize) -> (Window, Vec<Frontier>) {
    let (first, lane) = (lane - lane % S::WIDEST_LANES, lane % S::WIDEST_LANES);
    let mut windows = Windows::unpack(simd, &packed[first..]);
    let [bound, last_row, last_bit, bucket] =
        [windows.bound, windows.last_row, windows.last_bit, windows.bucket].map(|field| {
            let mut lanes = [0; MOST_LANES];
            field.store(&mut lanes);
            lanes[lane]
        });
    windows.last_bit = simd.splat_widest(last_bit);
    let window =
        Window { bound, last_row, last_bit, rows_are_axis_lags: (bucket as usize) < FEW_ROWS * LENGTHS };
    let found = match (window.rows_are_axis_lags, last_row) {
        (true, _) => levels::<S, AxisRows, 4>(simd, &windows, window, lane),
        (false, ..3) => levels::<S, SumRows, 3>(simd, &windows, window, lane),
        (false, _) => levels::<S, SumRows, MAX_ROWS>(simd, &windows, window, lane),
    };
    (window, found)
}

#[inline(always)]
fn levels<S: Simd, O: Orientation, const ROWS: usize>(
    simd: S,
    windows: &Windows<S::Widest>,
    window: Window,
    lane: usize,
) -> Vec<Frontier> {
    let mut strips = vec![u32::MAX; 999];
    let mut search = Frontiers::<S, O, ROWS>::new(simd, windows, &mut strips);
    let mut found = Vec::new();
    for _ in 0..=window.bound {
        let places = (0..=window.last_row).flat_map(|row| (0..=window.last_bit).map(move |bit| (row, bit)));
        let is_lit = |&(row, bit): &(u32, u32)| {
            search.word(bit as usize / 32, row as usize, lane) >> (bit % 32) & 1 == 1
        };
        found.push(places.filter(is_lit).collect());
        search.advance(windows, &mut 0);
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
    // Each window shares its vector with those before it.
    let mut windows = [Packed::default(); MOST_LANES];
    let mut widest = 0;
    let mut tallest = 0;
    for (number, side) in [3, 4, 5, 9, 30].repeat(80).into_iter().chain([420; 28]).enumerate() {
        // Beside the edges, where the masks matter.
        let mut line =
            || [random.below(3), side - 1 - random.below(3), random.below(side)][random.below(3) as usize];
        let trip = Trip { last: side - 1, from: (line(), line()), to: (line(), line()) };
        let case = [side, trip.from.0, trip.from.1, trip.to.0, trip.to.1];
        let slack = if side < 10 { 2 * random.below(3) } else { 0 };
        for cpu in tested_cpus() {
            let mut made = [Packed::default(); 8];
            make_windows(cpu, &case, 0, slack, &mut made);
            windows[number % MOST_LANES] = made[0];
            let (window, found) = frontiers(cpu, &windows, number % MOST_LANES);
            assert!(found == scalar_frontiers(trip, window), "{cpu:?}, {trip:?}");
            widest = window.last_bit.max(widest);
            tallest = window.last_row.max(tallest);
        }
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
        let mut search = Bitboards::new(cpu);
        let mut moves = [0; 11];
        search.solve(&case.repeat(11), &mut moves);
        assert_eq!(
            (moves, search.effort.levels, search.effort.words),
            ([answer; 11], 11 * levels, 11 * words)
        );
    }
}
