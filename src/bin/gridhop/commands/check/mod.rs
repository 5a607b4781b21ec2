//! `gridhop check`: its options pick a `list` of inputs or a `stress` test. `notes` says what a
//! verdict of "right" leaves open.

mod list;
mod notes;
mod stress;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use list::List;

use super::judging::{Judging, seconds, show};
use crate::build::{Words, command};
use crate::check::stress::{Oracle, Stress};
use crate::check::{Outcome, Verdict};
use crate::failure::Failure;
use crate::process::{Limits, Program};
use crate::runtime::Runtime;
use crate::sites::Allowance;

pub const HELP: &str = "\
With a problem, its inputs run from small to large. It stops at the first failure, names its cause,
shrinks a wrong answer's input, and saves that input in this folder. With no problem, --tests or
--gen, it runs the tests in ./tests or ./test.

Examples:
  gridhop check room --judge swea -- main.cpp
  gridhop check torus --input mine.txt --cpu-limit 2 -- Main.java
  gridhop check --debug -- main.cpp
  gridhop check --tests data --tolerance 1e-6 -- main.rs
  gridhop check --gen \"python3 gen.py\" --against brute.cpp -- main.cpp

Exit status: 0 if every answer is right, 1 if not, 2 if a program cannot be built or started, an
input is not valid, or the generator, the reference or the checker fails.";

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    judging: Judging,
    /// The CPU time allowed for each run [default: the judge's, else any]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    cpu_limit: Option<Duration>,
    /// The memory allowed to the program's largest process [default: the judge's, else any]
    #[arg(long, value_name = "MB", value_parser = bytes)]
    memory_limit: Option<u64>,
    /// Run this input, in place of gridhop's own; may be repeated
    #[arg(long, value_name = "FILE")]
    input: Vec<PathBuf>,
    /// Run each test in this folder, at any depth: NAME.in with NAME.ans or NAME.out, input.txt with output.txt, in/ with out/, or 01 with 01.a
    #[arg(long, value_name = "DIR", conflicts_with_all = ["input", "seed"])]
    tests: Option<PathBuf>,
    /// Take inputs from this command, or this source file, which gets a seed as its last argument
    #[arg(long = "gen", value_name = "COMMAND", value_parser = command, conflicts_with_all = ["input", "tests"])]
    generator: Option<Words>,
    /// Take the answers from this command, or this source file, where no file has them
    #[arg(long, value_name = "COMMAND", value_parser = command)]
    against: Option<Words>,
    /// How many inputs --gen makes
    #[arg(long, value_name = "N", default_value_t = 200, requires = "generator", value_parser = clap::value_parser!(u64).range(1..))]
    rounds: u64,
    /// Picks the random inputs; the first seed of --gen
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

fn bytes(text: &str) -> Result<u64, &'static str> {
    let bytes = text.parse().ok().map(|megabytes: f64| (megabytes * 1e6) as u64);
    bytes.filter(|&bytes| bytes > 0).ok_or("expected a number of megabytes above 0, such as 256")
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { judging, generator, against, input, .. } = arguments;
    let has_answers = judging.profile.is_some() || against.is_some() || judging.checker.is_some();
    if !has_answers && (generator.is_some() || !input.is_empty()) {
        return Err(Failure::usage(
            "nothing knows the answers: name a problem, or give --against or --checker",
        ));
    }
    let runner = judging.runner()?;
    // A fault in the inputs shows before the wait for a compiler.
    let list = generator.is_none().then(|| List::new(arguments)).transpose()?;
    let bench = judging.bench(runner)?;
    let generator = bench.build_helper("--gen", generator.as_ref())?;
    let reference = bench.build_helper("--against", against.as_ref())?;

    let mut tester = bench.tester(&bench.program);
    tester.limits = arguments.limits(bench.program.runtime, tester.limits);
    if let Some(judge) = judging.subject.judge {
        show(notes::conditions(judge, judging, tester))?;
    }
    if !arguments.can_judge_memory(&bench.program) && tester.limits.memory_bytes.take().is_some() {
        show(notes::UNKNOWN_HEAP)?;
    }
    notes::warn_of_static_memory(tester);
    let reference = reference.as_ref().map(|program| Oracle::Reference(bench.helper("reference", program)));
    let oracle = reference.or(judging.profile.map(Oracle::Gridhop)).unwrap_or(Oracle::Nobody);
    match (list, &generator) {
        (Some(list), _) => list.run(tester, oracle),
        (_, Some(generator)) => {
            let stress = Stress { generator: bench.helper("generator", generator), oracle, tester };
            stress::run(stress, arguments.seed, arguments.rounds)
        }
        _ => unreachable!("without a generator there is a list"),
    }
}

impl Arguments {
    fn limits(&self, runtime: Runtime, others: Limits) -> Limits {
        let Judging { subject, profile, .. } = &self.judging;
        // A judge's limits on time and memory are those of one problem, and of its own build.
        let setter = subject.judge.filter(|_| profile.is_some() && !subject.debug);
        let allowance = setter.map_or(Allowance::UNKNOWN, |judge| judge.allowance(runtime));
        Limits {
            cpu: self.cpu_limit.or(allowance.cpu_seconds.value().map(Duration::from_secs)),
            memory_bytes: self.memory_limit.or(allowance.memory_bytes.value()),
            ..others
        }
    }

    /// A JVM takes as much memory as its heap's options suggest, so those must be the judge's. Users who
    /// set both the heap and the limit are their own judge.
    fn can_judge_memory(&self, program: &Program) -> bool {
        let is_of_the_heap = |word: &&str| ["-Xm", "-XX:"].iter().any(|start| word.starts_with(start));
        let words = program.command.iter().filter_map(|word| word.to_str());
        let heap = BTreeSet::from_iter(words.filter(is_of_the_heap));
        let judges =
            self.judging.subject.judge.and_then(|judge| judge.java).map_or(&[][..], |java| java.heap);
        let is_set = heap.iter().any(|option| option.starts_with("-Xmx"));
        let is_the_judges =
            self.memory_limit.is_some() || heap == BTreeSet::from_iter(judges.iter().copied());
        program.runtime != Runtime::Java || is_set && is_the_judges
    }
}

/// How a failure on the input of this `name` is summed up, given what the program ran out of.
fn summary(outcome: &Outcome, excess: Option<&str>, name: &str) -> String {
    match excess {
        Some(excess) => format!("{excess} on {name}"),
        None if outcome.verdict == Verdict::WrongAnswer => format!("wrong on {name}"),
        None => format!("{} on {name}", outcome.verdict),
    }
}

fn all_right(count: u64) -> String {
    if count == 1 { "The input is right.\n".to_owned() } else { format!("All {count} inputs are right.\n") }
}
