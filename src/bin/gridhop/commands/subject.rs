//! What `check` and `race` share: their subject, and how they report.

use std::ffi::OsString;
use std::fmt::Display;
use std::sync::atomic::Ordering;
use std::time::Duration;

use crate::failure::{Failure, path_name};
use crate::judge::{Exam, Examinee, Limits, Program, Runner, Trial, megabytes};
use crate::judges::Judge;
use crate::problems::Profile;
use crate::{allocator, names, streams};

#[derive(clap::Args)]
pub struct Subject {
    /// The problem that the program solves, if it is one of gridhop's
    #[arg(index = 1, value_name = "PROBLEM", value_parser = names::problems())]
    pub profile: Option<&'static Profile>,
    /// Build a source file as this judge would; `check` also applies its limits
    #[arg(long, value_name = "NAME", value_parser = names::judges())]
    pub judge: Option<&'static Judge>,
    /// The wall-clock time allowed for each run
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub time_limit: Duration,
    /// Take a float for right if its absolute or relative error is at most this
    #[arg(long, value_name = "ERROR", value_parser = tolerance)]
    pub tolerance: Option<f64>,
    /// The program and its arguments. A .cpp or .rs file is built first
    #[arg(index = 2, last = true, required = true, value_hint = clap::ValueHint::CommandName)]
    pub command: Vec<OsString>,
}

impl Subject {
    pub fn runner(&self) -> Result<Runner, Failure> {
        // Exit 1 would blame the program.
        allocator::STATUS.store(2, Ordering::Relaxed);
        self.judge.zip(self.profile).map_or(Ok(()), |(judge, profile)| judge.check_sets(profile.problem))?;
        Ok(Runner::new()?)
    }

    pub fn examinee<'a>(&self, runner: &'a Runner, program: &'a Program) -> Examinee<'a> {
        Examinee {
            runner,
            command: &program.command,
            limits: Limits::of(self.time_limit),
            tolerance: self.tolerance,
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

/// A verdict, with what the run took.
pub fn row(trial: &Trial) -> String {
    let usage = trial.run.usage;
    let memory = usage.peak_bytes.map_or("unknown".to_owned(), megabytes);
    format!("{:20}{:7.3} s {memory:>10}\n", trial.verdict, usage.time.as_secs_f64())
}

/// Saves the input of this `name`, and says where. `which` is "whole" or "shrunk".
pub fn save(exam: &Exam, profile: &Profile, name: &str, which: &str) -> String {
    match exam.save(&format!("gridhop-{}-{name}", profile.problem)) {
        Ok(path) => format!("The {which} input is saved as {}\n", path_name(&path)),
        Err(error) => format!("The input could not be saved: {error}\n"),
    }
}

/// Exit 0 says that all answers are right, so a closed pipe must not end the check with it.
pub fn show(text: impl Display) -> Result<(), Failure> {
    streams::print(text.to_string().as_bytes()).map_err(Failure::never_success)
}
