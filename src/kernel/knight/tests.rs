use std::collections::BTreeSet;

use super::edges::{AxisRows, Orientation, SumRows};
use super::exact;
use super::format::Batches;
use super::frontier::{Frontier, ROW_BITS};
use super::search::{Bitboards, RETRY_ROWS, make_windows};
use super::trip::{Trip, UNREACHABLE};
use super::window::{AXIS_ROWS, Packed, Windows};
use crate::internals::tested_cpus;
use crate::kernel::simd::vector::{Simd, U16_LANES, U16s, Vector};
use crate::reference;
use crate::workload::Random;

/// The (row, bit) of each square.
type Squares = BTreeSet<(u32, u32)>;

const LEVELS: usize = 12;

dispatch! {
    /// Returns the first frontiers of `lane`, with axis lags for rows and with sum lags.
    fn frontiers(packed: &[Packed; U16_LANES], lane: usize) -> [Vec<Squares>; 2] = frontiers_on;
}

#[inline(always)]
fn frontiers_on<S: Simd>(simd: S, packed: &[Packed; U16_LANES], lane: usize) -> [Vec<Squares>; 2] {
    let windows = Windows::unpack(simd, packed);
    [
        levels::<S, AxisRows, AXIS_ROWS>(simd, &windows, lane),
        levels::<S, SumRows, RETRY_ROWS>(simd, &windows, lane),
    ]
}

#[inline(always)]
fn levels<S: Simd, O: Orientation, const ROWS: usize>(
    simd: S,
    windows: &Windows<S::U16s>,
    lane: usize,
) -> Vec<Squares> {
    let mut frontier = Frontier::<S, O, ROWS>::start(simd, windows);
    let mut found = Vec::new();
    for _ in 0..LEVELS {
        let words = frontier.rows.map(|row| row.to_array()[lane]);
        let places = (0..ROWS as u32).flat_map(|row| (0..ROW_BITS.into()).map(move |bit| (row, bit)));
        found.push(places.filter(|&(row, bit)| words[row as usize] >> bit & 1 == 1).collect());
        frontier.advance(simd);
    }
    found
}

/// The same for one orientation, found by moving on the board.
fn scalar_frontiers(trip: Trip, rows: usize, rows_are_axis_lags: bool) -> Vec<Squares> {
    let [from, to] = [trip.from, trip.to].map(|(row, column)| [i64::from(row), i64::from(column)]);
    let far = usize::from(from[0].abs_diff(to[0]) < from[1].abs_diff(to[1]));
    let place = |level: i64, square: [i64; 2]| {
        let ahead = |axis: usize| (square[axis] - from[axis]) * if to[axis] < from[axis] { -1 } else { 1 };
        let lags = ((2 * level - ahead(far)) as u32, (3 * level - ahead(0) - ahead(1)) as u32 / 2);
        if rows_are_axis_lags { lags } else { (lags.1, lags.0) }
    };
    let leaps = [[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]];
    let mut squares = BTreeSet::from([from]);
    let mut frontiers = Vec::new();
    for level in 0..LEVELS as i64 {
        squares.retain(|&square| {
            let (row, bit) = place(level, square);
            row < rows as u32 && bit < ROW_BITS.into()
        });
        frontiers.push(squares.iter().map(|&square| place(level, square)).collect());
        let landings = squares.iter().flat_map(|at| leaps.map(|leap| [at[0] + leap[0], at[1] + leap[1]]));
        squares = landings.filter(|at| at.iter().all(|line| (0..=trip.last.into()).contains(line))).collect();
    }
    frontiers
}

/// A case whose squares are mostly beside the edges, where the masks matter.
fn beside_edges(side: u32, random: &mut Random) -> [u32; 5] {
    let mut line =
        || [random.below(3), side - 1 - random.below(3), random.below(side)][random.below(3) as usize];
    [side, line(), line(), line(), line()]
}

