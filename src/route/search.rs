//! The questions, and the choice of search for each.

use std::fmt;

use super::board::Board;
use super::components::Enclosure;
use super::distances::{Distances, walk_back};
use super::leaps::levels::{Levels, Tiling, squares_of};
use super::leaps::plane::Plane;
use super::piece::Piece;
use super::steps::{Goal, Query, Steps};
use crate::Square;
use crate::error::Error;
use crate::kernel::simd::cpu::Cpu;
use crate::tier::Tier;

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
    pub(super) levels: Levels,
    /// The squares whose distance leaves 1, and 2, when divided by three.
    pub(super) thirds: [Plane; 2],
    pub(super) steps: Steps,
    pub(super) enclosure: Enclosure,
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
        Search {
            levels: Levels::new(tiling, cpu),
            thirds: Default::default(),
            steps: Steps::default(),
            enclosure: Enclosure::default(),
        }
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
        if self.is_known_apart(board, piece, from, to)? {
            return Ok(None);
        }
        let before = self.levels.work.words;
        let distance = match self.suits_steps(board, piece) {
            true => self.by_steps(Query {
                board,
                starts: from,
                target: to,
                goal: Goal::Distance,
                table: &mut [],
            })?,
            false => self.levels.run(board, piece, from, Some(to), |_, _, _| false)?,
        };
        // Only a far costlier one replaces the enclosure, so finding them all costs about as much as the last.
        let cost = self.levels.work.words - before;
        if distance.is_none() && cost > 2 * self.enclosure.cost {
            self.enclosure.candidate = Some((from[0], cost));
        }
        Ok(distance)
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
        let targets = &mut self.thirds[0];
        let layout = board.layout;
        let mut nearest = None;
        targets.reset(layout.words)?;
        to.iter().for_each(|&target| targets.pen().set(layout.bit(target), 1));
        let distance = self.levels.run(board, piece, from, None, |_, first, bits| {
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
        if from.len() == 1 && self.suits_steps(board, piece) {
            let distance =
                self.by_steps(Query { board, starts: from, target: to, goal: Goal::Path, table: &mut [] })?;
            let leads_to = |neighbour, square, distance| {
                layout.contains(neighbour) && self.steps.leads_to(neighbour, square, distance)
            };
            self.levels.moves.prepare(board, piece);
            return distance
                .map(|distance| walk_back(&self.levels.moves, to, distance, leads_to))
                .transpose();
        }

        let Search { levels, thirds, .. } = self;
        thirds.iter_mut().try_for_each(|plane| plane.reset(layout.words))?;
        let mut pens = thirds.each_mut().map(Plane::pen);
        let mark = |level: u32, first, bits| {
            if let Some(third) = (level as usize % 3).checked_sub(1) {
                pens[third].set(layout.bit(first), bits);
            }
            false
        };
        let Some(distance) = levels.run(board, piece, from, Some(to), mark)? else { return Ok(None) };

        // A neighbour is one level nearer, as near, or one farther, and the remainder tells which.
        let remainder = |bit| u32::from(thirds[0].get(bit)) + 2 * u32::from(thirds[1].get(bit));
        let leads_to = |neighbour, _, distance| {
            let bit = || layout.bit(neighbour);
            layout.contains(neighbour) && levels.seen.get(bit()) && remainder(bit()) == distance % 3
        };
        walk_back(&levels.moves, to, distance, leads_to).map(Some)
    }

    /// The distance of every square. It takes four bytes a square.
    ///
    /// # Errors
    /// See [`Search`].
    pub fn distances(&mut self, board: &Board, piece: Piece, from: &[Square]) -> Result<Distances, Error> {
        check(board, from, &[])?;
        self.levels.moves.prepare(board, piece);
        let by_steps = from.len() == 1 && self.suits_steps(board, piece);
        let spare = if by_steps { 8 * (board.columns() as usize + 2) } else { 0 };
        let mut distances = Distances::unreached(board, self.levels.moves.clone(), spare)?;
        let table = &mut distances.plus_one;
        let stride = distances.stride;
        if by_steps {
            self.by_steps(Query { board, starts: from, target: from[0], goal: Goal::Table, table })?;
            table.truncate(table.len() - spare);
        } else {
            self.levels.run(board, piece, from, None, |level, first, bits| {
                for (row, column) in squares_of(first, bits) {
                    table[row as usize * stride + column as usize] = level + 1;
                }
                false
            })?;
        }
        Ok(distances)
    }

    pub(super) fn suits_steps(&self, board: &Board, piece: Piece) -> bool {
        self.levels.tiling == Tiling::WhereDense && piece == Piece::STEP && Steps::suit(board)
    }

    fn by_steps(&mut self, query: Query) -> Result<Option<u32>, Error> {
        self.steps.run(self.levels.cpu, query, &mut self.levels.work)
    }

    /// For tests and benches: expands tiles however sparse the frontier is.
    #[doc(hidden)]
    #[must_use]
    pub fn always_in_tiles(mut self) -> Search {
        self.levels.tiling = Tiling::Always;
        self
    }

    /// For `--stats`: the levels and the words expanded so far.
    #[doc(hidden)]
    pub fn effort(&self) -> (u64, u64) {
        (self.levels.work.levels, self.levels.work.words)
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
