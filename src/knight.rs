//! The fewest knight moves on a square board (BOJ 7562).

pub(crate) mod origin;
mod queue;

use crate::Square;
use crate::error::Error;
use crate::kernel::format::{Fault, check_side};
use crate::kernel::knight::format::Batches;
use crate::kernel::knight::formula::{self, Formula};
use crate::kernel::knight::frontier::Effort;
use crate::kernel::knight::search::Bitboards;
use crate::kernel::knight::trip::{self, FIELDS, UNREACHABLE};
use crate::kernel::knight::window;
use crate::kernel::simd::cpu::Cpu;
use crate::memory::reserve;
use crate::tier::Tier;

/// The largest side for the engines that search. The formula takes any side.
pub const MAX_SEARCH_SIDE: u32 = window::MAX_SIDE;

/// The trips that are checked and solved at a time. Their numbers stay in the second-level cache.
const TRIPS_PER_BATCH: usize = 4096;

/// A board of `side` × `side` squares, and two squares on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Trip {
    /// The count of rows, and of columns.
    pub side: u32,
    /// Where the knight starts.
    pub from: Square,
    /// Where it is to go.
    pub to: Square,
}

impl Trip {
    #[inline]
    fn check(self, max_side: u32) -> Result<(), Error> {
        let Trip { side, from, to } = self;
        check_side(side, max_side).map_err(Error::from_fault)?;
        let outside = [from.0, from.1, to.0, to.1].into_iter().find(|&line| line >= side);
        outside.map_or(Ok(()), |coordinate| Err(Error::OffBoard { coordinate, side }))
    }

    #[inline]
    fn numbers(&self) -> [u32; FIELDS] {
        [self.side, self.from.0, self.from.1, self.to.0, self.to.1]
    }
}

/// The first trip of a list that has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the trip at index {index}: {error}")]
#[non_exhaustive]
pub struct TripError {
    /// Its place in the list, counted from 0.
    pub index: usize,
    /// What is wrong.
    pub error: Error,
}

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
pub struct Solver {
    cpu: Cpu,
    state: KnightState,
}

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
        let state = match engine {
            Engine::Bitboard => KnightState::Bitboard(Bitboards::new(cpu.for_comparisons())),
            Engine::Formula => KnightState::Formula(Formula(cpu)),
            Engine::Queue => KnightState::Queue(queue::Queue::default()),
        };
        Solver { cpu, state }
    }

    /// As [`fewest_moves`], with this solver's engine.
    ///
    /// # Errors
    /// The side is 0 or past the engine's limit, a square is off the board, or memory ran out.
    #[inline]
    pub fn fewest_moves(&mut self, side: u32, from: Square, to: Square) -> Result<Option<u32>, Error> {
        if let KnightState::Formula(formula) = &self.state {
            Trip { side, from, to }.check(formula.max_side())?;
            return Ok(reachable(formula::fewest_moves(trip::Trip { last: side - 1, from, to })));
        }
        self.search(side, from, to)
    }

    /// Out of line, so that a caller's loop over the formula keeps its values in registers.
    #[inline(never)]
    fn search(&mut self, side: u32, from: Square, to: Square) -> Result<Option<u32>, Error> {
        let (trip, engine) = (Trip { side, from, to }, self.batches());
        trip.check(engine.max_side())?;
        let mut moves = [0];
        match engine.solve(&trip.numbers(), &mut moves) {
            0 => Err(Error::OutOfMemory),
            _ => Ok(reachable(moves[0])),
        }
    }

    /// Returns the fewest moves of each trip. The engines work on many trips at once, so this is many
    /// times as fast as a call of [`fewest_moves`](Self::fewest_moves) for each.
    ///
    /// ```
    /// use gridhop::knight::{Solver, Trip};
    ///
    /// let trips = [Trip { side: 8, from: (0, 0), to: (7, 0) }, Trip { side: 3, from: (0, 0), to: (1, 1) }];
    /// assert_eq!(Solver::default().fewest_moves_each(&trips), Ok(vec![Some(5), None]));
    /// ```
    ///
    /// # Errors
    /// The first trip that `fewest_moves` would refuse, and why.
    pub fn fewest_moves_each(&mut self, trips: &[Trip]) -> Result<Vec<Option<u32>>, TripError> {
        let cpu = self.cpu;
        let engine = self.batches();
        let (mut answers, mut cases, mut moves) = (Vec::new(), Vec::new(), Vec::new());
        reserve(&mut answers, trips.len()).map_err(|error| TripError { index: 0, error })?;
        for batch in trips.chunks(TRIPS_PER_BATCH) {
            let fault = |offset: usize, error| TripError { index: answers.len() + offset, error };
            cases.clear();
            cases.extend(batch.iter().map(Trip::numbers));
            moves.resize(batch.len(), 0);
            let Some(solved) = engine.solve_if_inside(cpu, cases.as_flattened(), &mut moves) else {
                let mut checks = batch.iter().map(|trip| trip.check(engine.max_side())).enumerate();
                let first = checks.find_map(|(offset, checked)| Some(fault(offset, checked.err()?)));
                return Err(first.expect("some trip is outside its board"));
            };
            if solved < batch.len() {
                return Err(fault(solved, Error::OutOfMemory));
            }
            answers.extend(moves.iter().copied().map(reachable));
        }
        Ok(answers)
    }

    fn batches(&mut self) -> &mut dyn Batches {
        match &mut self.state {
            KnightState::Bitboard(search) => search,
            KnightState::Formula(formula) => formula,
            KnightState::Queue(queue) => queue,
        }
    }

    /// What it has expanded since the last call.
    pub(crate) fn take_effort(&mut self) -> Effort {
        match &mut self.state {
            KnightState::Bitboard(search) => std::mem::take(&mut search.effort),
            KnightState::Formula(_) => Effort::default(),
            KnightState::Queue(queue) => std::mem::take(&mut queue.effort),
        }
    }
}

#[inline]
fn reachable(moves: u32) -> Option<u32> {
    (moves != UNREACHABLE).then_some(moves)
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
        let whole = case.first_chunk().filter(|_| !case.contains(&0));
        whole.and_then(origin::differing_answers).map_or(Ok(()), |[on_larger_board, counted_from_one]| {
            Err(Fault::TwoReadings { side: case[0], on_larger_board, counted_from_one })
        })
    }
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new(Engine::default())
    }
}
