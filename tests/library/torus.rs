use gridhop::knight::Engine;
use gridhop::workload::{self, Case, Shape};
use gridhop::{Error, Problem, reference, torus};

use crate::differential::compare;

#[test]
fn all_pairs_on_small_boards_match_a_search() {
    for (rows, columns) in (1..=7).flat_map(|rows| (1..=7).map(move |columns| (rows, columns))) {
        let squares = || (0..rows * columns).map(|index| (index / columns, index % columns));
        for from in squares() {
            let open = vec![vec![false; columns as usize]; rows as usize];
            let distances = reference::distances(&open, &[(0, 1)], true, &[from]);
            for (to, &expected) in squares().zip(distances.iter().flatten()) {
                assert_eq!(Some(reference::torus(rows, columns, from, to)), expected);
                assert_eq!(torus::fewest_steps(rows, columns, from, to).ok(), expected);
            }
        }
    }
}

#[test]
fn answers_of_every_length_are_printed_right() {
    let powers = (0..10).map(|exponent| 10u32.pow(exponent));
    let steps = powers.flat_map(|power| [power - 1, power, power + 1, power * 2]).chain(0..11_000);
    let mut cases: Vec<_> =
        steps.map(|row| Case::Torus { rows: u32::MAX, columns: 1, from: (0, 0), to: (row, 0) }).collect();
    for size in [100, 1_000_000, 99_999_999, u32::MAX] {
        cases.extend(Shape::cases(Problem::Torus, "random", 3000, size, 5));
    }
    compare(Problem::Torus, Engine::default(), &workload::input(&cases), &[usize::MAX], 1);
}

#[test]
fn limits() {
    assert_eq!(torus::fewest_steps(3, 0, (0, 0), (0, 0)), Err(Error::ZeroSide));
    assert_eq!(torus::fewest_steps(9, 3, (8, 0), (0, 3)), Err(Error::OffBoard { coordinate: 3, side: 3 }));
}
