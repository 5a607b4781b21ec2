//! `gridhop check`.

use std::ffi::OsString;
use std::fs::Permissions;
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use gridhop::workload::Random;

use crate::failure::{Failure, path_name, say, tame};
use crate::judge::{self, Runner, Trial, Trouble, Verdict};
use crate::problems::Profile;
use crate::{names, streams};

const SHOWN_INPUT_LINES: usize = 40;
const SHOWN_ERROR_LINES: usize = 5;
const SHOWN_CHARACTERS: usize = 100;

pub const HELP: &str = "\
It stops at the first failure, shrinks a wrong answer's input, and saves that input in this folder.

Examples:
  gridhop check room -- ./main
  gridhop check knight --time-limit 1 -- python3 knight.py

Exit status: 0 if every answer is right, 1 if not, 2 if the command cannot be started.";

#[derive(clap::Args)]
pub struct Arguments {
    /// The problem that the program solves
    #[arg(value_name = "PROBLEM", value_parser = names::problems())]
    profile: &'static Profile,
    /// The wall-clock time allowed for each input
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: Duration,
    /// Picks the random inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The program and its arguments
    #[arg(last = true, required = true, value_hint = clap::ValueHint::CommandName)]
    command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0, such as 2.5")
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let &Arguments { profile, time_limit, seed, ref command } = arguments;
    let failure = |trouble| match trouble {
        Trouble::NotStarted(reason) => {
            Failure::usage(format_args!("cannot start {}: {reason}", path_name(command[0].as_ref())))
        }
        Trouble::Interrupted(signal) => {
            // The program is gone by now, so die as the signal meant us to.
            let _ = signal_hook::low_level::emulate_default_handler(signal);
            Failure::silent(1)
        }
        Trouble::NoScratch(_) | Trouble::System(_) => Failure::usage(trouble),
    };
    let (runner, inputs) = (Runner::new(command).map_err(failure)?, profile.inputs);
    let mut random = Random::new(seed);
    for (number, (name, make)) in (1..).zip(inputs) {
        show(format_args!("{number:2}/{} {name:20}", inputs.len()))?;
        let mut trial = Trial::run(&runner, make(&mut random), time_limit).map_err(|trouble| {
            let _ = show("\n");
            failure(trouble)
        })?;
        let (seconds, megabytes) = (trial.run.time.as_secs_f64(), trial.run.peak_bytes as f64 / 1e6);
        show(format_args!("{:20}{seconds:7.3} s {megabytes:7.1} MB\n", trial.verdict))?;
        if trial.verdict == Verdict::WrongAnswer {
            show("\nShrinking the input...\n")?;
            trial = judge::shrink(&runner, profile, trial, time_limit, seed).map_err(failure)?;
        }
        if trial.verdict != Verdict::Right {
            let saved = save(&format!("gridhop-{}-{name}", profile.problem), &trial.input);
            show(explanation(&trial))?;
            match saved {
                Ok(path) => show(format_args!("The whole input is saved as {}\n", path_name(&path)))?,
                Err(error) => say(format_args!("gridhop: cannot save the input: {error}")),
            }
            return Err(Failure::silent(1));
        }
    }
    show(format_args!("All {} inputs are right.\n", inputs.len()))
}

/// Exit 0 says that all answers are right, so a closed pipe must not end the check with it.
fn show(text: impl std::fmt::Display) -> Result<(), Failure> {
    streams::print(text.to_string().as_bytes()).map_err(Failure::never_success)
}

fn explanation(trial: &Trial) -> String {
    let clipped = |line: &[u8]| tame(&String::from_utf8_lossy(line), SHOWN_CHARACTERS);
    let indented =
        |lines: &[&[u8]]| lines.iter().map(|line| format!("  {}\n", clipped(line))).collect::<String>();
    let input = lines(&trial.input);
    let shown = input.len().min(SHOWN_INPUT_LINES);
    let extent = if shown < input.len() {
        format!(" (the first {shown} of {} lines)", input.len())
    } else {
        String::new()
    };
    let mut text = format!("\nInput{extent}:\n{}", indented(&input[..shown]));
    if let (Verdict::WrongAnswer, Some((case, expected, actual))) = (trial.verdict, trial.first_wrong_case())
    {
        let actual = if actual.is_empty() { "(nothing)".to_owned() } else { clipped(&actual) };
        text += &format!("Case {case}:\n  expected: {expected}\n  actual:   {actual}\n");
    }
    let errors = lines(&trial.run.errors);
    if !errors.is_empty() {
        text += "The end of its standard error:\n";
        text += &indented(&errors[errors.len().saturating_sub(SHOWN_ERROR_LINES)..]);
    }
    text
}

fn lines(text: &[u8]) -> Vec<&[u8]> {
    text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end).filter(|line| !line.is_empty()).collect()
}

/// Saves under a name that is still free: here, or else in the temporary folder.
fn save(stem: &str, input: &[u8]) -> io::Result<PathBuf> {
    let prefix = format!("{stem}-");
    let save_in = |folder: &Path| {
        let mut builder = tempfile::Builder::new();
        builder.suffix(".txt").permissions(Permissions::from_mode(0o666));
        let plain = builder.clone().prefix(stem).rand_bytes(0).tempfile_in(folder);
        let mut file = plain.or_else(|_| builder.prefix(&prefix).tempfile_in(folder))?;
        file.write_all(input)?;
        Ok(folder.join(file.keep()?.1.file_name().unwrap_or_default()))
    };
    save_in(Path::new("")).or_else(|_: io::Error| save_in(&std::env::temp_dir()))
}
