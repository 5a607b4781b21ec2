use std::num::NonZeroUsize;

use gridhop::internals::tested_tiers;
use gridhop::knight::{self, Engine, MAX_SEARCH_SIDE, Solver, Trip};
use gridhop::workload::{self, Shape};
use gridhop::{Error, Options, Problem, Square, reference};
use proptest::prelude::*;

use crate::seeded;

fn fast_solvers() -> Vec<Solver> {
    let searches = tested_tiers().map(|tier| Solver::with_tier(Engine::Bitboard, tier).unwrap());
    searches.chain([Solver::new(Engine::Formula)]).collect()
}

fn squares(side: u32) -> impl Iterator<Item = Square> {
    (0..side * side).map(move |index| (index / side, index % side))
}

fn compare_every_target(solvers: &mut [Solver], side: u32, from: Square) {
    let open = vec![vec![false; side as usize]; side as usize];
    let distances = reference::distances(&open, &[(1, 2)], false, &[from]);
    for (to, &expected) in squares(side).zip(distances.iter().flatten()) {
        for solver in solvers.iter_mut() {
            assert_eq!(
                solver.fewest_moves(side, from, to),
                Ok(expected),
                "{side} {from:?} {to:?} {solver:?}"
            );
        }
    }
}

#[test]
fn all_pairs_on_small_boards() {
    let mut solvers = fast_solvers();
    solvers.push(Solver::new(Engine::Queue));
    for side in 1..=13 {
        squares(side).for_each(|from| compare_every_target(&mut solvers, side, from));
    }
}

/// Trips, and their answers by a plain queue, to be solved in batches, where they share vectors.
#[derive(Default)]
struct Batch {
    cases: String,
    answers: String,
}

impl Batch {
    fn add(&mut self, side: u32, from: Square, is_target: impl Fn(Square) -> bool) {
        let open = vec![vec![false; side as usize]; side as usize];
        let distances = reference::distances(&open, &[(1, 2)], false, &[from]);
        for (row, column) in squares(side).filter(|&square| is_target(square)) {
            self.cases += &format!("{side} {} {} {row} {column}\n", from.0, from.1);
            self.answers += &format!("{}\n", distances[row as usize][column as usize].map_or(-1, i64::from));
        }
    }

    fn compare(&self) {
        let input = format!("{}\n{}", self.answers.lines().count(), self.cases);
        let searches = tested_tiers().map(|tier| Options::new().tier(tier));
        for options in searches.chain([Options::new().engine(Engine::Formula)]) {
            let mut output = Vec::new();
            gridhop::solve(Problem::Knight, input.as_bytes(), &mut output, &options).unwrap();
            let output = String::from_utf8(output).unwrap();
            let wrong = output.lines().zip(self.answers.lines()).position(|(found, right)| found != right);
            assert_eq!(wrong.and_then(|case| self.cases.lines().nth(case)), None, "{options:?}");
            assert_eq!(output.len(), self.answers.len());
        }
    }
}

#[test]
fn every_target_on_sides_around_the_edges_of_words() {
    let mut batch = Batch::default();
    for side in [63, 64, 65, 127, 128, 129, 257, 300] {
        batch.add(side, (0, 0), |_| true);
        batch.add(side, (side - 2, side / 3), |_| true);
    }
    batch.compare();
}

#[test]
fn each_lane_stops_on_its_own_for_all_pairs_and_along_the_edges_of_large_boards() {
    let mut batch = Batch::default();
    for side in 1..=12 {
        squares(side).for_each(|from| batch.add(side, from, |_| true));
    }
    for side in [17, 33, 130, 270] {
        let lines = [0, 1, 2, side / 2, side - 2, side - 1];
        let is_near_edge = |line: u32| line < 2 || line + 2 >= side;
        for from in lines.into_iter().flat_map(|row| lines.map(|column| (row, column))) {
            batch.add(side, from, |(row, column)| is_near_edge(row) || is_near_edge(column));
        }
    }
    batch.compare();
}

