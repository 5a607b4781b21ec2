use gridhop::knight::Engine;
use gridhop::workload::{self, Case, Shape};
use gridhop::{Error, Options, Problem, reference, torus};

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

/// Cases are checked a vector at a time, and short answers are printed from a table.
#[test]
fn vectors_stop_at_any_odd_case_and_print_every_length() {
    let trip = |far: u32| format!("{} 0 0 {far} 1\n", far.max(9) + 1);
    let torus = |far: u32| format!("{} 1 0 0 {far} 0\n", 2 * far + 1);
    let kinds: [(_, &dyn Fn(u32) -> String, _); 2] =
        [(Problem::Knight, &trip, "8 8 0 0 0\n"), (Problem::Torus, &torus, "3 3 0 3 0 0\n")];
    for (problem, case, odd) in kinds {
        for longest in [2046, 2048, 999_999, 1_000_000, 19_999_990, 20_000_010] {
            let distances = Vec::from_iter((0..70).map(|index| longest / 3u32.pow(index % 17)));
            let cases = Vec::from_iter(distances.iter().map(|&far| case(far)));
            for place in [0, 15, 16, 40, 70] {
                let text = format!("69\n{}{odd}{}", cases[..place].concat(), cases[place..].concat());
                let solve = |tier| {
                    let mut output = Vec::new();
                    let options = Options::new().engine(gridhop::knight::Engine::Formula).tier(tier);
                    let outcome = gridhop::solve_bytes(problem, text.as_bytes(), &mut output, &options);
                    (output, outcome.map(|report| report.warnings).map_err(|error| error.to_string()))
                };
                let expected = solve(gridhop::Tier::Portable);
                assert!(gridhop::internals::tested_tiers().all(|tier| solve(tier) == expected), "{text}");
            }
        }
    }
}
