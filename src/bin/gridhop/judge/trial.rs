//! One run of a program on an exam, and its verdict.

use std::fmt;

use super::checker::{self, Rejection};
use super::compare::{Difference, Leniency};
use super::exam::Exam;
use super::helper::Helper;
use super::program::Program;
use super::run::{Ending, Limits, MOST_OUTPUT_BYTES, Run, Trouble};
use super::system::{Runner, crash_name};

/// Output may pass twice the expected length by this much, for loose spacing and stray prints.
const SPARE_OUTPUT_BYTES: u64 = 1 << 20;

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

impl Verdict {
    /// By the way that a run ended, and nothing else.
    pub fn of(ending: Ending) -> Verdict {
        match ending {
            Ending::Flooded => Verdict::TooMuchOutput,
            Ending::Stopped => Verdict::TimeLimit,
            Ending::Exited(0) => Verdict::Right,
            Ending::Exited(status) => Verdict::Exit { status },
            Ending::Crashed(code) => Verdict::Crash { code },
        }
    }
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

/// Who says whether an output is right.
#[derive(Clone, Copy)]
pub enum Comparison<'a> {
    Tokens(Leniency),
    Checker(Helper<'a>),
}

/// A program, and the limits that it runs under.
#[derive(Clone, Copy)]
pub struct Examinee<'a> {
    pub runner: &'a Runner,
    pub program: &'a Program,
    pub limits: Limits,
    pub comparison: Comparison<'a>,
}

impl Examinee<'_> {
    pub fn sit(&self, exam: &Exam) -> Result<Trial, Trouble> {
        let expected_bytes = exam.expected.len() as u64;
        let most_output = match self.comparison {
            Comparison::Checker(_) => MOST_OUTPUT_BYTES,
            // A float may be printed with many more digits than the expected one has.
            Comparison::Tokens(Leniency { tolerance: Some(_), .. }) => {
                16 * expected_bytes + SPARE_OUTPUT_BYTES
            }
            Comparison::Tokens(_) => 2 * expected_bytes + SPARE_OUTPUT_BYTES,
        };
        let mut trial = self.judge(exam, Some(most_output))?;
        if trial.run.ending != Ending::Exited(0) {
            return Ok(trial);
        }
        let output = &trial.run.output;
        match self.comparison {
            Comparison::Tokens(leniency) => {
                let token = leniency.first_difference(&exam.expected, output);
                trial.difference = token.map(|token| Difference::at(token, &exam.expected, output));
            }
            Comparison::Checker(checker) => trial.rejection = checker::ask(checker, exam, output)?,
        }
        if trial.difference.is_some() || trial.rejection.is_some() {
            trial.verdict = Verdict::WrongAnswer;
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
        let run = self.runner.run(self.program, &exam.input, limits)?;
        let verdict = match run.ending {
            Ending::Flooded => Verdict::TooMuchOutput,
            _ if limits.memory_bytes.is_some_and(|limit| run.usage.peak_bytes > Some(limit)) => {
                Verdict::MemoryLimit
            }
            _ if limits.cpu.is_some_and(|limit| run.usage.cpu > Some(limit)) => Verdict::TimeLimit,
            other => Verdict::of(other),
        };
        Ok(Trial { run, verdict, difference: None, rejection: None })
    }
}

pub struct Trial {
    pub run: Run,
    pub verdict: Verdict,
    /// A wrong answer has one of these two.
    pub difference: Option<Difference>,
    pub rejection: Option<Rejection>,
}
