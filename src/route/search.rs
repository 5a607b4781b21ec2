//! The questions, and the choice of search for each.

use std::fmt;

use super::corridors::{self, Corridors};
use super::detours::{Detours, Goal, Outcome, Patience};
use super::distances::{Distances, walk_back};
use super::flood::{Flood, Tiling, squares_of};
use super::plane::Plane;
use super::{Board, Piece};
use crate::Square;
use crate::error::Error;
use crate::kernel::simd::cpu::Cpu;
use crate::tier::Tier;

/// A thinner board would be mostly padding in patches.
const THINNEST_FOR_DETOURS: u32 = 16;
/// Detours are judged after a visit for every so many squares: about the cost of setting up a queue.
const SQUARES_PER_TRIAL_VISIT: u64 = 512;
/// The squares that a visit must gain to beat a queue: toward a target, and when all are wanted.
const SQUARES_TO_BEAT_A_QUEUE: [f64; 2] = [4.0, 10.0];

/// A way to search. Both give the same distances and the same path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Bitboards wherever they gain enough squares at a time to pay.
    #[default]
    Bitboard,
    /// A square at a time, for comparison.
    Queue,
}

impl Engine {
    /// The name that `--engine` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Engine::Bitboard => "bitboard",
            Engine::Queue => "queue",
        }
    }
}

/// Answers one query after another, on any boards, and keeps its memory between them.
///
/// Each query takes one or more starts, of which the nearest counts. It fails if there is none, if
/// a start or the target is a wall or off the board, or if memory runs out; the search stays
/// usable. See the [module](super) for an example.
pub struct Search {
    flood: Flood,
    /// The squares whose distance leaves 1, and 2, when divided by three.
    thirds: [Plane; 2],
    detours: Detours,
    corridors: Corridors,
}

impl Search {
    /// A search on the fastest tier.
    pub fn new(engine: Engine) -> Search {
        Search::on(engine, Cpu::best())
    }

    /// A search on the given tier.
    ///
    /// # Errors
    /// The CPU lacks the tier.
    pub fn with_tier(engine: Engine, tier: Tier) -> Result<Search, Error> {
        Ok(Search::on(engine, tier.cpu().ok_or(Error::UnsupportedTier(tier))?))
    }

    fn on(engine: Engine, cpu: Cpu) -> Search {
        let tiling = if engine == Engine::Queue { Tiling::Never } else { Tiling::WhereDense };
        let (thirds, detours, corridors) = Default::default();
        Search { flood: Flood::new(tiling, cpu), thirds, detours, corridors }
    }

    /// The fewest moves to `to`, or `None` if it cannot be reached.
    ///
    /// # Errors
    /// See [`Search`].
    pub fn distance(
        &mut self,
        board: &Board,
        piece: Piece,
        from: &[Square],
        to: Square,
    ) -> Result<Option<u32>, Error> {
        check(board, from, &[to])?;
        if self.suits_steps(board, piece, from) {
            return Ok(self.by_steps(board, [from[0], to], Goal::Distance)?.0);
        }
        self.flood.run(board, piece, from, Some(to), |_, _, _| false)
    }

    /// The target that takes the fewest moves, and that count. On a tie, the first in reading order.
    ///
    /// ```
    /// use gridhop::route::{Board, Piece, Search};
    ///
    /// let found = Search::default().nearest(&Board::open(1, 9)?, Piece::STEP, &[(0, 3)], &[(0, 0), (0, 5)])?;
    /// assert_eq!(found, Some(((0, 5), 2)));
    /// # Ok::<(), gridhop::Error>(())
    /// ```
    ///
    /// # Errors
    /// See [`Search`].
    pub fn nearest(
        &mut self,
        board: &Board,
        piece: Piece,
        from: &[Square],
        to: &[Square],
    ) -> Result<Option<(Square, u32)>, Error> {
        if let &[only] = to {
            return Ok(self.distance(board, piece, from, only)?.map(|distance| (only, distance)));
        }
        check(board, from, to)?;
        let (targets, layout, mut nearest) = (&mut self.thirds[0], board.layout, None);
        targets.reset(layout.words)?;
        to.iter().for_each(|&target| targets.pen().set(layout.bit(target), 1));
        let distance = self.flood.run(board, piece, from, None, |_, first, bits| {
            let met = targets.words()[layout.bit(first) / 64] >> (layout.bit(first) % 64) & bits;
            nearest = squares_of(first, met).chain(nearest).min();
            met != 0
        })?;
        Ok(nearest.zip(distance))
    }

