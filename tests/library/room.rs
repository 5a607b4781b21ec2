use gridhop::internals::tested_tiers;
use gridhop::room::{self, Chain, Engine, Solver};
use gridhop::workload::{self, Case, Random, Shape};
use gridhop::{Error, Options, Problem, reference};
use proptest::prelude::*;

use crate::seeded;

fn solvers() -> Vec<Solver> {
    let on = |tier| {
        [Engine::Index, Engine::Neighbours].map(|engine| Solver::with_tier(tier).unwrap().engine(engine))
    };
    tested_tiers().flat_map(on).collect()
}

pub fn grid(shape: &Shape, side: u32, seed: u64) -> Vec<u32> {
    match shape.case(side, &mut Random::new(seed)) {
        Ok(Case::Room { values, .. }) => values,
        other => panic!("{other:?} is no room"),
    }
}

#[test]
fn every_shape_on_sides_around_the_edges_of_words_and_vectors() {
    let mut solvers = solvers();
    // Down again as well, so that each case finds the index full of a larger one.
    for side in (1..=34).chain([63, 64, 65, 1000, 256, 255, 129, 8, 3, 1]) {
        for shape in Shape::all(Problem::Room) {
            let values = grid(shape, side, side.into());
            let expected = Ok(reference::room(side, &values));
            for solver in &mut solvers {
                assert_eq!(solver.longest_chain(side, &values), expected, "{} {side}", shape.name);
            }
        }
    }
}

#[test]
fn every_grid_of_side_three() {
    fn permute(values: &mut [u32], settled: usize, visit: &mut impl FnMut(&[u32])) {
        if settled == values.len() {
            return visit(values);
        }
        for other in settled..values.len() {
            values.swap(settled, other);
            permute(values, settled + 1, visit);
            values.swap(settled, other);
        }
    }
    /// Tries every start and every next room.
    fn longest_from(values: &[u32], cell: usize) -> u32 {
        let adjacent = |other: &usize| (cell / 3).abs_diff(other / 3) + (cell % 3).abs_diff(other % 3) == 1;
        let onward = (0..9).filter(adjacent).filter(|&other| values[other] == values[cell] + 1);
        1 + onward.map(|other| longest_from(values, other)).max().unwrap_or(0)
    }
    let mut solvers = solvers();
    permute(&mut [1, 2, 3, 4, 5, 6, 7, 8, 9], 0, &mut |values| {
        let chains = (0..9).map(|cell| Chain { start: values[cell], length: longest_from(values, cell) });
        let expected = chains.min_by_key(|chain| (9 - chain.length, chain.start)).unwrap();
        assert_eq!(reference::room(3, values), expected);
        solvers.iter_mut().for_each(|solver| assert_eq!(solver.longest_chain(3, values), Ok(expected)));
    });
}

/// The error, or the chain, as the reference's parser finds it.
fn compare(solvers: &mut [Solver], side: u32, values: &[u32]) {
    let input = workload::input(&[Case::Room { side, values: values.to_vec() }]);
    let expected = match reference::read(Problem::Room, side, &input).fault {
        Some((.., error)) => Err(error),
        None => Ok(reference::room(side, values)),
    };
    for (number, solver) in solvers.iter_mut().enumerate() {
        assert_eq!(solver.longest_chain(side, values), expected, "solver {number}: {values:?}");
    }
}

#[test]
fn the_proof_names_the_smallest_missing_value() {
    let mut solvers = solvers();
    for number in 0..6u32.pow(4) {
        compare(&mut solvers, 2, &[1, 6, 36, 216].map(|unit| number / unit % 6));
    }
    // These two have the same ends.
    compare(&mut solvers, 3, &[2, 3, 6, 6, 2, 5, 5, 6, 1]);
    compare(&mut solvers, 3, &[4, 5, 6, 3, 2, 5, 1, 3, 2]);
    let mut random = Random::new(5);
    for _ in 0..3000 {
        let side = random.between(3, 5);
        let (lowest, count) = (random.between(1, 3), random.between(2, side * side - 2));
        compare(&mut solvers, side, &Vec::from_iter((0..side * side).map(|_| lowest + random.below(count))));
    }
}

#[test]
fn whole_chains_that_are_shifted_folded_or_repeated() {
    let mut solvers = solvers();
    let mut random = Random::new(6);
    for (side, shape) in [5, 9, 66]
        .into_iter()
        .flat_map(|side| ["snake", "columns", "spiral", "wander"].map(|shape| (side, shape)))
    {
        let clean = grid(Shape::find(Problem::Room, shape).unwrap(), side, 1);
        for _ in 0..12 {
            let at = random.between(1, side * side - 1);
            let by = random.between(1, at);
            let changes: [&dyn Fn(u32) -> u32; 4] = [
                &|value| if value > at { value - by } else { value },
                &|value| if value <= by { value + at - by + 1 } else { value },
                &|value| value.abs_diff(at) + 1,
                &|value| (value - 1) % at + 1,
            ];
            changes.iter().for_each(|change| {
                compare(&mut solvers, side, &Vec::from_iter(clean.iter().map(|&value| change(value))))
            });
        }
    }
}