#[test]
fn every_frontier_matches_a_scalar_set() {
    let mut random = Random::new(1);
    // Each window shares its vector with those before it.
    let mut windows = [Packed::default(); U16_LANES];
    for (number, side) in [3, 4, 5, 9, 17, 30, 420, 10_000].repeat(40).into_iter().enumerate() {
        let case = beside_edges(side, &mut random);
        let trip = Trip::of(&case);
        let expected = [scalar_frontiers(trip, AXIS_ROWS, true), scalar_frontiers(trip, RETRY_ROWS, false)];
        for cpu in tested_cpus() {
            let mut made = [Packed::default(); 8];
            make_windows(cpu, &case, &mut made);
            windows[number % U16_LANES] = made[0];
            assert!(frontiers(cpu, &windows, number % U16_LANES) == expected, "{cpu:?}, {trip:?}");
        }
    }
}

dispatch! {
    fn bits_between(first: i16, end: i16) -> [u16; U16_LANES] = bits_between_on;
}

#[inline(always)]
fn bits_between_on<S: Simd>(simd: S, first: i16, end: i16) -> [u16; U16_LANES] {
    S::U16s::bits_between(simd.splat_u16(first as u16), simd.splat_u16(end as u16)).to_array()
}

#[test]
fn a_mask_takes_limits_far_outside_its_word() {
    let limits = || (-2..19).chain([i16::MIN, -256, -129, 127, 128, 136, 255, 256, 260, i16::MAX]);
    for (first, end) in limits().flat_map(|first| limits().map(move |end| (first, end))) {
        let expected = (0..16).filter(|bit| (first..end).contains(bit)).map(|bit| 1 << bit).sum::<u16>();
        assert!(
            tested_cpus().all(|cpu| bits_between(cpu, first, end) == [expected; U16_LANES]),
            "{first}..{end}"
        );
    }
}

#[test]
fn the_exact_search_agrees_with_the_reference() {
    let mut random = Random::new(2);
    for side in [3, 4, 5, 9, 40].repeat(60) {
        let trip = Trip::of(&beside_edges(side, &mut random));
        let expected = reference::knight(side, trip.from, trip.to).unwrap_or(UNREACHABLE);
        assert_eq!(exact::fewest_moves(trip), expected, "{trip:?}");
    }
}

#[test]
fn a_miss_after_too_eager_a_slide_goes_to_the_exact_search() {
    let mut random = Random::new(3);
    let cases = Vec::from_iter(
        [4, 5, 6, 8, 13, 40, 90, 700].repeat(50).into_iter().map(|side| beside_edges(side, &mut random)),
    );
    let expected = Vec::from_iter(cases.iter().map(|case| super::formula::fewest_moves(Trip::of(case))));
    for cpu in tested_cpus() {
        let doubts = [super::slide::HIGH_HALF, u16::MAX].map(|trigger| {
            let mut search = Bitboards::new(cpu);
            search.trigger = trigger;
            let mut moves = vec![0; cases.len()];
            search.solve(cases.as_flattened(), &mut moves);
            assert!(moves == expected, "{cpu:?}, {trigger:#x}");
            search.in_doubt.len()
        });
        assert!(doubts[0] == 0 && doubts[1] > 20, "{doubts:?}");
    }
}

#[test]
fn effort_grows_with_the_side_and_no_faster() {
    // A straight line; a step sideways, which fails on four rows with a bound of 1, and then takes two levels
    // of seven; and two trips along an edge, with four levels of four rows and then one word a level.
    let trips = [
        ([300, 0, 0, 100, 50], 0, 0),
        ([9, 4, 4, 4, 5], 1 + 2, 4 + 2 * 7),
        ([1000, 0, 0, 0, 996], 500, 500 + 4 * 3),
        ([10_000, 0, 0, 0, 9992], 4996, 4996 + 4 * 3),
    ];
    for (cpu, (case, levels, words)) in tested_cpus().flat_map(|cpu| trips.map(|trip| (cpu, trip))) {
        let mut search = Bitboards::new(cpu);
        let mut moves = [0; 19];
        search.solve(&case.repeat(19), &mut moves);
        assert_eq!(moves, [super::formula::fewest_moves(Trip::of(&case)); 19]);
        assert_eq!((search.effort.levels, search.effort.words), (19 * levels, 19 * words));
    }
}
