//! A program that helps to judge: a generator, a reference or a checker. Its failure is no verdict.

use std::fs::File;
use std::time::Duration;

use super::explain::both_ends;
use super::test::Test;
use super::tester::Verdict;
use crate::process::{Ending, LARGE_STACK_BYTES, Limits, MOST_OUTPUT_BYTES, Program, Run, Runner, Trouble};

#[derive(Clone, Copy)]
pub struct Helper<'a> {
    /// What a message calls it.
    pub role: &'static str,
    pub runner: &'a Runner,
    pub program: &'a Program,
    pub time: Duration,
}

impl Helper<'_> {
    /// What it prints, with `seed` as its last argument.
    pub fn generated(&self, seed: u64) -> Result<Vec<u8>, Trouble> {
        let run = self.run(&self.program.with([seed.to_string()]), None)?;
        self.succeeded(run, &format!("seed {seed}"))
    }

    /// `test`, with its answers. `name` is for a message.
    pub fn answered(&self, test: Test, name: &str) -> Result<Test, Trouble> {
        let run = self.run(self.program, Some(&test.input))?;
        let reference_read = Some(run.read_input);
        Ok(Test { expected: self.succeeded(run, name)?, reference_read, cases: Vec::new(), ..test })
    }

    pub(super) fn run(&self, program: &Program, input: Option<&File>) -> Result<Run, Trouble> {
        let limits = Limits {
            output: Some(MOST_OUTPUT_BYTES),
            stack_bytes: Some(LARGE_STACK_BYTES),
            ..Limits::of(self.time)
        };
        let run = match input {
            Some(input) => self.runner.run(program, input, limits),
            None => self.runner.run_on(program, b"", limits),
        };
        run.map_err(|trouble| match trouble {
            Trouble::NotStarted { program, reason } => {
                Trouble::NotStarted { program: format!("the {} {program}", self.role), reason }
            }
            other => other,
        })
    }

    fn succeeded(&self, run: Run, subject: &str) -> Result<Vec<u8>, Trouble> {
        match run.ending {
            Ending::Exited(0) => Ok(run.output),
            _ => Err(self.failure(&run, &format!(" on {subject}"))),
        }
    }

    pub(super) fn failure(&self, run: &Run, occasion: &str) -> Trouble {
        let cause = match Verdict::of(run.ending) {
            Verdict::TimeLimit => {
                format!("no end in {} s, which --time-limit raises", self.time.as_secs_f64())
            }
            other => other.to_string(),
        };
        let errors = both_ends(&String::from_utf8_lossy(&run.errors));
        let message = format!("the {} {} failed{occasion}: {cause}\n{errors}", self.role, self.program.name);
        Trouble::Helper(message.trim_end().into())
    }
}
