//! The three questions: a distance, a path, and the distance of every square.

use std::fmt;

use super::flood::{Flood, Tiling, squares_of};
use super::plane::Plane;
use super::{Board, Piece};
use crate::Square;
use crate::error::Error;
use crate::kernel::simd::cpu::Cpu;
use crate::memory::{reserve, zeros};
use crate::tier::Tier;

/// A way to search. Both give the same distances and the same path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Frontier bitboards wherever the frontier is dense enough to pay for them.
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
        Search { flood: Flood::new(tiling, cpu), thirds: Default::default() }
    }

    /// The fewest moves to `to`, or `None` if it cannot be reached. It takes one more bit a square.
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
        check(board, from, Some(to))?;
        self.flood.run(board, piece, from, Some(to), |_, _, _| {})
    }

    /// One shortest path, with its start and its target. It takes three more bits a square.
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
        check(board, from, Some(to))?;
        let (Search { flood, thirds }, layout) = (self, board.layout);
        thirds.iter_mut().try_for_each(|plane| plane.reset(layout.words))?;
        let mut pens = thirds.each_mut().map(Plane::pen);
        let mark = |level: u32, first, bits| {
            if let Some(third) = (level as usize % 3).checked_sub(1) {
                pens[third].set(layout.bit(first), bits);
            }
        };
        let Some(distance) = flood.run(board, piece, from, Some(to), mark)? else { return Ok(None) };

        // A neighbour is one level nearer, as near, or one farther, and the remainder tells which.
        let remainder = |bit| u32::from(thirds[0].get(bit)) + 2 * u32::from(thirds[1].get(bit));
        let mut path = Vec::new();
        reserve(&mut path, distance as usize + 1)?;
        path.resize(distance as usize + 1, to);
        for level in (0..distance).rev() {
            let mut neighbours =
                flood.moves.landings(path[level as usize + 1]).filter(|&square| layout.contains(square));
            let nearer = |&square: &Square| {
                flood.seen.get(layout.bit(square)) && remainder(layout.bit(square)) == level % 3
            };
            path[level as usize] = neighbours.find(nearer).expect("every move can be taken back");
        }
        Ok(Some(path))
    }

    /// The distance of every square. It takes four bytes a square.
    ///
    /// # Errors
    /// See [`Search`].
    pub fn distances(&mut self, board: &Board, piece: Piece, from: &[Square]) -> Result<Distances, Error> {
        check(board, from, None)?;
        let columns = board.columns() as usize;
        let mut plus_one = zeros(board.rows() as usize * columns)?;
        self.flood.run(board, piece, from, None, |level, first, bits| {
            for (row, column) in squares_of(first, bits) {
                plus_one[row as usize * columns + column as usize] = level + 1;
            }
        })?;
        Ok(Distances { columns, plus_one })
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

fn check(board: &Board, from: &[Square], to: Option<Square>) -> Result<(), Error> {
    if from.is_empty() {
        return Err(Error::NoStart);
    }
    from.iter().copied().chain(to).try_for_each(|square| board.check_free(square))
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

/// The distance of every square of a board from its nearest start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distances {
    columns: usize,
    /// Row after row. Zero, which costs nothing to set up, is a square that was not reached.
    plus_one: Vec<u32>,
}

impl Distances {
    /// The fewest moves to `square`, or `None` if it is unreachable, a wall, or off the board.
    #[inline]
    pub fn get(&self, (row, column): Square) -> Option<u32> {
        let index =
            ((column as usize) < self.columns).then(|| row as usize * self.columns + column as usize)?;
        self.plus_one.get(index)?.checked_sub(1)
    }

    /// The largest distance of any square that can be reached.
    pub fn farthest(&self) -> u32 {
        self.plus_one.iter().fold(1, |most, &plus_one| plus_one.max(most)) - 1
    }
}
