//! A list of inputs, a row each: gridhop's own, the user's files, or a folder's.

use std::path::PathBuf;

use gridhop::workload::Random;

use super::notes::Notes;
use super::{Arguments, all_right, summary};
use crate::check::folder::{TestFiles, Tests};
use crate::check::stress::Oracle;
use crate::check::{self, Agreement, Outcome, Test, Tester, Verdict};
use crate::commands::judging::{cost, row, save, show, where_saved};
use crate::failure::{Failure, path_name, say};
use crate::problems::{FullScale, Make, Profile};

const USUAL_FOLDERS: [&str; 2] = ["tests", "test"];
/// A program that never ends must not cost the time limit for each of a hundred tests.
const MOST_TIME_LIMITS: usize = 3;

enum Origin {
    Usual(Make),
    AtLimits(Make),
    FullScale(&'static FullScale),
    /// With its answers, or without.
    Given(Test, bool),
    Folder(TestFiles),
}

#[derive(Default)]
pub struct List {
    inputs: Vec<(String, Origin)>,
    /// The problem, if the inputs are gridhop's own.
    profile: Option<&'static Profile>,
    seed: u64,
    /// Files of a folder that may be tests, and cannot be run.
    doubts: Vec<String>,
    /// Files of a folder that are in no test.
    unused: Vec<String>,
}

impl List {
    pub fn new(arguments: &Arguments) -> Result<List, Failure> {
        let Arguments { judging, input, tests, against, seed, .. } = arguments;
        if !input.is_empty() {
            let solver = judging.profile.filter(|_| against.is_none());
            let given = |path: &PathBuf| {
                let origin = match solver {
                    Some(profile) => Origin::Given(Test::read(profile, profile.engines, path)?.0, true),
                    None => Origin::Given(Test::unanswered(path)?, false),
                };
                Ok((path_name(path), origin))
            };
            return Ok(List {
                inputs: input.iter().map(given).collect::<Result<_, Failure>>()?,
                ..List::default()
            });
        }
        let Some(profile) = judging.profile.filter(|_| tests.is_none()) else {
            let usual = USUAL_FOLDERS.into_iter().map(PathBuf::from).filter(|folder| folder.is_dir());
            let folders = tests.clone().map_or(usual.collect(), |folder| vec![folder]);
            if folders.is_empty() {
                return Err(Failure::usage(
                    "there is no ./tests or ./test to run: name a problem, or give --tests DIR or --gen COMMAND",
                ));
            }
            let Tests { found, doubts, unused } = Tests::of(&folders)?;
            let inputs = found.into_iter().map(|test| (test.name.clone(), Origin::Folder(test))).collect();
            return Ok(List { inputs, doubts, unused, ..List::default() });
        };
        let judge = judging.subject.judge;
        let usual = profile.inputs[0].iter().map(|&(name, make)| (name, Origin::Usual(make)));
        let large = profile.inputs[1].iter().map(|&(name, make)| (name, Origin::AtLimits(make)));
        let trap = judge.and_then(|judge| judge.trap).filter(|trap| trap.problem == profile.problem);
        let trap = trap.map(|trap| (trap.name, Origin::Usual(trap.make)));
        let full_scale = judge.map(|_| ("full-scale", Origin::FullScale(&profile.full_scale)));
        let inputs =
            usual.chain(large).chain(trap).chain(full_scale).map(|(name, origin)| (name.to_owned(), origin));
        Ok(List { inputs: inputs.collect(), profile: Some(profile), seed: *seed, ..List::default() })
    }

    pub fn run(mut self, tester: Tester, oracle: Oracle) -> Result<(), Failure> {
        if let Some((_, Origin::FullScale(scale))) = self.inputs.last() {
            show(format_args!("full-scale is {}.\n", scale.about))?;
        }
        let count = self.inputs.len();
        let goes_on = matches!(self.inputs.first(), Some((_, Origin::Folder(_))));
        let mut tally = Tally::default();
        let outcome = self.check_all(tester, oracle, goes_on, &mut tally);
        // Trouble with a later test does not cost the failure that is in hand.
        show(tally.first_failure.as_deref().unwrap_or(""))?;
        outcome?;
        self.doubts.iter().for_each(|doubt| say(format_args!("gridhop: not run: {doubt}")));
        let left_out = self.left_out(tally.unanswered);
        if tally.first_failure.is_none() {
            tally.agreement.check()?;
            show(tally.notes.text() + &left_out)?;
            return match (tally.right, self.doubts.len()) {
                (0, 0) => Err(Failure::usage(
                    "no input has an answer, such as NAME.out beside NAME.in: give --against",
                )),
                (right, 0) => show(all_right(right as u64)),
                (right, doubts) => Err(Failure::usage(format_args!("{right} right, but {doubts} not run"))),
            };
        }
        if tally.run < count && goes_on {
            show(format_args!(
                "\nAfter {MOST_TIME_LIMITS} time limits, the other {} were not run.",
                count - tally.run
            ))?;
        }
        if goes_on {
            show(format_args!(
                "\n{}{left_out}{} of {} right\n",
                tally.notes.text(),
                tally.right,
                count - tally.unanswered
            ))?;
        }
        Err(Failure::silent(1))
    }

