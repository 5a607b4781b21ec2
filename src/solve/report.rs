//! What a run has to say beside its answers.

use std::time::{Duration, Instant};
use std::{fmt, io};

use crate::error::Error;
use crate::input::Location;

/// How a run went.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// The cases answered.
    pub cases: u32,
    /// In input order, and at most one of each kind.
    pub warnings: Vec<Warning>,
    #[doc(hidden)]
    pub stats: Stats,
}

/// Something odd in the input whose meaning is still clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// A title line above the count was skipped.
    Title(Location),
    /// Text after the last case was ignored.
    TrailingText(Location),
    /// A knight's coordinate equalled the side, so that case was solved on a board one larger. Only
    /// the first is reported.
    BoardWidened {
        /// Where the coordinate is.
        location: Location,
        /// Its case, counted from 1.
        case: u32,
    },
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Warning::Title(location) => {
                write!(formatter, "{location}: warning: skipped a title line above the count")
            }
            Warning::TrailingText(location) => {
                write!(formatter, "{location}: warning: ignored the text after the last case")
            }
            Warning::BoardWidened { location, case } => write!(
                formatter,
                "{location}: warning: case {case}: a coordinate equals the side; every such case is solved on a board one larger"
            ),
        }
    }
}

/// Why a run stopped early.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The earliest fault in the input.
    #[error("{location}: case {case}: {error}")]
    Input {
        /// The character at fault, or the start of the number at fault.
        location: Location,
        /// The first case without an answer, counted from 1.
        case: u32,
        /// What is wrong.
        error: Error,
    },
    /// The reader failed.
    #[error("cannot read the input: {0}")]
    Read(#[source] io::Error),
    /// The writer failed.
    #[error("cannot write the answers: {0}")]
    Write(#[source] io::Error),
    /// The run could not start: the CPU lacks the tier, or there is no memory for its buffers.
    #[error("{0}")]
    Setup(Error),
}

/// A run that stopped early.
#[derive(Debug)]
#[non_exhaustive]
pub struct SolveError {
    /// Why it stopped.
    pub cause: Cause,
    /// How far it had come.
    pub report: Box<Report>,
    /// What else is known about the cause.
    pub(super) detail: Option<String>,
}

impl fmt::Display for SolveError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.cause)?;
        self.detail.iter().try_for_each(|detail| write!(formatter, "; {detail}"))
    }
}

impl std::error::Error for SolveError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.cause.source()
    }
}

/// The figures behind `--stats`. Times are summed over threads, and zero unless asked for.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Stats {
    pub bytes: u64,
    pub bytes_written: u64,
    pub threads: usize,
    pub read: Duration,
    pub scan: Duration,
    pub solve: Duration,
    pub write: Duration,
    pub levels: u64,
    pub words: u64,
}

/// Runs `work`, and adds its time to `total` if `timed`. Called a few times a block.
#[inline]
pub(super) fn clock<T>(timed: bool, total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = timed.then(Instant::now);
    let result = work();
    *total += start.map_or(Duration::ZERO, |start| start.elapsed());
    result
}
