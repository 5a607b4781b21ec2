//! The list of problems, and what a run needs of each.

use std::fmt;
use std::str::FromStr;

use super::options::Options;
use super::report::{Stats, Warning};
use super::searchers::Searchers;
use crate::input::Location;
use crate::kernel::format::Format;
use crate::kernel::knight::format::Knights;
use crate::kernel::room::format::{Grids, Rooms};
use crate::kernel::simd::cpu::Cpu;
use crate::kernel::torus::format::Tori;
#[cfg(all(target_arch = "x86_64", feature = "avx512"))]
use crate::kernel::wide::cases::{Sixteens, Wide};
use crate::room;

/// One of the judge problems.
///
/// ```
/// use gridhop::Problem;
///
/// assert_eq!("room".parse(), Ok(Problem::Room));
/// assert!(Problem::ALL.iter().all(|&problem| problem.to_string().parse() == Ok(problem)));
/// assert!("route".parse::<Problem>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// See [`knight`](crate::knight).
    Knight,
    /// See [`room`](crate::room).
    Room,
    /// See [`torus`](crate::torus).
    Torus,
}

impl Problem {
    /// Every problem. A later release may add more.
    pub const ALL: &[Problem] = &[Problem::Knight, Problem::Room, Problem::Torus];

    /// The name of its command.
    pub const fn name(self) -> &'static str {
        match self {
            Problem::Knight => "knight",
            Problem::Room => "room",
            Problem::Torus => "torus",
        }
    }

    pub(super) fn cases(self, options: &Options, cpu: Cpu) -> Box<dyn Cases> {
        let knights = || Knights::new(cpu, Searchers::new(options, cpu));
        #[cfg(all(target_arch = "x86_64", feature = "avx512"))]
        match (cpu, self, options.engine) {
            (Cpu::Avx512(token), Problem::Knight, crate::knight::Engine::Formula) => {
                return Box::new(Wide::new(token, knights()));
            }
            (Cpu::Avx512(token), Problem::Torus, _) => return Box::new(Wide::new(token, Tori::new(cpu))),
            _ => {}
        }
        match self {
            Problem::Knight => Box::new(knights()),
            Problem::Room => match options.room_engine {
                room::Engine::Index => Box::new(Rooms::new(room::indexed::Indexed::new(cpu))),
                room::Engine::Neighbours => Box::new(Rooms::new(room::marked::Marked::new(cpu))),
            },
            Problem::Torus => Box::new(Tori::new(cpu)),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Problem {
    type Err = UnknownProblem;

    fn from_str(name: &str) -> Result<Problem, UnknownProblem> {
        Problem::ALL.iter().copied().find(|problem| problem.name() == name).ok_or(UnknownProblem)
    }
}

/// A name that no [`Problem`] has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no such problem: expected one of {}", Vec::from_iter(Problem::ALL.iter().map(|one| one.name())).join(", "))]
#[non_exhaustive]
pub struct UnknownProblem;

/// A format, with what it has to say beside its answers.
pub trait Cases: Format {
    /// A warning about the numbers just fed. `locate` finds one of them by how many follow it.
    fn warning(&mut self, _locate: &dyn Fn(usize) -> Location) -> Option<Warning> {
        None
    }

    /// How far a long case had come when the input ended.
    fn unfinished(&self) -> Option<String> {
        None
    }

    fn add_effort(&self, _stats: &mut Stats) {}
}

impl Cases for Knights<Searchers> {
    fn warning(&mut self, locate: &dyn Fn(usize) -> Location) -> Option<Warning> {
        let (case, followers) = self.first_widened.take()?;
        Some(Warning::BoardWidened { location: locate(followers), case })
    }

    fn add_effort(&self, stats: &mut Stats) {
        self.engine.add_to(stats);
    }
}

impl<G: Grids> Cases for Rooms<G> {
    fn unfinished(&self) -> Option<String> {
        let Rooms { found, needed, .. } = self;
        (found < needed).then(|| format!("this case has {found} of {needed} room values"))
    }
}

impl Cases for Tori {}

#[cfg(all(target_arch = "x86_64", feature = "avx512"))]
impl<F: Cases + Sixteens> Cases for Wide<F> {
    fn warning(&mut self, locate: &dyn Fn(usize) -> Location) -> Option<Warning> {
        self.usual.warning(locate)
    }
}
