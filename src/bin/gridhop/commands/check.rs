//! `gridhop check`.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use gridhop::workload::Random;

use super::subject::{Subject, row, save, seconds, show};
use crate::failure::{Failure, path_name, say};
use crate::judge::folder::{self, Test};
use crate::judge::{self, Exam, Examinee, Limits, Program, Trial, Verdict, megabytes, stack_size};
use crate::judges::{Fact, Judge};
use crate::problems::{FullScale, Make, Profile};

pub const HELP: &str = "\
A problem's inputs run from small to large. It stops at the first failure, names its cause, shrinks
a wrong answer's input, and saves that input in this folder.

Examples:
  gridhop check room --judge swea -- main.cpp
  gridhop check knight --time-limit 1 -- python3 knight.py
  gridhop check torus --input mine.txt --memory-limit 64 -- java Main
  gridhop check --tests tests --tolerance 1e-6 -- main.rs

Exit status: 0 if every answer is right, 1 if not, 2 if the program cannot be built or started, or
an input is not valid.";

#[derive(clap::Args)]
#[command(mut_arg("profile", |problem| problem.required_unless_present("tests")))]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,
    /// The CPU time allowed for each run [default: the judge's, else any]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    cpu_limit: Option<Duration>,
    /// The memory allowed to the program's largest process [default: the judge's, else any]
    #[arg(long, value_name = "MB", value_parser = bytes)]
    memory_limit: Option<u64>,
    /// Run this input, in place of gridhop's own; may be repeated
    #[arg(long, value_name = "FILE")]
    input: Vec<PathBuf>,
    /// Run each NAME.in of this folder, against its NAME.out or NAME.ans
    #[arg(long, value_name = "DIR", conflicts_with_all = ["input", "seed"])]
    tests: Option<PathBuf>,
    /// Picks the random inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

fn bytes(text: &str) -> Result<u64, &'static str> {
    let bytes = text.parse().ok().map(|megabytes: f64| (megabytes * 1e6) as u64);
    bytes.filter(|&bytes| bytes > 0).ok_or("expected a number of megabytes above 0, such as 256")
}

enum Origin {
    Usual(Make),
    AtLimits(Make),
    FullScale(&'static FullScale),
    Given(Exam),
    Folder(Test),
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let subject = &arguments.subject;
    let runner = subject.runner()?;
    let inputs = arguments.inputs()?;
    let program = Program::new(&subject.command, subject.judge)?;
    let limits = arguments.limits();
    let examinee = Examinee { limits, ..subject.examinee(&runner, &program) };
    if let Some(judge) = subject.judge {
        show(conditions(judge, limits))?;
    }
    if let Some((_, Origin::FullScale(scale))) = inputs.last() {
        show(format_args!("full-scale is {}.\n", scale.about))?;
    }
    warn_of_limits(&program, limits);

    let count = inputs.len();
    let mut random = Random::new(arguments.seed);
    let mut notes = BTreeSet::new();
    let mut loose_lines = None;
    for (number, (name, origin)) in (1..).zip(inputs) {
        let is_at_limits = matches!(origin, Origin::AtLimits(_) | Origin::FullScale(_));
        let exam = match origin {
            Origin::Usual(make) | Origin::AtLimits(make) => Exam::of(make(&mut random))?,
            Origin::FullScale(scale) => Exam::at_full_scale(scale, arguments.seed)?,
            Origin::Given(exam) => exam,
            Origin::Folder(test) => Exam::of_test(&test)?,
        };
        show(format_args!("{number:2}/{count} {name:19} "))?;
        let trial = examinee.sit(&exam).inspect_err(|_| drop(show("\n")))?;
        show(row(&trial))?;
        if trial.verdict != Verdict::Right {
            show(arguments.report(examinee, &name, is_at_limits, exam, trial)?)?;
            return Err(Failure::silent(1));
        }
        notes.extend((limits.cpu.is_some() && trial.run.usage.cpu.is_none()).then_some("CPU time"));
        notes.extend(
            (limits.memory_bytes.is_some() && trial.run.usage.peak_bytes.is_none()).then_some("memory"),
        );
        loose_lines = loose_lines.or((!trial.has_right_lines(&exam)).then_some(name));
    }
    for figure in notes {
        show(format_args!(
            "Note: this system left the {figure} of a run unknown, so that limit was not checked.\n"
        ))?;
    }
    if let Some(name) = loose_lines {
        show(format_args!(
            "Note: on {name} the right tokens stand on the wrong lines, so a strict judge may differ.\n"
        ))?;
    }
    show(if count == 1 {
        "The input is right.\n".to_owned()
    } else {
        format!("All {count} inputs are right.\n")
    })
}

impl Arguments {
    /// The problem, if the inputs are gridhop's own.
    fn own_inputs(&self) -> Option<&'static Profile> {
        self.subject.profile.filter(|_| self.input.is_empty() && self.tests.is_none())
    }

