//! Makes a wrong answer's input small: drop cases, then try fresh ones of smaller sides.
//!
//! Every candidate is made of whole, valid cases, and is kept only if its answer is wrong too.

use std::time::{Duration, Instant};

use gridhop::workload::{Case, Random};

use super::test::Test;
use super::tester::{Outcome, Tester, Verdict};
use crate::problems::{Profile, Shrinking, assorted};
use crate::process::Trouble;

/// Ten seconds in all, less what the last candidate may take to prepare and to clean up.
pub const BUDGET: Duration = Duration::from_secs(9);

/// The smallest test with a wrong answer that could be found in time.
pub fn shrink(
    tester: Tester,
    profile: &Profile,
    wrong: (Test, Outcome),
    seed: u64,
) -> Result<(Test, Outcome), Trouble> {
    let mut shrinker =
        Shrinker { tester, deadline: Instant::now() + BUDGET, best: wrong.0, outcome: wrong.1 };
    if let (true, Some(difference)) = (shrinker.best.cases.is_empty(), &shrinker.outcome.difference) {
        // The full-scale input's cases were not kept, so the wrong one is made again, with the one before it.
        let cases = profile
            .full_scale
            .cases(Random::new(seed))
            .take(difference.line)
            .skip(difference.line.saturating_sub(2));
        shrinker.keep_if_wrong(cases.collect())?;
    }
    shrinker.drop_cases()?;
    if shrinker.smaller_cases(profile, &mut Random::new(seed))? {
        shrinker.drop_cases()?;
    }
    Ok((shrinker.best, shrinker.outcome))
}

/// How large a test is, if it holds its cases.
pub fn sized(test: &Test) -> Option<String> {
    let side = test.cases.iter().map(Case::side).max()?;
    Some(match test.cases.len() {
        1 => format!("1 case of side {side}"),
        count => format!("{count} cases of sides up to {side}"),
    })
}

struct Shrinker<'a> {
    tester: Tester<'a>,
    deadline: Instant,
    best: Test,
    outcome: Outcome,
}

impl Shrinker<'_> {
    fn time_left(&self) -> Option<Duration> {
        self.deadline.checked_duration_since(Instant::now())
    }

    /// Keeps `cases` if their answer is wrong.
    fn keep_if_wrong(&mut self, cases: Vec<Case>) -> Result<bool, Trouble> {
        let Some(left) = self.time_left() else { return Ok(false) };
        let mut hurried = self.tester;
        hurried.limits.time = left.min(hurried.limits.time);
        match Test::of(cases).and_then(|test| Ok((hurried.check(&test)?, test))) {
            Ok((outcome, test)) if outcome.verdict == Verdict::WrongAnswer => {
                self.best = test;
                self.outcome = outcome;
                Ok(true)
            }
            Err(stop @ Trouble::Interrupted(_)) => Err(stop),
            // No other trouble may cost the wrong answer that is already in hand.
            _ => Ok(false),
        }
    }

    fn drop_cases(&mut self) -> Result<(), Trouble> {
        // Most often the first wrong case is wrong by itself, or because of those before it.
        if let Some(number) = self.outcome.difference.as_ref().map(|difference| difference.line) {
            for kept in [number - 1..number, 0..number] {
                if kept.len() < self.best.cases.len() {
                    self.keep_if_wrong(self.best.cases[kept].to_vec())?;
                }
            }
        }
        let mut chunk = self.best.cases.len();
        while chunk > 1 {
            chunk = chunk.div_ceil(2);
            let mut first = 0;
            while first < self.best.cases.len() && chunk < self.best.cases.len() && self.time_left().is_some()
            {
                let cases = &self.best.cases;
                let rest = [&cases[..first], &cases[cases.len().min(first + chunk)..]].concat();
                if !self.keep_if_wrong(rest)? {
                    first += chunk;
                }
            }
        }
        Ok(())
    }

    /// Climbs from the smallest side to the one in hand, and tells whether it found a wrong answer.
    fn smaller_cases(&mut self, profile: &Profile, random: &mut Random) -> Result<bool, Trouble> {
        let in_hand = self.best.cases.iter().map(Case::side).max().unwrap_or(0);
        let mut side = *profile.sides.start();
        while side < in_hand && self.time_left().is_some() {
            let Shrinking { cases, next_side } = (profile.shrinking)(side);
            if self.keep_if_wrong(assorted(profile.problem, cases, side..=side, random))? {
                return Ok(true);
            }
            side = next_side;
        }
        Ok(false)
    }
}
