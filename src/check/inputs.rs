//! The inputs of a check, each named after the mistake that it exposes, and all within the judge's
//! limits. Few cases are large, so that an ordinary Python solution is through each in time.

use std::ops::RangeInclusive;

use gridhop::workload::{Case, Random, Shape};
use gridhop::{Problem, Square, reference};

type Make = fn(&mut Random) -> Vec<Case>;

/// Names, and the makers of their cases, in the order to try them.
pub fn inputs(problem: Problem) -> &'static [(&'static str, Make)] {
    match problem {
        Problem::Knight => KNIGHT,
        Problem::Room => ROOM,
        _ => TORUS,
    }
}

const KNIGHT: &[(&str, Make)] = &[
    ("sample", |_| sample(Problem::Knight, include_str!("../../tests/samples/knight.txt"))),
    ("start-is-target", |_| trips(8, squares(8, 8).map(|square| (square, square)))),
    ("short-offsets", |_| trips(13, squares(9, 9).map(|(row, column)| ((6, 6), (row + 2, column + 2))))),
    ("corners", |_| {
        let corners = [(0, 0), (0, 7), (7, 0), (7, 7)].into_iter();
        trips(
            8,
            corners
                .flat_map(|corner| squares(8, 8).flat_map(move |other| [(corner, other), (other, corner)])),
        )
    }),
    ("four-by-four", |_| trips(4, pairs(4, 4))),
    ("longest-answer", |_| trips(300, [((0, 0), (299, 299)), ((299, 0), (0, 298)), ((0, 299), (299, 299))])),
    ("leftover-state", |random| of_sizes(Problem::Knight, "far", &[120, 120, 5, 60, 4, 121], random)),
    ("random-small", |random| assorted(Problem::Knight, 400, 4..=16, random)),
    ("random-large", |random| assorted(Problem::Knight, 8, 17..=300, random)),
];

const ROOM: &[(&str, Make)] = &[
    ("sample", |_| sample(Problem::Room, include_str!("../../tests/samples/room.txt"))),
    ("no-move", |random| of_sizes(Problem::Room, "stuck", &[1, 3, 4, 9], random)),
    ("rows-must-not-wrap", |_| {
        // A row's end is followed by the start of the next row, or by its own start.
        let runs_on = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 16, 15, 14, 13];
        let wraps = [1, 2, 3, 4, 8, 7, 6, 5, 9, 10, 11, 12, 14, 15, 16, 13];
        [runs_on, wraps]
            .into_iter()
            .flat_map(|values| orientations(Case::Room { side: 4, values: values.to_vec() }))
            .collect()
    }),
    ("ties", |random| {
        let rooms = [("rows", 5), ("ties", 4), ("ties", 7)]
            .map(|(shape, side)| make(Problem::Room, shape, side, random));
        rooms.into_iter().flat_map(orientations).collect()
    }),
    ("leftover-state", |random| {
        let long = of_sizes(Problem::Room, "snake", &[40, 40, 6, 41], random);
        let short = of_sizes(Problem::Room, "stuck", &[40, 5, 6, 3], random);
        long.into_iter().zip(short).flat_map(<[Case; 2]>::from).collect()
    }),
    ("million-room-chain", |random| vec![make(Problem::Room, "spiral", 1000, random)]),
    ("random-small", |random| assorted(Problem::Room, 27, 1..=8, random)),
    ("random-medium", |random| assorted(Problem::Room, 27, 9..=40, random)),
    ("random-large", |random| vec![make(Problem::Room, "random", 1000, random)]),
];

