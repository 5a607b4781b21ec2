//! Sizes past the judges' sides. Throughput drops where a cache ends.

use std::cell::LazyCell;

use criterion::{Criterion, Throughput};
use gridhop::knight::{self, Engine};
use gridhop::workload::{self, Shape};
use gridhop::{Options, Problem, reference, room};

use crate::{Ladder, SEED};

pub fn sizes(criterion: &mut Criterion) {
    // The index takes four bytes a room: from 16 KB to 64 MB.
    for side in [64, 125, 250, 500, 1000, 2000, 4000] {
        let rooms = Throughput::Elements(u64::from(side * side));
        Ladder::new(criterion, "sweep/room", rooms).rung(
            &side.to_string(),
            || (room::Solver::new(), Shape::cases(Problem::Room, "random", 1, side, SEED).remove(0)),
            |(solver, case)| solver.longest_chain(side, crate::room::values(case)).unwrap(),
            |(_, case), chain| chain == reference::room(side, crate::room::values(case)),
        );
    }
    for side in [30, 100, 300, 1000, 3000] {
        let trip = crate::knight::trips("far", 1, side)[0];
        let expected = LazyCell::new(|| reference::knight(side, trip.1, trip.2));
        for engine in [Engine::Bitboard, Engine::Queue] {
            let name = format!("sweep/knight_{}", engine.name());
            Ladder::new(criterion, &name, Throughput::Elements(u64::from(side * side))).rung(
                &side.to_string(),
                || knight::Solver::new(engine),
                |solver| crate::knight::by_engine(solver, trip),
                |_, moves| moves == *expected,
            );
        }
    }
    const TORI: u32 = 100_000;
    for side in [1000, 1_000_000, 99_999_999, u32::MAX] {
        let cases = || Shape::cases(Problem::Torus, "random", TORI, side, SEED);
        Ladder::new(criterion, "sweep/torus", Throughput::Elements(TORI.into())).rung(
            &side.to_string(),
            || (workload::input(&cases()), Vec::new()),
            |(text, output)| {
                output.clear();
                gridhop::solve(Problem::Torus, &text[..], output, &Options::new()).unwrap()
            },
            |(_, output), _| output == reference::answers(&cases()).as_bytes(),
        );
    }
}
