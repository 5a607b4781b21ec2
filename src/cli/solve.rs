//! `gridhop knight`, `gridhop room` and `gridhop torus`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use gridhop::knight::Engine;
use gridhop::{Cause, Options, Problem, Report};

use super::failure::{Failure, say};
use super::stats::{Instruments, Sheet};
use super::streams;

pub const KNIGHT_HELP: &str = "\
Input: the number of cases; then for each, the side, the start's row and column, and the target's.
Output: the fewest moves, or -1. Squares count from 0.

Example:
  echo 1  8  0 0  7 0 | gridhop knight      prints 5";

pub const ROOM_HELP: &str = "\
Input: the number of cases; then for each, the side N and N*N numbers, each of 1 to N*N once.
Output: `#case start length` of the longest chain; on a tie, the one with the smallest start.

Example:
  echo 1  2  1 2 4 3 | gridhop room         prints #1 1 4";

pub const TORUS_HELP: &str = "\
Input: the number of cases; then for each, `rows columns r1 c1 r2 c2`. Squares count from 0.
Output: `#case steps`.

Example:
  echo 1  3 3  0 0  2 2 | gridhop torus     prints #1 2";

#[derive(clap::Args)]
pub struct Arguments {
    /// The input, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Work on at most N threads [default: the available cores for a large file or many searches, else 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    instruments: Instruments,
}

pub fn run(problem: Problem, engine: Engine, arguments: &Arguments) -> Result<(), Failure> {
    let started = Instant::now();
    let instruments = &arguments.instruments;
    let tier = instruments.tier()?;
    let mut options = Options::new().engine(engine).tier(tier).timed(instruments.stats.is_some());
    if let Some(threads) = arguments.threads.and_then(|threads| NonZeroUsize::new(threads.into())) {
        options = options.threads(threads);
    }
    let (file, name) = streams::input(&arguments.file)?;
    let (report, cause) = match gridhop::solve_file(problem, &file, streams::output()?, &options) {
        Ok(report) => (report, None),
        Err(error) => (*error.report, Some(error.cause)),
    };
    for warning in &report.warnings {
        say(format_args!("{name}:{warning}"));
    }
    if let Some(format) = instruments.stats {
        say(sheet(problem, engine, &report).render(format, tier, started.elapsed()));
    }
    match cause {
        None => Ok(()),
        Some(Cause::Read(error)) => Err(streams::unreadable(&name, &error)),
        Some(Cause::Write(error)) => Err(Failure::output(error)),
        Some(cause @ Cause::Input { .. }) => Err(Failure::located(format_args!("{name}:{cause}"))),
        Some(cause) => Err(Failure::new(cause)),
    }
}

fn sheet(problem: Problem, engine: Engine, report: &Report) -> Sheet {
    let stats = &report.stats;
    Sheet {
        problem: problem.name(),
        engine: match problem {
            Problem::Knight => engine.name(),
            Problem::Room => "index",
            _ => "formula",
        },
        threads: stats.threads,
        bytes: stats.bytes,
        cases: report.cases,
        phases: vec![
            ("read", stats.read, stats.bytes),
            ("scan", stats.scan, stats.bytes),
            ("solve", stats.solve, stats.bytes),
            ("write", stats.write, stats.bytes_written),
        ],
        search: (problem == Problem::Knight && engine != Engine::Formula)
            .then_some((stats.levels, stats.words)),
    }
}
