//! The fewest knight moves on a square board (BOJ 7562).

mod queue;

use crate::Square;
use crate::error::Error;
use crate::kernel::format::check_side;
use crate::kernel::knight::format::Batches;
use crate::kernel::knight::formula::Formula;
use crate::kernel::knight::search::{self, Sweeper};
use crate::kernel::knight::sweep::Effort;
use crate::kernel::knight::trip::UNREACHABLE;
use crate::kernel::simd::cpu::Cpu;
use crate::tier::Tier;

/// The largest side for the engines that search. The formula takes any side.
pub const MAX_SEARCH_SIDE: u32 = search::MAX_SIDE;

/// A way to find the answer. All give the same one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Breadth-first search on frontier bitboards, expanded by shifted masks.
    #[default]
    Bitboard,
    /// The closed form.
    Formula,
    /// Plain breadth-first search, a square at a time, for comparison.
    Queue,
}

impl Engine {
    /// The name that `--engine` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Engine::Bitboard => "bitboard",
            Engine::Formula => "formula",
            Engine::Queue => "queue",
        }
    }
}

/// The fewest moves between two squares, or `None` if the knight cannot get there. It uses the
/// default engine; a [`Solver`] offers the others.
///
/// ```
/// use gridhop::knight::fewest_moves;
///
/// assert_eq!(fewest_moves(100, (0, 0), (30, 50)), Ok(Some(28)));
/// assert_eq!(fewest_moves(3, (0, 0), (1, 1)), Ok(None));
/// ```
///
/// # Errors
/// The side is not in `1..=MAX_SEARCH_SIDE`, or a square is off the board.
pub fn fewest_moves(side: u32, from: Square, to: Square) -> Result<Option<u32>, Error> {
    Solver::default().fewest_moves(side, from, to)
}

/// Solves one trip after another, and keeps its memory between them.
///
/// ```
/// use gridhop::knight::{Engine, Solver};
///
/// let mut solver = Solver::new(Engine::Formula);
/// assert_eq!(solver.fewest_moves(1_000_000, (0, 0), (0, 400_000)), Ok(Some(200_000)));
/// ```
#[derive(Debug)]
pub struct Solver(KnightState);

#[derive(Debug)]
enum KnightState {
    Bitboard(Sweeper),
    Formula(Formula),
    Queue(queue::Queue),
}

impl Solver {
    /// A solver on the fastest tier.
    pub fn new(engine: Engine) -> Solver {
        Solver::on(engine, Cpu::best())
    }

    /// A solver on the given tier.
    ///
    /// # Errors
    /// The CPU lacks the tier.
    pub fn with_tier(engine: Engine, tier: Tier) -> Result<Solver, Error> {
        Ok(Solver::on(engine, tier.cpu().ok_or(Error::UnsupportedTier(tier))?))
    }

    pub(crate) fn on(engine: Engine, cpu: Cpu) -> Solver {
        Solver(match engine {
            Engine::Bitboard => KnightState::Bitboard(Sweeper::new(cpu)),
            Engine::Formula => KnightState::Formula(Formula(cpu)),
            Engine::Queue => KnightState::Queue(queue::Queue::default()),
        })
    }

    /// As [`fewest_moves`], with this solver's engine.
    ///
    /// # Errors
    /// The side is 0 or past the engine's limit, a square is off the board, or memory ran out.
    pub fn fewest_moves(&mut self, side: u32, from: Square, to: Square) -> Result<Option<u32>, Error> {
        check_side(side, self.batches().max_side()).map_err(Error::from_fault)?;
        if let Some(coordinate) = [from.0, from.1, to.0, to.1].into_iter().find(|&line| line >= side) {
            return Err(Error::OffBoard { coordinate, side });
        }
        let mut moves = [0];
        match self.batches().solve(&[side, from.0, from.1, to.0, to.1], &mut moves) {
            0 => Err(Error::OutOfMemory),
            _ => Ok((moves[0] != UNREACHABLE).then_some(moves[0])),
        }
    }

    pub(crate) fn batches(&mut self) -> &mut dyn Batches {
        match &mut self.0 {
            KnightState::Bitboard(search) => search,
            KnightState::Formula(formula) => formula,
            KnightState::Queue(queue) => queue,
        }
    }

    pub(crate) fn effort(&self) -> Effort {
        match &self.0 {
            KnightState::Bitboard(search) => search.effort,
            KnightState::Formula(_) => Effort::default(),
            KnightState::Queue(queue) => queue.effort,
        }
    }
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new(Engine::default())
    }
}
