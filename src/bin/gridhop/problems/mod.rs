//! All that the command knows of each problem, a file a problem.

mod inputs;
mod judges;
mod knight;
mod room;
mod torus;

use gridhop::{Cause, Error, Options, Problem, SolveError};

pub use inputs::{Make, assorted};
pub use judges::Judge;

use crate::bundle::Solution;
use crate::failure::Failure;
use crate::streams;

pub const PROFILES: &[&Profile] = &[&knight::PROFILE, &room::PROFILE, &torus::PROFILE];

pub struct Profile {
    pub problem: Problem,
    /// One line for the list of commands, and the text under its own options.
    pub about: &'static str,
    pub help: &'static str,
    /// The default comes first, here and in `solutions`.
    pub engines: &'static [Method],
    /// For an error in the input that a later engine would not meet: how to say so.
    pub remedy: fn(Error) -> Option<&'static str>,
    pub judges: &'static [Judge],
    pub solutions: &'static [Solution],
    /// The inputs of `check`, from small to large: first those of the `usual_size`, and then those
    /// at the statement's limits.
    pub inputs: [&'static [(&'static str, Make)]; 2],
    pub usual_size: &'static str,
    /// The fewest and the most cases that `race` picks by itself.
    pub race_cases: (u32, u32),
    /// The smallest side that the judges set, and the largest that `gen` makes.
    pub sides: (u32, u32),
    /// For shrinking: how many cases of a side one candidate holds, and the next side to try.
    pub shrinking: fn(u32) -> (u32, u32),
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

    /// `judge`, if it sets this problem.
    pub fn judge<'a>(&self, judge: &'a Judge) -> Result<&'a Judge, Failure> {
        let Judge { name, title, .. } = judge;
        let asked = self.problem;
        match PROFILES.iter().find(|profile| profile.judges.iter().any(|own| own.name == *name)) {
            Some(Profile { problem, .. }) if *problem != asked => {
                Err(Failure::usage(format_args!("{name} sets the {problem} problem ({title}), not {asked}")))
            }
            _ => Ok(judge),
        }
    }
}

/// A value of `--engine`.
pub struct Method {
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
                let sides = profile.sides.0..=workload::judge_side(profile.problem);
                assert!((1..=most_cases).contains(&cases.len()), "{name}");
                assert!(cases.iter().all(|case| sides.contains(&case.side())), "{name}");
                let reading = reference::read(profile.problem, u32::MAX, &workload::input(&cases));
                assert!(reading.cases == cases && reading.warnings.is_empty(), "{name}");
            }
        }
    }
}
