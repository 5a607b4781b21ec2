//! Each problem end to end, from bytes in memory to bytes in memory.

use std::cell::LazyCell;
use std::num::NonZeroUsize;

use criterion::{Criterion, Throughput};
use gridhop::internals::solve_stored;
use gridhop::knight::Engine;
use gridhop::workload::{self, Case, Shape};
use gridhop::{Options, Problem, Tier, reference};

use crate::{Ladder, SEED};

/// The reference searches the whole board for each knight, so a long input repeats these many.
const DISTINCT_KNIGHTS: u32 = 500;

pub fn whole_inputs(criterion: &mut Criterion) {
    let inputs = [
        ("room_random", Problem::Room, Engine::default(), "random", 3, 1),
        ("room_shifted", Problem::Room, Engine::default(), "shifted", 3, 1),
        ("knight_bitboard", Problem::Knight, Engine::Bitboard, "random", DISTINCT_KNIGHTS, 10),
        ("knight_formula", Problem::Knight, Engine::Formula, "mixed", DISTINCT_KNIGHTS, 400),
        ("torus", Problem::Torus, Engine::default(), "random", 200_000, 1),
    ];
    for (name, problem, engine, shape, count, repeats) in inputs {
        let distinct = Shape::cases(problem, shape, count, workload::judge_side(problem), SEED);
        let all: Vec<Case> = (0..repeats).flat_map(|_| distinct.iter().cloned()).collect();
        let text = workload::input(&all);
        let expected = LazyCell::new(|| reference::answers(&distinct).repeat(repeats));
        let mut ladder =
            Ladder::new(criterion, &format!("solve/{name}"), Throughput::Bytes(text.len() as u64));
        for (tier, threads) in Tier::supported().map(|tier| (tier, 1)).chain([(Tier::best(), 2)]) {
            let options =
                Options::new().engine(engine).tier(tier).threads(NonZeroUsize::new(threads).unwrap());
            let solve = |output: &mut Vec<u8>| {
                output.clear();
                solve_stored(problem, &text[..], output, &options, threads).unwrap()
            };
            let name = if threads == 1 { tier.name() } else { "two_threads" };
            ladder.rung(name, Vec::new, solve, |output, _| output == expected.as_bytes());
        }
    }
}
