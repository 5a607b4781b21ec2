//! A stress test: inputs from a generator, a seed each, until the program fails on one.
//!
//! Nothing is known of the input's format, so a failing input cannot be cut down. Further seeds are
//! tried instead, and the program is run only on those whose input is shorter.

use std::time::{Duration, Instant};

use super::helper::Helper;
use super::shrink::BUDGET;
use super::test::Test;
use super::tester::{Comparison, Outcome, Tester, Verdict};
use crate::failure::Failure;
use crate::problems::Profile;
use crate::process::Trouble;

/// After this many seeds with no shorter failure, there is likely none.
const FRUITLESS_SEEDS: u32 = 1000;

#[derive(Clone, Copy)]
pub struct Stress<'a> {
    pub generator: Helper<'a>,
    pub oracle: Oracle<'a>,
    pub tester: Tester<'a>,
}

/// Who knows the answers to an input that comes with none.
#[derive(Clone, Copy)]
pub enum Oracle<'a> {
    Reference(Helper<'a>),
    Gridhop(&'static Profile),
    /// A checker may need none.
    Nobody,
}

impl Oracle<'_> {
    /// `name` is for a message.
    pub fn answered(self, test: Test, name: &str) -> Result<Test, Failure> {
        match self {
            Oracle::Reference(reference) => Ok(reference.answered(test, name)?),
            Oracle::Gridhop(profile) => Ok(test.solved(profile, profile.engines, name)?.0),
            Oracle::Nobody => Ok(test),
        }
    }
}

pub struct Round {
    pub seed: u64,
    pub bytes: usize,
    pub test: Test,
    pub outcome: Outcome,
}

impl Stress<'_> {
    pub fn round(&self, seed: u64, input: &[u8]) -> Result<Round, Failure> {
        let test = self.oracle.answered(Test::of_text(input)?, &format!("seed {seed}"))?;
        Ok(Round { seed, bytes: input.len(), outcome: self.tester.check(&test)?, test })
    }

    /// The shortest failing input that the seeds after that of `best` give in time.
    pub fn shortest(&self, mut best: Round) -> Round {
        let deadline = Instant::now() + BUDGET;
        let within = || deadline.checked_duration_since(Instant::now()).map(|left| self.hurried(left));
        let (mut seed, mut fruitless) = (best.seed, 0);
        while let Some(stress) = within().filter(|_| fruitless < FRUITLESS_SEEDS && best.bytes > 0) {
            (seed, fruitless) = (seed.wrapping_add(1), fruitless + 1);
            // No trouble may cost the failure that is already in hand.
            let input = match stress.generator.generated(seed) {
                Ok(input) if input.len() < best.bytes => input,
                Err(Trouble::Interrupted(_)) => break,
                _ => continue,
            };
            let round = within().and_then(|stress| stress.round(seed, &input).ok());
            if let Some(round) = round.filter(|round| is_worth_shortening(round.outcome.verdict)) {
                (best, fruitless) = (round, 0);
            }
        }
        best
    }

    fn hurried(&self, left: Duration) -> Self {
        let mut stress = *self;
        let mut times = vec![&mut stress.generator.time, &mut stress.tester.limits.time];
        if let Oracle::Reference(reference) = &mut stress.oracle {
            times.push(&mut reference.time);
        }
        if let Comparison::Checker(checker) = &mut stress.tester.comparison {
            times.push(&mut checker.time);
        }
        times.into_iter().for_each(|time| *time = left.min(*time));
        stress
    }
}

/// A smaller input would not pass a limit on time or memory.
pub fn is_worth_shortening(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::WrongAnswer | Verdict::Crash { .. } | Verdict::Exit { .. })
}
