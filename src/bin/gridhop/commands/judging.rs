//! What `check` and `race` share: how answers are judged, and how that is reported.

use std::fmt::Display;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::subject::Subject;
use crate::build::{Builder, Words, command};
use crate::check::{Comparison, Helper, Leniency, Outcome, Test, Tester, Verdict, megabytes};
use crate::failure::{Failure, path_name, warn};
use crate::names;
use crate::problems::Profile;
use crate::process::{LARGE_STACK_BYTES, Limits, Program, Runner};
use crate::streams;

/// A helper may be slow, so a tight --time-limit is not for it.
const LEAST_HELPER_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Judging {
    /// The problem that the program solves, if it is one of gridhop's
    #[arg(value_name = "PROBLEM", value_parser = names::problems())]
    pub profile: Option<&'static Profile>,
    #[command(flatten)]
    pub subject: Subject,
    /// The wall-clock time allowed for each run
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub time_limit: Duration,
    /// Take a float for right if its absolute or relative error is at most this
    #[arg(long, value_name = "ERROR", value_parser = tolerance)]
    pub tolerance: Option<f64>,
    /// Take YES for yes
    #[arg(long)]
    pub ignore_case: bool,
    /// Let this command, or this source file, judge each output, as a testlib checker does
    #[arg(long, value_name = "COMMAND", value_parser = command, conflicts_with_all = ["tolerance", "ignore_case"])]
    pub checker: Option<Words>,
}

/// The runner, the program and the checker, ready for use.
pub struct Bench<'a> {
    judging: &'a Judging,
    pub runner: Runner,
    pub program: Program,
    checker: Option<Program>,
}

impl Judging {
    /// Checks the options, too.
    pub fn runner(&self) -> Result<Runner, Failure> {
        if let Some(tolerance) = self.tolerance.filter(|&tolerance| tolerance >= 1.0) {
            warn(format_args!(
                "a tolerance of {tolerance} passes almost any float; for six places, give 1e-6"
            ));
        }
        let problem = self.profile.map(|profile| profile.problem);
        self.subject.judge.zip(problem).map_or(Ok(()), |(judge, problem)| judge.check_sets(problem))?;
        self.subject.runner()
    }

    pub fn bench(&self, runner: Runner) -> Result<Bench<'_>, Failure> {
        let program = self.subject.builder(&runner).program(&self.subject.command)?;
        self.subject.warn_of_stack(&program);
        let mut bench = Bench { judging: self, runner, program, checker: None };
        bench.checker = bench.build_helper("--checker", self.checker.as_ref())?;
        Ok(bench)
    }
}

impl Bench<'_> {
    /// Builds what this `option` names. Only a reference is a solution, which expects the judge's flags.
    pub fn build_helper(
        &self,
        option: &'static str,
        words: Option<&Words>,
    ) -> Result<Option<Program>, Failure> {
        let usual = self.judging.subject.builder(&self.runner);
        let judge = usual.judge.filter(|_| option == "--against");
        let builder =
            Builder { judge, stack_bytes: Some(LARGE_STACK_BYTES), has_checks: false, option, ..usual };
        words
            .map(|words| {
                Ok(Program { name: path_name(words.typed.as_ref()), ..builder.program(&words.split)? })
            })
            .transpose()
    }

    pub fn helper<'a>(&'a self, role: &'static str, program: &'a Program) -> Helper<'a> {
        Helper { role, runner: &self.runner, program, time: self.judging.time_limit.max(LEAST_HELPER_TIME) }
    }

    pub fn tester<'a>(&'a self, program: &'a Program) -> Tester<'a> {
        let Judging { ref subject, time_limit, tolerance, ignore_case, .. } = *self.judging;
        let checker =
            self.checker.as_ref().map(|checker| Comparison::Checker(self.helper("checker", checker)));
        Tester {
            runner: &self.runner,
            program,
            limits: Limits { stack_bytes: subject.stack_bytes(), ..Limits::of(time_limit) },
            comparison: checker
                .unwrap_or(Comparison::Tokens(Leniency { tolerance, ignores_case: ignore_case })),
        }
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0, such as 2.5")
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|error| (0.0..f64::INFINITY).contains(error))
        .ok_or("expected an error of 0 or more, such as 1e-6")
}

/// It shows on a terminal only.
pub fn progress_bar(message: &'static str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg:8} {wide_bar} {pos}/{len}").expect("a valid template");
    let bar = ProgressBar::new(length)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
        .with_message(message);
    bar.tick();
    bar
}

/// A verdict, with what the run took. It has a colour on a terminal only.
pub fn row(outcome: &Outcome, limits: Limits) -> String {
    let verdict = console::style(format!("{:20}", outcome.verdict));
    format!(
        "{}{}",
        if outcome.verdict == Verdict::Right { verdict.green() } else { verdict.red() },
        cost(outcome, limits)
    )
}

/// The time that the limits count, and the memory.
pub fn cost(outcome: &Outcome, limits: Limits) -> String {
    let usage = outcome.run.usage;
    let is_over_wall = usage.time >= limits.time;
    let (time, kind) = match usage.cpu.filter(|_| limits.cpu.is_some() && !is_over_wall) {
        Some(cpu) => (cpu, "CPU"),
        None => (usage.time, "wall"),
    };
    let memory = usage.peak_bytes.map_or("unknown".to_owned(), megabytes);
    format!("{:7.3} s {kind:4} {memory:>10}\n", time.as_secs_f64())
}

/// Saves the input of this `name`.
pub fn save(test: &Test, profile: &Profile, name: &str) -> io::Result<PathBuf> {
    test.save(&format!("gridhop-{}-{name}", profile.problem))
}

/// `which` is "whole" or "shrunk".
pub fn where_saved(saved: io::Result<PathBuf>, which: &str) -> String {
    match saved {
        Ok(path) => format!("The {which} input is saved as {}\n", path_name(&path)),
        Err(error) => format!("The input could not be saved: {error}\n"),
    }
}

/// Exit 0 says that all answers are right, so a closed pipe must not end the check with it.
pub fn show(text: impl Display) -> Result<(), Failure> {
    streams::print(text.to_string().as_bytes()).map_err(Failure::never_success)
}