const TORUS: &[(&str, Make)] = &[
    ("sample", |_| sample(Problem::Torus, include_str!("../../tests/samples/torus.txt"))),
    ("start-is-target", |_| tori(3, 4, squares(3, 4).map(|square| (square, square)))),
    ("side-of-one", |_| [tori(1, 1, pairs(1, 1)), tori(1, 3, pairs(1, 3)), tori(3, 1, pairs(3, 1))].concat()),
    ("across-the-seam", |random| (4..16).map(|side| make(Problem::Torus, "seam", side, random)).collect()),
    ("twenty-five-tori", |random| assorted(Problem::Torus, 25, 2..=12, random)),
    ("side-of-a-million", |_| {
        let ends = [0, 1, 499_999, 500_001, 999_999];
        let along_rows = tori(1_000_000, 1, ends.map(|row| ((999_999, 0), (row, 0))));
        [along_rows, tori(2, 1_000_000, ends.map(|column| ((0, 0), (1, column))))].concat()
    }),
    ("longest-answer", |random| of_sizes(Problem::Torus, "far", &[1_000_000, 999_999], random)),
    ("leftover-state", |random| of_sizes(Problem::Torus, "far", &[900, 900, 2, 50, 1, 901], random)),
    ("random-medium", |random| assorted(Problem::Torus, 25, 13..=1000, random)),
    ("random-large", |random| (0..25).map(|_| make(Problem::Torus, "random", 1_000_000, random)).collect()),
];

/// The smallest side that the judge sets.
pub fn smallest_side(problem: Problem) -> u32 {
    if problem == Problem::Knight { 4 } else { 1 }
}

/// Cases of every shape in turn, with sides up to any of `sizes`.
pub fn assorted(problem: Problem, count: u32, sizes: RangeInclusive<u32>, random: &mut Random) -> Vec<Case> {
    let shapes: Vec<_> = Shape::all(problem).collect();
    let case = |shape: &&Shape| {
        let size = random.between(*sizes.start(), *sizes.end());
        turned(make(problem, shape.name, size, random), random.below(8))
    };
    shapes.iter().cycle().take(count as usize).map(case).collect()
}

fn sample(problem: Problem, text: &str) -> Vec<Case> {
    reference::read(problem, u32::MAX, text.as_bytes()).cases
}

fn make(problem: Problem, shape: &str, size: u32, random: &mut Random) -> Case {
    Shape::cases(problem, shape, 1, size, random.below(u32::MAX).into()).remove(0)
}

fn of_sizes(problem: Problem, shape: &str, sizes: &[u32], random: &mut Random) -> Vec<Case> {
    sizes.iter().map(|&size| make(problem, shape, size, random)).collect()
}

fn orientations(room: Case) -> impl Iterator<Item = Case> {
    (0..8).map(move |turn| turned(room.clone(), turn))
}

/// A room in one of its eight orientations. Other cases stay as they are.
fn turned(case: Case, turn: u32) -> Case {
    let Case::Room { side, values } = case else { return case };
    let flip = |line: u32, bit: u32| if turn & bit == 0 { line } else { side - 1 - line };
    let value = |(row, column): Square| {
        let (row, column) = if turn & 4 == 0 { (row, column) } else { (column, row) };
        values[(flip(row, 1) * side + flip(column, 2)) as usize]
    };
    Case::Room { side, values: squares(side, side).map(value).collect() }
}

fn squares(rows: u32, columns: u32) -> impl Iterator<Item = Square> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}

fn pairs(rows: u32, columns: u32) -> impl Iterator<Item = (Square, Square)> {
    squares(rows, columns).flat_map(move |from| squares(rows, columns).map(move |to| (from, to)))
}

fn trips(side: u32, pairs: impl IntoIterator<Item = (Square, Square)>) -> Vec<Case> {
    pairs.into_iter().map(|(from, to)| Case::Knight { side, from, to }).collect()
}

fn tori(rows: u32, columns: u32, pairs: impl IntoIterator<Item = (Square, Square)>) -> Vec<Case> {
    pairs.into_iter().map(|(from, to)| Case::Torus { rows, columns, from, to }).collect()
}

#[cfg(test)]
mod tests {
    use gridhop::workload;

    use super::*;

    #[test]
    fn every_input_is_valid_and_within_the_judges_limits() {
        for (problem, most_cases) in [(Problem::Knight, 1000), (Problem::Room, 27), (Problem::Torus, 25)] {
            for (name, make) in inputs(problem) {
                let cases = make(&mut Random::new(3));
                let sides = smallest_side(problem)..=workload::judge_side(problem);
                assert!((1..=most_cases).contains(&cases.len()), "{name}");
                assert!(cases.iter().all(|case| sides.contains(&case.side())), "{name}");
                let reading = reference::read(problem, u32::MAX, &workload::input(&cases));
                assert!(reading.cases == cases && reading.warnings.is_empty(), "{name}");
            }
        }
    }
}
