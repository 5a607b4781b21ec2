//! One run of a program on an exam, and its verdict.

use std::ffi::OsString;
use std::fmt;
use std::time::Duration;

use super::exam::Exam;
use super::runner::{Run, Runner, Trouble};
use super::supervisor::{Ending, Limits};

/// Output may pass twice the expected length by this much, for loose spacing and stray prints.
const SPARE_OUTPUT_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Right,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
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
            Verdict::MemoryLimit => "memory limit".to_owned(),
            Verdict::Crash { signal } => match signal_hook::low_level::signal_name(signal) {
                Some(name) => format!("crash ({name})"),
                None => "crash".to_owned(),
            },
            Verdict::Exit { status } => format!("non-zero exit ({status})"),
            Verdict::TooMuchOutput => "too much output".to_owned(),
        })
    }
}

/// A program, and the limits that it runs under.
#[derive(Clone, Copy)]
pub struct Examinee<'a> {
    pub runner: &'a Runner,
    pub command: &'a [OsString],
    pub limits: Limits,
}

impl Examinee<'_> {
    pub fn sit(&self, exam: &Exam) -> Result<Trial, Trouble> {
        self.judge(exam, Some(2 * exam.expected.len() as u64 + SPARE_OUTPUT_BYTES))
    }

    /// As `sit`, with the output discarded, and so taken to be right.
    pub fn time(&self, exam: &Exam) -> Result<Trial, Trouble> {
        self.judge(exam, None)
    }

    fn judge(&self, exam: &Exam, output: Option<u64>) -> Result<Trial, Trouble> {
        let limits = Limits { output, ..self.limits };
        let run = self.runner.run(self.command, &exam.input, limits)?;
        let verdict = match run.ending {
            Ending::Exited(0)
                if output.is_some() && first_difference(exam.expected.as_bytes(), &run.output).is_some() =>
            {
                Verdict::WrongAnswer
            }
            Ending::Flooded => Verdict::TooMuchOutput,
            _ if limits.memory_bytes.is_some_and(|limit| run.usage.peak_bytes > limit) => {
                Verdict::MemoryLimit
            }
            _ if limits.cpu_seconds.is_some_and(|limit| run.usage.cpu > Duration::from_secs(limit)) => {
                Verdict::TimeLimit
            }
            Ending::Stopped if run.usage.time < limits.time => Verdict::MemoryLimit,
            Ending::Stopped => Verdict::TimeLimit,
            Ending::Exited(0) => Verdict::Right,
            Ending::Exited(status) => Verdict::Exit { status },
            Ending::Signalled(signal) => Verdict::Crash { signal },
        };
        Ok(Trial { run, verdict })
    }
}

pub struct Trial {
    pub run: Run,
    pub verdict: Verdict,
}

impl Trial {
    /// The first case whose answer differs, counted from 1, with the expected and the actual tokens.
    /// Tokens after the last answer count toward the last case.
    pub fn first_wrong_case<'a>(&self, exam: &'a Exam) -> Option<(usize, &'a str, Vec<u8>)> {
        let expected = exam.expected.as_bytes();
        let cases = exam.expected.lines().count().max(1);
        let token = first_difference(expected, &self.run.output)?;
        let per_case = (tokens(expected).count() / cases).max(1);
        let index = (token / per_case).min(cases - 1);
        let shown = if index + 1 == cases { per_case + 20 } else { per_case };
        let actual: Vec<_> = tokens(&self.run.output).skip(index * per_case).take(shown).collect();
        Some((index + 1, exam.expected.lines().nth(index).unwrap_or("(nothing)"), actual.join(&b' ')))
    }

    /// Whether each line of the output has as many tokens as it should.
    pub fn has_right_lines(&self, exam: &Exam) -> bool {
        let counts =
            |text| <[u8]>::trim_ascii_end(text).split(|&byte| byte == b'\n').map(|line| tokens(line).count());
        counts(exam.expected.as_bytes()).eq(counts(&self.run.output))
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