    /// One shortest path, with its start and its target.
    ///
    /// # Errors
    /// See [`Search`].
    pub fn path(
        &mut self,
        board: &Board,
        piece: Piece,
        from: &[Square],
        to: Square,
    ) -> Result<Option<Vec<Square>>, Error> {
        check(board, from, &[to])?;
        let layout = board.layout;
        if self.suits_steps(board, piece, from) {
            let (distance, was_cramped) = self.by_steps(board, [from[0], to], Goal::Path)?;
            let leads_to = |neighbour, square, distance| match was_cramped {
                _ if !layout.contains(neighbour) => false,
                true => self.corridors.is_at(neighbour, distance),
                false => self.detours.leads_to(neighbour, square),
            };
            self.flood.moves.prepare(board, piece);
            return distance.map(|distance| walk_back(&self.flood.moves, to, distance, leads_to)).transpose();
        }

        let Search { flood, thirds, .. } = self;
        thirds.iter_mut().try_for_each(|plane| plane.reset(layout.words))?;
        let mut pens = thirds.each_mut().map(Plane::pen);
        let mark = |level: u32, first, bits| {
            if let Some(third) = (level as usize % 3).checked_sub(1) {
                pens[third].set(layout.bit(first), bits);
            }
            false
        };
        let Some(distance) = flood.run(board, piece, from, Some(to), mark)? else { return Ok(None) };

        // A neighbour is one level nearer, as near, or one farther, and the remainder tells which.
        let remainder = |bit| u32::from(thirds[0].get(bit)) + 2 * u32::from(thirds[1].get(bit));
        let leads_to = |neighbour, _, distance| {
            let bit = || layout.bit(neighbour);
            layout.contains(neighbour) && flood.seen.get(bit()) && remainder(bit()) == distance % 3
        };
        walk_back(&flood.moves, to, distance, leads_to).map(Some)
    }

    /// The distance of every square. It takes four bytes a square.
    ///
    /// # Errors
    /// See [`Search`].
    pub fn distances(&mut self, board: &Board, piece: Piece, from: &[Square]) -> Result<Distances, Error> {
        check(board, from, &[])?;
        self.flood.moves.prepare(board, piece);
        let by_steps = self.suits_steps(board, piece, from);
        let spare = if by_steps { 8 * (board.columns() as usize + 2) } else { 0 };
        let mut distances = Distances::unreached(board, self.flood.moves.clone(), spare)?;
        let (table, stride) = (&mut distances.plus_one, distances.stride);
        if by_steps {
            self.by_steps(board, [from[0]; 2], Goal::Table(table))?;
            table.truncate(table.len() - spare);
        } else {
            self.flood.run(board, piece, from, None, |level, first, bits| {
                for (row, column) in squares_of(first, bits) {
                    table[row as usize * stride + column as usize] = level + 1;
                }
                false
            })?;
        }
        Ok(distances)
    }

    fn suits_steps(&self, board: &Board, piece: Piece, from: &[Square]) -> bool {
        let is_wide = board.layout.is_tiled() && board.rows().min(board.columns()) >= THINNEST_FOR_DETOURS;
        self.flood.tiling == Tiling::WhereDense
            && piece == Piece::STEP
            && from.len() == 1
            && !board.wraps()
            && is_wide
    }

    /// Searches by detours, or by the queue if that turns out to be cramped, and tells which.
    fn by_steps(
        &mut self,
        board: &Board,
        ends: [Square; 2],
        mut goal: Goal,
    ) -> Result<(Option<u32>, bool), Error> {
        let squares = u64::from(board.rows()) * u64::from(board.columns());
        let squares_a_visit = match squares {
            ..=corridors::MAX_SQUARES => {
                SQUARES_TO_BEAT_A_QUEUE[usize::from(matches!(goal, Goal::Table(..)))]
            }
            _ => 0.0,
        };
        let patience = Patience { visits: squares / SQUARES_PER_TRIAL_VISIT + 8, squares_a_visit };
        let Flood { cpu, work, .. } = &mut self.flood;
        Ok(match self.detours.run(*cpu, board, ends, &mut goal, patience, work)? {
            Outcome::Reached(distance) => (Some(distance), false),
            Outcome::Exhausted => (None, false),
            Outcome::Cramped => (self.corridors.run(board, ends, &mut goal, work)?, true),
        })
    }

    /// For tests and benches: expands tiles however sparse the frontier is.
    #[doc(hidden)]
    #[must_use]
    pub fn always_in_tiles(mut self) -> Search {
        self.flood.tiling = Tiling::Always;
        self
    }

    /// For `--stats`: the levels and the words expanded so far.
    #[doc(hidden)]
    pub fn effort(&self) -> (u64, u64) {
        (self.flood.work.levels, self.flood.work.words)
    }
}

fn check(board: &Board, from: &[Square], to: &[Square]) -> Result<(), Error> {
    if from.is_empty() {
        return Err(Error::NoStart);
    }
    from.iter().chain(to).try_for_each(|&square| board.check_free(square))
}

impl Default for Search {
    fn default() -> Search {
        Search::new(Engine::default())
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Search").finish_non_exhaustive()
    }
}
