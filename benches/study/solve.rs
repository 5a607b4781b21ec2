//! Each problem end to end, from bytes in memory to bytes in memory.

use std::cell::LazyCell;
use std::num::NonZeroUsize;

use gridhop::knight::Engine;
use gridhop::workload::{self, Shape};
use gridhop::{Options, Problem, Tier, reference};

use crate::SEED;
use crate::ladder::{all_same, tiers};
use crate::study::Study;

/// The reference searches the whole board for each knight, so a long input repeats these many.
const DISTINCT_KNIGHTS: u32 = 500;

pub fn whole_inputs(study: &mut Study) {
    let inputs = [
        ("room_random", Problem::Room, Engine::default(), "random", 4, 1),
        ("room_shifted", Problem::Room, Engine::default(), "shifted", 4, 1),
        ("knight_bitboard", Problem::Knight, Engine::Bitboard, "random", DISTINCT_KNIGHTS, 400),
        ("knight_formula", Problem::Knight, Engine::Formula, "mixed", DISTINCT_KNIGHTS, 400),
        ("torus", Problem::Torus, Engine::default(), "random", 200_000, 1),
    ];
    for (name, problem, engine, shape, count, repeats) in inputs {
        let distinct =
            LazyCell::new(|| Shape::cases(problem, shape, count, workload::judge_side(problem), SEED));
        let text = LazyCell::new(|| {
            workload::input(&Vec::from_iter((0..repeats).flat_map(|_| distinct.iter().cloned())))
        });
        let expected = LazyCell::new(|| reference::answers(&distinct).repeat(repeats));
        let cases = count as usize * repeats;
        let about = format!("{cases} cases of the shape {shape}, from text to text");
        let mut ladder = study.ladder(&format!("solve/{name}"), &about, cases, "case");
        ladder.used("two_threads");
        // AVX-512 has a scanner of its own for numbers of mixed widths, from four digits to eight.
        let slowest_first = tiers(["room_random", "torus"].contains(&name)).into_iter().rev();
        for (tier, threads) in slowest_first.map(|tier| (tier, 1)).chain([(Tier::best(), 2)]) {
            let options =
                Options::new().engine(engine).tier(tier).threads(NonZeroUsize::new(threads).unwrap());
            let solve = |output: &mut Vec<u8>| {
                output.clear();
                gridhop::solve_bytes(problem, &text, output, &options).unwrap()
            };
            let name = if threads == 1 { tier.name() } else { "two_threads" };
            let about = format!(
                "the whole solver, with {tier} instructions, on {}",
                ["one thread", "two threads"][threads - 1]
            );
            match (threads, problem) {
                (1, _) => ladder.link("src/solve/pipeline.rs", "alone"),
                (_, Problem::Room) => ladder.link("src/solve/rooms.rs", "answer_foreseen"),
                _ => ladder.link("src/solve/pipeline.rs", "together"),
            }
            ladder.rung(name, &about, Vec::new, solve, |output, _| {
                let gave = String::from_utf8_lossy(output);
                let input = |index: usize| format!("{:?}", distinct[index % distinct.len()]);
                all_same(input, &Vec::from_iter(gave.lines()), &Vec::from_iter(expected.lines()))
            });
        }
    }
}
