//! The library against `reference`. These tests start no process, so they also run under emulation.

mod allocation;
mod differential;
mod input;
mod knight;
mod map;
mod queries;
mod room;
mod route;
mod table;
mod threads;
mod torus;
mod workload;

use std::io::Write;

use gridhop::workload::Shape;
use gridhop::{Error, Options, Problem, Tier, reference};
use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[test]
fn a_tier_that_the_cpu_lacks_is_an_error() {
    let tiers = [Tier::Portable, Tier::Avx2, Tier::Avx512, Tier::Neon];
    for tier in tiers.into_iter().filter(|&tier| Tier::supported().all(|other| other != tier)) {
        // Not `eprintln!`, which the harness would hide.
        writeln!(std::io::stderr(), "skipped: the {tier} tier, which this CPU lacks").unwrap();
        assert_eq!(gridhop::room::Solver::with_tier(tier).unwrap_err(), Error::UnsupportedTier(tier));
        let error = gridhop::solve(Problem::Torus, &b"0"[..], Vec::new(), &Options::new().tier(tier));
        assert_eq!(error.unwrap_err().to_string(), format!("the {tier} tier is not supported by this CPU"));
    }
}

/// `.ci/run` gathers these lines from every machine, real or emulated, and misses no tier.
#[test]
fn each_tier_that_the_cpu_has_says_that_it_ran() {
    // Between them these reach each method of the scanner, each shape of search, and both room engines.
    let inputs = [
        (Problem::Knight, "mixed", 600, 24),
        (Problem::Knight, "far", 16, 130),
        (Problem::Room, "shifted", 1, 70),
        (Problem::Room, "wander", 1, 130),
        (Problem::Torus, "random", 300, 999_999),
        (Problem::Torus, "random", 300, u32::MAX),
    ]
    .map(|(problem, shape, count, size)| {
        let cases = Shape::cases(problem, shape, count, size, 1);
        (problem, gridhop::workload::input(&cases), reference::answers(&cases))
    });
    let others = Options::new()
        .engine(gridhop::knight::Engine::Formula)
        .room_engine(gridhop::room::Engine::Neighbours);
    for tier in Tier::supported() {
        for (problem, input, answers) in &inputs {
            for options in [Options::new(), others.clone()] {
                let mut output = Vec::new();
                gridhop::solve_bytes(*problem, input, &mut output, &options.tier(tier)).unwrap();
                assert!(output == answers.as_bytes(), "{problem} on {tier}");
            }
        }
        writeln!(std::io::stderr(), "ran: the {tier} tier").unwrap();
    }
}

#[test]
#[cfg(target_arch = "aarch64")]
fn aarch64_runs_on_neon() {
    assert_eq!(Tier::best(), Tier::Neon);
}
