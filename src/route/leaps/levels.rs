//! Breadth-first search, level by level, on whichever frontier is cheaper for the next level.
//!
//! Both frontiers mark the same plane, so changing over costs about as much as one level.

use super::plane::Plane;
use super::squares::{Moves, Squares};
use super::tiles::Tiles;
use crate::Square;
use crate::error::Error;
use crate::kernel::bits::SetBits;
use crate::kernel::simd::cpu::Cpu;
use crate::memory::reserve;
use crate::route::board::Board;
use crate::route::effort::Work;
use crate::route::layout::TILE_ROWS;
use crate::route::piece::Piece;

/// Expanding a tile takes about as long as trying this many moves one by one.
const MOVES_PER_TILE: usize = 8;
/// Finding out whether tiles would pay costs a level, so ask only this often, or after a doubling.
const LEVELS_BETWEEN_TRIES: u32 = 32;
const FEWEST_SQUARES_TO_TRY: usize = 3;

/// When to expand tiles, on a board that has them.
#[derive(Clone, Copy, PartialEq)]
pub enum Tiling {
    Never,
    WhereDense,
    Always,
}

/// When to ask again whether tiles would pay: at this level, or with this many squares.
#[derive(Default)]
struct NextTry {
    level: u32,
    squares: usize,
}

impl NextTry {
    fn after(level: u32, squares: usize) -> NextTry {
        NextTry { level: level + LEVELS_BETWEEN_TRIES, squares: 2 * squares }
    }
}

pub struct Levels {
    pub tiling: Tiling,
    pub work: Work,
    pub moves: Moves,
    pub seen: Plane,
    pub cpu: Cpu,
    squares: Squares,
    tiles: Tiles,
}

impl Levels {
    pub fn new(tiling: Tiling, cpu: Cpu) -> Levels {
        Levels {
            tiling,
            work: Work::default(),
            moves: Moves::default(),
            seen: Plane::default(),
            cpu,
            squares: Squares::default(),
            tiles: Tiles::default(),
        }
    }

    /// Spreads from the checked `starts` until it meets `target`, and gives the level at which it
    /// did. `record` gets each level's squares as bits, with the square of the lowest bit, and
    /// tells whether they hold a target too.
    pub fn run(
        &mut self,
        board: &Board,
        piece: Piece,
        starts: &[Square],
        target: Option<Square>,
        record: impl FnMut(u32, Square, u64) -> bool,
    ) -> Result<Option<u32>, Error> {
        self.reset(board, piece)?;
        self.go_on(board, piece, starts, target, record)
    }

    pub fn reset(&mut self, board: &Board, piece: Piece) -> Result<(), Error> {
        self.moves.prepare(board, piece);
        self.seen.reset(board.layout.words)
    }

    /// As `run`, with all that has been seen since `reset` closed.
    pub fn go_on(
        &mut self,
        board: &Board,
        piece: Piece,
        starts: &[Square],
        target: Option<Square>,
        mut record: impl FnMut(u32, Square, u64) -> bool,
    ) -> Result<Option<u32>, Error> {
        self.start(board, starts)?;
        let target = target.map(|square| board.layout.bit(square));
        let tiling = if board.layout.is_tiled() { self.tiling } else { Tiling::Never };
        let mut level = 0;
        let mut in_tiles = false;
        let mut next_try = NextTry::default();
        loop {
            let mut is_met = false;
            if in_tiles {
                self.tiles.frontier().for_each(|(first, bits)| is_met |= record(level, first, bits));
            } else {
                self.squares.frontier.iter().for_each(|&square| is_met |= record(level, square, 1));
            }
            if is_met || target.is_some_and(|bit| self.seen.get(bit)) {
                return Ok(Some(level));
            }

            let squares = self.squares.frontier.len();
            if in_tiles {
                in_tiles = self.tiles.holds_at_least(self.squares_to_pay());
                if !in_tiles {
                    self.leave_tiles()?;
                    next_try = NextTry::after(level, self.squares.frontier.len());
                }
            } else if squares == 0 {
                return Ok(None);
            } else if tiling == Tiling::Always
                || tiling == Tiling::WhereDense
                    && squares >= FEWEST_SQUARES_TO_TRY
                    && (level >= next_try.level || squares >= next_try.squares)
            {
                self.tiles.adopt(board, piece, &self.squares.frontier)?;
                in_tiles = squares >= self.squares_to_pay();
                next_try = NextTry::after(level, squares);
            }

            if in_tiles {
                self.work.words += (TILE_ROWS * self.tiles.woken()) as u64;
                self.tiles.advance(self.cpu, board, &mut self.seen)?;
            } else {
                self.work.words += self.squares.frontier.len() as u64;
                self.squares.advance(board, &self.moves, &mut self.seen)?;
            }
            self.work.levels += 1;
            level += 1;
        }
    }

    fn start(&mut self, board: &Board, starts: &[Square]) -> Result<(), Error> {
        self.squares.frontier.clear();
        reserve(&mut self.squares.frontier, starts.len())?;
        self.squares.frontier.extend(starts);
        starts.iter().for_each(|&start| self.seen.pen().set(board.layout.bit(start), 1));
        Ok(())
    }

    /// The smallest frontier for which the woken tiles are the cheaper way.
    fn squares_to_pay(&self) -> usize {
        let moves = if self.tiling == Tiling::Always { 0 } else { MOVES_PER_TILE * self.tiles.woken() };
        moves / self.moves.count().max(1) + 1
    }

    fn leave_tiles(&mut self) -> Result<(), Error> {
        self.squares.frontier.clear();
        for (first, bits) in self.tiles.frontier() {
            reserve(&mut self.squares.frontier, 64)?;
            self.squares.frontier.extend(squares_of(first, bits));
        }
        Ok(())
    }
}

/// The squares of `bits`, whose lowest bit is the square `first`.
pub fn squares_of(first: Square, bits: u64) -> impl Iterator<Item = Square> {
    SetBits(bits).map(move |bit| (first.0, first.1 + bit as u32))
}
