//! The longest chain of consecutive numbers through adjacent cells (SWEA 1861).

pub(crate) mod index_engine;
pub(crate) mod neighbours_engine;

use std::fmt;

use crate::error::Error;
use crate::kernel::format::check_side;
use crate::kernel::room::format::{self, Grids};
use crate::kernel::simd::cpu::Cpu;
use crate::tier::Tier;

/// The largest side of a grid.
pub const MAX_SIDE: u32 = format::MAX_SIDE;

/// A way to find the answer. Both give the same chain, and the same errors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Notes where each value stands, in a position index of four bytes a cell.
    #[default]
    Index,
    /// Compares each row with those beside it, and keeps three bits a cell.
    Neighbours,
}

impl Engine {
    /// The name that `--engine` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Engine::Index => "index",
            Engine::Neighbours => "neighbours",
        }
    }
}

/// Cells that step up, down, left or right, each to a number exactly 1 larger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chain {
    /// The number in the first cell.
    pub start: u32,
    /// The count of cells, at least 1.
    pub length: u32,
}

/// The longest chain in a grid given row by row; on a tie, the one with the smallest start.
///
/// ```
/// use gridhop::room::{Chain, longest_chain};
///
/// let grid = [9, 3, 4,
///             6, 1, 5,
///             7, 8, 2];
/// assert_eq!(longest_chain(3, &grid), Ok(Chain { start: 3, length: 3 }));
/// ```
///
/// # Errors
/// The side is not in `1..=MAX_SIDE`, or `values` does not hold each of `1..=side²` once.
pub fn longest_chain(side: u32, values: &[u32]) -> Result<Chain, Error> {
    Solver::new().longest_chain(side, values)
}

/// Solves one grid after another, and allocates only for a grid larger than all before it.
///
/// ```
/// let mut solver = gridhop::room::Solver::new();
/// assert_eq!(solver.longest_chain(2, &[1, 2, 4, 3])?.length, 4);
/// assert_eq!(solver.longest_chain(2, &[1, 2, 3, 4])?.length, 2);
/// # Ok::<(), gridhop::Error>(())
/// ```
pub struct Solver {
    cpu: Cpu,
    state: RoomState,
}

enum RoomState {
    Index(index_engine::IndexEngine),
    Neighbours(neighbours_engine::NeighboursEngine),
}

impl Solver {
    /// A solver on the fastest tier.
    pub fn new() -> Solver {
        Solver::on(Engine::default(), Cpu::best())
    }

    /// A solver on the given tier.
    ///
    /// # Errors
    /// The CPU lacks the tier.
    pub fn with_tier(tier: Tier) -> Result<Solver, Error> {
        Ok(Solver::on(Engine::default(), tier.cpu().ok_or(Error::UnsupportedTier(tier))?))
    }

    /// The same on another engine.
    ///
    /// ```
    /// use gridhop::room::{Engine, Solver};
    ///
    /// assert_eq!(Solver::new().engine(Engine::Neighbours).longest_chain(2, &[1, 2, 4, 3])?.length, 4);
    /// # Ok::<(), gridhop::Error>(())
    /// ```
    #[must_use]
    pub fn engine(self, engine: Engine) -> Solver {
        Solver::on(engine, self.cpu)
    }

    fn on(engine: Engine, cpu: Cpu) -> Solver {
        let state = match engine {
            Engine::Index => RoomState::Index(index_engine::IndexEngine::new(cpu)),
            Engine::Neighbours => RoomState::Neighbours(neighbours_engine::NeighboursEngine::new(cpu)),
        };
        Solver { cpu, state }
    }

    /// As [`longest_chain`].
    ///
    /// # Errors
    /// As [`longest_chain`]. The solver stays usable.
    pub fn longest_chain(&mut self, side: u32, values: &[u32]) -> Result<Chain, Error> {
        check_side(side, MAX_SIDE).map_err(Error::from_fault)?;
        let expected = side as usize * side as usize;
        if values.len() != expected {
            return Err(Error::RoomCount { found: values.len(), expected });
        }
        let grids: &mut dyn Grids = match &mut self.state {
            RoomState::Index(engine) => engine,
            RoomState::Neighbours(engine) => engine,
        };
        grids.begin(side).map_err(Error::from_fault)?;
        grids.fill(values).map_err(|(_, fault)| Error::from_fault(fault))?;
        let format::Chain { start, length } = grids.finish().map_err(Error::from_fault)?;
        Ok(Chain { start, length })
    }
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Solver").finish_non_exhaustive()
    }
}