    fn inputs(&self) -> Result<Vec<(String, Origin)>, Failure> {
        if let Some(folder) = &self.tests {
            return Ok(folder::tests(folder)?
                .into_iter()
                .map(|test| (test.name.clone(), Origin::Folder(test)))
                .collect());
        }
        let profile = self.subject.profile.expect("without --tests, a problem is required");
        if !self.input.is_empty() {
            let given = |path: &PathBuf| {
                Ok((path_name(path), Origin::Given(Exam::read(profile, profile.engines, path)?.0)))
            };
            return self.input.iter().map(given).collect();
        }
        let usual = profile.inputs[0].iter().map(|&(name, make)| (name, Origin::Usual(make)));
        let large = profile.inputs[1].iter().map(|&(name, make)| (name, Origin::AtLimits(make)));
        let full_scale = self.subject.judge.map(|_| ("full-scale", Origin::FullScale(&profile.full_scale)));
        Ok(usual.chain(large).chain(full_scale).map(|(name, origin)| (name.to_owned(), origin)).collect())
    }

    fn limits(&self) -> Limits {
        let Subject { judge, profile, time_limit, .. } = self.subject;
        // A judge's limits on time and memory are those of one problem.
        let setter = judge.filter(|_| profile.is_some());
        Limits {
            cpu: self
                .cpu_limit
                .or(setter.and_then(|judge| judge.cpu_seconds.value()).map(Duration::from_secs)),
            memory_bytes: self.memory_limit.or(setter.and_then(|judge| judge.memory_bytes.value())),
            stack_bytes: judge.and_then(|judge| judge.stack_bytes.value()),
            ..Limits::of(time_limit)
        }
    }

    /// Explains a failure. An input of gridhop's own is saved, after a wrong answer's has been shrunk.
    fn report(
        &self,
        examinee: Examinee,
        name: &str,
        is_at_limits: bool,
        mut exam: Exam,
        mut trial: Trial,
    ) -> Result<String, Failure> {
        let before = judge::sized(&exam);
        if let Some(profile) =
            self.own_inputs().filter(|_| trial.verdict == Verdict::WrongAnswer && trial.run.read_input)
        {
            show("Shrinking the input...\n")?;
            (exam, trial) = judge::shrink(examinee, profile, (exam, trial), self.seed)?;
        }
        let explanation = examinee.explain(&exam, &trial)?;
        let mut summary = match (explanation.excess, self.own_inputs().filter(|_| is_at_limits)) {
            (Some(excess), Some(profile)) => {
                format!("right {}, but {excess} at the statement's limits", profile.usual_size)
            }
            (Some(excess), None) => format!("{excess} on {name}"),
            _ if trial.verdict == Verdict::WrongAnswer => format!("wrong on {name}"),
            _ => format!("{} on {name}", trial.verdict),
        };
        let after = judge::sized(&exam).filter(|after| Some(after) != before.as_ref());
        if let Some(after) = &after {
            let before = before.map_or(String::new(), |before| format!(" from {before}"));
            summary += &format!(".\nWhat follows is on that input shrunk{before} to {after}");
        }
        let which = if after.is_some() { "shrunk" } else { "whole" };
        let saved = self.own_inputs().map_or(String::new(), |profile| save(&exam, profile, name, which));
        Ok(format!("\nSummary: {summary}.\n{}{saved}", explanation.text))
    }
}

fn conditions(judge: &Judge, limits: Limits) -> String {
    // A limit is as sure as the judge's, unless the user has set another.
    let shown = |limit: Option<u64>, own: Fact<u64>, unit: u64, show: fn(u64) -> String| match limit {
        _ if limit == own.value().map(|value| value * unit) => own.words(|value| show(value * unit)),
        Some(limit) => show(limit),
        None => "unknown".to_owned(),
    };
    let milliseconds = limits.cpu.map(|limit| limit.as_millis() as u64);
    format!(
        "{}: CPU time {}, memory {}, stack {}. The speed of its CPU is unknown.\n",
        judge.title,
        shown(milliseconds, judge.cpu_seconds, 1000, |limit| format!("{} s", limit as f64 / 1e3)),
        shown(limits.memory_bytes, judge.memory_bytes, 1, |bytes| megabytes(bytes).replace(".0 ", " ")),
        shown(limits.stack_bytes, judge.stack_bytes, 1, stack_size),
    )
}

/// Says where a run that passes here may not pass there.
fn warn_of_limits(program: &Program, limits: Limits) {
    if limits.stack_bytes.is_some() && !program.has_limited_stack() {
        say(
            "gridhop: warning: the stack limit is not applied, since Windows fixes a stack at link time; give the source file",
        );
    }
    if let Some(limit) = limits.memory_bytes
        && let Some(bytes) = program.static_bytes().filter(|&bytes| bytes > limit)
    {
        say(format_args!(
            "gridhop: warning: {} has {} of static memory, over the limit of {}; only what it touches counts here, but a judge may count it all",
            program.name,
            megabytes(bytes),
            megabytes(limit)
        ));
    }
}