#[test]
fn repeats_and_strays_inside_and_across_straight_runs() {
    let mut solvers = solvers();
    for side in [16, 19] {
        let snake = grid(Shape::find(Problem::Room, "snake").unwrap(), side, 1);
        let rooms = side * side;
        let rising = Vec::from_iter(1..=rooms);
        let width = side as usize;
        for cell in (0..3 * width).chain(snake.len() - 2 * width..snake.len()) {
            for wrong in [0, snake[cell] - 1, snake[cell] + 1, snake[cell] + side, rooms + 1, u32::MAX] {
                let mut values = snake.clone();
                values[cell] = wrong;
                compare(&mut solvers, side, &values);
            }
        }
        // A whole row slides over the values of its neighbours, or out of range at either end.
        for (row, shift) in
            [0, 1, 2, width - 2, width - 1].into_iter().flat_map(|row| (-10..=10).map(move |by| (row, by)))
        {
            for clean in [&snake, &rising] {
                let mut values = clean.clone();
                values[row * width..][..width]
                    .iter_mut()
                    .for_each(|value| *value = value.wrapping_add_signed(shift));
                compare(&mut solvers, side, &values);
                values.reverse();
                compare(&mut solvers, side, &values);
            }
        }
    }
}

#[test]
fn chains_that_break_or_turn_anywhere_in_a_row() {
    let mut solvers = solvers();
    for (side, shape) in [8, 9, 16, 17, 25].into_iter().flat_map(|side| [(side, "rows"), (side, "snake")]) {
        let clean = grid(Shape::find(Problem::Room, shape).unwrap(), side, 1);
        for cut in 0..3 * side {
            let mut values = clean.clone();
            values.rotate_left(cut as usize);
            compare(&mut solvers, side, &values);
            let renumbered = Vec::from_iter(clean.iter().map(|value| (value + cut) % (side * side) + 1));
            compare(&mut solvers, side, &renumbered);
            compare(&mut solvers, side, &Vec::from_iter(renumbered.into_iter().rev()));
        }
    }
}

#[test]
fn a_large_grid_is_checked_while_its_first_values_wait() {
    let clean = grid(Shape::find(Problem::Room, "shifted").unwrap(), 1500, 1);
    let chain = reference::room(1500, &clean);
    for (cell, wrong) in [(0, clean[0]), (20_000, 0), (20_000, clean[0]), (200_000, 2_250_001)] {
        let mut values = clean.clone();
        values[cell] = wrong;
        let expected = match wrong {
            0 | 2_250_001 => format!("room value {wrong} is out of range"),
            _ if cell > 0 => format!("{} is missing", clean[cell]),
            _ => format!("#1 {} {}\n", chain.start, chain.length),
        };
        let input = workload::input(&[Case::Room { side: 1500, values }]);
        let said = [Engine::Index, Engine::Neighbours].map(|engine| {
            let mut output = Vec::new();
            let outcome =
                gridhop::solve(Problem::Room, &input[..], &mut output, &Options::new().room_engine(engine));
            outcome.map_or_else(|error| error.to_string(), |_| String::from_utf8(output).unwrap())
        });
        assert!(said[0] == said[1] && said[0].contains(&expected), "{said:?}");
    }
}

#[test]
fn limits() {
    assert_eq!(room::longest_chain(0, &[]), Err(Error::ZeroSide));
    assert_eq!(room::longest_chain(10_001, &[]), Err(Error::SideTooLarge { side: 10_001, limit: 10_000 }));
    assert_eq!(room::longest_chain(2, &[1, 2, 3]), Err(Error::RoomCount { found: 3, expected: 4 }));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_wrong_value_is_found_in_a_used_index(side in 2..40u32, seed: u64, cell: prop::sample::Index, wrong in 0..1700u32) {
        let right = grid(Shape::find(Problem::Room, "random").unwrap(), side, seed);
        let mut values = right.clone();
        let rooms = side * side;
        let lost = std::mem::replace(cell.get_mut(&mut values), wrong);
        prop_assume!(lost != wrong);
        let expected = match (1..=rooms).contains(&wrong) {
            true => Error::RoomMissing { value: lost },
            false => Error::RoomOutOfRange { value: wrong, rooms },
        };
        for mut solver in solvers() {
            for _ in 0..2 {
                prop_assert_eq!(solver.longest_chain(side, &right), Ok(reference::room(side, &right)));
                prop_assert_eq!(solver.longest_chain(side, &values), Err(expected));
            }
        }
    }
}