#[test]
fn the_reference_agrees_with_trying_every_sequence_of_moves() {
    fn reaches(side: i32, from: (i32, i32), to: (i32, i32), moves: u32) -> bool {
        let leaps = (0..side * side).map(|index| (index / side, index % side));
        let mut leaps = leaps.filter(|next| (next.0 - from.0).pow(2) + (next.1 - from.1).pow(2) == 5);
        if moves == 0 { from == to } else { leaps.any(|next| reaches(side, next, to, moves - 1)) }
    }
    let signed = |(row, column): Square| (row as i32, column as i32);
    for side in 1..=5 {
        for (from, to) in squares(side).flat_map(|from| squares(side).map(move |to| (from, to))) {
            let expected = (0..9).find(|&moves| reaches(side as i32, signed(from), signed(to), moves));
            assert_eq!(reference::knight(side, from, to), expected);
        }
    }
}

#[test]
fn limits() {
    assert_eq!(knight::fewest_moves(0, (0, 0), (0, 0)), Err(Error::ZeroSide));
    assert_eq!(knight::fewest_moves(8, (0, 0), (0, 8)), Err(Error::OffBoard { coordinate: 8, side: 8 }));
    assert_eq!(
        knight::fewest_moves(10_001, (0, 0), (0, 0)),
        Err(Error::SideTooLarge { side: 10_001, limit: 10_000 })
    );
    let solve = |engine, input: &str| {
        let mut output = Vec::new();
        gridhop::solve(Problem::Knight, input.as_bytes(), &mut output, &Options::new().engine(engine))
            .unwrap();
        String::from_utf8(output).unwrap()
    };
    assert_eq!(solve(Engine::Bitboard, "2 10000 0 0 10000 10000 10000 0 0 0 10000"), "6668\n5000\n");
    assert_eq!(solve(Engine::Formula, "1 4294967295 0 0 4294967295 4294967295"), "2863311530\n");
}

#[test]
fn a_list_of_trips_gets_what_each_would_get_alone() {
    let trip = |case| match case {
        workload::Case::Knight { side, from, to } => Trip { side, from, to },
        other => panic!("{other:?} is no trip"),
    };
    let cases = [3, 12].map(|side| Shape::cases(Problem::Knight, "random", 2500, side, 1)).concat();
    let trips = Vec::from_iter(cases.into_iter().map(trip));
    let expected = Vec::from_iter(trips.iter().map(|trip| reference::knight(trip.side, trip.from, trip.to)));
    let faults =
        [(0, (0, 0)), (8, (8, 0)), (8, (0, 9)), (MAX_SEARCH_SIDE + 1, (0, 0)), (u32::MAX, (u32::MAX, 0))];
    for mut solver in fast_solvers().into_iter().chain([Solver::new(Engine::Queue)]) {
        assert!(
            solver.fewest_moves_each(&trips).unwrap() == expected
                && solver.fewest_moves_each(&[]) == Ok(vec![])
        );
        for ((side, to), index) in faults.into_iter().zip([0, 7, 4095, 4096, 4990]) {
            let Err(error) = solver.fewest_moves(side, (0, 0), to) else { continue };
            let mut trips = trips.clone();
            trips[index] = Trip { side, from: (0, 0), to };
            trips[4999].side = 0;
            let found = solver.fewest_moves_each(&trips).unwrap_err();
            assert_eq!((found.index, found.error), (index, error));
        }
    }
}

#[test]
fn each_thread_answers_its_own_blocks_in_order() {
    let input = workload::input(&Shape::cases(Problem::Knight, "mixed", 20_000, MAX_SEARCH_SIDE, 4));
    let solve = |engine, threads| {
        let mut output = Vec::new();
        let options = Options::new().engine(engine).threads(NonZeroUsize::new(threads).unwrap());
        let stats = gridhop::solve_bytes(Problem::Knight, &input, &mut output, &options).unwrap().stats;
        assert_eq!(stats.threads, threads);
        (output, stats.words)
    };
    let alone = solve(Engine::Bitboard, 1);
    assert!(solve(Engine::Bitboard, 3) == alone && solve(Engine::Formula, 3).0 == alone.0);
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Too large for the reference, but the search and the formula get there by different roads.
    #[test]
    fn search_and_formula_agree_on_huge_boards(side in 300..=MAX_SEARCH_SIDE, lines in any::<[u16; 4]>(), on_edge in any::<[bool; 4]>()) {
        let line = |index: usize| if on_edge[index] { u32::from(lines[index] % 2) * (side - 1) } else { u32::from(lines[index]) % side };
        let from = (line(0), line(1));
        let to = (line(2), line(3));
        let expected = Solver::new(Engine::Formula).fewest_moves(side, from, to);
        for mut solver in fast_solvers() {
            prop_assert_eq!(solver.fewest_moves(side, from, to), expected);
        }
    }
}
