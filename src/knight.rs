//! The fewest knight moves on a square board (BOJ 7562).

mod queue;

use crate::Square;
use crate::error::Error;
use crate::kernel::format::{Fault, check_side};
use crate::kernel::knight::format::Batches;
use crate::kernel::knight::formula::{self, Formula};
use crate::kernel::knight::frontier::Effort;
use crate::kernel::knight::search::{self, Bitboards};
use crate::kernel::knight::trip::{Trip, UNREACHABLE};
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
    Bitboard(Bitboards),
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
            Engine::Bitboard => KnightState::Bitboard(Bitboards::new(cpu)),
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

    /// What it has expanded since the last call.
    pub(crate) fn take_effort(&mut self) -> Effort {
        match &mut self.0 {
            KnightState::Bitboard(search) => std::mem::take(&mut search.effort),
            KnightState::Formula(_) => Effort::default(),
            KnightState::Queue(queue) => std::mem::take(&mut queue.effort),
        }
    }
}

/// A solver as the engine of the checked format. Unlike a submission, it guesses at no case.
pub(crate) struct Strict {
    pub solver: Solver,
    max_side: u32,
}

impl Strict {
    pub fn new(engine: Engine, cpu: Cpu) -> Strict {
        let mut solver = Solver::on(engine, cpu);
        Strict { max_side: solver.batches().max_side(), solver }
    }
}

impl Batches for Strict {
    fn max_side(&self) -> u32 {
        self.max_side
    }

    fn solve(&mut self, cases: &[u32], moves: &mut [u32]) -> usize {
        self.solver.batches().solve(cases, moves)
    }

    fn solve_if_inside(&mut self, cpu: Cpu, cases: &[u32], moves: &mut [u32]) -> Option<usize> {
        self.solver.batches().solve_if_inside(cpu, cases, moves)
    }

    /// The squares of such a case may count from 1, unless one of its coordinates is 0.
    fn check_widened(&self, case: &[u32]) -> Result<(), Fault> {
        if case.contains(&0) {
            return Ok(());
        }
        let side = case[0];
        let on_larger_board = formula::fewest_moves(Trip::of(case));
        let counted_from_one =
            formula::fewest_moves(Trip::of(&[side, case[1] - 1, case[2] - 1, case[3] - 1, case[4] - 1]));
        if on_larger_board == counted_from_one {
            Ok(())
        } else {
            Err(Fault::TwoReadings { side, on_larger_board, counted_from_one })
        }
    }
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new(Engine::default())
    }
}