    /// What a count of right answers does not cover.
    fn left_out(&self, unanswered: usize) -> String {
        let mut text = String::new();
        if unanswered > 0 {
            text += &format!("Inputs with no answer, run only for crashes and time: {unanswered}.\n");
        }
        if !self.unused.is_empty() {
            let (count, names) = (self.unused.len(), self.unused.join(", "));
            text += &format!("Files in no test, and so not used: {count} ({names}).\n");
        }
        text
    }

    fn check_all(
        &mut self,
        tester: Tester,
        oracle: Oracle,
        goes_on: bool,
        tally: &mut Tally,
    ) -> Result<(), Failure> {
        let count = self.inputs.len();
        let mut random = Random::new(self.seed);
        let mut time_limits = 0;
        for (name, origin) in std::mem::take(&mut self.inputs) {
            let is_at_limits = matches!(origin, Origin::AtLimits(_) | Origin::FullScale(_));
            let trusts_own = !matches!(oracle, Oracle::Reference(_));
            let (test, is_answered) = match origin {
                Origin::Usual(make) | Origin::AtLimits(make) => (Test::of(make(&mut random))?, trusts_own),
                Origin::FullScale(scale) => (Test::at_full_scale(scale, self.seed)?, trusts_own),
                Origin::Given(test, is_answered) => (test, is_answered),
                Origin::Folder(files) => (Test::of_files(&files)?, files.answers.is_some()),
            };
            // A folder's input that nobody can answer is still run, for crashes and time.
            let is_compared = is_answered || !goes_on || !matches!(oracle, Oracle::Nobody);
            let test = if is_answered { test } else { oracle.answered(test, &name)? };
            tally.run += 1;
            show(format_args!("{:2}/{count} {name:19} ", tally.run))?;
            let outcome = if is_compared { tester.check(&test) } else { tester.answer(&test) };
            let outcome = outcome.inspect_err(|_| drop(show("\n")))?;
            if outcome.verdict == Verdict::Right && !is_compared {
                tally.unanswered += 1;
                show(format_args!("{:20}{}", "ran; no answer", cost(&outcome, tester.limits)))?;
                continue;
            }
            show(row(&outcome, tester.limits))?;
            time_limits += usize::from(outcome.verdict == Verdict::TimeLimit);
            if outcome.verdict == Verdict::Right {
                tally.right += 1;
                tally.agreement.take(&test);
                tally.notes.take(tester, &name, &test, &outcome);
                continue;
            }
            if tally.first_failure.is_none() {
                let failure = Failed { name: &name, is_at_limits, may_shrink: trusts_own, test, outcome };
                tally.first_failure = Some(self.report(tester, failure)?);
            }
            if !goes_on || time_limits == MOST_TIME_LIMITS {
                break;
            }
        }
        Ok(())
    }

    /// Explains a failure. An input of gridhop's own is saved, after a wrong answer's has been shrunk.
    fn report(&self, tester: Tester, failure: Failed) -> Result<String, Failure> {
        let Failed { name, is_at_limits, may_shrink, mut test, mut outcome } = failure;
        let before = check::sized(&test);
        let is_wrong = outcome.verdict == Verdict::WrongAnswer && outcome.run.read_input;
        // Saved first, since the user may not wait for the shrinking.
        let mut saved = self.profile.map(|profile| save(&test, profile, name));
        if let Some(profile) = self.profile.filter(|_| is_wrong && may_shrink) {
            show("Shrinking the input...\n")?;
            (test, outcome) = check::shrink(tester, profile, (test, outcome), self.seed)?;
            saved = saved.map(|saved| saved.and_then(|path| test.save_over(&path).map(|()| path)));
        }
        let explanation = tester.explain(&test, &outcome)?;
        let mut summary = match (explanation.excess, self.profile.filter(|_| is_at_limits)) {
            (Some(excess), Some(profile)) => {
                format!("right {}, but {excess} at the statement's limits", profile.usual_size)
            }
            (excess, _) => summary(&outcome, excess, name),
        };
        let after = check::sized(&test).filter(|after| Some(after) != before.as_ref());
        if let Some(after) = &after {
            let before = before.map_or(String::new(), |before| format!(" from {before}"));
            summary += &format!(".\nWhat follows is on that input shrunk{before} to {after}");
        }
        let which = if after.is_some() { "shrunk" } else { "whole" };
        let saved = saved.map_or(String::new(), |saved| where_saved(saved, which));
        Ok(format!("\nSummary: {summary}.\n{}{saved}", explanation.text))
    }
}

#[derive(Default)]
struct Tally {
    run: usize,
    right: usize,
    first_failure: Option<String>,
    /// Those with no answers that ran to their end within the limits.
    unanswered: usize,
    notes: Notes,
    agreement: Agreement,
}

struct Failed<'a> {
    name: &'a str,
    is_at_limits: bool,
    may_shrink: bool,
    test: Test,
    outcome: Outcome,
}
