//! One run of a program on an exam, and its verdict.

use std::ffi::OsString;
use std::fmt;

use super::compare::{Difference, first_difference, have_same_lines};
use super::exam::Exam;
use super::run::{Ending, Limits, Run, Trouble};
use super::system::{Runner, crash_name};

/// Output may pass twice the expected length by this much, for loose spacing and stray prints.
const SPARE_OUTPUT_BYTES: u64 = 1 << 20;
/// The most output that is kept where none is expected.
const MOST_OUTPUT_BYTES: u64 = 512 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Right,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    Crash { code: i32 },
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
            Verdict::Crash { code } => format!("crash ({})", crash_name(code)),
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
    /// The error allowed in a float.
    pub tolerance: Option<f64>,
}

impl Examinee<'_> {
    pub fn sit(&self, exam: &Exam) -> Result<Trial, Trouble> {
        // A float may be printed with many more digits than the expected one has.
        let times = if self.tolerance.is_some() { 16 } else { 2 };
        let mut trial = self.judge(exam, Some(times * exam.expected.len() as u64 + SPARE_OUTPUT_BYTES))?;
        if trial.run.ending == Ending::Exited(0) {
            let token = first_difference(&exam.expected, &trial.run.output, self.tolerance);
            trial.difference = token.map(|token| Difference::at(token, &exam.expected, &trial.run.output));
            trial.verdict = if token.is_some() { Verdict::WrongAnswer } else { trial.verdict };
        }
        Ok(trial)
    }

    /// As `sit`, with any output taken to be right.
    pub fn answer(&self, exam: &Exam) -> Result<Trial, Trouble> {
        self.judge(exam, Some(MOST_OUTPUT_BYTES))
    }

    /// As `answer`, with the output discarded.
    pub fn time(&self, exam: &Exam) -> Result<Trial, Trouble> {
        self.judge(exam, None)
    }

    fn judge(&self, exam: &Exam, output: Option<u64>) -> Result<Trial, Trouble> {
        let limits = Limits { output, ..self.limits };
        let run = self.runner.run(self.command, &exam.input, limits)?;
        let verdict = match run.ending {
            Ending::Flooded => Verdict::TooMuchOutput,
            _ if limits.memory_bytes.is_some_and(|limit| run.usage.peak_bytes > Some(limit)) => {
                Verdict::MemoryLimit
            }
            _ if limits.cpu.is_some_and(|limit| run.usage.cpu > Some(limit)) => Verdict::TimeLimit,
            Ending::Stopped => Verdict::TimeLimit,
            Ending::Exited(0) => Verdict::Right,
            Ending::Exited(status) => Verdict::Exit { status },
            Ending::Crashed(code) => Verdict::Crash { code },
        };
        Ok(Trial { run, verdict, difference: None })
    }
}

pub struct Trial {
    pub run: Run,
    pub verdict: Verdict,
    /// For a wrong answer.
    pub difference: Option<Difference>,
}

impl Trial {
    /// Whether each line of the output has as many tokens as it should.
    pub fn has_right_lines(&self, exam: &Exam) -> bool {
        have_same_lines(&exam.expected, &self.run.output)
    }
}
