//! All that the command knows of each problem, a file a problem.

mod inputs;
mod knight;
mod room;
mod torus;

use gridhop::workload::{Case, Random};
use gridhop::{Error, Options, Problem};

pub use inputs::assorted;

use crate::bundle::{Judge, Solution};
use crate::failure::Failure;

pub const PROFILES: &[&Profile] = &[&knight::PROFILE, &room::PROFILE, &torus::PROFILE];

pub struct Profile {
    pub problem: Problem,
    /// One line for the list of commands, and the text under its own options.
    pub about: &'static str,
    pub help: &'static str,
    /// The default comes first, here and in `solutions`.
    pub engines: &'static [Method],
    /// What to try after an error in the input.
    pub remedy: fn(Error) -> Option<&'static str>,
    pub judges: &'static [Judge],
    pub solutions: &'static [Solution],
    /// The inputs of `check`, in the order to try them.
    pub inputs: &'static [(&'static str, Make)],
    /// The smallest side that the judges set, and the largest that `gen` makes.
    pub sides: (u32, u32),
    /// For shrinking: how many cases of a side one candidate holds, and the next side to try.
    pub shrinking: fn(u32) -> (u32, u32),
}

impl Profile {
    /// `judge`, if it sets this problem.
    pub fn judge<'a>(&self, judge: &'a Judge) -> Result<&'a Judge, Failure> {
        let (Judge { name, title, .. }, asked) = (judge, self.problem);
        match PROFILES.iter().find(|profile| profile.judges.iter().any(|own| own.name == *name)) {
            Some(Profile { problem, .. }) if *problem != asked => {
                Err(Failure::usage(format_args!("{name} sets the {problem} problem ({title}), not {asked}")))
            }
            _ => Ok(judge),
        }
    }
}

pub type Make = fn(&mut Random) -> Vec<Case>;

/// A value of `--engine`.
pub struct Method {
    pub name: &'static str,
    /// Whether it has levels and words to report.
    pub searches: bool,
    pub choose: fn(Options) -> Options,
}

#[cfg(test)]
mod tests {
    use gridhop::{reference, workload};

    use super::*;

    #[test]
    fn every_problem_has_a_profile() {
        assert_eq!(Vec::from_iter(PROFILES.iter().map(|profile| profile.problem)), Problem::ALL);
    }

    #[test]
    fn every_input_is_valid_and_within_the_judges_limits() {
        for (profile, most_cases) in [(&knight::PROFILE, 1000), (&room::PROFILE, 27), (&torus::PROFILE, 25)] {
            for (name, make) in profile.inputs {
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
