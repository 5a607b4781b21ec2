//! `gridhop check`.

use std::ffi::OsString;
use std::fmt::Display;
use std::path::PathBuf;
use std::time::Duration;

use gridhop::workload::Random;

use crate::failure::{Failure, path_name};
use crate::judge::{self, Exam, Examinee, Limits, Runner, Trial, Verdict, megabytes, stack_size};
use crate::problems::{Judge, Make, Profile};
use crate::{names, streams};

pub const HELP: &str = "\
The inputs run from small to large. It stops at the first failure, names its cause, shrinks a wrong
answer's input, and saves that input in this folder.

Examples:
  gridhop check room --judge swea -- ./main
  gridhop check knight --time-limit 1 -- python3 knight.py
  gridhop check torus --input mine.txt --memory-limit 64 -- java Main

Exit status: 0 if every answer is right, 1 if not, 2 if the command cannot be started or an
--input is not valid.";

/// What `check` and `race` both take.
#[derive(clap::Args)]
pub struct Subject {
    /// The problem that the program solves
    #[arg(value_name = "PROBLEM", value_parser = names::problems())]
    pub profile: &'static Profile,
    /// The wall-clock time allowed for each run
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub time_limit: Duration,
    /// The program and its arguments
    #[arg(last = true, required = true, value_hint = clap::ValueHint::CommandName)]
    pub command: Vec<OsString>,
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,
    /// Apply this judge's known limits on CPU time, memory and stack, and add an input at its full scale
    #[arg(long, value_name = "NAME", value_parser = names::judges())]
    judge: Option<&'static Judge>,
    /// The memory allowed to the program's largest process [default: the judge's, else any]
    #[arg(long, value_name = "MB", value_parser = bytes)]
    memory_limit: Option<u64>,
    /// Run this input, in place of gridhop's own; may be repeated
    #[arg(long, value_name = "FILE")]
    input: Vec<PathBuf>,
    /// Picks the random inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0, such as 2.5")
}

fn bytes(text: &str) -> Result<u64, &'static str> {
    let bytes = text.parse().ok().map(|megabytes: f64| (megabytes * 1e6) as u64);
    bytes.filter(|&bytes| bytes > 0).ok_or("expected a number of megabytes above 0, such as 256")
}

enum Origin {
    /// Whether it is at the statement's limits.
    Made(Make, bool),
    Given(Exam),
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Subject { profile, time_limit, ref command } = arguments.subject;
    let judge = arguments.judge.map(|judge| profile.judge(judge)).transpose()?;
    let limits = Limits {
        cpu_seconds: judge.and_then(|judge| judge.cpu_seconds),
        memory_bytes: arguments.memory_limit.or(judge.and_then(|judge| judge.memory_bytes)),
        stack_bytes: judge.and_then(|judge| judge.stack_bytes),
        ..Limits::of(time_limit)
    };
    let examinee = Examinee { runner: &Runner::new()?, command, limits };
    let inputs = inputs(arguments)?;
    if let Some(judge) = judge {
        show(conditions(judge, limits, arguments.input.is_empty()))?;
    }
    let count = inputs.len();
    let mut random = Random::new(arguments.seed);
    let mut loose_lines = None;
    for (number, (name, origin)) in (1..).zip(inputs) {
        let (mut exam, at_limits) = match origin {
            Origin::Made(make, at_limits) => (Exam::of(make(&mut random))?, at_limits),
            Origin::Given(exam) => (exam, false),
        };
        show(format_args!("{number:2}/{count} {name:19} "))?;
        let mut trial = examinee.sit(&exam).inspect_err(|_| drop(show("\n")))?;
        show(row(&trial))?;
        if trial.verdict == Verdict::Right {
            loose_lines = loose_lines.or((!trial.has_right_lines(&exam)).then_some(name));
            continue;
        }
        let is_ours = arguments.input.is_empty();
        if trial.verdict == Verdict::WrongAnswer && is_ours && trial.run.read_input {
            show("Shrinking the input...\n")?;
            (exam, trial) = judge::shrink(examinee, profile, (exam, trial), arguments.seed)?;
        }
        let explanation = examinee.explain(&exam, &trial)?;
        let summary = match (explanation.excess, trial.verdict) {
            (Some(excess), _) if at_limits => {
                format!("right {}, but {excess} at the statement's limits", profile.usual_size)
            }
            (Some(excess), _) => format!("{excess} on {name}"),
            (None, Verdict::WrongAnswer) => format!("wrong on {name}"),
            (None, verdict) => format!("{verdict} on {name}"),
        };
        let saved = if is_ours { save(&exam, profile, &name) } else { String::new() };
        show(format_args!("\nSummary: {summary}.\n{}{saved}", explanation.text))?;
        return Err(Failure::silent(1));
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

fn inputs(arguments: &Arguments) -> Result<Vec<(String, Origin)>, Failure> {
    let profile = arguments.subject.profile;
    if !arguments.input.is_empty() {
        let given = |path: &PathBuf| Ok((path_name(path), Origin::Given(Exam::read(profile, path)?.0)));
        return arguments.input.iter().map(given).collect();
    }
    let full_scale = arguments.judge.map(|judge| ("full-scale", judge.full_scale.1));
    let [usual, large] = profile.inputs.map(|inputs| inputs.iter().copied());
    let all = usual.map(|input| (input, false)).chain(large.chain(full_scale).map(|input| (input, true)));
    Ok(all.map(|((name, make), at_limits)| (name.to_owned(), Origin::Made(make, at_limits))).collect())
}

fn conditions(judge: &Judge, limits: Limits, has_full_scale: bool) -> String {
    let or_unknown = |limit: Option<String>| limit.unwrap_or("unknown".to_owned());
    let full_scale =
        if has_full_scale { format!("full-scale is {}.\n", judge.full_scale.0) } else { String::new() };
    format!(
        "{}: CPU time {}, memory {}, stack {}. The speed of its CPU is unknown.\n{full_scale}",
        judge.title,
        or_unknown(limits.cpu_seconds.map(|seconds| format!("{seconds} s"))),
        or_unknown(limits.memory_bytes.map(|bytes| megabytes(bytes).replace(".0 ", " "))),
        or_unknown(limits.stack_bytes.map(stack_size)),
    )
}

/// A verdict, with what the run took.
pub fn row(trial: &Trial) -> String {
    let usage = trial.run.usage;
    format!("{:20}{:7.3} s {:>10}\n", trial.verdict, usage.time.as_secs_f64(), megabytes(usage.peak_bytes))
}

/// Saves the input of this `name`, and says where.
pub fn save(exam: &Exam, profile: &Profile, name: &str) -> String {
    match exam.save(&format!("gridhop-{}-{name}", profile.problem)) {
        Ok(path) => format!("The whole input is saved as {}\n", path_name(&path)),
        Err(error) => format!("The input could not be saved: {error}\n"),
    }
}

/// Exit 0 says that all answers are right, so a closed pipe must not end the check with it.
pub fn show(text: impl Display) -> Result<(), Failure> {
    streams::print(text.to_string().as_bytes()).map_err(Failure::never_success)
}
