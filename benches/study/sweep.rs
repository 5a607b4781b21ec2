//! Sizes past the judges' sides. Throughput drops where a cache ends.

use std::cell::LazyCell;

use gridhop::knight::{self, Engine};
use gridhop::workload::{self, Shape};
use gridhop::{Options, Problem, reference, room};

use crate::SEED;
use crate::ladder::{all_same, same};
use crate::study::Study;

pub fn sizes(study: &mut Study) {
    // The index takes four bytes a cell: from 16 KB to 64 MB.
    for engine in [room::Engine::Index, room::Engine::Neighbours] {
        let mut ladder = study.ladder(&format!("sweep/room_{}", engine.name()), "A shuffled room", 1, "cell");
        for side in [64, 125, 250, 350, 500, 700, 1000, 2000, 2800, 4000] {
            ladder.items = (side * side) as usize;
            ladder.rung(
                &side.to_string(),
                &format!("a room of side {side}"),
                || {
                    (
                        room::Solver::new().engine(engine),
                        Shape::cases(Problem::Room, "random", 1, side, SEED).remove(0),
                    )
                },
                |(solver, case)| solver.longest_chain(side, crate::room::values(case)).unwrap(),
                |(_, case), chain| {
                    same("a random room", chain, reference::room(side, crate::room::values(case)))
                },
            );
        }
    }
    for engine in [Engine::Bitboard, Engine::Queue] {
        let mut ladder =
            study.ladder(&format!("sweep/knight_{}", engine.name()), "From corner to corner", 1, "trip");
        for side in [30, 100, 300, 1000, 3000] {
            let trip = crate::knight::trips("far", 1, side)[0];
            ladder.rung(
                &side.to_string(),
                &format!("a board of side {side}"),
                || knight::Solver::new(engine),
                |solver| crate::knight::by_engine(solver, trip),
                |_, moves| same(format_args!("{trip:?}"), moves, reference::knight(side, trip.from, trip.to)),
            );
        }
    }
    const TORI: u32 = 100_000;
    let mut ladder = study.ladder("sweep/torus", "Random tori, from text to text", TORI as usize, "torus");
    for side in [1000, 1_000_000, 99_999_999, u32::MAX] {
        let cases = LazyCell::new(|| Shape::cases(Problem::Torus, "random", TORI, side, SEED));
        ladder.rung(
            &side.to_string(),
            &format!("sides up to {side}"),
            || (workload::input(&cases), Vec::new()),
            |(text, output)| {
                output.clear();
                gridhop::solve(Problem::Torus, &text[..], output, &Options::new()).unwrap()
            },
            |(_, output), _| {
                let gave = String::from_utf8_lossy(output);
                let right = reference::answers(&cases);
                all_same(
                    |index| format!("{:?}", cases.get(index)),
                    &Vec::from_iter(gave.lines()),
                    &Vec::from_iter(right.lines()),
                )
            },
        );
    }
}
