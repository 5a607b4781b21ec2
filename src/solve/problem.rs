//! The list of problems, and what a run needs of each.

use std::fmt;
use std::str::FromStr;

use super::options::Options;
use crate::kernel::format::Format;
use crate::kernel::knight::format::Knights;
use crate::kernel::knight::frontier::Effort;
use crate::kernel::room::format::{Grids, Rooms};
use crate::kernel::simd::cpu::Cpu;
use crate::kernel::torus::format::Tori;
use crate::kernel::{knight, torus};
use crate::knight::origin::{Doubt, Watched};
use crate::knight::{Engine, Strict};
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

    /// The numbers in each case, if each thread is to answer its own blocks.
    pub(super) fn fields(self, options: &Options) -> Option<usize> {
        match self {
            // A block can take the queue hours, and a fault in an earlier block would wait for that.
            Problem::Knight if options.engine == Engine::Queue => None,
            Problem::Knight => Some(knight::trip::FIELDS),
            // A room's length is in its side.
            Problem::Room => None,
            Problem::Torus => Some(torus::format::FIELDS),
        }
    }

    /// Below this size an input is done before a second thread would pay for its start.
    pub(super) fn bytes_worth_threads(self, options: &Options) -> u64 {
        if self == Problem::Knight && options.engine == Engine::Bitboard { 1 << 20 } else { 4 << 20 }
    }

    pub(super) fn cases(self, options: &Options, cpu: Cpu) -> Box<dyn Cases> {
        match self {
            Problem::Knight => {
                let knights = Knights::new(cpu, Strict::new(options.engine, cpu));
                Box::new(Watched { knights, has_met_zero: false, first_doubt: None })
            }
            Problem::Room => match options.room_engine {
                room::Engine::Index => Box::new(Rooms::new(room::index_engine::IndexEngine::new(cpu))),
                room::Engine::Neighbours => {
                    Box::new(Rooms::new(room::neighbours_engine::NeighboursEngine::new(cpu)))
                }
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

/// What a format has to say beside its answers.
#[derive(Default)]
pub struct Notes {
    /// A coordinate that equalled its side: its case, and how many numbers of the block follow it.
    pub widened: Option<(u32, usize)>,
    /// Whether any coordinate so far was 0, and a case that would have another answer if counted from 1.
    pub has_met_zero: bool,
    pub doubt: Option<Doubt>,
    pub effort: Effort,
}

/// A format, as a run uses it.
pub trait Cases: Format {
    /// About the numbers fed since the last call.
    fn take_notes(&mut self) -> Notes {
        Notes::default()
    }

    /// How far a long case had come when the input ended.
    fn unfinished(&self) -> Option<String> {
        None
    }
}

impl Cases for Watched {
    fn take_notes(&mut self) -> Notes {
        Notes {
            widened: self.knights.first_widened.take(),
            has_met_zero: self.has_met_zero,
            doubt: self.first_doubt.take(),
            effort: self.knights.engine.solver.take_effort(),
        }
    }
}

impl<G: Grids> Cases for Rooms<G> {
    fn unfinished(&self) -> Option<String> {
        let Rooms { found, needed, .. } = self;
        (found < needed).then(|| format!("this case has {found} of {needed} room values"))
    }
}

impl Cases for Tori {}
