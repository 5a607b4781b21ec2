//! A local judge: run a program on named inputs, compare with `reference`, shrink what fails.
//!
//! `runner` and `supervisor` run the program and leave nothing of it behind, and `shrink`
//! looks for the smallest input that still gets a wrong answer.

mod family;
mod runner;
mod shrink;
mod supervisor;

use std::fmt;
use std::time::Duration;

use gridhop::reference;
use gridhop::workload::{self, Case};

pub use runner::{Run, Runner, Trouble};
pub use shrink::shrink;
pub use supervisor::supervise_if_asked;
use supervisor::{Ending, Limits};

/// Output may pass the expected length by this much, for loose spacing and stray prints.
const SPARE_OUTPUT_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Right,
    WrongAnswer,
    TimeLimit,
    Crash { signal: i32 },
    Exit { status: i32 },
    TooMuchOutput,
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match *self {
            Verdict::Right => "right".to_owned(),
            Verdict::WrongAnswer => "wrong answer".to_owned(),
            Verdict::TimeLimit => "time limit".to_owned(),
            Verdict::Crash { signal } => match signal_hook::low_level::signal_name(signal) {
                Some(name) => format!("crash ({name})"),
                None => "crash".to_owned(),
            },
            Verdict::Exit { status } => format!("non-zero exit ({status})"),
            Verdict::TooMuchOutput => "too much output".to_owned(),
        })
    }
}

/// One input, and what the program made of it.
pub struct Trial {
    pub cases: Vec<Case>,
    pub input: Vec<u8>,
    pub expected: String,
    pub run: Run,
    pub verdict: Verdict,
}

impl Trial {
    pub fn run(runner: &Runner, cases: Vec<Case>, time: Duration) -> Result<Trial, Trouble> {
        let (input, expected) = (workload::input(&cases), reference::answers(&cases));
        let run = runner.run(&input, Limits { time, output: expected.len() as u64 + SPARE_OUTPUT_BYTES })?;
        let verdict = match run.ending {
            Ending::Exited(0) if first_difference(expected.as_bytes(), &run.output).is_none() => {
                Verdict::Right
            }
            Ending::Exited(0) => Verdict::WrongAnswer,
            Ending::Exited(status) => Verdict::Exit { status },
            Ending::Signalled(signal) => Verdict::Crash { signal },
            Ending::TimedOut => Verdict::TimeLimit,
            Ending::Flooded => Verdict::TooMuchOutput,
        };
        Ok(Trial { cases, input, expected, run, verdict })
    }

    /// The first case whose answer differs, counted from 1, with the expected and the actual tokens.
    /// Tokens after the last answer count toward the last case.
    pub fn first_wrong_case(&self) -> Option<(usize, &str, Vec<u8>)> {
        let token = first_difference(self.expected.as_bytes(), &self.run.output)?;
        let per_case = tokens(self.expected.as_bytes()).count() / self.cases.len();
        let index = (token / per_case).min(self.cases.len() - 1);
        let shown = if index + 1 == self.cases.len() { per_case + 20 } else { per_case };
        let actual: Vec<_> = tokens(&self.run.output).skip(index * per_case).take(shown).collect();
        Some((index + 1, self.expected.lines().nth(index)?, actual.join(&b' ')))
    }
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

/// The index of the first token that differs, or that only one side has.
fn first_difference(expected: &[u8], actual: &[u8]) -> Option<usize> {
    let ended = |text| tokens(text).map(Some).chain([None]);
    ended(expected).zip(ended(actual)).position(|(expected, actual)| expected != actual)
}
