use gridhop::room::{self, Chain, Solver};
use gridhop::workload::{Case, Random, Shape};
use gridhop::{Error, Problem, Tier, reference};
use proptest::prelude::*;

use crate::seeded;

fn solvers() -> Vec<Solver> {
    Tier::supported().map(|tier| Solver::with_tier(tier).unwrap()).collect()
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
        let (mut values, rooms) = (right.clone(), side * side);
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
