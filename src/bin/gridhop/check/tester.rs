//! One run of a program on a test, and its verdict.

use std::fmt;

use super::checker::{self, Rejection};
use super::compare::{Difference, Leniency};
use super::helper::Helper;
use super::test::Test;
use crate::process::{Ending, Limits, MOST_OUTPUT_BYTES, Program, Run, Runner, Trouble, crash_name};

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
pub struct Tester<'a> {
    pub runner: &'a Runner,
    pub program: &'a Program,
    pub limits: Limits,
    pub comparison: Comparison<'a>,
}

impl Tester<'_> {
    pub fn check(&self, test: &Test) -> Result<Outcome, Trouble> {
        let expected_bytes = test.expected.len() as u64;
        let most_output = match self.comparison {
            Comparison::Checker(_) => MOST_OUTPUT_BYTES,
            // A float may be printed with many more digits than the expected one has.
            Comparison::Tokens(Leniency { tolerance: Some(_), .. }) => {
                16 * expected_bytes + SPARE_OUTPUT_BYTES
            }
            Comparison::Tokens(_) => 2 * expected_bytes + SPARE_OUTPUT_BYTES,
        };
        let mut outcome = self.judge(test, Some(most_output))?;
        if outcome.run.ending != Ending::Exited(0) {
            return Ok(outcome);
        }
        let output = &outcome.run.output;
        match self.comparison {
            Comparison::Tokens(leniency) => {
                let token = leniency.first_difference(&test.expected, output);
                outcome.difference = token.map(|token| Difference::at(token, &test.expected, output));
            }
            Comparison::Checker(checker) => outcome.rejection = checker::ask(checker, test, output)?,
        }
        if outcome.difference.is_some() || outcome.rejection.is_some() {
            outcome.verdict = Verdict::WrongAnswer;
        }
        Ok(outcome)
    }

    /// As `check`, with any output taken to be right.
    pub fn answer(&self, test: &Test) -> Result<Outcome, Trouble> {
        self.judge(test, Some(MOST_OUTPUT_BYTES))
    }

    /// As `answer`, with the output discarded.
    pub fn time(&self, test: &Test) -> Result<Outcome, Trouble> {
        self.judge(test, None)
    }

    fn judge(&self, test: &Test, output: Option<u64>) -> Result<Outcome, Trouble> {
        let limits = Limits { output, ..self.limits };
        let run = self.runner.run(self.program, &test.input, limits)?;
        let verdict = match run.ending {
            Ending::Flooded => Verdict::TooMuchOutput,
            _ if limits.memory_bytes.is_some_and(|limit| run.usage.peak_bytes > Some(limit)) => {
                Verdict::MemoryLimit
            }
            _ if limits.cpu.is_some_and(|limit| run.usage.cpu > Some(limit)) => Verdict::TimeLimit,
            other => Verdict::of(other),
        };
        Ok(Outcome { run, verdict, difference: None, rejection: None })
    }
}

pub struct Outcome {
    pub run: Run,
    pub verdict: Verdict,
    /// A wrong answer has one of these two.
    pub difference: Option<Difference>,
    pub rejection: Option<Rejection>,
}
