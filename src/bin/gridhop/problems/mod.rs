//! All that the command knows of each problem, a file a problem.

mod inputs;
mod knight;
mod room;
mod solution;
mod torus;

use std::ops::RangeInclusive;

use gridhop::{Cause, Error, Options, Problem, SolveError};

pub use inputs::{FullScale, Make, assorted};
pub(crate) use solution::{Code, Embedded, Solution, kernel_files};

use crate::failure::Failure;
use crate::streams;

pub const PROFILES: &[&Profile] = &[&knight::PROFILE, &room::PROFILE, &torus::PROFILE];

pub struct Profile {
    pub problem: Problem,
    /// One line for the list of commands, and the text under its own options.
    pub about: &'static str,
    pub help: &'static str,
    /// The default comes first, here and in `solutions`.
    pub engines: &'static [EngineChoice],
    /// For an error in the input that a later engine would not meet: how to say so.
    pub remedy: fn(Error) -> Option<&'static str>,
    pub solutions: &'static [Solution],
    /// Whether its judges' inputs are so short that only a file's memory and length can show.
    pub has_tiny_tests: bool,
    /// The inputs of `check`, from small to large: first those of the `usual_size`, and then those
    /// at the statement's limits.
    pub inputs: [&'static [(&'static str, Make)]; 2],
    pub usual_size: &'static str,
    /// The largest input that a judge may set.
    pub full_scale: FullScale,
    /// The counts of cases that `race` picks from.
    pub race_cases: RangeInclusive<u32>,
    /// From the smallest side that the judges set to the largest that `gen` makes.
    pub sides: RangeInclusive<u32>,
    pub shrinking: fn(side: u32) -> Shrinking,
}

/// How to look for a wrong answer on one side.
pub struct Shrinking {
    /// How many cases one candidate holds.
    pub cases: u32,
    pub next_side: u32,
}

impl Profile {
    pub fn remedy_for(&self, error: &SolveError) -> Option<&'static str> {
        let Cause::Input { error, .. } = error.cause else { return None };
        (self.remedy)(error)
    }

    /// Why the input of this `name` was not solved to its end.
    pub fn failure(&self, name: &str, error: SolveError) -> Failure {
        let remedy = self.remedy_for(&error).map_or(String::new(), |remedy| format!("; {remedy}"));
        match error.cause {
            Cause::Read(error) => streams::unreadable(name, &error),
            Cause::Write(error) => Failure::output(error),
            Cause::Input { .. } => Failure::located(format_args!("{name}:{error}{remedy}")),
            _ => Failure::new(error),
        }
    }
}

/// A value of `--engine`.
pub struct EngineChoice {
    pub name: &'static str,
    /// Whether it has levels and words to report.
    pub searches: bool,
    pub choose: fn(Options) -> Options,
}

#[cfg(test)]
mod tests {
    use gridhop::workload::Random;
    use gridhop::{reference, workload};

    use super::*;

    #[test]
    fn every_problem_has_a_profile() {
        assert_eq!(Vec::from_iter(PROFILES.iter().map(|profile| profile.problem)), Problem::ALL);
    }

    #[test]
    fn one_room_input_alone_is_as_deep_as_the_published_file() {
        for (name, make) in room::PROFILE.inputs[0] {
            let answers = reference::answers(&make(&mut Random::new(3)));
            let lengths =
                answers.lines().map(|line| line.rsplit(' ').next().unwrap().parse::<u32>().unwrap());
            let longest = lengths.max().unwrap();
            assert!(
                if *name == "published-size" { longest == 2200 } else { longest <= 100 },
                "{name}: {longest}"
            );
        }
    }

    #[test]
    fn every_input_is_valid_and_within_the_judges_limits() {
        for (profile, most_cases) in [(&knight::PROFILE, 1000), (&room::PROFILE, 27), (&torus::PROFILE, 25)] {
            for (name, make) in profile.inputs.concat() {
                let cases = make(&mut Random::new(3));
                let sides = *profile.sides.start()..=workload::judge_side(profile.problem);
                assert!((1..=most_cases).contains(&cases.len()), "{name}");
                assert!(cases.iter().all(|case| sides.contains(&case.side())), "{name}");
                let reading = reference::read(profile.problem, u32::MAX, &workload::input(&cases));
                assert!(reading.cases == cases && reading.warnings.is_empty(), "{name}");
            }
        }
    }
}
